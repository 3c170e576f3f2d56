#include "renderd/board/terrain_rules.h"

#include "renderd/board/camera.h"

enum {
    HALF = NORMAL_HEX_SIZE / 2,
    COLUMN = NORMAL_HEX_SIZE * 3 / 4,
    MAX_OFFSET = 2 * MAP_MAX_SIZE
};

const struct terrain_pattern *rule_pattern(struct rule_context *context, const char *types)
{
    struct table_entry *known = table_ensure(&context->patterns, types, strlen(types));
    if (known->value)
        return known->value;
    struct text list = { 0 };
    list_each (code, types)
        text_printf(&list, "%.*s%s,", SLICE_ARGS(code),
                    memchr(code.start, '^', code.length) || slice_equal(code, "!") ? "" : "^*");
    known->value = (void *)terrain_pattern(text_string(&list));
    text_free(&list);
    return known->value;
}

int rule_flag(struct rule_context *context, struct slice name)
{
    const struct table_entry *entry = table_ensure(&context->flags, name.start, name.length);
    return (int)(entry - context->flags.items);
}

const char *terrain_rule_expand(struct arena *arena, const struct terrain_rule *rule,
                                const char *text, const char *variation)
{
    if (!strchr(text, '@'))
        return text;
    struct text out = { 0 };
    while (*text) {
        if (variation && string_starts_with(text, "@V")) {
            text_add(&out, variation);
            text += 2;
        } else if (rule->directions.count && string_starts_with(text, "@R") && text[2] >= '0' &&
                   text[2] <= '9') {
            text_add(&out,
                     rule->directions
                         .items[(size_t)(text[2] - '0' + rule->turn) % rule->directions.count]);
            text += 3;
        } else {
            text_add_char(&out, *text++);
        }
    }
    const char *expanded = arena_strdup(arena, text_string(&out));
    text_free(&out);
    return expanded;
}

static void add_flags(struct rule_context *context, const struct terrain_rule *rule,
                      struct rule_tile *tile, const struct wml *cfg)
{
    static const char *const keys[] = { "has_flag", "no_flag", "set_flag", "set_no_flag" };
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (!wml_has(cfg, keys[i]))
            continue;
        struct string_list names = frames_expand(
            context->arena, terrain_rule_expand(context->arena, rule, wml_get(cfg, keys[i]), NULL));
        vec_each (name, &names) {
            int flag = rule_flag(context, slice_of(*name));
            if (!i)
                vec_push(&tile->needed, flag);
            if (i & 1)
                vec_push(&tile->barred, flag);
            if (i & 2)
                vec_push(&tile->set, flag);
        }
    }
}

static void add_images(struct rule_tile *tile, const struct wml *cfg, bool spans_hexes)
{
    struct point corner = { spans_hexes ? tile->offset.x * COLUMN : 0,
                            spans_hexes
                                ? tile->offset.y * NORMAL_HEX_SIZE + (tile->offset.x & 1) * HALF
                                : 0 };
    wml_each (image, cfg, "image") {
        struct point base =
            point_parse(wml_get(image, "base"), (struct point){ corner.x + HALF, corner.y + HALF });
        vec_push(&tile->images, (struct rule_image){
                                    image, { base.x - corner.x, base.y - corner.y }, spans_hexes });
    }
}

static void add_tile(struct rule_context *context, struct terrain_rule *rule, struct hex offset,
                     const struct wml *cfg)
{
    size_t index = 0;
    while (index < rule->tiles.count && !hex_equal(rule->tiles.items[index].offset, offset))
        index++;
    if (index == rule->tiles.count) {
        vec_push(&rule->tiles, (struct rule_tile){ offset });
        add_flags(context, rule, &rule->tiles.items[index], rule->cfg);
        add_images(&rule->tiles.items[index], rule->cfg, true);
    }
    struct rule_tile *tile = &rule->tiles.items[index];
    if (*wml_get(cfg, "type"))
        tile->type = rule_pattern(context, wml_get(cfg, "type"));
    add_flags(context, rule, tile, cfg);
    add_images(tile, cfg, false);
    tile->is_undrawn |= wml_get_bool(cfg, "no_draw", false);
}

/* Each line of map= is half a row: those that start with a comma hold the odd columns. Adds the
 * hexes marked `mark`. */
static void add_marked(struct rule_context *context, struct terrain_rule *rule, const char *mark,
                       const struct wml *cfg)
{
    struct string_list lines = string_split(context->arena, wml_get(rule->cfg, "map"), '\n', 0);
    for (size_t i = 0; i < lines.count; i++) {
        size_t half_row = i + (lines.items[0][0] == ','), odd = half_row & 1;
        struct string_list cells =
            string_split(context->arena, lines.items[i], ',', SPLIT_KEEP_EMPTY);
        for (size_t cell = odd; cell < cells.count; cell++)
            if (string_equal(cells.items[cell], mark))
                add_tile(context, rule, (struct hex){ (int)(cell * 2 - odd), (int)(half_row / 2) },
                         cfg);
    }
}

static void turn_tile(struct rule_tile *tile, int turn)
{
    struct hex turned = hex_rotate((struct hex){ tile->offset.x + 1, tile->offset.y + 1 },
                                   (struct hex){ 1, 1 }, turn);
    tile->offset = (struct hex){ turned.x - 1, turned.y - 1 };
    static const double cosines[] = { 1, 0.5, -0.5, -1, -0.5, 0.5 },
                        sines[] = { 0, 1, 1, 0, -1, -1 };
    vec_each (image, &tile->images) { /* hexes are a quarter narrower than regular ones */
        double x = image->base.x - HALF, y = image->base.y - HALF;
        image->base = (struct point){ (int)(cosines[turn] * x - 0.75 * sines[turn] * y + HALF),
                                      (int)(sines[turn] * x + cosines[turn] * y + HALF) };
    }
}

/* A turned rule's images are drawn for tiles that start in column 0, as high as they can. */
static void move_to_corner(struct terrain_rule *rule)
{
    int left = INT32_MAX, top = INT32_MAX;
    vec_each (tile, &rule->tiles)
        left = int_min(left, tile->offset.x);
    vec_each (tile, &rule->tiles) {
        tile->offset = offset_sum(tile->offset, (struct hex){ -left, 0 });
        top = int_min(top, tile->offset.y);
    }
    vec_each (tile, &rule->tiles)
        tile->offset.y -= top;
}

struct terrain_rule terrain_rule_read(struct rule_context *context, const struct wml *cfg, int turn)
{
    struct terrain_rule rule = { cfg,
                                 string_split(context->arena, wml_get(cfg, "rotations"), ',', 0),
                                 turn };
    add_marked(context, &rule, "*", NULL);
    wml_each (tile, cfg, "tile") {
        struct point at =
            point_parse(wml_get(tile, "loc"),
                        (struct point){ wml_get_int(tile, "x", 0), wml_get_int(tile, "y", 0) });
        if (wml_has(tile, "x") || wml_has(tile, "loc"))
            add_tile(context, &rule,
                     (struct hex){ int_clamp(at.x, 0, MAX_OFFSET), int_clamp(at.y, 0, MAX_OFFSET) },
                     tile);
        if (*wml_get(tile, "pos"))
            add_marked(context, &rule, wml_get(tile, "pos"), tile);
    }
    if (rule.directions.count) {
        vec_each (tile, &rule.tiles)
            turn_tile(tile, turn);
        move_to_corner(&rule);
    }
    return rule;
}

void terrain_rule_free(struct terrain_rule *rule)
{
    vec_each (tile, &rule->tiles) {
        vec_free(&tile->needed);
        vec_free(&tile->barred);
        vec_free(&tile->set);
        vec_free(&tile->images);
    }
    vec_free(&rule->tiles);
}
