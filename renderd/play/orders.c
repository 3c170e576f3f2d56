/* Giving orders to the match, and taking its answers. */
#include "proto/rules/combat.h"
#include "proto/wire/messages.h"
#include "renderd/play/play.h"

enum { MAX_ROUTE_COST = 1000 };

bool play_may_command(const struct play *play)
{
    return play->mirror.waiting && !play->awaits_answer && !play->cue;
}

void play_command(struct play *play, struct wml *request)
{
    wml_free(play->sent);
    play->sent = wml_copy(request);
    play->awaits_answer = true;
    app_send(play->app, request);
}

void play_ask(struct play *play, const char *subject, struct hex hex)
{
    struct wml *request = wml_new("ask");
    hex_write(hex, wml_add(request, subject));
    app_send(play->app, request);
}

struct unit *play_selected(const struct play *play)
{
    return board_unit(play->mirror.board, play->selected);
}

void play_select(struct play *play, const struct unit *unit)
{
    play->selected = unit ? unit->id : (struct unit_id){ 0 };
    if (!unit || !play->mirror.wants_select || !play_may_command(play))
        return;
    struct wml *command = message_order("select");
    hex_write(unit->hex, wml_ensure(command, "select"));
    play_command(play, command);
}

bool play_is_resting(const struct play *play, const struct unit *unit)
{
    for (int held = 0; held < 2; held++)
        vec_each (id, held ? &play->holding : &play->resting)
            if (id->value == unit->id.value)
                return true;
    return false;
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
                     mouse = play->app->ui.pointer;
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

/* Goes as far along the route as this turn allows, and leaves the rest for later turns. */
static bool walk(struct play *play, const struct unit *unit, struct route route)
{
    const struct route_mark *marks = route_marks(play->app->ui.frame, play->mirror.board,
                                                 &(struct path_query){ unit, unit->side }, route);
    size_t count = route.count;
    while (count > 1 &&
           (marks[count - 1].turn > 1 || board_unit_at(play->mirror.board, route.items[count - 1])))
        count--;
    if (count < 2)
        return false;
    struct wml *command = message_move(route.items, count, "only_ally");
    hex_write(route.items[route.count - 1], wml_add(wml_ensure(command, "move"), "goto"));
    play_command(play, command);
    return true;
}

bool play_continue_move(struct play *play, const struct unit *unit)
{
    return hex_is_somewhere(unit->destination) &&
           walk(play, unit,
                route_find(play->app->ui.frame, play->mirror.board,
                           &(struct path_query){ unit, unit->side }, unit->destination,
                           MAX_ROUTE_COST));
}

void play_continue_orders(struct play *play)
{
    if (!play->continues_orders || !play_may_command(play))
        return;
    board_each_unit (unit, play->mirror.board) {
        if (unit->side != play->mirror.board->current_side ||
            unit->id.value <= play->last_continued.value)
            continue;
        play->last_continued = unit->id;
        if (play_continue_move(play, unit))
            return;
    }
    play->continues_orders = false;
}

static void attack_if_arrived(struct play *play)
{
    const struct board *board = play->mirror.board;
    const struct unit *unit = board_unit(board, play->attack.unit),
                      *target = board_unit(board, play->attack.target);
    if (play->attack.weapon >= 0 && unit && target && hex_equal(unit->hex, play->attack.from))
        play_command(play, message_attack(unit->hex, target->hex, play->attack.weapon));
    play->attack.weapon = -1;
}

/* Redoing is giving again what was undone. */
static void remember(struct play *play, const struct wml *command)
{
    size_t done = wml_child_count(play->undoable), undone = wml_child_count(play->redoable);
    if (wml_child(command, "undo") && done)
        wml_adopt(play->redoable, wml_detach(play->undoable, done - 1));
    if (!list_contains("move,attack,recruit,recall,disband,fire_event",
                       wml_tag(wml_child_at(command, 0))))
        return;
    play->has_acted = true;
    if (wml_equal(command, wml_child_at(play->redoable, undone - 1)))
        wml_free(wml_detach(play->redoable, undone - 1));
    else
        wml_clear(play->redoable);
    wml_add_copy(play->undoable, NULL, command);
}

void play_take_answer(struct play *play, const struct wml *answer)
{
    const struct unit *selected = play_selected(play);
    if (!play->awaits_answer && wml_is(answer, "done") &&
        !play_is_replay(play)) /* it is not about an order */
        return;
    play->awaits_answer = false;
    play->replay_runs &= wml_is(answer, "done") && !wml_get_bool(answer, "at_end", false);
    if (wml_is(answer, "refused")) {
        play->attack.weapon = -1;
        play_toast(play, _("Not possible: %s"), wml_get(answer, "reason"));
        return;
    }
    wml_copy_attrs(play->joined, answer, NULL);
    remember(play, play->sent);
    if (selected && (wml_child(play->sent, "attack") ||
                     (wml_child(play->sent, "move") && !hex_is_somewhere(selected->destination) &&
                      play->attack.weapon < 0)))
        play->selected = (struct unit_id){ 0 };
    attack_if_arrived(play);
}

void play_start_attack(struct play *play, int weapon)
{
    const struct unit *unit = board_unit(play->mirror.board, play->attack.unit);
    play->attack.weapon = weapon;
    if (hex_equal(unit->hex, play->attack.from)) {
        attack_if_arrived(play);
        return;
    }
    struct route route =
        route_find(play->app->ui.frame, play->mirror.board,
                   &(struct path_query){ unit, unit->side }, play->attack.from, unit->moves);
    play_command(play, message_move(route.items, route.count, "only_ally"));
}

void play_click(struct play *play)
{
    const struct unit *unit = commanded(play),
                      *clicked = board_unit_at(play->mirror.board, play->hover);
    struct route route = play_planned_route(play, play->app->ui.frame);
    if (route.count && clicked) {
        play->attack = (struct plan){ unit->id, clicked->id, route.items[route.count - 1], -1 };
        play_open(play, DIALOG_ATTACK);
        play->sheet.table.list.selected = int_max(
            0, fight_best_weapon(play->mirror.board, unit, play->attack.from, clicked, 0.5));
    } else if (!route.count || !walk(play, unit, route)) {
        play_select(play, clicked == play_selected(play) ? NULL : clicked);
    }
}
