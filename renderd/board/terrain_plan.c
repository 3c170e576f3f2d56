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
    struct images *images;
    int width, height;
    struct cell *cells;
    struct VEC(struct terrain_group) groups; /* in the order of their codes */
    struct rule_context context;
    struct table animations; /* struct frames, by their text */
    struct table counts;     /* of the hexes that match, by pattern */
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

/* The ground runs on under the edge of the shroud, or the rules would draw a rim around it. */
static struct terrain_code drawn_code(const struct map *map, struct hex hex,
                                      struct terrain_code unknown)
{
    struct terrain_code code = map_terrain(map, hex)->code;
    for (enum direction way = 0; way < NO_DIRECTION && terrain_code_equal(code, unknown); way++)
        if (map_contains_with_border(map, hex_neighbour(hex, way)))
            code.base = map_terrain(map, hex_neighbour(hex, way))->code.base;
    return code;
}

static void survey(struct terrain_plan *plan, const struct map *map)
{
    struct terrain_code off_map, unknown;
    terrain_code_parse(slice_of("_s"), &unknown);
    terrain_code_parse(slice_of("_off^_usr"), &off_map);
    plan->cells = arena_array(plan->context.arena, struct cell,
                              (plan->width + 2 * MARGIN) * (plan->height + 2 * MARGIN));
    for (struct hex at = { -MARGIN, 0 }; at.x < plan->width + MARGIN; at.x++) {
        for (at.y = -MARGIN; at.y < plan->height + MARGIN; at.y++) {
            struct hex hex = { at.x + 1, at.y + 1 };
            struct cell *cell = cell_at(plan, at);
            if (map_contains_with_border(map, hex))
                cell->code = drawn_code(map, hex, unknown);
            if (at.x > plan->width || at.y > plan->height)
                continue; /* to the south and east, the outer ring is only looked at */
            vec_push(
                &cell->flags,
                rule_flag(&plan->context, slice_of(map_contains(map, hex) ? "_board" : "_border")));
            if (terrain_code_equal(cell->code, off_map))
                vec_push(&cell->flags, rule_flag(&plan->context, slice_of("base")));
            add_to_group(plan, cell->code, at);
        }
    }
}

static size_t count_matching(struct terrain_plan *plan, const struct terrain_pattern *type)
{
    struct table_entry *known =
        table_ensure(&plan->counts, &(uintptr_t){ (uintptr_t)type }, sizeof(uintptr_t));
    if (known->value)
        return *(size_t *)known->value;
    size_t count = 0;
    vec_each (group, &plan->groups)
        count += !type || terrain_pattern_matches(type, group->code) ? group->hexes.count : 0;
    known->value = arena_memdup(plan->context.arena, &count, sizeof count);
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

/* Leaves out those whose files do not exist. */
static struct frames existing_frames(struct terrain_plan *plan, const char *animation)
{
    enum { USUAL_FRAME = 100 };
    struct arena *arena = plan->context.arena;
    struct table_entry *entry = table_ensure(&plan->animations, animation, strlen(animation));
    if (!entry->value) {
        struct frames all = frames_parse(arena, animation, 0, USUAL_FRAME), frames = { all.items };
        vec_each (frame, &all) {
            frame->text = arena_printf(arena, "terrain/%s", frame->text);
            if (images_exist(plan->images, frame->text)) {
                frames.duration += frame->duration;
                frames.items[frames.count++] = *frame;
            }
        }
        entry->value = arena_memdup(arena, &frames, sizeof frames);
    }
    return *(const struct frames *)entry->value;
}

static struct rule_variant find_variations(struct terrain_plan *plan,
                                           const struct terrain_rule *rule, const struct wml *cfg,
                                           const struct wml *image)
{
    struct arena *arena = plan->context.arena;
    const char *name = wml_get(cfg, "name"),
               *listed = strstr(name, "@V") ? wml_get(image, "variations") : "";
    struct string_list variations = string_split(arena, listed, ';', SPLIT_KEEP_EMPTY);
    struct rule_variant variant = { cfg, arena_array(arena, struct frames, variations.count + 1) };
    for (size_t i = 0; i < variations.count || !i; i++) {
        struct frames frames =
            existing_frames(plan, terrain_rule_expand(arena, rule, name,
                                                      variations.count ? variations.items[i] : ""));
        if (!frames.count)
            break; /* the first gap ends the list */
        variant.variations[variant.count++] = frames;
    }
    return variant;
}

/* Rules are written for images that may not exist, and count only if they all do. */
static bool find_images(struct terrain_plan *plan, struct terrain_rule *rule)
{
    vec_each (tile, &rule->tiles) {
        vec_each (image, &tile->images) {
            size_t count = image->variant_count = wml_count(image->cfg, "variant") + 1;
            image->variants = arena_array(plan->context.arena, struct rule_variant, count);
            for (size_t i = 0; i < count; i++)
                if (!(image->variants[i] = find_variations(
                          plan, rule,
                          i + 1 < count ? wml_nth(image->cfg, "variant", i) : image->cfg,
                          image->cfg))
                         .count)
                    return false;
        }
    }
    return true;
}

/* A map has to look as it does in Wesnoth, where authors chose what stands on each hex by eye. So a
 * rule's luck at a place is that game's function of the place and of the names of its images. */
static uint32_t fingerprint(struct terrain_plan *plan, const struct terrain_rule *rule)
{
    uint32_t sum = 0;
    vec_each (tile, &rule->tiles) {
        vec_each (image, &tile->images) {
            for (size_t i = 0, count = wml_count(image->cfg, "variant"); i <= count; i++) {
                uint32_t hash = 0;
                for (const char *c = terrain_rule_expand(
                         plan->context.arena, rule,
                         wml_get(i < count ? wml_nth(image->cfg, "variant", i) : image->cfg,
                                 "name"),
                         NULL);
                     *c; c++)
                    hash = (hash << 9 | hash >> 23) ^ (uint32_t)(signed char)*c;
                sum += hash;
            }
        }
    }
    return sum ? sum : 105533;
}

static uint32_t noise_at(struct hex at, uint32_t print)
{
    uint32_t product = ((((uint32_t)at.x + 92872973) ^ 918273) + 1) *
                           ((((uint32_t)at.y + 1672517) ^ 128123) + 1) *
                           (((print + 127390) ^ 13923787) + 1) -
                       1;
    return product * product;
}

static void add_piece(struct cell *cell, struct terrain_piece piece)
{
    size_t place = cell->pieces.count;
    for (; place; place--) {
        const struct terrain_piece *below = &cell->pieces.items[place - 1];
        if (below->layer < piece.layer ||
            (below->layer == piece.layer && below->base_y <= piece.base_y))
            break;
    }
    vec_insert(&cell->pieces, place, piece);
}

static void apply(struct terrain_plan *plan, const struct terrain_rule *rule, struct hex at,
                  uint32_t noise)
{
    vec_each (tile, &rule->tiles) {
        struct cell *cell = cell_at(plan, offset_sum(at, tile->offset));
        vec_each (flag, &tile->set)
            if (!has_flag(cell, *flag))
                vec_push(&cell->flags, *flag);
        struct point corner =
            hex_corner((struct hex){ tile->offset.x + 1, tile->offset.y }, NORMAL_HEX_SIZE);
        for (size_t i = 0; !tile->is_undrawn && i < tile->images.count; i++) {
            const struct rule_image *image = &tile->images.items[i];
            add_piece(cell,
                      (struct terrain_piece){
                          image->variants,
                          image->variant_count,
                          noise,
                          wml_get_int(image->cfg, "layer", 0),
                          image->base.y,
                          image->spans_hexes,
                          { tile->offset.x * NORMAL_HEX_SIZE * 3 / 4, corner.y },
                          point_parse(wml_get(image->cfg, "center"), (struct point){ -1, -1 }) });
        }
    }
}

/* A variant can ask for flags that later rules set, so this comes last. */
static void drop_unflagged_variants(struct terrain_plan *plan, struct cell *cell)
{
    vec_each (piece, &cell->pieces) {
        if (piece->variant_count == 1)
            continue;
        struct rule_variant *kept =
            arena_array(plan->context.arena, struct rule_variant, piece->variant_count);
        size_t count = 0;
        for (size_t i = 0; i < piece->variant_count; i++) {
            bool has_all = true;
            list_each (name, wml_get(piece->variants[i].cfg, "has_flag"))
                has_all &= has_flag(cell, rule_flag(&plan->context, name));
            if (has_all)
                kept[count++] = piece->variants[i];
        }
        piece->variants = kept;
        piece->variant_count = count;
    }
}

const char *terrain_piece_frame(const struct terrain_piece *piece, const char *time_id, int64_t now,
                                int *lasts)
{
    for (const struct rule_variant *variant = piece->variants;
         variant < piece->variants + piece->variant_count; variant++) {
        if (*wml_get(variant->cfg, "tod") && !list_contains(wml_get(variant->cfg, "tod"), time_id))
            continue;
        struct frames frames = variant->variations[piece->noise / 7919 % variant->count];
        if (frames.count == 1)
            return frames.items[0].text;
        int spread =
                wml_get_int(variant->cfg, "random_start",
                            wml_get_bool(variant->cfg, "random_start", true) ? frames.duration : 0),
            elapsed;
        const struct frame *frame = frames_at(
            frames,
            (int)((now + (spread > 0 ? piece->noise % (uint32_t)spread : 0)) % frames.duration),
            &elapsed);
        *lasts = int_min(*lasts, frame->duration - elapsed);
        return frame->text;
    }
    return NULL;
}

static bool suits_place(const struct wml *cfg, struct hex at)
{
    int columns = wml_get_int(cfg, "mod_x", 0), rows = wml_get_int(cfg, "mod_y", 0);
    return (columns <= 0 || at.x % columns == 0) && (rows <= 0 || at.y % rows == 0) &&
           (!wml_has(cfg, "x") || hex_equal(hex_read(cfg), (struct hex){ at.x + 1, at.y + 1 }));
}

/* Tries the rule wherever its rarest tile could be. */
static void apply_everywhere(struct terrain_plan *plan, struct terrain_rule *rule)
{
    const struct rule_tile *rarest = rule->tiles.items;
    vec_each (tile, &rule->tiles)
        if (count_matching(plan, tile->type) < count_matching(plan, rarest->type))
            rarest = tile;
    bool has_images = false;
    uint32_t print = 0;
    int probability = wml_get_int(rule->cfg, "probability", 100);
    vec_each (group, &plan->groups) {
        if (!rarest || (rarest->type && !terrain_pattern_matches(rarest->type, group->code)))
            continue;
        vec_each (hex, &group->hexes) {
            struct hex at = { hex->x - rarest->offset.x, hex->y - rarest->offset.y };
            at.y -= at.x & rarest->offset.x & 1;
            if (!tiles_match(plan, rule, at) || !suits_place(rule->cfg, at))
                continue;
            uint32_t noise = noise_at(at, print = print ? print : fingerprint(plan, rule));
            if ((int)(noise % 100) > probability)
                continue;
            if (!has_images && !(has_images = find_images(plan, rule)))
                return;
            apply(plan, rule, at, noise);
        }
    }
}

static void apply_in_all_turns(struct terrain_plan *plan, const struct wml *cfg)
{
    wml_each (tile, cfg, "tile")
        if (*wml_get(tile, "type") &&
            !count_matching(plan, rule_pattern(&plan->context, wml_get(tile, "type"))))
            return;
    int turns = int_clamp((int)list_count(wml_get(cfg, "rotations")), 1, DIRECTION_COUNT);
    for (int turn = 0; turn < turns; turn++) {
        struct terrain_rule rule = terrain_rule_read(&plan->context, cfg, turn);
        if (!rule.directions.count || !string_equal(rule.directions.items[turn], "skip"))
            apply_everywhere(plan, &rule);
        terrain_rule_free(&rule);
    }
}

struct terrain_plan *terrain_plan_new(struct images *images, const struct board *board)
{
    struct terrain_plan *plan = xmalloc(sizeof *plan);
    *plan = (struct terrain_plan){ images, board->map.width, board->map.height,
                                   .context = { arena_new() } };
    survey(plan, &board->map);
    struct VEC(const struct wml *) rules = { 0 };
    for (int global = 0; global < 2; global++) {
        wml_each (cfg, global ? content_root(images->content) : board->scenery,
                  "terrain_graphics") {
            size_t place = rules.count;
            while (place && wml_get_int(rules.items[place - 1], "precedence", 0) >
                                wml_get_int(cfg, "precedence", 0))
                place--;
            vec_insert(&rules, place, cfg);
        }
    }
    for (size_t i = 0; i < rules.count; i++)
        apply_in_all_turns(plan, rules.items[i]);
    vec_free(&rules);
    vec_each (group, &plan->groups)
        vec_each (hex, &group->hexes)
            drop_unflagged_variants(plan, cell_at(plan, *hex));
    return plan;
}

void terrain_plan_free(struct terrain_plan *plan)
{
    if (!plan)
        return;
    for (int i = 0; i < (plan->width + 2 * MARGIN) * (plan->height + 2 * MARGIN); i++) {
        vec_free(&plan->cells[i].flags);
        vec_free(&plan->cells[i].pieces);
    }
    vec_each (group, &plan->groups)
        vec_free(&group->hexes);
    vec_free(&plan->groups);
    table_free(&plan->animations);
    table_free(&plan->context.flags);
    table_free(&plan->context.patterns);
    table_free(&plan->counts);
    arena_free(plan->context.arena);
    free(plan);
}

const struct terrain_pieces *terrain_plan_at(const struct terrain_plan *plan, struct hex hex)
{
    bool is_drawn =
        hex.x >= 0 && hex.y >= 0 && hex.x <= plan->width + 1 && hex.y <= plan->height + 1;
    return is_drawn ? &cell_at(plan, (struct hex){ hex.x - 1, hex.y - 1 })->pieces : NULL;
}
