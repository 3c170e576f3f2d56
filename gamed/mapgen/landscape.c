/* The lie of the land: heights, water and climate. */
#include "gamed/mapgen/landscape.h"

#include "proto/base/atom.h"
#include "proto/rules/types.h"

#include <math.h>

/* The counts of a [generator] are meant for a world three times as wide and as high as the map,
 * which is its middle. */
enum { WORLD = 3, TOP = 1000 };
enum { MIN_SIZE = 12, MAX_SIZE = 250, MAX_HILLS = 100000, MAX_HILL_SIZE = 50, MAX_COUNT = 2000 };

struct landscape_plan landscape_plan_of(const struct wml *generator)
{
    enum { WIDEST_COAST = 5, SMALLEST_ISLAND = 10 };
    struct landscape_plan plan = { generator,
                                   wml_get_int(generator, "map_width", 40),
                                   wml_get_int(generator, "map_height", 40),
                                   wml_get_int(generator, "players", 2),
                                   .iterations = wml_get_int(generator, "iterations", 1000),
                                   .max_lakes = wml_get_int(generator, "max_lakes", 20) };
    int island = int_clamp(wml_get_int(generator, "island_size", 0), 0, SMALLEST_ISLAND),
        width = int_clamp(plan.width, 0, MAX_SIZE), height = int_clamp(plan.height, 0, MAX_SIZE);
    plan.villages =
        int_saturate((int64_t)wml_get_int(generator, "villages", 25) * width * height / 1000);
    if (island >= WIDEST_COAST) {
        plan.iterations /= WORLD * WORLD;
        plan.max_lakes /= WORLD * WORLD;
        plan.island_radius = width * (15 - island) / 20;
    } else if (island) {
        plan.island_radius = width * (10 - island) * 4 / 25;
        plan.island_shift = int_min(width, height);
    }
    return plan;
}

static void heap_up(double *world, int width, int height, struct hex peak, int radius, double sign)
{
    for (int y = int_max(0, peak.y - radius); y < int_min(height, peak.y + radius); y++)
        for (int x = int_max(0, peak.x - radius); x < int_min(width, peak.x + radius); x++)
            world[y * width + x] =
                fmax(0, world[y * width + x] +
                            sign * fmax(0, radius - sqrt((x - peak.x) * (x - peak.x) +
                                                         (y - peak.y) * (y - peak.y))));
}

int *relief_new(struct land *land, int hills, int hill_size, int island_radius, int island_shift)
{
    int width = land->plan->width * WORLD, height = land->plan->height * WORLD;
    double *world = xcalloc((size_t)width * (size_t)height, sizeof *world), highest = 1;
    struct hex middle = { width / 2, height / 2 };
    int bearing = dice_range(&land->dice, 0, 3);
    *(bearing & 1 ? &middle.x : &middle.y) += bearing & 2 ? island_shift : -island_shift;
    for (int i = 0; i < hills; i++) {
        int across = island_radius ? island_radius : width / 2,
            down = island_radius ? island_radius : height / 2;
        struct hex peak = { middle.x + dice_range(&land->dice, -across, across) };
        peak.y = middle.y + dice_range(&land->dice, -down, down);
        bool is_at_sea =
            island_radius && hypot(peak.x - middle.x, peak.y - middle.y) > island_radius;
        heap_up(world, width, height, peak, dice_range(&land->dice, 1, hill_size),
                is_at_sea ? -1 : 1);
    }
    double lowest = INFINITY;
    for (int i = 0; i < width * height; i++) {
        highest = fmax(highest, world[i]);
        lowest = fmin(lowest, world[i]);
    }
    int *heights = arena_array(land->arena, int, land_cells(land));
    for (int cell = 0; cell < land_cells(land); cell++) {
        struct hex hex = land_hex(land, cell);
        heights[cell] =
            (int)(TOP * (world[(hex.y + height / WORLD) * width + hex.x + width / WORLD] - lowest) /
                  fmax(1, highest - lowest));
    }
    free(world);
    return heights;
}

static void cover_by_height(struct land *land)
{
    for (int cell = 0; cell < land_cells(land); cell++) {
        const char *code = wml_get_or(land->plan->cfg, "default_flatland", "Gg");
        wml_each (level, land->plan->cfg, "height") {
            if (land->heights[cell] >= wml_get_int(level, "height", 0)) {
                code = wml_get_or(level, "terrain", code);
                break;
            }
        }
        land->codes[cell] = atom(code);
    }
}

/* It reaches each neighbour with a chance that grows with `spread`, which halves with each step. */
static void flood(struct land *land, struct hex hex, int spread)
{
    land->codes[land_cell(land, hex)] = atom("Ww");
    for (enum direction way = 0; way < NO_DIRECTION; way++)
        if (land_has(land, hex_neighbour(hex, way), 0) && dice_range(&land->dice, 0, 189) < spread)
            flood(land, hex_neighbour(hex, way), spread / 2);
}

/* It takes the lowest way that does not double back, until it meets water or leaves the map. */
static void run_river(struct land *land, struct hex hex)
{
    enum { MEANDER = 60 };
    bool *is_bed = arena_array(land->arena, bool, land_cells(land));
    enum direction heading = (enum direction)dice_range(&land->dice, 0, DIRECTION_COUNT - 1);
    while (land_has(land, hex, 1) && !is_bed[land_cell(land, hex)] &&
           *land->codes[land_cell(land, hex)] != 'W') {
        is_bed[land_cell(land, hex)] = true;
        land->codes[land_cell(land, hex)] = atom("Ww");
        struct hex from = hex;
        for (int turn = -1, lowest = INT32_MAX; turn <= 1; turn++) {
            struct hex next = hex_neighbour(from, direction_rotate(heading, turn));
            int level = land->heights[land_cell(land, next)] + dice_range(&land->dice, 0, MEANDER);
            if (level < lowest) {
                lowest = level;
                hex = next;
            }
        }
    }
    land->codes[land_cell(land, hex)] =
        *land->codes[land_cell(land, hex)] == 'W' ? land->codes[land_cell(land, hex)] : atom("Ww");
}

static void add_water(struct land *land)
{
    enum { TRIES = 100, MAX_SPREAD = 300 };
    const struct wml *cfg = land->plan->cfg;
    for (int lakes = dice_range(&land->dice, 0, land->plan->max_lakes); lakes > 0; lakes--) {
        int tries = dice_range(&land->dice, 1, WORLD * WORLD) <= 2
                        ? TRIES
                        : 0; /* else it lies off the map */
        while (tries-- > 0) {
            int cell = dice_range(&land->dice, 0, land_cells(land) - 1);
            if (land->heights[cell] <= wml_get_int(cfg, "min_lake_height", 0))
                continue;
            if (dice_range(&land->dice, 0, 99) < wml_get_int(cfg, "river_frequency", 0))
                run_river(land, land_hex(land, cell));
            flood(land, land_hex(land, cell),
                  int_min(wml_get_int(cfg, "lake_size", 0), MAX_SPREAD));
            break;
        }
    }
}

static bool is_within(const struct wml *rule, const char *low, const char *high, int value)
{
    return value >= wml_get_int(rule, low, INT32_MIN) &&
           value <= wml_get_int(rule, high, INT32_MAX);
}

static void apply_climate(struct land *land)
{
    const struct wml *cfg = land->plan->cfg;
    const int *warmth = relief_new(land, wml_get_int(cfg, "temperature_iterations", 0),
                                   wml_get_int(cfg, "temperature_size", 1), 0, 0);
    for (int cell = 0; cell < land_cells(land); cell++) {
        wml_each (rule, cfg, "convert") {
            if (is_within(rule, "min_height", "max_height", land->heights[cell]) &&
                is_within(rule, "min_temperature", "max_temperature", warmth[cell]) &&
                *wml_get(rule, "to") && list_contains(wml_get(rule, "from"), land->codes[cell])) {
                land->codes[cell] = atom(wml_get(rule, "to"));
                break;
            }
        }
    }
}

static bool check_plan(const struct landscape_plan *plan, struct error *err)
{
    const struct wml *cfg = plan->cfg;
    const struct {
        const char *name;
        int value, least, most;
    } limits[] = {
        { "map_width", plan->width, MIN_SIZE, MAX_SIZE },
        { "map_height", plan->height, MIN_SIZE, MAX_SIZE },
        { "players", plan->players, 0, 20 },
        { "the number of villages", plan->villages, 0, MAX_COUNT },
        { "iterations", plan->iterations, 0, MAX_HILLS },
        { "temperature_iterations", wml_get_int(cfg, "temperature_iterations", 0), 0, MAX_HILLS },
        { "hill_size", wml_get_int(cfg, "hill_size", 1), 1, MAX_HILL_SIZE },
        { "temperature_size", wml_get_int(cfg, "temperature_size", 1), 1, MAX_HILL_SIZE },
        { "max_lakes", plan->max_lakes, 0, MAX_COUNT },
        { "roads", wml_get_int(cfg, "roads", 0), 0, 100 },
        { "castle_size", wml_get_int(cfg, "castle_size", 1), 0, 19 },
        { "the island's radius", plan->island_radius, 0, MAX_COUNT },
        { "island_off_center", plan->island_shift, 0, MAX_COUNT },
    };
    for (size_t i = 0; i < COUNT_OF(limits); i++)
        if (limits[i].value < limits[i].least || limits[i].value > limits[i].most)
            return wml_error(err, cfg, "[generator]: %s is from %d to %d, not %d", limits[i].name,
                             limits[i].least, limits[i].most, limits[i].value);
    return true;
}

static void write_land(const struct land *land, struct text *out)
{
    for (int cell = 0; cell < land_cells(land); cell++) {
        vec_each (keep, &land->keeps)
            if (land_cell(land, *keep) == cell)
                text_printf(out, "%d ", (int)(keep - land->keeps.items) + 1);
        text_add(out, land->codes[cell]);
        text_add(out, (cell + 1) % land->plan->width ? ", " : "\n");
    }
}

bool landscape_generate(const struct landscape_plan *plan, uint32_t seed, struct text *out,
                        struct error *err)
{
    if (!check_plan(plan, err))
        return false;
    struct land land = { plan, arena_new() };
    dice_seed(&land.dice, seed, 0);
    land.codes = arena_array(land.arena, const char *, land_cells(&land));
    land.heights = relief_new(&land, plan->iterations, wml_get_int(plan->cfg, "hill_size", 10),
                              plan->island_radius, plan->island_shift);
    cover_by_height(&land);
    add_water(&land);
    apply_climate(&land);
    bool is_settled = settlement_build(&land, err);
    if (is_settled)
        write_land(&land, out);
    vec_free(&land.keeps);
    arena_free(land.arena);
    return is_settled;
}
