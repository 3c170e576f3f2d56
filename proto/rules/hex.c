#include "proto/rules/hex.h"

static const char *const direction_names[] = { "n", "ne", "se", "s", "sw", "nw", "" };

/* Axial coordinates, in which steps add and rotation is linear. */
struct axial {
    int q, r;
};

static struct axial to_axial(struct hex hex)
{
    return (struct axial){ hex.x, hex.y - ((hex.x + 1) >> 1) };
}

static struct hex shifted(struct hex hex, struct axial by)
{
    struct axial at = to_axial(hex);
    return (struct hex){ at.q + by.q, at.r + by.r + ((at.q + by.q + 1) >> 1) };
}

static struct axial offset(struct hex from, struct hex to)
{
    struct axial a = to_axial(from), b = to_axial(to);
    return (struct axial){ b.q - a.q, b.r - a.r };
}

static struct axial turned(struct axial vector, int sixths)
{
    for (int i = (sixths % 6 + 6) % 6; i > 0; i--)
        vector = (struct axial){ -vector.r, vector.q + vector.r };
    return vector;
}

int hex_compare(const void *a, const void *b)
{
    const struct hex *p = a, *q = b;
    return p->x != q->x ? (p->x > q->x) - (p->x < q->x) : (p->y > q->y) - (p->y < q->y);
}

struct hex hex_step(struct hex hex, enum direction direction, int steps)
{
    if (direction == NO_DIRECTION)
        return HEX_NOWHERE;
    return shifted(hex, turned((struct axial){ 0, -steps }, (int)direction));
}

struct hex hex_rotate(struct hex hex, struct hex centre, int sixths)
{
    return shifted(centre, turned(offset(centre, hex), sixths));
}

enum direction hex_direction_to(struct hex from, struct hex to)
{
    for (enum direction direction = NORTH; direction < NO_DIRECTION; direction++) {
        /* North's sector has its western edge but not its eastern one. */
        struct axial vector = turned(offset(from, to), -(int)direction);
        int half_rows = 2 * vector.r + vector.q;
        if (3 * vector.q >= half_rows && 3 * vector.q < -half_rows)
            return direction;
    }
    return NO_DIRECTION;
}

enum direction direction_rotate(enum direction direction, int sixths)
{
    if (direction == NO_DIRECTION)
        return direction;
    return ((int)direction + sixths % 6 + 6) % 6;
}

const char *direction_name(enum direction direction)
{
    return direction_names[direction];
}

enum direction direction_parse(struct slice text)
{
    /* Rotations commute, so parentheses change nothing and the words can be taken in any order. */
    enum direction direction = NO_DIRECTION;
    int sixths = 0;
    const char *end = text.start + text.length;
    for (const char *at = text.start; at < end;) {
        struct slice word = { at, 0 };
        while (at < end && *at >= 'a' && *at <= 'z')
            at++, word.length++;
        if (!word.length) {
            sixths += *at++ == '-' ? 3 : 0;
        } else if (slice_equal(word, "cw") || slice_equal(word, "ccw")) {
            sixths += word.length == 2 ? 1 : 5;
        } else {
            direction = NORTH;
            while (direction < NO_DIRECTION && !slice_equal(word, direction_names[direction]))
                direction++;
        }
    }
    return direction_rotate(direction, sixths);
}

unsigned direction_parse_list(const char *list)
{
    unsigned mask = 0;
    list_each (item, list)
        mask |= 1U << direction_parse(item);
    return mask & ~(1U << NO_DIRECTION);
}

/* Far beyond any map, yet safe to do arithmetic on. */
static int coordinate(int number)
{
    return int_clamp(number, -100000, 100000);
}

struct hex hex_read(const struct wml *node)
{
    int x = wml_get_int(node, "x", INT32_MIN), y = wml_get_int(node, "y", INT32_MIN);
    if (x == INT32_MIN || y == INT32_MIN)
        return HEX_NOWHERE;
    return (struct hex){ coordinate(x), coordinate(y) };
}

void hex_write(struct hex hex, struct wml *node)
{
    wml_set_int(node, "x", hex.x);
    wml_set_int(node, "y", hex.y);
}

bool hex_read_path(const struct wml *node, struct hex_vec *path)
{
    const char *xs = wml_get(node, "x"), *ys = wml_get(node, "y");
    if (list_count(xs) != list_count(ys))
        return false;
    for (struct slice x, y; list_next(&xs, ',', &x) && list_next(&ys, ',', &y);)
        vec_push(path, (struct hex){ coordinate(slice_leading_int(x, HEX_NOWHERE.x)),
                                     coordinate(slice_leading_int(y, HEX_NOWHERE.y)) });
    return true;
}

void hex_write_path(const struct hex *path, size_t count, struct wml *node)
{
    struct text xs = { 0 }, ys = { 0 };
    for (size_t i = 0; i < count; i++) {
        text_add(&xs, i ? "," : "");
        text_add(&ys, i ? "," : "");
        text_add_int(&xs, path[i].x);
        text_add_int(&ys, path[i].y);
    }
    wml_set(node, "x", text_string(&xs));
    wml_set(node, "y", text_string(&ys));
    text_free(&xs);
    text_free(&ys);
}

static bool within(struct slice text, int number)
{
    struct range range = range_parse(text);
    return number >= range.low && number <= range.high;
}

bool hex_in_ranges(struct hex hex, const char *xs, const char *ys)
{
    for (bool first = true;; first = false) {
        struct slice x, y;
        bool has_x = list_next(&xs, ',', &x), has_y = list_next(&ys, ',', &y);
        if (!has_x && !has_y)
            return first;
        if ((!has_x || within(x, hex.x)) && (!has_y || within(y, hex.y)))
            return true;
    }
}
