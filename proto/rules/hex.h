/* proto/rules/hex.h: hex geometry, in WML's coordinates: the playable map starts at 1,1, and even
 * columns sit half a hex lower. */
#pragma once
#include "proto/base/vec.h"
#include "proto/wml/tree.h"

struct hex {
    int x, y;
};
struct hex_vec VEC(struct hex);

/* Where recall-list units stand; the same numbers as Wesnoth's null location. */
#define HEX_NOWHERE ((struct hex){ -999, -999 })

enum direction { NORTH, NORTH_EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, NORTH_WEST, NO_DIRECTION };
enum { DIRECTION_COUNT = 6 };

static inline bool hex_equal(struct hex a, struct hex b)
{
    return a.x == b.x && a.y == b.y;
}

static inline bool hex_is_somewhere(struct hex hex)
{
    return hex.x >= 0 && hex.y >= 0;
}

static inline struct hex hex_neighbour(struct hex hex, enum direction direction)
{
    static const signed char dx[] = { 0, 1, 1, 0, -1, -1, 0 };
    static const signed char dy[2][7] = { { -1, 0, 1, 1, 1, 0, 0 }, { -1, -1, 0, 1, 0, -1, 0 } };
    return (struct hex){ hex.x + dx[direction], hex.y + dy[hex.x & 1][direction] };
}

static inline int hex_distance(struct hex a, struct hex b)
{
    int dx = a.x - b.x;
    int dz = (a.y - ((a.x + 1) >> 1)) - (b.y - ((b.x + 1) >> 1));
    return (abs(dx) + abs(dz) + abs(dx + dz)) / 2;
}

static inline bool hex_adjacent(struct hex a, struct hex b)
{
    return hex_distance(a, b) == 1;
}

/* By x, then y: the order of every list of locations in WML. For qsort on struct hex. */
int hex_compare(const void *a, const void *b);
struct hex hex_step(struct hex hex, enum direction direction, int steps);
/* The direction in which a unit on `from` faces `to`; NO_DIRECTION if they are the same. */
enum direction hex_direction_to(struct hex from, struct hex to);
/* Turns `hex` about `centre` by sixths of a circle, clockwise. */
struct hex hex_rotate(struct hex hex, struct hex centre, int sixths);

enum direction direction_rotate(enum direction direction, int sixths);
const char *direction_name(enum direction direction);
/* "ne", and also "-ne" (opposite), "ne:cw", "ne:ccw" and parentheses. Else NO_DIRECTION. */
enum direction direction_parse(struct slice text);
/* A comma-separated list, as a mask with bit n for direction n. */
unsigned direction_parse_list(const char *list);

/* The keys x= and y=; HEX_NOWHERE if either is missing, not a number, or "recall". */
struct hex hex_read(const struct wml *node);
void hex_write(struct hex hex, struct wml *node);
/* A path in the form x="1,2,3" y="4,4,5". Reading appends, and fails if the lists do not pair. */
bool hex_read_path(const struct wml *node, struct hex_vec *path);
void hex_write_path(const struct hex *path, size_t count, struct wml *node);
/* Whether the paired lists of ranges, such as "1-3,7" and "2,4-9", hold the hex. */
bool hex_in_ranges(struct hex hex, const char *xs, const char *ys);
