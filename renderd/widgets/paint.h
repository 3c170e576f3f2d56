/* renderd/widgets/paint.h: colours, boxes and text. */
#pragma once
#include "proto/wml/tree.h"

#include <cairo.h>
#include <stdio.h>

enum {
    INK_NIGHT = 0x0e1218,
    INK_PANEL = 0x1a212c,
    INK_RAISED = 0x2a3444,
    INK_EDGE = 0x46536a,
    INK_TEXT = 0xece6d6,
    INK_DIM = 0x9aa4b4,
    INK_GOLD = 0xe8be5a,
    INK_GOOD = 0x6fd06a,
    INK_BAD = 0xee5f52,
    INK_EXPERIENCE = 0x8fb4ff,
};

struct point {
    int x, y;
};
struct rect {
    int x, y, w, h;
};

static inline bool rect_contains(struct rect rect, struct point point)
{
    return point.x >= rect.x && point.y >= rect.y && point.x < rect.x + rect.w &&
           point.y < rect.y + rect.h;
}

static inline struct rect rect_inset(struct rect rect, int by)
{
    return (struct rect){ rect.x + by, rect.y + by, rect.w - 2 * by, rect.h - 2 * by };
}

/* These cut a strip, and then a gap, off `rest`. */
struct rect cut_top(struct rect *rest, int height, int gap);
struct rect cut_bottom(struct rect *rest, int height, int gap);
struct rect cut_left(struct rect *rest, int width, int gap);
struct rect cut_right(struct rect *rest, int width, int gap);
struct point point_parse(const char *text, struct point fallback); /* "3,4" */

uint32_t color_parse(const char *text, uint32_t fallback); /* "255,128,0" */
void paint_color(cairo_t *cr, uint32_t rgb, double alpha);
/* Fills the path and gives it a dark outline. */
void paint_shape(cairo_t *cr, uint32_t fill, double outline);
void paint_box(cairo_t *cr, struct rect rect, uint32_t fill, uint32_t edge);

void paint_fill(cairo_t *cr, struct rect rect, uint32_t color, double alpha);
void paint_gauge(cairo_t *cr, struct rect rect, int amount, int full, uint32_t color);
/* Until the next cairo_restore. */
void paint_clip(cairo_t *cr, struct rect rect);

/* ---- Text (lettering.c) ---- */

struct style {
    int size;
    uint32_t color;
    enum { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } align;
    bool bold, serif;
    bool wraps;     /* from the top down; otherwise one line in the middle, cut short if need be */
    bool is_markup; /* for content's own text only; what does not parse is shown as it is */
};
#define PLAIN(size, color, ...) ((struct style){ size, color, __VA_ARGS__ })
#define PROSE(size) ((struct style){ size, INK_TEXT, .wraps = true, .is_markup = true })
#define HEADING(size) ((struct style){ size, INK_GOLD, .bold = true, .serif = true })

/* The width and the height that the text takes, given that much width. */
struct point text_size(struct style style, int width, const char *text);
/* Returns the height of the text. */
int paint_text(cairo_t *cr, struct rect rect, struct style style, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* Short text with a dark rim, readable on any terrain. */
void paint_tag(cairo_t *cr, struct point center, int size, uint32_t color, double alpha,
               const char *text);
