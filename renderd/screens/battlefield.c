/* The map as a whole, with the reach and the route of the selected unit. */
#include "renderd/screens/play.h"

#include <math.h>

enum { LONGEST_MOVE = 12 }; /* how far from its hex an animation may show a unit */

static void outline(const struct stage *stage, struct hex hex, uint32_t color, double width)
{
    camera_trace_hex(stage->camera, stage->cr, hex);
    paint_color(stage->cr, color, 0.95);
    cairo_set_line_width(stage->cr, width);
    cairo_stroke(stage->cr);
}

static void draw_reach(const struct stage *stage, struct arena *arena, const struct unit *unit)
{
    const struct board *board = stage->board;
    struct reach reach =
        reach_find(arena, board,
                   &(struct path_query){ unit, stage->viewer,
                                         .full_moves = unit->side != board->current_side });
    struct rect view = stage->camera->view;
    cairo_rectangle(stage->cr, view.x, view.y, view.w, view.h);
    vec_each (step, &reach)
        camera_trace_hex(stage->camera, stage->cr, step->hex);
    cairo_set_fill_rule(stage->cr, CAIRO_FILL_RULE_EVEN_ODD);
    paint_color(stage->cr, INK_NIGHT, 0.4);
    cairo_fill(stage->cr);
    cairo_set_fill_rule(stage->cr, CAIRO_FILL_RULE_WINDING);
    board_each_unit (enemy, board) {
        bool in_range = false;
        vec_each (step, &reach)
            in_range |= hex_adjacent(step->hex, enemy->hex) &&
                        (step == reach.items || !board_unit_at(board, step->hex));
        if (in_range && unit->attacks_left > 0 && board_enemies(board, unit->side, enemy->side) &&
            !unit_is_petrified(enemy))
            outline(stage, enemy->hex, INK_BAD, 2.5);
    }
}

static void draw_route(const struct stage *stage, struct arena *arena, const struct unit *unit,
                       struct route route)
{
    cairo_t *cr = stage->cr;
    const struct route_mark *marks =
        route_marks(arena, stage->board, &(struct path_query){ unit, unit->side }, route);
    for (size_t i = 0; i < route.count; i++) {
        struct point center = camera_center_of(stage->camera, route.items[i]);
        cairo_line_to(cr, center.x, center.y);
    }
    cairo_save(cr);
    cairo_set_dash(cr, (double[]){ 0, 12 * camera_zoom(stage->camera) }, 2, 0);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    for (int pass = 0; pass < 2; pass++) {
        paint_color(cr, pass ? INK_TEXT : INK_NIGHT, 0.9);
        cairo_set_line_width(cr, (pass ? 5 : 8) * camera_zoom(stage->camera));
        cairo_stroke_preserve(cr);
    }
    cairo_restore(cr);
    cairo_new_path(cr);
    for (size_t i = 1; i < route.count; i++) {
        if (!marks[i].stops)
            continue;
        int defense =
            100 - unit_chance_to_be_hit(unit, map_terrain(&stage->board->map, route.items[i]));
        char text[32];
        snprintf(text, sizeof text, marks[route.count - 1].turn > 1 ? "%d%% (%d)" : "%d%%", defense,
                 marks[i].turn);
        paint_tag(cr, camera_center_of(stage->camera, route.items[i]), 16, health_rgb(defense, 75),
                  1, text);
    }
}

static int compare_rows(const void *left, const void *right)
{
    struct hex a = (*(struct unit *const *)left)->hex, b = (*(struct unit *const *)right)->hex;
    return hex_corner(a, NORMAL_HEX_SIZE).y - hex_corner(b, NORMAL_HEX_SIZE).y;
}

static void draw_units(struct play *play, const struct stage *stage, struct arena *arena)
{
    const struct unit **units = arena_array(arena, const struct unit *, stage->board->units.count);
    size_t count = 0;
    board_each_unit (unit, stage->board)
        if (!unit->hidden &&
            camera_shows(stage->camera, unit->hex, stage->camera->size * LONGEST_MOVE))
            units[count++] = unit;
    qsort(units, count, sizeof *units, compare_rows);
    for (size_t i = 0; i < count; i++) {
        struct pose pose = timeline_pose(play, units[i]);
        draw_unit(stage, units[i], pose.center, pose.alpha, pose.faces_west);
    }
    terrain_draw(&play->terrain, stage->cr, stage->images, stage->board, stage->camera, true);
    for (size_t i = 0; i < count; i++)
        draw_unit_status(stage, units[i], timeline_pose(play, units[i]).center);
}

void battlefield_draw(struct play *play)
{
    struct stage stage = { play->app->ui.cr, &play->app->images, play->mirror.board, &play->camera,
                           play->mirror.viewer };
    struct arena *arena = arena_new();
    const struct unit *selected = play->cue ? NULL : play_selected(play);
    struct rect view = play->camera.view;
    cairo_save(stage.cr);
    cairo_rectangle(stage.cr, view.x, view.y, view.w, view.h);
    cairo_clip(stage.cr);
    terrain_draw(&play->terrain, stage.cr, stage.images, stage.board, stage.camera, false);
    draw_furniture(&stage);
    draw_units(play, &stage, arena);
    draw_fog_and_labels(&stage);
    if (selected) {
        draw_reach(&stage, arena, selected);
        outline(&stage, selected->hex, INK_GOLD, 2.5);
        draw_route(&stage, arena, selected, play_planned_route(play, arena));
    }
    if (hex_is_somewhere(play->hover))
        outline(&stage, play->hover, INK_TEXT, 1.5);
    timeline_draw_floaters(play);
    cairo_restore(stage.cr);
    arena_free(arena);
}
