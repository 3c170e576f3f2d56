#include "proto/rules/map.h"

#include "proto/base/atom.h"

#include <stdio.h>

struct code_vec VEC(struct terrain_code);

/* A cell is a terrain code, after any number of location names: "1 Kh". */
static bool parse_cell(struct map_sketch *sketch, struct slice cell, struct hex hex,
                       struct terrain_code *code)
{
    const char *space;
    while (cell = slice_trim(cell), cell.length && (space = memchr(cell.start, ' ', cell.length))) {
        struct slice name = { cell.start, (size_t)(space - cell.start) };
        vec_push(&sketch->locations, (struct map_location){ atom_of_slice(name), hex });
        cell = (struct slice){ space, cell.length - name.length };
    }
    return terrain_code_parse(cell, code);
}

static bool parse_row(struct map_sketch *sketch, struct slice row, struct code_vec *codes,
                      struct error *err)
{
    int column = 0;
    for (const char *at = row.start, *end = at + row.length; at < end; column++) {
        const char *comma = memchr(at, ',', (size_t)(end - at));
        struct slice cell = { at, (size_t)((comma ? comma : end) - at) };
        struct terrain_code code;
        if (column >= MAP_MAX_SIZE + 2 || sketch->rows >= MAP_MAX_SIZE + 2)
            return error_set(err, "a map may be at most %d hexes wide and high", MAP_MAX_SIZE);
        if (!parse_cell(sketch, cell, (struct hex){ column, sketch->rows }, &code))
            return error_set(err, "'%.*s' is not a terrain code", SLICE_ARGS(slice_trim(cell)));
        vec_push(codes, code);
        at = comma ? comma + 1 : end;
    }
    if (sketch->rows++ && column != sketch->columns)
        return error_set(err, "this row has %d hexes, but the first has %d", column,
                         sketch->columns);
    sketch->columns = column;
    return true;
}

bool map_sketch_parse(struct map_sketch *sketch, const char *text, struct error *err)
{
    *sketch = (struct map_sketch){ 0 };
    struct code_vec codes = { 0 };
    bool parsed = true;
    text += string_starts_with(text, "\xef\xbb\xbf") ? 3 : 0;
    for (int line = 1; parsed && *text; line++) {
        size_t length = strcspn(text, "\r\n");
        struct slice row = slice_trim((struct slice){ text, length });
        text += length;
        text += string_starts_with(text, "\r\n") ? 2 : *text != '\0';
        bool is_old_header = !sketch->rows && row.length && memchr(row.start, '=', row.length);
        if (row.length && !is_old_header && !parse_row(sketch, row, &codes, err))
            parsed = error_wrap(err, "line %d of the map", line);
    }
    sketch->codes = codes.items;
    if (parsed && !codes.count)
        parsed = error_set(err, "the map is empty");
    if (!parsed)
        map_sketch_free(sketch);
    return parsed;
}

void map_sketch_free(struct map_sketch *sketch)
{
    free(sketch->codes);
    vec_free(&sketch->locations);
    *sketch = (struct map_sketch){ 0 };
}

static bool look_up_tiles(struct map *map, struct ruleset *rules, const struct map_sketch *sketch,
                          struct error *err)
{
    if (sketch->columns < 2 || sketch->rows < 2)
        return error_set(err, "the map needs a border of one hex on every side");
    map->tiles = xcalloc(map_cells(map), sizeof *map->tiles);
    for (int i = 0; i < sketch->columns * sketch->rows; i++) {
        map->tiles[i] = terrain_find(rules, sketch->codes[i]);
        if (!map->tiles[i])
            return error_set(err, "the map has the unknown terrain '%s' at %d,%d",
                             terrain_code_spell(sketch->codes[i]).text, i % sketch->columns,
                             i / sketch->columns);
    }
    return true;
}

bool map_parse(struct map *map, struct ruleset *rules, const char *text, struct error *err)
{
    struct map_sketch sketch;
    if (!map_sketch_parse(&sketch, text, err))
        return false;
    struct map parsed = { .width = sketch.columns - 2, .height = sketch.rows - 2 };
    bool known = look_up_tiles(&parsed, rules, &sketch, err);
    vec_each (location, &sketch.locations)
        vec_push(&parsed.locations, *location);
    map_sketch_free(&sketch);
    if (known)
        *map = parsed;
    else
        map_free(&parsed);
    return known;
}

void map_write(const struct map *map, struct text *out)
{
    for (int y = 0; map->tiles && y <= map->height + 1; y++) {
        for (int x = 0; x <= map->width + 1; x++) {
            struct hex hex = { x, y };
            vec_each (location, &map->locations)
                if (hex_equal(location->hex, hex))
                    text_printf(out, "%s ", location->name);
            text_add(out, terrain_code_spell(map_terrain(map, hex)->code).text);
            text_add(out, x <= map->width ? ", " : "\n");
        }
    }
}

void map_free(struct map *map)
{
    free(map->tiles);
    vec_free(&map->locations);
    *map = (struct map){ 0 };
}

struct hex map_location(const struct map *map, const char *name)
{
    vec_each (location, &map->locations)
        if (string_equal(location->name, name))
            return location->hex;
    return HEX_NOWHERE;
}

struct hex map_start(const struct map *map, int side)
{
    char name[12];
    snprintf(name, sizeof name, "%d", side);
    return map_location(map, name);
}

void map_set_location(struct map *map, const char *name, struct hex hex)
{
    name = atom(name);
    for (size_t i = map->locations.count; i-- > 0;)
        if (map->locations.items[i].name == name)
            vec_remove(&map->locations, i);
    if (hex_is_somewhere(hex))
        vec_push(&map->locations, (struct map_location){ name, hex });
}
