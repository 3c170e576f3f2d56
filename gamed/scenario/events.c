/* Event handlers, the queue of events, and which handler answers to which event. */
#include "gamed/scenario/actions/action.h"
#include "gamed/scenario/lua/lua.h"
#include "proto/base/atom.h"

static const char *normal_names(const char *written)
{
    struct text names = { 0 };
    list_each (name, written)
        text_printf(&names, "%s%.*s", names.length ? "," : "", SLICE_ARGS(name));
    for (char *space = names.data; space && (space = strchr(space, ' '));)
        *space = '_';
    const char *normal = atom(text_string(&names));
    text_free(&names);
    return normal;
}

void event_add(struct game *game, const struct wml *cfg)
{
    struct scenario *scenario = game->scenario;
    const char *id = wml_get(cfg, "id");
    vec_each (other, &scenario->handlers)
        if (*id && !(*other)->removed && string_equal(wml_get((*other)->cfg, "id"), id))
            return;
    struct handler handler = { wml_copy(cfg), normal_names(wml_get(cfg, "name")) };
    vec_push(&scenario->handlers, xmemdup(&handler, sizeof handler));
}

void event_remove(struct game *game, const char *id)
{
    vec_each (handler, &game->scenario->handlers)
        (*handler)->removed |= *id && string_equal(wml_get((*handler)->cfg, "id"), id);
}

void events_write(const struct game *game, struct wml *snapshot)
{
    vec_each (handler, &game->scenario->handlers)
        if (!(*handler)->removed)
            wml_add_copy(snapshot, "event", (*handler)->cfg);
}

static void sweep_handlers(struct scenario *scenario, bool all)
{
    size_t kept = 0;
    vec_each (handler, &scenario->handlers) {
        if (!all && !(*handler)->removed) {
            scenario->handlers.items[kept++] = *handler;
            continue;
        }
        wml_free((*handler)->cfg);
        free(*handler);
    }
    scenario->handlers.count = kept;
}

void events_free(struct game *game)
{
    sweep_handlers(game->scenario, true);
    vec_free(&game->scenario->handlers);
    vec_each (event, &game->scenario->queue)
        wml_free((struct wml *)event->data);
    vec_free(&game->scenario->queue);
}

struct event_party event_party_at(const struct board *board, struct hex hex)
{
    const struct unit *unit = board_unit_at(board, hex);
    return (struct event_party){ hex, unit ? unit->id : (struct unit_id){ 0 }, hex };
}

bool event_is_handled(const struct game *game, const char *name)
{
    name = normal_names(name);
    vec_each (handler, &game->scenario->handlers)
        if (!(*handler)->removed &&
            (list_contains((*handler)->names, name) || strchr((*handler)->names, '$')))
            return true;
    return false;
}

bool event_is_awaited(const struct game *game, const char *name)
{
    return event_is_handled(game, name) || scenario_lua_awaits(game->scenario->lua);
}

static bool answers_to(struct game *game, const struct handler *handler, const struct event *event)
{
    if (*event->id)
        return string_equal(wml_get(handler->cfg, "id"), event->id);
    if (!strchr(handler->names, '$'))
        return list_contains(handler->names, event->name);
    struct text names = { 0 };
    substitute_text(game, NULL, wml_get(handler->cfg, "name"), &names);
    bool answers = list_contains(normal_names(text_string(&names)), event->name);
    text_free(&names);
    return answers;
}

static bool party_matches(const struct board *board, const struct event_party *party,
                          const struct wml *cfg)
{
    const struct unit *unit =
        party->unit.value ? board_unit(board, party->unit) : board_unit_at(board, party->hex);
    if (!unit)
        return false;
    struct unit_filter *filter = unit_filter_new(cfg);
    bool matches =
        unit_filter_matches(filter, board, &(struct unit_match){ unit, party->filter_hex });
    unit_filter_free(filter);
    return matches;
}

static bool weapon_of_party_matches(struct game *game, const struct event *event, bool second,
                                    const struct wml *cfg)
{
    struct attack weapons[2];
    struct combatant sides[2];
    for (int i = 0; i < 2; i++) {
        const struct event_party *party = i != second ? &event->second : &event->first;
        const struct wml *weapon = wml_child(event->data, i != second ? "second" : "first");
        weapons[i] = attack_read(game->rules, weapon);
        sides[i] = (struct combatant){ board_unit(game->board, party->unit), party->hex,
                                       wml_is_empty(weapon) ? NULL : &weapons[i] };
    }
    struct weapon_filter *filter = weapon_filter_new(cfg);
    bool matches = sides[0].weapon &&
                   weapon_filter_matches(
                       filter, &(struct engagement){ game->board, sides[0], sides[1], !second });
    weapon_filter_free(filter);
    return matches;
}

static bool filters_hold(struct game *game, const struct wml *cfg, const struct event *event)
{
    const struct board *board = game->board;
    bool hold = true;
    wml_each_child (filter, cfg) {
        const char *tag = wml_tag(filter);
        if (!hold || !string_starts_with(tag, "filter"))
            continue;
        if (string_equal(tag, "filter_condition"))
            hold = conditions_hold(game, filter);
        else if (string_equal(tag, "filter_side"))
            hold = side_matches(board, int_max(1, board->current_side), filter);
        else if (list_contains("filter,filter_second", tag))
            hold = party_matches(
                board, string_equal(tag, "filter") ? &event->first : &event->second, filter);
        else if (list_contains("filter_attack,filter_second_attack", tag))
            hold =
                weapon_of_party_matches(game, event, !string_equal(tag, "filter_attack"), filter);
    }
    return hold;
}

static void set_event_variables(struct game *game, const struct event *event)
{
    struct wml *variables = game->scenario->variables;
    wml_set_int(variables, "x1", event->first.filter_hex.x);
    wml_set_int(variables, "y1", event->first.filter_hex.y);
    wml_set_int(variables, "x2", event->second.filter_hex.x);
    wml_set_int(variables, "y2", event->second.filter_hex.y);
    wml_copy_attrs(variables, event->data, "damage_inflicted,owner_side");
}

static struct binding party_binding(const struct board *board, const char *name,
                                    const struct event_party *party)
{
    const struct unit *unit = board_unit(board, party->unit);
    return (struct binding){ name, .hex = unit ? unit->hex : party->hex };
}

static void offer(struct game *game, struct handler *handler, const struct event *event,
                  struct event_outcome *total)
{
    struct scenario *scenario = game->scenario;
    const struct binding bindings[] = {
        party_binding(game->board, "unit", &event->first),
        party_binding(game->board, "second_unit", &event->second),
        { "weapon", .hex = HEX_NOWHERE, .value = wml_child(event->data, "first") },
        { "second_weapon", .hex = HEX_NOWHERE, .value = wml_child(event->data, "second") },
    };
    for (size_t i = 0; i < COUNT_OF(bindings); i++)
        binding_push(game, bindings[i]);
    struct wml *expanded =
        wml_child(handler->cfg, "insert_tag") ? substitute(game, handler->cfg, false) : NULL;
    if (filters_hold(game, expanded ? expanded : handler->cfg, event)) {
        handler->removed = wml_get_bool(handler->cfg, "first_time_only", true);
        struct event_outcome outcome = { .blocks_undo = true }, *outer = scenario->outcome;
        scenario->outcome = &outcome;
        scenario_run(game, handler->cfg);
        scenario->outcome = outer;
        total->blocks_undo |= outcome.blocks_undo;
        total->cancelled |= outcome.cancelled;
    }
    wml_free(expanded);
    for (size_t i = 0; i < COUNT_OF(bindings); i++)
        binding_pop(game);
}

static void handle(struct game *game, const struct event *event, struct event_outcome *total)
{
    struct scenario *scenario = game->scenario;
    const struct event *outer = scenario->event;
    scenario->event = event;
    scenario_lua_on_event(scenario->lua, event);
    bool prepared = false;
    for (size_t i = 0, count = scenario->handlers.count; i < count; i++) {
        struct handler *handler = scenario->handlers.items[i];
        if (handler->removed || !answers_to(game, handler, event))
            continue;
        if (!prepared)
            set_event_variables(game, event);
        prepared = true;
        offer(game, handler, event, total);
    }
    scenario->event = outer;
    if (outer && prepared)
        set_event_variables(game, outer);
}

void event_raise(struct game *game, const struct event *event)
{
    struct event queued = *event;
    queued.name = normal_names(event->name ? event->name : "");
    queued.id = atom(event->id ? event->id : "");
    queued.data = event->data ? wml_copy(event->data) : NULL;
    vec_push(&game->scenario->queue, queued);
}

struct event_outcome event_pump(struct game *game)
{
    struct scenario *scenario = game->scenario;
    struct event_outcome total = { 0 };
    __typeof__(scenario->queue) events = scenario->queue;
    memset(&scenario->queue, 0, sizeof scenario->queue);
    vec_each (event, &events) {
        handle(game, event, &total);
        wml_free((struct wml *)event->data);
    }
    vec_free(&events);
    if (!scenario->event)
        sweep_handlers(scenario, false);
    if (total.blocks_undo && !scenario->outcome)
        game_forbid_undo(game);
    return total;
}

struct event_outcome event_fire(struct game *game, const struct event *event)
{
    event_raise(game, event);
    return event_pump(game);
}

void event_announce(struct game *game, const char *format, ...)
{
    struct text name = { 0 };
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&name, format, arguments);
    va_end(arguments);
    event_fire(game, &(struct event){ name.data, NULL, EVENT_NOBODY, EVENT_NOBODY });
    text_free(&name);
}
