/* proto/rules/map.h: a grid of terrain with a one-hex border, and its named locations. */
#pragma once
#include "proto/rules/terrain.h"

enum { MAP_MAX_SIZE = 1000 };

struct map_location {
    const char *name; /* an atom; "1" is where side 1 starts */
    struct hex hex;
};

struct map {
    int width, height; /* playable; with the border, x runs from 0 to width + 1 */
    const struct terrain **tiles;
    struct VEC(struct map_location) locations;
};

/* Map text before any terrain is looked up, as masks and checkers need it. */
struct map_sketch {
    int columns, rows;          /* border included */
    struct terrain_code *codes; /* row by row */
    struct VEC(struct map_location) locations;
};
bool map_sketch_parse(struct map_sketch *sketch, const char *text, struct error *err);
void map_sketch_free(struct map_sketch *sketch);

/* On failure `map` is untouched, and the error names the place and the code. */
bool map_parse(struct map *map, struct ruleset *rules, const char *text, struct error *err);
void map_write(const struct map *map, struct text *out);
void map_free(struct map *map);

/* The size of a grid with one cell per hex, border included, and a hex's place in it. */
static inline size_t map_cells(const struct map *map)
{
    return (size_t)(map->width + 2) * (size_t)(map->height + 2);
}

static inline size_t map_cell(const struct map *map, struct hex hex)
{
    return (size_t)hex.y * (size_t)(map->width + 2) + (size_t)hex.x;
}

static inline bool map_contains(const struct map *map, struct hex hex)
{
    return hex.x >= 1 && hex.y >= 1 && hex.x <= map->width && hex.y <= map->height;
}

static inline bool map_contains_with_border(const struct map *map, struct hex hex)
{
    return map->tiles && hex.x >= 0 && hex.y >= 0 && hex.x <= map->width + 1 &&
           hex.y <= map->height + 1;
}

/* A hex beyond the border gives the nearest tile. */
static inline const struct terrain *map_terrain(const struct map *map, struct hex hex)
{
    struct hex near = { int_clamp(hex.x, 0, map->width + 1), int_clamp(hex.y, 0, map->height + 1) };
    return map->tiles[map_cell(map, near)];
}

/* Visits the playable hexes by x, then y, as `struct hex hex`. */
#define map_each_hex(hex_, map)                               \
    for (struct hex hex_ = { 1, 1 }; map_contains(map, hex_); \
         (hex_).y < (map)->height ? (hex_).y++ : ((hex_).y = 1, (hex_).x++))

/* HEX_NOWHERE if there is none; setting HEX_NOWHERE removes one. */
struct hex map_location(const struct map *map, const char *name);
struct hex map_start(const struct map *map, int side);
void map_set_location(struct map *map, const char *name, struct hex hex);
