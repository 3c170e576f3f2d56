#include "renderd/board/terrain_plan.h"

#include "renderd/board/camera.h"
#include "renderd/board/terrain_rules.h"

enum { MARGIN = 2 }; /* the border, and a ring beyond it for rules to look at */

struct cell {
    struct terrain_code code;
    struct VEC(int) flags;
    struct terrain_pieces pieces;
};

struct terrain_group {
    struct terrain_code code;
    struct hex_vec hexes;
};

struct terrain_plan {
    const struct content *content;
    const char *time_id;
    int width, height;
    struct cell *cells;
    struct VEC(struct terrain_group) groups; /* in the order of their codes */
    struct rule_context context;
    struct table existing;
};

static struct cell *cell_at(const struct terrain_plan *plan, struct hex at)
{
    bool inside = at.x >= -MARGIN && at.y >= -MARGIN && at.x < plan->width + MARGIN &&
                  at.y < plan->height + MARGIN;
    return inside ? &plan->cells[(at.y + MARGIN) * (plan->width + 2 * MARGIN) + at.x + MARGIN]
                  : NULL;
}

static void add_to_group(struct terrain_plan *plan, struct terrain_code code, struct hex at)
{
    size_t i = 0;
    for (; i < plan->groups.count; i++) {
        struct terrain_code other = plan->groups.items[i].code;
        if (other.base > code.base || (other.base == code.base && other.overlay >= code.overlay))
            break;
    }
    if (i == plan->groups.count || !terrain_code_equal(plan->groups.items[i].code, code))
        vec_insert(&plan->groups, i, (struct terrain_group){ code });
    vec_push(&plan->groups.items[i].hexes, at);
}

static void survey(struct terrain_plan *plan, const struct map *map)
{
    struct terrain_code off_map;
    terrain_code_parse(slice_of("_off^_usr"), &off_map);
    plan->cells = arena_array(plan->context.arena, struct cell,
                              (plan->width + 2 * MARGIN) * (plan->height + 2 * MARGIN));
    for (struct hex at = { -MARGIN, 0 }; at.x < plan->width + MARGIN; at.x++) {
        for (at.y = -MARGIN; at.y < plan->height + MARGIN; at.y++) {
            struct hex hex = { at.x + 1, at.y + 1 };
            struct cell *cell = cell_at(plan, at);
            cell->code = map_terrain(map, hex)->code;
            vec_push(
                &cell->flags,
                rule_flag(&plan->context, slice_of(map_contains(map, hex) ? "_board" : "_border")));
            if (terrain_code_equal(cell->code, off_map))
                vec_push(&cell->flags, rule_flag(&plan->context, slice_of("base")));
            add_to_group(plan, cell->code, at);
        }
    }
}

static size_t count_matching(const struct terrain_plan *plan, const struct terrain_pattern *type)
{
    size_t count = 0;
    vec_each (group, &plan->groups)
        count += !type || terrain_pattern_matches(type, group->code) ? group->hexes.count : 0;
    return count;
}

static bool has_flag(const struct cell *cell, int flag)
{
    vec_each (own, &cell->flags)
        if (*own == flag)
            return true;
    return false;
}

static bool tiles_match(const struct terrain_plan *plan, const struct terrain_rule *rule,
                        struct hex at)
{
    vec_each (tile, &rule->tiles) {
        const struct cell *cell = cell_at(plan, offset_sum(at, tile->offset));
        if (!cell || (tile->type && !terrain_pattern_matches(tile->type, cell->code)))
            return false;
        vec_each (flag, &tile->barred)
            if (has_flag(cell, *flag))
                return false;
        vec_each (flag, &tile->needed)
            if (!has_flag(cell, *flag))
                return false;
    }
    return true;
}

/* The path of the first frame, or NULL if its file does not exist. */
static const char *existing_frame(struct terrain_plan *plan, const char *animation)
{
    if (!table_find(&plan->existing, animation, strlen(animation))) {
        struct text path = { 0 };
        text_add(&path, "terrain/");
        image_first_frame(animation, &path);
        char *name = xstrndup(path.data, strcspn(path.data, "~")),
             *file = content_find_asset(plan->content, "images", name);
        table_put(&plan->existing, animation,
                  file ? arena_strdup(plan->context.arena, path.data) : NULL);
        free(file);
        free(name);
        text_free(&path);
    }
    return table_get(&plan->existing, animation);
}

static struct string_list find_variations(struct terrain_plan *plan,
                                          const struct terrain_rule *rule, const struct wml *cfg)
{
    struct arena *arena = plan->context.arena;
    const char *name = wml_get(cfg, "name"),
               *listed = strstr(name, "@V") ? wml_get(cfg, "variations") : "";
    struct string_list variations = string_split(arena, listed, ';', SPLIT_KEEP_EMPTY);
    struct string_list found = { arena_array(arena, const char *, variations.count + 1) };
    for (size_t i = 0; i < variations.count || !i; i++) {
        const char *frame =
            existing_frame(plan, terrain_rule_expand(arena, rule, name,
                                                     variations.count ? variations.items[i] : ""));
        if (frame)
            found.items[found.count++] = frame;
    }
    return found;
}

/* Rules are written for images that may not exist, and count only if they all do. */
static bool find_images(struct terrain_plan *plan, struct terrain_rule *rule)
{
    vec_each (tile, &rule->tiles) {
        vec_each (image, &tile->images) {
            if (!(image->names = find_variations(plan, rule, image->cfg)).count)
                return false;
            wml_each (variant, image->cfg, "variant") {
                struct string_list names = find_variations(plan, rule, variant);
                if (names.count && list_contains(wml_get(variant, "tod"), plan->time_id))
                    image->names = names;
            }
        }
    }
    return true;
}

static void apply(struct terrain_plan *plan, const struct terrain_rule *rule, struct hex at,
                  uint64_t noise)
{
    vec_each (tile, &rule->tiles) {
        struct cell *cell = cell_at(plan, offset_sum(at, tile->offset));
        vec_each (flag, &tile->set)
            if (!has_flag(cell, *flag))
                vec_push(&cell->flags, *flag);
        vec_each (image, &tile->images) {
            struct point corner =
                hex_corner((struct hex){ tile->offset.x + 1, tile->offset.y }, NORMAL_HEX_SIZE);
            struct terrain_piece piece = { image->names.items[(noise >> 32) % image->names.count],
                                           wml_get_int(image->cfg, "layer", 0),
                                           image->base.y,
                                           image->spans_hexes,
                                           { tile->offset.x * NORMAL_HEX_SIZE * 3 / 4, corner.y },
                                           point_parse(wml_get(image->cfg, "center"),
                                                       (struct point){ -1, -1 }) };
            size_t place = cell->pieces.count;
            for (; place; place--) {
                const struct terrain_piece *below = &cell->pieces.items[place - 1];
                if (below->layer < piece.layer ||
                    (below->layer == piece.layer && below->base_y <= piece.base_y))
                    break;
            }
            vec_insert(&cell->pieces, place, piece);
        }
    }
}

static bool suits_place(const struct wml *cfg, struct hex at)
{
    int columns = wml_get_int(cfg, "mod_x", 0), rows = wml_get_int(cfg, "mod_y", 0);
    return (columns <= 0 || at.x % columns == 0) && (rows <= 0 || at.y % rows == 0) &&
           (!wml_has(cfg, "x") || hex_equal(hex_read(cfg), (struct hex){ at.x + 1, at.y + 1 }));
}

/* Tries the rule wherever its rarest tile could be. */
static void apply_everywhere(struct terrain_plan *plan, struct terrain_rule *rule, uint64_t seed)
{
    const struct rule_tile *rarest = rule->tiles.items;
    vec_each (tile, &rule->tiles)
        if (count_matching(plan, tile->type) < count_matching(plan, rarest->type))
            rarest = tile;
    bool has_images = false;
    vec_each (group, &plan->groups) {
        if (!rarest || (rarest->type && !terrain_pattern_matches(rarest->type, group->code)))
            continue;
        vec_each (hex, &group->hexes) {
            struct hex at = { hex->x - rarest->offset.x, hex->y - rarest->offset.y };
            at.y -= at.x & rarest->offset.x & 1;
            uint64_t noise = hash_bytes(&at, sizeof at, seed);
            if (!tiles_match(plan, rule, at) ||
                (int)(noise % 100) >= wml_get_int(rule->cfg, "probability", 100) ||
                !suits_place(rule->cfg, at))
                continue;
            if (!has_images && !(has_images = find_images(plan, rule)))
                return;
            apply(plan, rule, at, noise);
        }
    }
}

static void apply_in_all_turns(struct terrain_plan *plan, const struct wml *cfg, uint64_t seed)
{
    wml_each (tile, cfg, "tile")
        if (*wml_get(tile, "type") && !count_matching(plan, rule_pattern(wml_get(tile, "type"))))
            return;
    int turns = int_clamp((int)list_count(wml_get(cfg, "rotations")), 1, DIRECTION_COUNT);
    for (int turn = 0; turn < turns; turn++) {
        struct terrain_rule rule = terrain_rule_read(&plan->context, cfg, turn);
        if (!rule.directions.count || !string_equal(rule.directions.items[turn], "skip"))
            apply_everywhere(plan, &rule, seed * DIRECTION_COUNT + (uint64_t)turn);
        terrain_rule_free(&rule);
    }
}

struct terrain_plan *terrain_plan_new(const struct content *content, const struct board *board,
                                      const char *time_id)
{
    struct terrain_plan *plan = xmalloc(sizeof *plan);
    *plan = (struct terrain_plan){ content, time_id, board->map.width, board->map.height,
                                   .context = { arena_new() } };
    survey(plan, &board->map);
    struct VEC(const struct wml *) rules = { 0 };
    for (int global = 0; global < 2; global++) {
        wml_each (cfg, global ? content_root(content) : board->scenery, "terrain_graphics") {
            size_t place = rules.count;
            while (place && wml_get_int(rules.items[place - 1], "precedence", 0) >
                                wml_get_int(cfg, "precedence", 0))
                place--;
            vec_insert(&rules, place, cfg);
        }
    }
    for (size_t i = 0; i < rules.count; i++)
        apply_in_all_turns(plan, rules.items[i], i);
    vec_free(&rules);
    return plan;
}

void terrain_plan_free(struct terrain_plan *plan)
{
    if (!plan)
        return;
    vec_each (group, &plan->groups) {
        vec_each (hex, &group->hexes) {
            vec_free(&cell_at(plan, *hex)->flags);
            vec_free(&cell_at(plan, *hex)->pieces);
        }
        vec_free(&group->hexes);
    }
    vec_free(&plan->groups);
    table_free(&plan->existing);
    table_free(&plan->context.flags);
    arena_free(plan->context.arena);
    free(plan);
}

const struct terrain_pieces *terrain_plan_at(const struct terrain_plan *plan, struct hex hex)
{
    bool is_drawn =
        hex.x >= 0 && hex.y >= 0 && hex.x <= plan->width + 1 && hex.y <= plan->height + 1;
    return is_drawn ? &cell_at(plan, (struct hex){ hex.x - 1, hex.y - 1 })->pieces : NULL;
}
