/* What people have built on the land: castles, roads and villages. */
#include "gamed/mapgen/landscape.h"
#include "proto/base/atom.h"
#include "proto/rules/path.h"
#include "proto/rules/terrain.h"

#include <math.h>

enum { FAR = 1 << 20, CASTLE_MARGIN = 4 };

static const char **code_at(const struct land *land, struct hex hex)
{
    return &land->codes[land_cell(land, hex)];
}

static bool is_of(const char *code, const char *pattern)
{
    struct terrain_code parsed;
    return terrain_code_parse(slice_of(code), &parsed) &&
           terrain_pattern_matches(terrain_pattern(pattern), parsed);
}

static bool bars_the_way(const struct land *land, struct hex hex)
{
    return !land_has(land, hex, 1) ||
           is_of(*code_at(land, hex), "Wo*,Wo*^*,X*,X*^*,Q*,Q*^*,Mv,*^X*");
}

/* How well the hex and those around it suit a castle: from 0 to 7. */
static int firmness(const struct land *land, struct hex hex)
{
    const char *valid = wml_get_or(wml_child(land->plan->cfg, "castle"), "valid_terrain", "G*");
    int count = 0;
    for (enum direction way = 0; way <= NO_DIRECTION; way++)
        count += is_of(*code_at(land, hex_neighbour(hex, way)), valid);
    return count;
}

static int distance_to_keeps(const struct land *land, struct hex hex, const struct hex *aside)
{
    int nearest = FAR;
    vec_each (keep, &land->keeps)
        nearest = keep == aside ? nearest : int_min(nearest, hex_distance(*keep, hex));
    return nearest;
}

/* Far from the other keeps, on good ground, and not pressed against an edge. */
static struct hex best_site(struct land *land, const int *ground, const struct hex *moving)
{
    int width = land->plan->width, height = land->plan->height, best = INT32_MIN;
    int enough = int_max(wml_get_int(wml_child(land->plan->cfg, "castle"), "min_distance", 0),
                         (int)(sqrt((double)width * height / land->plan->players) * 1.05));
    struct hex site = { width / 2, height / 2 };
    for (int cell = 0; cell < land_cells(land); cell++) {
        struct hex hex = land_hex(land, cell);
        if (!land_has(land, hex, CASTLE_MARGIN))
            continue;
        int edge = int_min(int_min(hex.x, width - 1 - hex.x), int_min(hex.y, height - 1 - hex.y));
        int score = 4 * int_min(distance_to_keeps(land, hex, moving), enough) + ground[cell] +
                    2 * int_min(edge, 7) + dice_range(&land->dice, 0, 3);
        if (score > best) {
            best = score;
            site = hex;
        }
    }
    return site;
}

static bool place_keeps(struct land *land, struct error *err)
{
    enum { ROUNDS = 3, LEAST_APART = 5, ON_WATER = -40 };
    int *ground = arena_array(land->arena, int, land_cells(land));
    for (int cell = 0; cell < land_cells(land); cell++) {
        struct hex hex = land_hex(land, cell);
        if (land_has(land, hex, 1))
            ground[cell] = 4 * firmness(land, hex) +
                           (bars_the_way(land, hex) || *land->codes[cell] == 'W' ? ON_WATER : 0);
    }
    while ((int)land->keeps.count < land->plan->players)
        vec_push(&land->keeps, best_site(land, ground, NULL));
    for (int round = 0; round < ROUNDS; round++)
        vec_each (keep, &land->keeps)
            *keep = best_site(land, ground, keep);
    vec_each (keep, &land->keeps)
        if (distance_to_keeps(land, *keep, keep) < LEAST_APART)
            return error_set(err, "a map of %d by %d has no room for %d castles", land->plan->width,
                             land->plan->height, land->plan->players);
    return true;
}

static void raise_castle(struct land *land, struct hex keep)
{
    int left = wml_get_int(land->plan->cfg, "castle_size", 7) - 1;
    *code_at(land, keep) = atom("Kh");
    for (int ring = 1; ring <= 2; ring++)
        for (enum direction side = 0; side < NO_DIRECTION; side++)
            for (int step = 0; step < ring && left-- > 0; step++)
                *code_at(land, hex_step(hex_step(keep, side, ring), direction_rotate(side, 2),
                                        step)) = atom("Ch");
}

static const struct wml *road_rule(const struct land *land, struct hex hex)
{
    return wml_child_with(land->plan->cfg, "road_cost", "terrain", *code_at(land, hex));
}

struct survey {
    struct land *land;
    const int *winding; /* a factor for each hex, so that roads bend */
    bool breaks_through;
};

static double road_cost(void *context, struct hex hex, double so_far __attribute__((unused)))
{
    enum { UNPAVED = 60, BREACH = 2000 };
    const struct survey *survey = context;
    const struct wml *rule = road_rule(survey->land, hex);
    if (survey->breaks_through && bars_the_way(survey->land, hex))
        return land_has(survey->land, hex, 1) ? BREACH : INFINITY;
    if (!rule && !survey->breaks_through)
        return INFINITY;
    return (double)int_clamp(wml_get_int(rule, "cost", UNPAVED), 1, BREACH) *
           survey->winding[land_cell(survey->land, hex)];
}

static void pave(struct land *land, struct route road, size_t at, bool breaks_through)
{
    struct hex hex = road.items[at];
    const struct wml *rule = road_rule(land, hex);
    struct string_list bridges =
        string_split(land->arena, wml_get(rule, "convert_to_bridge"), ',', 0);
    enum direction way = at ? hex_direction_to(road.items[at - 1], hex) : NO_DIRECTION;
    bool is_straight =
        at && at + 1 < road.count && way == hex_direction_to(hex, road.items[at + 1]);
    const char **code = code_at(land, hex);
    if (is_straight && bridges.count == 3)
        *code = atom(bridges.items[way % 3]);
    else if (rule)
        *code = atom(wml_get_or(rule, "convert_to", *code));
    if (breaks_through && bars_the_way(land, hex))
        *code = atom(**code == 'W' ? "Wwf" : "Re");
}

static void lay_road(struct survey survey, struct hex from, struct hex to, bool is_paved)
{
    struct land *land = survey.land;
    struct route_costs costs = {
        road_cost, &survey, { 0, 0 }, { land->plan->width - 1, land->plan->height - 1 }
    };
    struct route road = route_search(land->arena, &costs, from, to, INT32_MAX);
    for (size_t at = 0; at < road.count; at++)
        if (is_paved || bars_the_way(land, road.items[at]))
            pave(land, road, at, survey.breaks_through);
}

static struct hex edge_hex(struct land *land, int edge)
{
    struct hex hex = land_hex(land, dice_range(&land->dice, 0, land_cells(land) - 1));
    *(edge & 1 ? &hex.x : &hex.y) =
        edge & 2 ? (edge & 1 ? land->plan->width : land->plan->height) - 1 : 0;
    return hex;
}

static void lay_roads(struct land *land)
{
    const struct wml *cfg = land->plan->cfg;
    int *winding = arena_array(land->arena, int, land_cells(land));
    for (int cell = 0; cell < land_cells(land); cell++)
        winding[cell] =
            dice_range(&land->dice, 1, int_clamp(wml_get_int(cfg, "road_windiness", 1), 1, 20));
    for (int road = 0; road < wml_get_int(cfg, "roads", 0); road++) {
        int edge = dice_range(&land->dice, 0, 3);
        struct hex from = edge_hex(land, edge),
                   to = edge_hex(land, (edge + dice_range(&land->dice, 1, 3)) % 4);
        if (road_rule(land, from))
            lay_road((struct survey){ land, winding }, from, to, true);
    }
    for (size_t i = 1; i < land->keeps.count; i++) { /* each to the nearest of those before it */
        struct hex keep = land->keeps.items[i], nearest = land->keeps.items[0];
        for (size_t other = 1; other < i; other++)
            if (hex_distance(keep, land->keeps.items[other]) < hex_distance(keep, nearest))
                nearest = land->keeps.items[other];
        lay_road((struct survey){ land, winding, true }, keep, nearest,
                 wml_get_bool(cfg, "link_castles", true));
    }
}

/* For each hex, the keep that is the fewest steps from it (-1 for none or for a tie), and how many.
 */
struct territory {
    int *owner, *steps;
};

static struct territory divide(const struct land *land)
{
    struct territory territory = { arena_array(land->arena, int, land_cells(land)),
                                   arena_array(land->arena, int, land_cells(land)) };
    int *queue = arena_array(land->arena, int, land_cells(land)), queued = 0;
    for (int cell = 0; cell < land_cells(land); cell++) {
        territory.owner[cell] =
            land->keeps.count || !land_has(land, land_hex(land, cell), 1) ? -1 : 0;
        territory.steps[cell] = land->keeps.count ? FAR : 0;
    }
    vec_each (keep, &land->keeps) {
        territory.owner[land_cell(land, *keep)] = queued;
        territory.steps[queue[queued++] = land_cell(land, *keep)] = 0;
    }
    for (int next = 0; next < queued; next++) {
        for (enum direction way = 0; way < NO_DIRECTION; way++) {
            struct hex hex = hex_neighbour(land_hex(land, queue[next]), way);
            int cell = land_cell(land, hex), steps = territory.steps[queue[next]] + 1,
                owner = territory.owner[queue[next]];
            if (bars_the_way(land, hex) || territory.steps[cell] < steps)
                continue;
            if (territory.steps[cell] == FAR)
                queue[queued++] = cell;
            territory.owner[cell] =
                territory.steps[cell] == FAR || territory.owner[cell] == owner ? owner : -1;
            territory.steps[cell] = steps;
        }
    }
    return territory;
}

static const struct wml *village_rule(const struct land *land, int cell)
{
    return wml_child_with(land->plan->cfg, "village", "terrain", land->codes[cell]);
}

/* Negative where no village can stand. */
static int appeal(struct land *land, int cell)
{
    const struct wml *rule =
        land_has(land, land_hex(land, cell), 1) ? village_rule(land, cell) : NULL;
    if (!*wml_get(rule, "convert_to"))
        return -1;
    int liking = 0;
    for (enum direction way = 0; way < NO_DIRECTION; way++)
        list_each (liked, wml_get(rule, "adjacent_liked"))
            liking += slice_equal(liked, *code_at(land, hex_neighbour(land_hex(land, cell), way)));
    return int_clamp(wml_get_int(rule, "rating", 0), 0, 100) + int_min(liking, 8) +
           dice_range(&land->dice, 0, 4);
}

struct siting {
    struct territory territory;
    int *appeal, *room; /* `room` is the distance to the nearest village */
    int wanted_room;
};

static int best_village(const struct land *land, const struct siting *siting, int owner,
                        int wanted_steps)
{
    int best = -1, best_score = INT32_MIN;
    for (int cell = 0; cell < land_cells(land); cell++) {
        if (siting->territory.owner[cell] != owner || siting->appeal[cell] < 0 ||
            siting->room[cell] < 2)
            continue;
        int score = siting->appeal[cell] + 10 * int_min(siting->room[cell], siting->wanted_room) -
                    2 * abs(siting->territory.steps[cell] - wanted_steps);
        if (score > best_score) {
            best_score = score;
            best = cell;
        }
    }
    return best;
}

/* Every keep gets one in each round, at about the same distance; a round that one of them has no
 * room for is not built. */
static void found_villages(struct land *land)
{
    int owners = int_max(1, (int)land->keeps.count),
        rounds = (land->plan->villages + owners / 2) / owners;
    double reach = sqrt((double)land_cells(land) / owners) * 0.7;
    struct siting siting = { divide(land), arena_array(land->arena, int, land_cells(land)),
                             arena_array(land->arena, int, land_cells(land)),
                             (int)sqrt((double)land_cells(land) /
                                       int_max(1, land->plan->villages)) };
    int *sites = arena_array(land->arena, int, owners);
    for (int cell = 0; cell < land_cells(land); cell++) {
        siting.appeal[cell] = appeal(land, cell);
        siting.room[cell] = FAR;
    }
    for (int round = 0; round < rounds; round++) {
        for (int owner = 0; owner < owners; owner++) {
            if ((sites[owner] = best_village(land, &siting, owner,
                                             2 + (int)(reach * sqrt((double)round / rounds)))) < 0)
                return;
            for (int cell = 0; cell < land_cells(land); cell++)
                siting.room[cell] =
                    int_min(siting.room[cell],
                            hex_distance(land_hex(land, cell), land_hex(land, sites[owner])));
        }
        for (int owner = 0; owner < owners; owner++)
            land->codes[sites[owner]] =
                atom(wml_get(village_rule(land, sites[owner]), "convert_to"));
    }
}

bool settlement_build(struct land *land, struct error *err)
{
    if (!place_keeps(land, err))
        return false;
    vec_each (keep, &land->keeps)
        *code_at(land, *keep) = atom("Kh");
    lay_roads(land);
    vec_each (keep, &land->keeps)
        raise_castle(land, *keep);
    found_villages(land);
    return true;
}
