#include "renderd/board/animation.h"

#include "renderd/board/animation_choice.h"
#include "renderd/image/frames.h"
#include "renderd/widgets/paint.h"

#include <stdio.h>

enum { BODY_LAYER = 40, SMOOTH = 30, LONGEST = 60000 };

/* What can change in the course of a frame, or of a whole track. */
enum curve {
    IMAGE,
    DIAGONAL,
    HALO,
    OFFSET,
    X,
    Y,
    DIRECTIONAL_X,
    DIRECTIONAL_Y,
    HALO_X,
    HALO_Y,
    ALPHA,
    BLEND,
    LAYER,
    CURVE_COUNT
};

static const char *const curve_keys[CURVE_COUNT] = {
    "image",         "image_diagonal", "halo",   "offset", "x",           "y",     "directional_x",
    "directional_y", "halo_x",         "halo_y", "alpha",  "blend_ratio", "layer",
};

struct shot {
    struct frames curves[CURVE_COUNT];
    const char *image_mod, *halo_mod, *sound, *blend_color, *auto_hflip, *auto_vflip, *primary;
    int duration;
};

struct track {
    const char *prefix; /* "" for the unit itself, or such as "missile_" */
    int start;
    struct shot whole;
    struct shot *shots;
    int count;
};

struct animation {
    struct track tracks[MAX_LAYERS];
    int count, begins, ends;
};

static const char *prefixed(struct arena *arena, const struct wml *cfg, const char *prefix,
                            const char *key)
{
    char name[128];
    snprintf(name, sizeof name, "%s%s", prefix, key);
    return *wml_get(cfg, name) ? arena_strdup(arena, wml_get(cfg, name)) : "";
}

/* A `duration` of 0 is worked out from the images. */
static struct shot read_shot(struct arena *arena, const struct wml *cfg, const char *prefix,
                             int duration)
{
    struct shot shot = { .image_mod = prefixed(arena, cfg, prefix, "image_mod"),
                         prefixed(arena, cfg, prefix, "halo_mod"),
                         prefixed(arena, cfg, prefix, "sound"),
                         prefixed(arena, cfg, prefix, "blend_color"),
                         prefixed(arena, cfg, prefix, "auto_hflip"),
                         prefixed(arena, cfg, prefix, "auto_vflip"),
                         prefixed(arena, cfg, prefix, "primary"),
                         duration };
    for (enum curve curve = 0; curve < CURVE_COUNT; curve++) {
        shot.curves[curve] = frames_parse(arena, prefixed(arena, cfg, prefix, curve_keys[curve]),
                                          curve <= HALO ? duration : shot.duration, 1);
        if (!duration && curve <= HALO)
            shot.duration =
                int_clamp(shot.curves[curve].duration, int_max(1, shot.duration), LONGEST);
    }
    return shot;
}

static void read_track(struct arena *arena, const struct wml *cfg, const char *tag,
                       struct track *track)
{
    track->prefix = arena_strndup(arena, tag, strlen(tag) - strlen("frame"));
    track->shots = arena_array(arena, struct shot, wml_count(cfg, tag));
    int length = 0, start = wml_get_int(wml_child(cfg, tag), "begin", 0);
    wml_each (frame, cfg, tag) {
        int span = wml_has(frame, "end") ? int_saturate((int64_t)wml_get_int(frame, "end", 0) -
                                                        wml_get_int(frame, "begin", 0))
                                         : 0;
        track->shots[track->count] = read_shot(
            arena, frame, "", int_clamp(wml_get_int(frame, "duration", span), 0, LONGEST));
        length = int_min(LONGEST, length + track->shots[track->count++].duration);
    }
    track->start = int_clamp(
        slice_leading_int(slice_of(prefixed(arena, cfg, track->prefix, "start_time")), start),
        -LONGEST, LONGEST);
    track->whole = read_shot(arena, cfg, track->prefix, length);
}

static struct animation *compile(struct arena *arena, const struct wml *cfg)
{
    struct animation *animation = arena_alloc(arena, sizeof *animation);
    wml_each_child (frame, cfg) {
        if (frame != wml_child(cfg, wml_tag(frame)) || animation->count == MAX_LAYERS)
            continue;
        struct track *track = &animation->tracks[animation->count++];
        read_track(arena, cfg, wml_tag(frame), track);
        animation->begins = int_min(animation->begins, track->start);
        animation->ends = int_max(animation->ends, track->start + track->whole.duration);
    }
    return animation;
}

static void fill_in(struct wml *cfg, const char *key, const char *value)
{
    if (!*wml_get(cfg, key))
        wml_set(cfg, key, value);
}

static bool frames_have(const struct wml *cfg, const char *tag, const char *key)
{
    wml_each (frame, cfg, tag)
        if (wml_has(frame, key))
            return true;
    return false;
}

/* What the animation leaves unsaid, or the whole of a plain one. False if the event has none. */
static bool complete(struct wml *cfg, const struct occasion *occasion)
{
    static const struct {
        const char *event, *start, *duration, *key, *curve, *color;
    } plain[] = {
        { "attack", "-200", "400" },
        { "defend", "-100", "250" },
        { "death", "0", "1" },
        { "recruited", "0", "350", "alpha", "0~1" },
        { "healed", "0", "400", "blend_ratio", "0~0.5,0.5~0", "255,255,255" },
        { "poisoned", "0", "400", "blend_ratio", "0~0.5,0.5~0", "0,255,0" },
        { "levelout", "0", "500", "blend_ratio", "0~1", "255,255,255" },
        { "levelin", "0", "500", "blend_ratio", "1~0", "255,255,255" },
    };
    for (size_t i = 0; i < COUNT_OF(plain) && !wml_child_count(cfg); i++) {
        if (!string_equal(plain[i].event, occasion->event))
            continue;
        wml_set(wml_add(cfg, "frame"), "duration", plain[i].duration);
        fill_in(cfg, "start_time", plain[i].start);
        if (plain[i].key)
            fill_in(cfg, plain[i].key, plain[i].curve);
        if (plain[i].color)
            fill_in(cfg, "blend_color", plain[i].color);
    }
    bool is_ranged = wml_child(cfg, "missile_frame") ||
                     (occasion->weapon && !string_equal(occasion->weapon->range, "melee"));
    if (string_equal(occasion->event, "attack") && !is_ranged &&
        !frames_have(cfg, "frame", "offset"))
        fill_in(cfg, "offset", "0~0.6,0.6~0");
    if (!frames_have(cfg, "missile_frame", "offset"))
        fill_in(cfg, "missile_offset", "0~0.8");
    if (string_equal(occasion->event, "death")) {
        const char *last_image =
            wml_get(wml_nth(cfg, "frame", wml_count(cfg, "frame") - 1), "image");
        struct arena *arena = arena_new();
        int elapsed;
        const struct frame *last =
            frames_at(frames_parse(arena, last_image, 0, 1), LONGEST, &elapsed);
        struct wml *fade = wml_add(cfg, "frame");
        wml_set(fade, "image", last ? last->text : "");
        wml_set_int(fade, "duration", 450);
        wml_set(fade, "alpha", "1~0");
        arena_free(arena);
    }
    return wml_child_count(cfg);
}

const struct animation *animation_choose(struct arena *out, const struct board *board,
                                         const struct occasion *occasion)
{
    struct wml *cfg = animation_written_for(board, occasion);
    cfg = cfg ? cfg : wml_new("animation");
    const struct animation *animation = complete(cfg, occasion) ? compile(out, cfg) : NULL;
    wml_free(cfg);
    return animation;
}

int animation_begins(const struct animation *animation)
{
    return animation ? animation->begins : 0;
}

int animation_ends(const struct animation *animation)
{
    return animation ? animation->ends : 0;
}

/* A frame's own keys win over its track's. */
struct moment {
    const struct shot *shot, *whole;
    int in_shot, in_track;
    int *lasts;
};

static const char *text_at(const struct moment *moment, enum curve curve)
{
    bool is_own = moment->shot->curves[curve].count;
    int elapsed;
    const struct frame *frame = frames_at((is_own ? moment->shot : moment->whole)->curves[curve],
                                          is_own ? moment->in_shot : moment->in_track, &elapsed);
    bool varies = frame && ((is_own ? moment->shot : moment->whole)->curves[curve].count > 1 ||
                            (curve > HALO && strchr(frame->text, '~')));
    if (varies && elapsed < frame->duration)
        *moment->lasts =
            int_min(*moment->lasts,
                    curve > HALO && strchr(frame->text, '~') ? SMOOTH : frame->duration - elapsed);
    return frame ? frame->text : "";
}

static double number_at(const struct moment *moment, enum curve curve, double fallback)
{
    if (!*text_at(moment, curve))
        return fallback;
    return frames_number(moment->shot->curves[curve], moment->in_shot,
                         frames_number(moment->whole->curves[curve], moment->in_track, fallback));
}

static const char *either(const char *own, const char *general)
{
    return *own ? own : general;
}

static bool truth(const char *own, const char *general, bool fallback)
{
    return *either(own, general) ? list_contains("yes,true", either(own, general)) : fallback;
}

static struct layer layer_at(const struct moment *moment, const struct track *track,
                             enum direction facing)
{
    const struct shot *shot = moment->shot, *whole = moment->whole;
    bool is_body = truth(shot->primary, whole->primary, !*track->prefix),
         is_diagonal = facing != NORTH && facing != SOUTH;
    bool looks_west = facing == SOUTH_WEST || facing == NORTH_WEST,
         looks_north = facing == NORTH || facing == NORTH_EAST || facing == NORTH_WEST;
    return (struct layer){
        either(is_diagonal ? text_at(moment, DIAGONAL) : "", text_at(moment, IMAGE)),
        either(shot->image_mod, whole->image_mod),
        text_at(moment, HALO),
        either(shot->halo_mod, whole->halo_mod),
        number_at(moment, OFFSET, 0),
        number_at(moment, X, 0) + number_at(moment, DIRECTIONAL_X, 0) * (looks_west ? -1 : 1),
        number_at(moment, Y, 0) + number_at(moment, DIRECTIONAL_Y, 0) * (looks_north ? 1 : -1),
        number_at(moment, HALO_X, 0) * (looks_west ? -1 : 1),
        number_at(moment, HALO_Y, 0),
        number_at(moment, ALPHA, 1),
        number_at(moment, BLEND, 0),
        color_parse(either(shot->blend_color, whole->blend_color), 0xffffff),
        is_body,
        !is_body && number_at(moment, LAYER, BODY_LAYER) < BODY_LAYER,
        looks_west && truth(shot->auto_hflip, whole->auto_hflip, true),
        !looks_north && truth(shot->auto_vflip, whole->auto_vflip, !is_body),
    };
}

struct layers animation_sample(const struct animation *animation, int time, enum direction facing,
                               bool cycles)
{
    struct layers layers = { .lasts = INT32_MAX };
    for (int i = 0; animation && i < animation->count; i++) {
        const struct track *track = &animation->tracks[i];
        int length = track->whole.duration,
            in_track = cycles ? (time - track->start + LONGEST) % length : time - track->start;
        if (*track->prefix && (in_track < 0 || in_track >= length))
            continue; /* the unit itself stays in its first or its last frame */
        struct moment moment = { track->shots, &track->whole, int_max(0, in_track), in_track,
                                 &layers.lasts };
        while (moment.in_shot >= moment.shot->duration &&
               moment.shot + 1 < track->shots + track->count)
            moment.in_shot -= moment.shot++->duration;
        if (track->count > 1)
            layers.lasts =
                int_min(layers.lasts, int_max(1, moment.shot->duration - moment.in_shot));
        layers.items[layers.count++] = layer_at(&moment, track, facing);
    }
    return layers;
}

void animation_sounds(const struct animation *animation, int after, int until,
                      void (*play)(void *context, const char *sounds), void *context)
{
    for (int i = 0; animation && i < animation->count; i++) {
        const struct track *track = &animation->tracks[i];
        for (int shot = 0, time = track->start; shot < track->count && time < until;
             time += track->shots[shot++].duration)
            if (time >= after)
                play(context, track->shots[shot].sound);
    }
}
