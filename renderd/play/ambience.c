/* The scenario's music, and the sounds that come from places on its map. */
#include "proto/base/clock.h"
#include "proto/rules/vision.h"
#include "renderd/play/play.h"

#include <sodium.h>

static double loudness(const struct play *play, const struct wml *source)
{
    struct rect view = play->camera.view;
    struct hex middle =
        camera_hex_at(&play->camera, (struct point){ view.x + view.w / 2, view.y + view.h / 2 });
    struct hex_vec places = { 0 };
    int nearest = hex_read_path(source, &places) && places.count ? INT16_MAX : 0;
    vec_each (place, &places)
        if (!(wml_get_bool(source, "check_fogged", true) &&
              vision_fogged(play->mirror.board, play->mirror.viewer, *place)))
            nearest = int_min(nearest, hex_distance(middle, *place));
    vec_free(&places);
    double beyond = (double)nearest - wml_get_int(source, "full_range", 3);
    return beyond <= 0 ? 1 : 1 - beyond / int_max(1, wml_get_int(source, "fade_range", 14));
}

void play_attend(struct play *play)
{
    enum { LEAST_DELAY = 1000 };
    const struct board *board = play->mirror.board;
    if (play->heard_scenery != board->revision.scenery)
        audio_set_playlist(&play->app->audio, board->scenery);
    play->heard_scenery = board->revision.scenery;
    int64_t before = play->heard_sources, now = play->heard_sources = clock_milliseconds();
    wml_each (source, board->scenery, "sound_source") {
        int delay = int_max(LEAST_DELAY, wml_get_int(source, "delay", 0));
        if (now / delay != before / delay &&
            (int)randombytes_uniform(100) < wml_get_int(source, "chance", 100))
            audio_play(&play->app->audio, wml_get(source, "sounds"), VOLUME_AMBIENCE,
                       loudness(play, source));
    }
}
