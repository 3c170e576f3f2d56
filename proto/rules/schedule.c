#include "proto/rules/schedule.h"

#include "proto/base/atom.h"
#include "proto/rules/ability_rules.h"
#include "proto/rules/board.h"

static int index_after(const struct schedule *schedule, int64_t turns)
{
    int64_t count = schedule->times.count ? (int64_t)schedule->times.count : 1;
    return (int)(((schedule->current + turns) % count + count) % count);
}

void schedule_read(struct schedule *schedule, const struct wml *cfg)
{
    schedule->times.count = 0;
    wml_each (time, cfg, "time")
        vec_push(&schedule->times,
                 (struct time_of_day){ atom(wml_get(time, "id")),
                                       wml_get_int(time, "lawful_bonus", 0), wml_atom(time) });
    schedule->current = wml_get_int(cfg, "current_time", 0);
    schedule->current = index_after(schedule, 0);
}

void schedule_write(const struct schedule *schedule, struct wml *cfg)
{
    wml_set_int(cfg, "current_time", schedule->current);
    vec_each (time, &schedule->times)
        wml_add_copy(cfg, "time", time->cfg);
}

struct time_of_day time_at(const struct board *board, struct hex hex, int turn)
{
    const struct schedule *schedule = &board->schedule;
    vec_each (area, &board->time_areas)
        if (area->schedule.times.count && area->hexes.count &&
            bsearch(&hex, area->hexes.items, area->hexes.count, sizeof hex, hex_compare))
            schedule = &area->schedule;
    if (!schedule->times.count)
        return (struct time_of_day){ .id = atom("nulltod") };
    return schedule->times.items[index_after(schedule, turn ? (int64_t)turn - board->turn : 0)];
}

/* A change of light that stops at a limit, but never pulls back what was beyond it already. */
struct glow {
    int change, least, most;
};

static int lit_by(int light, struct glow glow)
{
    int sum = int_saturate((int64_t)light + glow.change);
    return glow.change >= 0 ? int_min(sum, int_max(light, glow.most))
                            : int_max(sum, int_min(light, glow.least));
}

static struct glow glow_of(const struct board *board, const struct unit *unit, int light)
{
    if (!unit || unit_is_petrified(unit))
        return (struct glow){ 0 };
    struct active_abilities lamps;
    abilities_active(board, unit, unit->hex, ABILITY_ILLUMINATES, &lamps);
    if (!lamps.count)
        return (struct glow){ 0 };
    return (struct glow){ abilities_combine(board, &lamps, unit, light),
                          abilities_extreme(board, &lamps, unit, NUMBER_MIN_VALUE, LOWEST, 0),
                          abilities_extreme(board, &lamps, unit, NUMBER_MAX_VALUE, HIGHEST, 0) };
}

struct time_of_day time_lit_at(const struct board *board, struct hex hex, int turn)
{
    struct time_of_day time = time_at(board, hex, turn);
    if (!map_contains_with_border(&board->map, hex))
        return time;
    const struct terrain *terrain = map_terrain(&board->map, hex);
    int light = lit_by(time.lawful_bonus,
                       (struct glow){ terrain->light, terrain->min_light, terrain->max_light });

    struct glow glows[DIRECTION_COUNT + 1];
    int brightest = 0, darkest = 0;
    for (enum direction direction = NORTH; direction <= NO_DIRECTION; direction++) {
        glows[direction] =
            glow_of(board, board_unit_at(board, hex_neighbour(hex, direction)), light);
        brightest = int_max(brightest, glows[direction].change);
        darkest = int_min(darkest, glows[direction].change);
    }
    /* The weaker of light and darkness applies in full, and the stronger up to its own limit. */
    bool darkens = (int64_t)brightest + darkest < 0;
    int dimmed = int_saturate((int64_t)light + (darkens ? brightest : darkest));
    time.lawful_bonus = light;
    for (size_t i = 0; i < COUNT_OF(glows); i++)
        if (glows[i].change)
            time.lawful_bonus =
                (darkens ? int_min : int_max)(time.lawful_bonus, lit_by(dimmed, glows[i]));
    return time;
}

void time_area_add(struct board *board, const struct wml *cfg, const struct hex *hexes,
                   size_t count)
{
    struct time_area area = { .id = atom(wml_get(cfg, "id")) };
    for (size_t i = 0; i < count; i++)
        vec_push(&area.hexes, hexes[i]);
    if (area.hexes.items)
        qsort(area.hexes.items, count, sizeof *hexes, hex_compare);
    schedule_read(&area.schedule, cfg);
    vec_push(&board->time_areas, area);
    board->revision.schedule++;
}

void time_area_remove(struct board *board, const char *id)
{
    for (size_t i = board->time_areas.count; i-- > 0;) {
        struct time_area *area = &board->time_areas.items[i];
        if (*id && !string_equal(area->id, id))
            continue;
        vec_free(&area->hexes);
        vec_free(&area->schedule.times);
        vec_remove(&board->time_areas, i);
    }
    board->revision.schedule++;
}

void board_set_turn(struct board *board, int turn)
{
    int64_t passed = (int64_t)turn - board->turn;
    board->schedule.current = index_after(&board->schedule, passed);
    vec_each (area, &board->time_areas)
        area->schedule.current = index_after(&area->schedule, passed);
    board->turn = turn;
    board->revision.schedule++;
}

void time_areas_write(const struct board *board, struct wml *cfg)
{
    vec_each (area, &board->time_areas) {
        struct wml *written = wml_add(cfg, "time_area");
        wml_set(written, "id", area->id);
        hex_write_path(area->hexes.items, area->hexes.count, written);
        schedule_write(&area->schedule, written);
    }
}
