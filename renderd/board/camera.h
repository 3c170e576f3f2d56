/* renderd/board/camera.h: where hexes are on the screen. */
#pragma once
#include "proto/rules/map.h"
#include "renderd/widgets/paint.h"

enum { NORMAL_HEX_SIZE = 72 };

struct camera {
    struct rect view;    /* on the screen */
    struct point scroll; /* the point of the whole map's picture that is at the view's corner */
    int size;            /* of a hex; a multiple of 4, so that hexes tile on whole pixels */
};

/* The top left corner of a hex in the whole map's picture. */
static inline struct point hex_corner(struct hex hex, int size)
{
    return (struct point){ hex.x * size * 3 / 4, hex.y * size + (hex.x & 1 ? 0 : size / 2) };
}

struct hex hex_under(struct point point, int size);
struct point camera_center_of(const struct camera *camera, struct hex hex);
struct hex camera_hex_at(const struct camera *camera, struct point screen);
double camera_zoom(const struct camera *camera);
/* Whether the hex comes within `margin` pixels of the view; a negative margin asks for well inside.
 */
bool camera_shows(const struct camera *camera, struct hex hex, int margin);

void camera_look_at(struct camera *camera, struct hex hex);
/* By whole steps, keeping what is under `anchor` in place. */
void camera_zoom_by(struct camera *camera, int steps, struct point anchor);
void camera_zoom_to(struct camera *camera, double zoom); /* or the nearest step */
/* `covered` pixels at the bottom of the view may lie past the map. */
void camera_keep_on(struct camera *camera, const struct map *map, int covered);
/* Adds the hex's outline to the path. */
void camera_trace_hex(const struct camera *camera, cairo_t *cr, struct hex hex);
