#include "gamed/match/statistics.h"

#include <stdio.h>

struct wml *statistics_new(const struct wml *start)
{
    struct wml *statistics = wml_new("statistics");
    wml_append(statistics, wml_child(start, "statistics"));
    if (!wml_has(start, "snapshot_format") || !wml_child_count(statistics))
        wml_copy_attrs(wml_add(statistics, "scenario"), start, "name");
    return statistics;
}

struct team_id {
    char text[256];
};

/* A side is known by its save_id= from one scenario to the next. */
static struct team_id team_id(const struct game *game, int number)
{
    struct team_id id;
    const struct side *side = board_side(game->board, number);
    if (side && *side->save_id)
        snprintf(id.text, sizeof id.text, "%s", side->save_id);
    else
        snprintf(id.text, sizeof id.text, "side %d", number);
    return id;
}

static struct wml *row_with(struct wml *parent, const char *tag, const char *key, const char *value)
{
    struct wml *row = wml_edit(wml_child_with(parent, tag, key, value));
    if (!row)
        wml_set(row = wml_add(parent, tag), key, value);
    return row;
}

static struct wml *team_of(struct game *game, int side)
{
    struct wml *page =
        wml_edit(wml_child_at(game->statistics, wml_child_count(game->statistics) - 1));
    return row_with(page, "team", "save_id", team_id(game, side).text);
}

static void add(struct wml *row, const char *key, int64_t change)
{
    wml_set_int(row, key, int_saturate(wml_get_int(row, key, 0) + change));
}

void statistics_count(struct game *game, int side, const char *tally, const struct unit *unit,
                      int change)
{
    add(row_with(team_of(game, side), "unit", "type", unit->type->id), tally, change);
}

void statistics_add_damage(struct game *game, int striking_side, int struck_side, int dealt,
                           int64_t expected)
{
    struct wml *striker = team_of(game, striking_side), *target = team_of(game, struck_side);
    add(striker, "damage_inflicted", dealt);
    add(striker, "expected_damage_inflicted", expected);
    add(target, "damage_taken", dealt);
    add(target, "expected_damage_taken", expected);
}

void statistics_of_side(const struct game *game, int side, struct wml *out)
{
    const struct wml *present =
        wml_child_at(game->statistics, wml_child_count(game->statistics) - 1);
    wml_each_child (page, game->statistics) {
        const struct wml *team = wml_child_with(page, "team", "save_id", team_id(game, side).text);
        if (!team && page != present)
            continue;
        struct wml *told = wml_add(out, "scenario");
        wml_append(told, team);
        wml_copy_attrs(told, page, "name");
    }
}
