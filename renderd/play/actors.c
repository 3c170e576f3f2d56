/* Units in the middle of an animation, and the words that float up from them. */
#include "renderd/play/play.h"

#include <math.h>
#include <sodium.h>

enum { STEP_TIME = 130, FLOAT_TIME = 1200, IDLING_EVERY = 9000 };

static void remove_actor(struct play *play, size_t index)
{
    struct actor *actor = &play->actors.items[index];
    if (play->ghost && actor->unit.value == play->ghost->id.value) {
        unit_free(play->ghost);
        play->ghost = NULL;
    }
    arena_free(actor->arena);
    vec_free(&actor->path);
    vec_remove(&play->actors, index);
}

void actors_clear(struct play *play)
{
    while (play->actors.count)
        remove_actor(play, 0);
    vec_each (floater, &play->floaters)
        free(floater->text);
    play->floaters.count = 0;
    unit_free(play->ghost);
    play->ghost = NULL;
}

static struct actor *enlist(struct play *play, const struct occasion *occasion, struct hex toward)
{
    struct actor actor = { occasion->unit->id, arena_new(), .toward = toward,
                           .zero = play->app->ui.now, .pace = timeline_pace(play) };
    actor.animation = animation_choose(actor.arena, play->mirror.board, occasion);
    actor.ends = animation_ends(actor.animation);
    vec_push(&play->actors, actor);
    return &play->actors.items[play->actors.count - 1];
}

struct actor *actor_add(struct play *play, struct occasion occasion, struct hex toward)
{
    struct actor *actor = timeline_pace(play) > 0 ? enlist(play, &occasion, toward) : NULL;
    if (!actor || actor->animation)
        return actor;
    remove_actor(play, play->actors.count - 1);
    return NULL;
}

void actors_start(struct play *play, size_t count, bool waits_for_end)
{
    struct actor *end = play->actors.items + play->actors.count;
    int begins = 0, ends = 0;
    for (struct actor *actor = end - count; actor < end; actor++) {
        begins = int_min(begins, animation_begins(actor->animation));
        ends = int_max(ends, actor->ends);
    }
    for (struct actor *actor = end - count; actor < end; actor++) {
        actor->zero = play->app->ui.now - (int64_t)(begins / actor->pace);
        actor->heard = begins;
        play->actors_end = actor->zero + (int64_t)(ends / actor->pace);
        play->cue_ends = waits_for_end ? play->actors_end : actor->zero;
    }
}

void actor_walk(struct play *play, const struct unit *unit, const struct hex *path, size_t count)
{
    if (timeline_pace(play) == 0)
        return;
    struct actor *actor =
        enlist(play,
               &(struct occasion){ "movement", unit,
                                   .facing = hex_direction_to(path[0], path[count - 1]) },
               path[count - 1]);
    for (size_t i = 0; i < count; i++)
        vec_push(&actor->path, path[i]);
    actor->ends = STEP_TIME * (int)(count - 1);
    play->cue_ends = actor->zero + (int64_t)(actor->ends / actor->pace);
}

static int time_of(const struct play *play, const struct actor *actor)
{
    return int_saturate((int64_t)ceil((double)(play->app->ui.now - actor->zero + 1) * actor->pace));
}

static void play_sound(void *audio, const char *sounds)
{
    audio_play(audio, sounds, VOLUME_EFFECTS, 1);
}

static void let_one_idle(struct play *play)
{
    const struct board *board = play->mirror.board;
    int64_t now = play->app->ui.now;
    if (!play->app->preferences.animates_map || now < play->next_idling || !board->units.count ||
        play->cue || play->actors.count)
        return;
    const struct unit *unit = board->units.items[randombytes_uniform((uint32_t)board->units.count)];
    play->next_idling = now + IDLING_EVERY;
    struct actor *actor =
        camera_shows(&play->camera, unit->hex, 0) && !unit_is_petrified(unit)
            ? actor_add(play, (struct occasion){ "idling", unit, .facing = unit->facing },
                        hex_neighbour(unit->hex, unit->facing))
            : NULL;
    if (actor)
        actor->heard = INT32_MAX;
}

void actors_advance(struct play *play)
{
    for (size_t i = play->actors.count; i-- > 0;) {
        struct actor *actor = &play->actors.items[i];
        int time = time_of(play, actor);
        animation_sounds(actor->animation, actor->heard, time, play_sound, &play->app->audio);
        actor->heard = int_max(actor->heard, time);
        if (time < actor->ends && timeline_pace(play) > 0)
            continue;
        const struct unit *unit = actor->then ? board_unit(play->mirror.board, actor->unit) : NULL;
        struct occasion next = { actor->then, unit, .facing = unit ? unit->facing : SOUTH };
        remove_actor(play, i);
        if (unit)
            actor_add(play, next, unit->hex);
    }
    let_one_idle(play);
    if (play->actors.count)
        ui_redraw(&play->app->ui);
}

static void pose_walking(const struct stage *stage, const struct actor *actor, int time,
                         struct figure *figure)
{
    double along =
               fmax(0, fmin(0.9999, (double)time / actor->ends)) * (double)(actor->path.count - 1),
           share = along - floor(along);
    struct hex from = actor->path.items[(int)along], to = actor->path.items[(int)along + 1];
    struct point start = camera_center_of(stage->camera, from),
                 goal = camera_center_of(stage->camera, to);
    share = hex_adjacent(from, to) ? share : round(share);
    figure->center = figure->toward = (struct point){ (int)(start.x + (goal.x - start.x) * share),
                                                      (int)(start.y + (goal.y - start.y) * share) };
    figure->facing = hex_equal(from, to) ? figure->facing : hex_direction_to(from, to);
}

struct figure actor_figure(struct play *play, const struct stage *stage, const struct unit *unit)
{
    struct figure figure = { unit,
                             camera_center_of(stage->camera, unit->hex),
                             camera_center_of(stage->camera,
                                              hex_neighbour(unit->hex, unit->facing)),
                             .facing = unit->facing,
                             .is_selected = unit->id.value == play->selected.value,
                             .is_resting = play_is_resting(play, unit) };
    const struct actor *latest = NULL;
    vec_each (actor, &play->actors)
        latest = actor->unit.value == unit->id.value ? actor : latest;
    if (latest && latest->path.count) {
        pose_walking(stage, latest, time_of(play, latest), &figure);
    } else if (latest && !hex_equal(latest->toward, unit->hex)) {
        figure.toward = camera_center_of(stage->camera, latest->toward);
        figure.facing = hex_direction_to(unit->hex, latest->toward);
    }
    figure.layers = latest && latest->animation
                        ? animation_sample(latest->animation, time_of(play, latest), figure.facing,
                                           latest->path.count)
                        : stance_now(&play->stances, stage, unit, figure.facing);
    return figure;
}

/* It appears when the running cue has come to its point. */
void play_float(struct play *play, struct hex hex, uint32_t color, const char *markup)
{
    int64_t now = play->app->ui.now;
    if (timeline_pace(play) > 0)
        vec_push(&play->floaters,
                 (struct floater){ hex, color, play->cue_ends > now ? play->cue_ends : now,
                                   xstrdup(markup) });
}

void floaters_draw(struct play *play)
{
    struct ui *ui = &play->app->ui;
    double zoom = fmax(0.7, camera_zoom(&play->camera));
    for (size_t i = play->floaters.count; i-- > 0;) {
        const struct floater *floater = &play->floaters.items[i];
        double age = (double)(ui->now - floater->born) / FLOAT_TIME;
        struct point at = camera_center_of(&play->camera, floater->hex);
        ui_redraw(ui);
        if (age >= 1) {
            free(floater->text);
            vec_remove(&play->floaters, i);
        } else if (age >= 0) {
            paint_tag(ui->cr, (struct point){ at.x, at.y - (int)((24 + age * 50) * zoom) },
                      (int)(18 * zoom), floater->color, fmin(1, 2.5 * (1 - age)), floater->text);
        }
    }
}
