#include "renderd/board/camera.h"

static int floor_divide(int number, int divisor)
{
    return number / divisor - (number % divisor < 0);
}

struct hex hex_under(struct point point, int size)
{
    struct hex hex = { floor_divide(point.x, size * 3 / 4) };
    hex.y = floor_divide(point.y - hex_corner((struct hex){ hex.x, 0 }, size).y, size);
    struct point corner = hex_corner(hex, size);
    int right = point.x - corner.x, below_middle = 2 * (point.y - corner.y) + 1 - size;
    if (4 * right + 2 >= abs(below_middle))
        return hex;
    return hex_neighbour(hex, below_middle < 0 ? NORTH_WEST : SOUTH_WEST);
}

struct point camera_center_of(const struct camera *camera, struct hex hex)
{
    struct point corner = hex_corner(hex, camera->size);
    return (struct point){ corner.x + camera->size / 2 - camera->scroll.x + camera->view.x,
                           corner.y + camera->size / 2 - camera->scroll.y + camera->view.y };
}

struct hex camera_hex_at(const struct camera *camera, struct point screen)
{
    return hex_under((struct point){ screen.x - camera->view.x + camera->scroll.x,
                                     screen.y - camera->view.y + camera->scroll.y },
                     camera->size);
}

double camera_zoom(const struct camera *camera)
{
    return (double)camera->size / NORMAL_HEX_SIZE;
}

bool camera_shows(const struct camera *camera, struct hex hex, int margin)
{
    return rect_contains(rect_inset(camera->view, -margin), camera_center_of(camera, hex));
}

void camera_look_at(struct camera *camera, struct hex hex)
{
    struct point corner = hex_corner(hex, camera->size);
    camera->scroll = (struct point){ corner.x + (camera->size - camera->view.w) / 2,
                                     corner.y + (camera->size - camera->view.h) / 2 };
}

void camera_zoom_by(struct camera *camera, int steps, struct point anchor)
{
    static const int sizes[] = { 20, 28, 36, 48, 60, NORMAL_HEX_SIZE, 88, 108, 144, 180, 216, 288 };
    int level = 0;
    while (level + 1 < (int)COUNT_OF(sizes) && sizes[level] < camera->size)
        level++;
    int size = sizes[int_clamp(level + steps, 0, COUNT_OF(sizes) - 1)];
    struct point inside = { anchor.x - camera->view.x, anchor.y - camera->view.y };
    camera->scroll =
        (struct point){ (camera->scroll.x + inside.x) * size / camera->size - inside.x,
                        (camera->scroll.y + inside.y) * size / camera->size - inside.y };
    camera->size = size;
}

void camera_zoom_to(struct camera *camera, double zoom)
{
    struct point middle = { camera->view.x + camera->view.w / 2,
                            camera->view.y + camera->view.h / 2 };
    camera_zoom_by(camera, -NORMAL_HEX_SIZE, middle);
    for (int before = 0; camera->size != before && camera->size * 1.1 < zoom * NORMAL_HEX_SIZE;) {
        before = camera->size;
        camera_zoom_by(camera, 1, middle);
    }
}

static int kept_on(int scroll, int from, int to, int span)
{
    return to - from <= span ? (from + to - span) / 2 : int_clamp(scroll, from, to - span);
}

void camera_keep_on(struct camera *camera, const struct map *map, int covered)
{
    int size = camera->size;
    camera->scroll.x =
        kept_on(camera->scroll.x, size / 4, (map->width + 2) * size * 3 / 4, camera->view.w);
    camera->scroll.y =
        kept_on(camera->scroll.y, size / 2, (map->height + 2) * size + covered, camera->view.h);
}

void camera_trace_hex(const struct camera *camera, cairo_t *cr, struct hex hex)
{
    static const int quarters[][2] = { { -2, 0 }, { -1, -2 }, { 1, -2 },
                                       { 2, 0 },  { 1, 2 },   { -1, 2 } };
    struct point center = camera_center_of(camera, hex);
    cairo_new_sub_path(cr);
    for (size_t i = 0; i < COUNT_OF(quarters); i++)
        cairo_line_to(cr, center.x + quarters[i][0] * camera->size / 4.0,
                      center.y + quarters[i][1] * camera->size / 4.0);
    cairo_close_path(cr);
}
