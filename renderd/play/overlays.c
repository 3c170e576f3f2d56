/* What is marked on the map for the player: reach, routes, odds and threats. */
#include "proto/rules/odds.h"
#include "renderd/board/colors.h"
#include "renderd/play/play.h"

static void outline(const struct stage *stage, struct hex hex, uint32_t color, double width)
{
    camera_trace_hex(stage->camera, stage->cr, hex);
    paint_color(stage->cr, color, 0.95);
    cairo_set_line_width(stage->cr, width * camera_zoom(stage->camera));
    cairo_stroke(stage->cr);
}

static int letter_size(const struct stage *stage, int usual)
{
    return int_max(10, usual * stage->camera->size / NORMAL_HEX_SIZE);
}

static int defense_on(const struct stage *stage, const struct unit *unit, struct hex hex)
{
    return 100 - unit_chance_to_be_hit(unit, map_terrain(&stage->board->map, hex));
}

static void draw_frontier(const struct stage *stage, struct reach reach, uint32_t color)
{
    static const struct point corners[] = { { -1, -2 }, { 1, -2 }, { 2, 0 },  { 1, 2 },
                                            { -1, 2 },  { -2, 0 }, { -1, -2 } };
    double quarter = stage->camera->size / 4.0;
    vec_each (step, &reach) {
        struct point center = camera_center_of(stage->camera, step->hex);
        for (enum direction way = 0; way < NO_DIRECTION; way++) {
            if (reach_at(reach, hex_neighbour(step->hex, way)))
                continue;
            cairo_move_to(stage->cr, center.x + corners[way].x * quarter,
                          center.y + corners[way].y * quarter);
            cairo_line_to(stage->cr, center.x + corners[way + 1].x * quarter,
                          center.y + corners[way + 1].y * quarter);
        }
    }
    cairo_set_line_cap(stage->cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_width(stage->cr, 2.5 * camera_zoom(stage->camera));
    paint_color(stage->cr, color, 0.85);
    cairo_stroke(stage->cr);
}

/* The enemies that it can attack are left bright, and marked. */
static void shade_beyond(const struct stage *stage, struct reach reach, const struct unit *unit)
{
    const struct board *board = stage->board;
    struct rect view = stage->camera->view;
    struct hex_vec targets = { 0 };
    board_each_unit (enemy, board) {
        bool is_in_range = false;
        vec_each (step, &reach)
            is_in_range |= hex_adjacent(step->hex, enemy->hex) &&
                           (step == reach.items || !board_unit_at(board, step->hex));
        if (is_in_range && unit->attacks_left > 0 &&
            board_enemies(board, unit->side, enemy->side) && !unit_is_petrified(enemy))
            vec_push(&targets, enemy->hex);
    }
    cairo_save(stage->cr);
    cairo_rectangle(stage->cr, view.x, view.y, view.w, view.h);
    vec_each (step, &reach)
        camera_trace_hex(stage->camera, stage->cr, step->hex);
    vec_each (target, &targets)
        camera_trace_hex(stage->camera, stage->cr, *target);
    cairo_set_fill_rule(stage->cr, CAIRO_FILL_RULE_EVEN_ODD);
    cairo_set_antialias(stage->cr, CAIRO_ANTIALIAS_NONE);
    paint_color(stage->cr, INK_NIGHT, 0.3);
    cairo_fill(stage->cr);
    cairo_restore(stage->cr);
    vec_each (target, &targets)
        outline(stage, *target, INK_BAD, 3);
    vec_free(&targets);
}

static void draw_reach(struct play *play, const struct stage *stage, const struct unit *unit,
                       bool is_selected)
{
    const struct board *board = stage->board;
    struct reach reach =
        reach_find(stage->frame, board,
                   &(struct path_query){ unit, stage->viewer,
                                         .full_moves = unit->side != board->current_side });
    if (is_selected)
        shade_beyond(stage, reach, unit);
    if (is_selected || reach.count > 1)
        draw_frontier(stage, reach,
                      stage->viewer && board_enemies(board, stage->viewer, unit->side) ? INK_BAD
                                                                                       : INK_TEXT);
    vec_each (step, &reach) {
        if (!is_selected || stage->camera->size < 48 || hex_equal(step->hex, play->hover) ||
            board_unit_at(board, step->hex))
            continue;
        struct point center = camera_center_of(stage->camera, step->hex);
        int defense = defense_on(stage, unit, step->hex), size = letter_size(stage, 10);
        struct rect chip = { center.x - size * 3 / 2, center.y + stage->camera->size / 4, size * 3,
                             size * 7 / 5 };
        paint_fill(stage->cr, chip, INK_NIGHT, 0.5);
        paint_text(stage->cr, rect_inset(chip, -size),
                   PLAIN(size, health_rgb(defense, 75), ALIGN_CENTER), "%d%%", defense);
    }
}

static void draw_route(const struct stage *stage, const struct unit *unit, struct route route,
                       double alpha)
{
    cairo_t *cr = stage->cr;
    const struct route_mark *marks =
        route_marks(stage->frame, stage->board, &(struct path_query){ unit, unit->side }, route);
    vec_each (hex, &route)
        cairo_line_to(cr, camera_center_of(stage->camera, *hex).x,
                      camera_center_of(stage->camera, *hex).y);
    cairo_save(cr);
    cairo_set_dash(cr, (double[]){ 0, 12 * camera_zoom(stage->camera) }, 2, 0);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    for (int pass = 0; pass < 2; pass++) {
        paint_color(cr, pass ? INK_TEXT : INK_NIGHT, alpha);
        cairo_set_line_width(cr, (pass ? 5 : 8) * camera_zoom(stage->camera));
        cairo_stroke_preserve(cr);
    }
    cairo_restore(cr);
    cairo_new_path(cr);
    for (size_t i = 1; i < route.count; i++) {
        int defense = defense_on(stage, unit, route.items[i]);
        const char *turn = marks[route.count - 1].turn > 1
                               ? arena_printf(stage->frame, " (%d)", marks[i].turn)
                               : "";
        if (marks[i].stops)
            paint_tag(cr, camera_center_of(stage->camera, route.items[i]), letter_size(stage, 17),
                      health_rgb(defense, 75), 1,
                      arena_printf(stage->frame, "%d%%%s%s", defense, turn,
                                   marks[i].in_zoc ? " \u2298" : ""));
    }
}

static void draw_odds(const struct stage *stage, const struct unit *unit, struct hex from,
                      const struct unit *enemy)
{
    int weapon = fight_best_weapon(stage->board, unit, from, enemy, 0.5);
    if (weapon < 0)
        return;
    struct fight fight = fight_plan(stage->board, unit, from, weapon, enemy, BEST_WEAPON);
    struct odds odds = odds_of(stage->frame, stage->board->rules, &fight, NULL);
    struct point center = camera_center_of(stage->camera, enemy->hex);
    center.y -= stage->camera->size * 2 / 3;
    paint_tag(stage->cr, center, letter_size(stage, 13), INK_TEXT, 1,
              arena_printf(stage->frame, _("%.0f%% to kill, %.0f%% to die"),
                           odds.defender.hitpoints[0] * 100, odds.attacker.hitpoints[0] * 100));
}

void threat_hide(struct play *play)
{
    free(play->threat);
    play->threat = NULL;
}

void threat_show(struct play *play, bool ignores_units)
{
    const struct board *board = play->mirror.board;
    int own = play->mirror.viewer ? play->mirror.viewer : board->current_side;
    threat_hide(play);
    play->threat = xcalloc(map_cells(&board->map), 1);
    board_each_unit (enemy, board) {
        struct reach reach =
            board_enemies(board, own, enemy->side) && !unit_is_petrified(enemy)
                ? reach_find(play->app->ui.frame, board,
                             &(struct path_query){ enemy, play->mirror.viewer, ignores_units,
                                                   .full_moves = true })
                : (struct reach){ 0 };
        vec_each (step, &reach)
            play->threat[map_cell(&board->map, step->hex)] +=
                play->threat[map_cell(&board->map, step->hex)] < UINT8_MAX;
    }
}

static void draw_threat(const struct stage *stage, const uint8_t *threat)
{
    map_each_hex (hex, &stage->board->map) {
        int count = threat[map_cell(&stage->board->map, hex)];
        if (!count || !camera_shows(stage->camera, hex, stage->camera->size))
            continue;
        camera_trace_hex(stage->camera, stage->cr, hex);
        paint_color(stage->cr, INK_BAD, 0.14 + 0.05 * int_min(count, 6));
        cairo_fill(stage->cr);
        if (!board_unit_at(stage->board, hex))
            paint_tag(stage->cr, camera_center_of(stage->camera, hex), letter_size(stage, 15),
                      INK_TEXT, 1, arena_printf(stage->frame, "%d", count));
    }
}

void overlays_draw(struct play *play, const struct stage *stage)
{
    enum { LONGEST = 1000 };
    const struct unit *selected = play->cue ? NULL : play_selected(play),
                      *hovered = play->cue ? NULL : board_unit_at(stage->board, play->hover);
    const struct unit *speaker =
        play->awaits_player
            ? board_unit(stage->board, (struct unit_id){ (uint32_t)wml_get_int(
                                           wml_child(play->cue, "message"), "unit", 0) })
            : NULL;
    if (play->threat)
        draw_threat(stage, play->threat);
    else if (selected || hovered)
        draw_reach(play, stage, selected ? selected : hovered, selected);
    if (selected || speaker)
        outline(stage, (selected ? selected : speaker)->hex, INK_GOLD, 2.5);
    struct route route = play_planned_route(play, stage->frame);
    if (route.count && selected)
        draw_route(stage, selected, route, 0.9);
    if (route.count && selected && hovered)
        draw_odds(stage, selected, route.items[route.count - 1], hovered);
    if (!selected && hovered && hovered->side == stage->viewer &&
        hex_is_somewhere(hovered->destination))
        draw_route(stage, hovered,
                   route_find(stage->frame, stage->board,
                              &(struct path_query){ hovered, hovered->side }, hovered->destination,
                              LONGEST),
                   0.5);
    if (hex_is_somewhere(play->hover))
        outline(stage, play->hover, INK_TEXT, 1.5);
}
