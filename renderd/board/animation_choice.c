/* Which of a unit's animations suits an occasion, and which of its branches. */
#include "renderd/board/animation_choice.h"

#include "proto/rules/filter.h"

#include <sodium.h>

enum { NO_MATCH = -1 };

static const char *event_of(const struct wml *tag)
{
    static const char *const events[][2] = {
        { "standing_anim", "standing" },
        { "idle_anim", "idling" },
        { "attack_anim", "attack" },
        { "defend", "defend" },
        { "death", "death" },
        { "movement_anim", "movement" },
        { "recruit_anim", "recruited" },
        { "recruiting_anim", "recruiting" },
        { "healing_anim", "healing" },
        { "healed_anim", "healed" },
        { "poison_anim", "poisoned" },
        { "leading_anim", "leading" },
        { "victory_anim", "victory" },
        { "levelout_anim", "levelout" },
        { "levelin_anim", "levelin" },
    };
    for (size_t i = 0; i < COUNT_OF(events); i++)
        if (wml_is(tag, events[i][0]))
            return events[i][1];
    return wml_is(tag, "extra_anim")  ? wml_get(tag, "flag")
           : wml_is(tag, "animation") ? wml_get(tag, "apply_to")
                                      : "";
}

static bool outcome_fits(const char *wanted, const char *outcome)
{
    bool misses = !outcome || string_equal(outcome, "miss");
    return (outcome && list_contains(wanted, outcome)) ||
           list_contains(wanted, misses ? "no" : "yes");
}

static bool child_fits(const struct board *board, const struct occasion *occasion,
                       const struct wml *filter)
{
    bool is_second = strstr(wml_tag(filter), "second");
    const struct unit *unit = is_second ? occasion->other : occasion->unit;
    const struct attack *weapon = is_second ? occasion->other_weapon : occasion->weapon;
    return string_ends_with(wml_tag(filter), "attack")
               ? weapon && weapon_matches(board, weapon, filter)
               : unit && unit_matches(board, unit, filter);
}

/* How many conditions it has, if they all hold. */
static int score(const struct board *board, const struct occasion *occasion, const struct wml *cfg)
{
    const char *hits = wml_get(cfg, "hits"), *ways = wml_get(cfg, "direction"),
               *ground = wml_get(cfg, "terrain_type"), *values = wml_get(cfg, "value");
    int frequency = wml_get_int(cfg, "frequency", 0),
        count = !!*hits + !!*ways + !!*ground + !!*values + (frequency > 0);
    if ((*hits && !outcome_fits(hits, occasion->outcome)) ||
        (*ways && !list_contains(ways, direction_name(occasion->facing))) ||
        (*ground &&
         !(board->map.tiles &&
           terrain_pattern_matches(terrain_pattern(ground),
                                   map_terrain(&board->map, occasion->unit->hex)->code))) ||
        (*values && !ranges_contain(values, occasion->value)) ||
        (frequency > 0 && !randombytes_uniform((uint32_t)frequency)))
        return NO_MATCH;
    wml_each_child (filter, cfg) {
        if (!string_starts_with(wml_tag(filter), "filter"))
            continue;
        if (!child_fits(board, occasion, filter))
            return NO_MATCH;
        count++;
    }
    return count;
}

/* Of each [if] and the [else]s after it, the branch that fits best is taken. */
static void flatten(const struct board *board, const struct occasion *occasion,
                    const struct wml *cfg, struct wml *out)
{
    wml_copy_attrs(out, cfg, NULL);
    const struct wml *best = NULL;
    int best_score = NO_MATCH;
    for (size_t i = 0; i < wml_child_count(cfg); i++) {
        const struct wml *child = wml_child_at(cfg, i);
        if (!list_contains("if,else", wml_tag(child))) {
            if (string_ends_with(wml_tag(child), "frame"))
                wml_add_copy(out, NULL, child);
            continue;
        }
        int fit = score(board, occasion, child);
        best = fit > best_score ? child : best;
        best_score = int_max(fit, best_score);
        if (wml_is(wml_child_at(cfg, i + 1), "else"))
            continue;
        if (best)
            flatten(board, occasion, best, out);
        best = NULL;
        best_score = NO_MATCH;
    }
}

struct contest {
    const struct wml *best;
    int score, ties;
};

static void consider(const struct board *board, const struct occasion *occasion,
                     const struct wml *owner, int bonus, struct contest *contest)
{
    wml_each_child (cfg, owner) {
        int fit =
            list_contains(event_of(cfg), occasion->event) ? score(board, occasion, cfg) : NO_MATCH;
        if (fit == NO_MATCH ||
            (fit += bonus + wml_get_int(cfg, "base_score", 0) % 1000) < contest->score)
            continue;
        contest->ties = fit == contest->score ? contest->ties + 1 : 1;
        contest->score = fit;
        contest->best = randombytes_uniform((uint32_t)contest->ties) ? contest->best : cfg;
    }
}

struct wml *animation_written_for(const struct board *board, const struct occasion *occasion)
{
    struct contest contest = { .score = INT32_MIN };
    consider(board, occasion, occasion->unit->type->cfg, 0, &contest);
    consider(board, occasion, occasion->unit->details, 1, &contest);
    wml_each_child (modification, occasion->unit->modifications)
        wml_each (effect, modification, "effect")
            consider(board, occasion, effect, 1, &contest);
    struct wml *flat = contest.best ? wml_new("animation") : NULL;
    if (flat)
        flatten(board, occasion, contest.best, flat);
    return flat;
}
