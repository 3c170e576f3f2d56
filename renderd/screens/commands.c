/* What the mouse and the keys do on the map. */
#include "proto/base/atom.h"
#include "proto/rules/combat.h"
#include "proto/rules/recruit.h"
#include "renderd/screens/play.h"

enum { SCROLL_PIXELS = 54, MAX_ROUTE_COST = 1000 };

bool play_may_command(const struct play *play)
{
    return play->mirror.waiting && !play->awaits_answer && !play->cue;
}

void play_command(struct play *play, struct wml *command)
{
    play->awaits_answer = true;
    app_send(play->app, command);
}

struct unit *play_selected(const struct play *play)
{
    return board_unit(play->mirror.board, play->selected);
}

static const struct unit *commanded(const struct play *play)
{
    const struct unit *unit = play_selected(play);
    return unit && unit->side == play->mirror.board->current_side && play_may_command(play) ? unit
                                                                                            : NULL;
}

static const struct unit *hovered_enemy(const struct play *play, const struct unit *unit)
{
    const struct unit *other = board_unit_at(play->mirror.board, play->hover);
    return other && board_enemies(play->mirror.board, unit->side, other->side) &&
                   !unit_is_petrified(other) && unit->attacks_left > 0 && unit->attacks.count
               ? other
               : NULL;
}

/* Of the hexes beside the target that the unit can reach, the one nearest to the pointer. */
static struct route route_to_attack(const struct play *play, struct arena *arena,
                                    const struct unit *unit)
{
    const struct board *board = play->mirror.board;
    struct reach reach = reach_find(arena, board, &(struct path_query){ unit, unit->side });
    const struct reach_step *best = NULL;
    int least = INT32_MAX;
    vec_each (step, &reach) {
        struct point center = camera_center_of(&play->camera, step->hex),
                     mouse = play->app->ui.mouse;
        int distance = (center.x - mouse.x) * (center.x - mouse.x) +
                       (center.y - mouse.y) * (center.y - mouse.y);
        if (step == reach.items) /* staying put wins unless the pointer leans well away */
            distance = distance * 2 / 3;
        if (hex_adjacent(step->hex, play->hover) &&
            (step == reach.items || !board_unit_at(board, step->hex)) && distance < least) {
            least = distance;
            best = step;
        }
    }
    return best ? reach_route(arena, reach, best) : (struct route){ 0 };
}

struct route play_planned_route(const struct play *play, struct arena *arena)
{
    const struct unit *unit = commanded(play);
    if (unit && hovered_enemy(play, unit))
        return route_to_attack(play, arena, unit);
    if (!unit || board_unit_at(play->mirror.board, play->hover))
        return (struct route){ 0 };
    return route_find(arena, play->mirror.board, &(struct path_query){ unit, unit->side },
                      play->hover, MAX_ROUTE_COST);
}

/* Goes as far along the route as this turn allows. */
static void walk(struct play *play, struct arena *arena, const struct unit *unit,
                 struct route route)
{
    const struct route_mark *marks =
        route_marks(arena, play->mirror.board, &(struct path_query){ unit, unit->side }, route);
    while (route.count > 1 && (marks[route.count - 1].turn > 1 ||
                               board_unit_at(play->mirror.board, route.items[route.count - 1])))
        route.count--;
    if (route.count > 1)
        play_command(play, message_move(route.items, route.count, "only_ally"));
}

void play_follow_up(struct play *play, bool obeyed)
{
    const struct board *board = play->mirror.board;
    const struct unit *unit = board_unit(board, play->attack.unit),
                      *target = board_unit(board, play->attack.target),
                      *selected = play_selected(play);
    if (obeyed && play->attack.weapon >= 0 && unit && target &&
        hex_equal(unit->hex, play->attack.from))
        play_command(play, message_attack(unit->hex, target->hex, play->attack.weapon));
    play->attack.weapon = -1;
    if (selected && !selected->moves)
        play->selected = (struct unit_id){ 0 };
}

void play_start_attack(struct play *play, int weapon)
{
    const struct unit *unit = board_unit(play->mirror.board, play->attack.unit);
    play->attack.weapon = weapon;
    if (hex_equal(unit->hex, play->attack.from)) {
        play_follow_up(play, true);
        return;
    }
    struct arena *arena = arena_new();
    struct route route =
        route_find(arena, play->mirror.board, &(struct path_query){ unit, unit->side },
                   play->attack.from, unit->moves);
    play_command(play, message_move(route.items, route.count, "only_ally"));
    arena_free(arena);
}

static void click(struct play *play)
{
    struct arena *arena = arena_new();
    const struct unit *unit = commanded(play),
                      *clicked = board_unit_at(play->mirror.board, play->hover);
    struct route route = play_planned_route(play, arena);
    if (route.count && clicked) {
        play->attack = (struct plan){ unit->id, clicked->id, route.items[route.count - 1], -1 };
        play_open(play, DIALOG_ATTACK);
        play->list.selected = int_max(
            0, fight_best_weapon(play->mirror.board, unit, play->attack.from, clicked, 0.5));
    } else if (route.count) {
        walk(play, arena, unit, route);
    } else {
        play->selected =
            clicked && clicked != play_selected(play) ? clicked->id : (struct unit_id){ 0 };
    }
    arena_free(arena);
}

void play_offer_recruits(struct play *play, struct hex hex)
{
    const struct board *board = play->mirror.board;
    const struct unit *leader = board_leader(board, board->current_side);
    struct slice first;
    struct error err = { "you have nobody to recruit" };
    const char *types = leader ? recruit_types(board, leader) : "";
    struct muster muster = { board->current_side, .hex = hex, .from = HEX_NOWHERE };
    if (list_next(&types, ',', &first) &&
        (muster.type = unit_type_find(board->rules, atom_of_slice(first))) &&
        muster_place(board, &muster, &err)) {
        play->recruit_hex = muster.hex;
        play_open(play, DIALOG_RECRUIT);
    } else {
        play_toast(play, "Not possible: %s", err.text);
    }
}

static void select_and_show(struct play *play, const struct unit *unit)
{
    if (!unit)
        return;
    play->selected = unit->id;
    camera_look_at(&play->camera, unit->hex);
}

void play_select_next(struct play *play)
{
    const struct unit *first = NULL, *next = NULL;
    board_each_unit (unit, play->mirror.board) {
        if (unit->side != play->mirror.viewer || !unit->moves)
            continue;
        first = first ? first : unit;
        next = next || unit->id.value <= play->selected.value ? next : unit;
    }
    select_and_show(play, next ? next : first);
}

static void move_camera(struct play *play)
{
    struct ui *ui = &play->app->ui;
    struct camera *camera = &play->camera;
    struct point middle = { camera->view.x + camera->view.w / 2,
                            camera->view.y + camera->view.h / 2 };
    camera->scroll.x +=
        SCROLL_PIXELS * (ui_pressed(ui, SDLK_RIGHT) - ui_pressed(ui, SDLK_LEFT)) - ui->drag.x;
    camera->scroll.y +=
        SCROLL_PIXELS * (ui_pressed(ui, SDLK_DOWN) - ui_pressed(ui, SDLK_UP)) - ui->drag.y;
    camera_zoom_by(camera,
                   ui_pressed(ui, SDLK_EQUALS) + ui_pressed(ui, SDLK_PLUS) +
                       ui_pressed(ui, SDLK_KP_PLUS) - ui_pressed(ui, SDLK_MINUS) -
                       ui_pressed(ui, SDLK_KP_MINUS),
                   middle);
    if (ui_hovers(ui, camera->view))
        camera_zoom_by(camera, ui->wheel, ui->mouse);
}

void play_take_input(struct play *play)
{
    struct ui *ui = &play->app->ui;
    const struct board *board = play->mirror.board;
    move_camera(play);
    play->hover =
        ui_hovers(ui, play->camera.view) ? camera_hex_at(&play->camera, ui->mouse) : HEX_NOWHERE;
    if (!map_contains(&board->map, play->hover))
        play->hover = HEX_NOWHERE;
    if (ui_clicked(ui, play->camera.view, SDL_BUTTON_LEFT))
        click(play);
    if (ui_clicked(ui, play->camera.view, SDL_BUTTON_RIGHT)) {
        if (!play_selected(play) && play_may_command(play) &&
            map_terrain(&board->map, play->hover)->is_castle)
            play_offer_recruits(play, play->hover);
        play->selected = (struct unit_id){ 0 };
    }
    if (ui_pressed(ui, SDLK_l))
        select_and_show(play, board_leader(board, play->mirror.viewer));
    if (ui_pressed(ui, SDLK_o))
        play_open(play, DIALOG_OBJECTIVES);
    if (ui->with_control && ui_pressed(ui, SDLK_s))
        play_open(play, DIALOG_SAVE);
    if (play_selected(play) && ui_pressed(ui, SDLK_ESCAPE))
        play->selected = (struct unit_id){ 0 };
}
