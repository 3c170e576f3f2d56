/* Branches, loops, events and endings. */
#include "gamed/scenario/actions/action.h"
#include "gamed/scenario/lua/lua.h"
#include "proto/base/atom.h"
#include "proto/base/log.h"

enum { MAX_WHILE_ROUNDS = 65536 };

static bool run_all(const struct action *action, const struct wml *parent, const char *tag)
{
    wml_each (body, parent, tag)
        if (!action->game->scenario->flow)
            actions_run(action->game, body);
    return true;
}

ACTION(command)
{
    actions_run(action->game, action->raw);
    return true;
}

ACTION(if)
{
    if (!wml_child(action->cfg, "then") && !wml_child(action->cfg, "else") &&
        !wml_child(action->cfg, "elseif"))
        return action_fail(action, "[if] has no [then], [elseif] or [else]");
    if (conditions_hold(action->game, action->cfg))
        return run_all(action, action->cfg, "then");
    wml_each (branch, action->cfg, "elseif")
        if (conditions_hold(action->game, branch))
            return run_all(action, branch, "then");
    return run_all(action, action->cfg, "else");
}

ACTION(switch)
{
    const char *path = wml_get(action->cfg, "variable"),
               *found = variable_get(variables_for(action->game, path), path).text;
    const char *value = arena_strdup(action->game->scratch, found ? found : "");
    wml_each (choice, action->cfg, "case") {
        struct text values = { 0 };
        substitute_text(action->game, NULL, wml_get(choice, "value"), &values);
        bool chosen =
            list_contains(text_string(&values), value) || string_equal(text_string(&values), value);
        text_free(&values);
        if (chosen) {
            actions_run(action->game, choice);
            return true;
        }
    }
    return run_all(action, action->cfg, "else");
}

/* Runs the loop's body once; false if the loop is to end. */
static bool run_round(const struct action *action)
{
    struct scenario *scenario = action->game->scenario;
    if (action_count_step(action->game, action->raw))
        run_all(action, action->cfg, "do");
    enum flow flow = scenario->flow;
    if (flow < FLOW_RETURN)
        scenario->flow = FLOW_ON;
    return flow == FLOW_ON || flow == FLOW_CONTINUE;
}

static bool has_body(const struct action *action)
{
    return wml_child(action->cfg, "do") ||
           action_fail(action, "[%s] has no [do]", wml_tag(action->raw));
}

ACTION(while)
{
    for (int round = 0; round < MAX_WHILE_ROUNDS; round++)
        if (!wml_child(action->cfg, "do") || !conditions_hold(action->game, action->raw) ||
            !run_round(action))
            break;
    return has_body(action);
}

ACTION(repeat)
{
    for (int times = wml_get_int(action->cfg, "times", 1); times > 0 && run_round(action);)
        times--;
    return has_body(action);
}

/* A loop's variables are its own: what they covered comes back afterwards. */
static struct wml *cover(const struct action *action, const char *path)
{
    struct wml *root = variables_for(action->game, path), *covered = wml_new("covered");
    variable_read_array(root, path, covered);
    if (variable_get(root, path).text)
        wml_set_value(covered, "value", variable_get(root, path));
    variable_clear(root, path);
    return covered;
}

static void uncover(const struct action *action, const char *path, struct wml *covered)
{
    struct wml *root = variables_for(action->game, path);
    variable_clear(root, path);
    if (wml_child_count(covered))
        variable_write_array(root, path, ARRAY_REPLACE, covered);
    if (wml_has(covered, "value"))
        variable_set(root, path, wml_find(covered, "value"));
    wml_free(covered);
}

static double number_in(const struct action *action, const char *path)
{
    const char *text = variable_get(variables_for(action->game, path), path).text;
    return text ? strtod(text, NULL) : 0;
}

static double present_end(const struct action *action, double start)
{
    struct text end = { 0 };
    substitute_text(action->game, NULL, wml_get(action->raw, "end"), &end);
    double number = end.length ? strtod(end.data, NULL) : start;
    text_free(&end);
    return number;
}

ACTION(for)
{
    const struct wml *cfg = action->cfg;
    const char *counter = wml_get_or(cfg, "variable", "i"), *array = wml_get(cfg, "array");
    const char *length = arena_printf(action->game->scratch, "%s.length", array);
    bool reverse = wml_get_bool(cfg, "reverse", false);
    double start = !*array   ? wml_get_double(cfg, "start", 0)
                   : reverse ? number_in(action, length) - 1
                             : 0;
    double step = *array ? (reverse ? -1 : 1) : wml_get_double(cfg, "step", 1);
    if (step == 0)
        return action_fail(action, "[for] has a step of 0");
    struct wml *covered = cover(action, counter);
    bool named = action_set_number(action, counter, start);
    while (named) {
        double end = !*array   ? present_end(action, start)
                     : reverse ? 0
                               : number_in(action, length) - 1;
        if ((end - number_in(action, counter)) * step < 0 || !run_round(action))
            break;
        action_set_number(action, counter, number_in(action, counter) + step);
    }
    uncover(action, counter, covered);
    return named && has_body(action);
}

ACTION(foreach)
{
    const char *array = wml_get(action->cfg, "array"),
               *item = wml_get_or(action->cfg, "variable", "this_item");
    const char *counter = wml_get_or(action->cfg, "index_var", "i");
    struct wml *elements = wml_new("elements"), *one = wml_new("one");
    variable_read_array(variables_for(action->game, array), array, elements);
    struct wml *covered_item = cover(action, item), *covered_counter = cover(action, counter);
    bool goes_on = true, writes_back = !wml_get_bool(action->cfg, "readonly", false);
    for (size_t i = 0; goes_on && i < wml_child_count(elements); i++) {
        struct wml *element = wml_edit(wml_child_at(elements, i));
        wml_clear(one);
        wml_add_copy(one, NULL, element);
        variable_write_array(variables_for(action->game, item), item, ARRAY_REPLACE, one);
        goes_on = action_set_number(action, counter, (double)i) && run_round(action);
        wml_clear(element);
        wml_append(element, variable_element(variables_for(action->game, item), item));
    }
    uncover(action, item, covered_item);
    uncover(action, counter, covered_counter);
    if (writes_back && wml_child_count(elements))
        variable_write_array(variables_for(action->game, array), array, ARRAY_REPLACE, elements);
    wml_free(elements);
    wml_free(one);
    return (*array || action_fail(action, "[foreach] needs array=")) && has_body(action);
}

ACTION(leave)
{
    action->game->scenario->flow = wml_is(action->raw, "break")      ? FLOW_BREAK
                                   : wml_is(action->raw, "continue") ? FLOW_CONTINUE
                                                                     : FLOW_RETURN;
    return true;
}

ACTION(remove_event)
{
    list_each (id, wml_get(action->cfg, "id"))
        event_remove(action->game, atom_of_slice(id));
    return wml_has(action->cfg, "id") ||
           action_fail(action, "there is no id= of an event to remove");
}

ACTION(event)
{
    if (wml_get_bool(action->cfg, "remove", false))
        return run_remove_event(action);
    bool delayed = wml_get_bool(action->cfg, "delayed_variable_substitution", true);
    struct wml *handler =
        delayed ? wml_copy(action->raw) : substitute(action->game, action->raw, true);
    event_add(action->game, handler);
    wml_free(handler);
    return true;
}

static struct event_party party_of(const struct action *action, const char *tag)
{
    const struct wml *filter = wml_child(action->cfg, tag);
    const struct unit *unit = filter ? action_first_unit(action, filter) : NULL;
    return unit ? event_party_at(action->board, unit->hex) : EVENT_NOBODY;
}

ACTION(fire_event)
{
    struct wml *data = wml_new("data");
    wml_rename(
        wml_adopt(data, substitute(action->game, wml_child(action->cfg, "primary_attack"), true)),
        "first");
    wml_rename(
        wml_adopt(data, substitute(action->game, wml_child(action->cfg, "secondary_attack"), true)),
        "second");
    struct event_outcome outcome = event_fire(
        action->game, &(struct event){ wml_get(action->cfg, "name"), wml_get(action->cfg, "id"),
                                       party_of(action, "primary_unit"),
                                       party_of(action, "secondary_unit"), data });
    if (action->game->scenario->outcome)
        action->game->scenario->outcome->cancelled |= outcome.cancelled;
    wml_free(data);
    return true;
}

ACTION(set_outcome)
{
    struct event_outcome *outcome = action->game->scenario->outcome;
    if (outcome && wml_is(action->raw, "cancel_action"))
        outcome->cancelled = true;
    else if (outcome)
        outcome->blocks_undo = wml_is(action->raw, "disallow_undo");
    return true;
}

ACTION(on_undo)
{
    struct wml *actions = wml_get_bool(action->cfg, "delayed_variable_substitution", false)
                              ? wml_copy(action->raw)
                              : substitute(action->game, action->raw, true);
    game_on_undo(action->game, actions);
    wml_free(actions);
    return true;
}

static void run_children(void *action)
{
    run_command(action);
}

ACTION(unsynced)
{
    game_unsynced(action->game, run_children, (void *)action);
    return true;
}

ACTION(do_command)
{
    wml_each_child (order, action->cfg)
        if (!game_do_command(action->game, order, action->err))
            board_report(action->board, action->raw, "[do_command]: %s", action->err->text);
    return true;
}

ACTION(lua)
{
    scenario_lua_run(action->game->scenario->lua, action->raw);
    return true;
}

static void set_carryover(struct side *side, const struct wml *cfg)
{
    wml_copy_attrs(side->details, cfg, "carryover_add,carryover_percentage");
    if (wml_has(cfg, "bonus"))
        wml_set(side->details, "carryover_bonus", wml_get(cfg, "bonus"));
}

/* Only the first counts, but that one does even after a conquest, in the `victory` event. */
ACTION(endlevel)
{
    struct game *game = action->game;
    struct wml *ending = wml_copy(action->cfg);
    bool is_first = !wml_has(game->scenario->memory, "level_ended"), player_wins = false,
         player_loses = false;
    board_each_side (side, action->board) {
        const struct wml *own = wml_child_with(ending, "result", "side",
                                               arena_printf(game->scratch, "%d", side->number));
        bool loses = string_equal(wml_get_or(own, "result", wml_get(ending, "result")), "defeat");
        player_wins |= !loses && side->controller == CONTROLLER_HUMAN;
        player_loses |= loses && side->controller == CONTROLLER_HUMAN;
        if (is_first) {
            set_carryover(side, ending);
            set_carryover(side, own);
        }
    }
    if (player_wins || player_loses)
        wml_set(ending, "result", player_wins ? "victory" : "defeat");
    if (is_first)
        wml_copy_attrs(
            game->settings, ending,
            "next_scenario,linger_mode,carryover_report,reveal_map,end_text,end_credits");
    wml_set_bool(game->scenario->memory, "level_ended", true);
    game_end_level(game, ending);
    wml_free(ending);
    return true;
}

ACTION(end_turn)
{
    game_end_turn_soon(action->game, 0);
    return true;
}

ACTION(permit_end_turn)
{
    wml_set_bool(action->game->settings, "can_end_turn", wml_is(action->raw, "allow_end_turn"));
    wml_set_value(action->game->settings, "cannot_end_turn_reason",
                  wml_get_value(action->cfg, "reason"));
    return true;
}

ACTION(test_condition)
{
    if (conditions_hold(action->game, action->raw) != wml_get_bool(action->cfg, "result", true))
        return true;
    struct text where = { 0 };
    wml_add_position(wml_child_at(action->raw, 0), &where);
    log_info("%s: the condition is %s", text_string(&where),
             wml_get_or(action->cfg, "result", "yes"));
    text_free(&where);
    return true;
}

const struct action_row flow_actions[] = {
    ROW(command, AS_WRITTEN), ROW(if), ROW(switch), ROW(while), ROW(repeat), ROW(for), ROW(foreach),
    { "break", run_leave }, { "continue", run_leave }, { "return", run_leave },
    ROW(event), ROW(remove_event), ROW(fire_event), { "allow_undo", run_set_outcome },
    { "disallow_undo", run_set_outcome }, { "cancel_action", run_set_outcome }, ROW(on_undo),
    ROW(unsynced, AS_WRITTEN), ROW(do_command, ALL_LEVELS), ROW(lua, AS_WRITTEN), ROW(endlevel, ALL_LEVELS), ROW(end_turn),
    { "allow_end_turn", run_permit_end_turn }, { "disallow_end_turn", run_permit_end_turn }, ROW(test_condition), { 0 },
};
