/* The actions that speak to players. */
#include "gamed/scenario/actions/action.h"
#include "proto/base/log.h"

static bool is_shown(const struct action *action, const struct wml *tag)
{
    return conditions_hold(action->game, wml_child(tag, "show_if"));
}

static const struct unit *speaker_of(const struct action *action)
{
    const char *speaker = wml_get(action->cfg, "speaker");
    const struct event *event = action->game->scenario->event;
    if (!list_contains("unit,second_unit", speaker))
        return action_first_unit(action, action->raw);
    return event ? board_unit_at(action->board,
                                 *speaker == 'u' ? event->first.hex : event->second.hex)
                 : NULL;
}

struct option_vec VEC(const struct wml *);

static void take_answer(const struct action *action, const struct wml *message,
                        const struct option_vec *options)
{
    struct wml *question = wml_new("input");
    wml_add_copy(question, NULL, message);
    struct wml *answer = game_ask(
        action->game, wml_get_int(message, "side_for", int_max(1, action->board->current_side)),
        question);
    const struct wml *field = wml_child(message, "text_input");
    if (field)
        action_set(action, wml_get_or(field, "variable", "input"),
                   (struct wml_value){ wml_get_or(answer, "text", wml_get(field, "text")) });
    int chosen = int_clamp(wml_get_int(answer, "value", 1), 1, (int)options->count);
    const struct wml *option = options->count ? options->items[chosen - 1] : NULL;
    const char *path = wml_get(action->cfg, "variable");
    if (option && *path && wml_has(option, "value"))
        action_set(action, path,
                   wml_get_value(wml_nth(message, "option", (size_t)chosen - 1), "value"));
    else if (option && *path)
        action_set_number(action, path, chosen);
    wml_each (command, option, "command")
        actions_run(action->game, command);
    wml_free(answer);
    wml_free(question);
}

ACTION(message)
{
    bool is_narrated = string_equal(wml_get(action->cfg, "speaker"), "narrator");
    const struct unit *speaker = is_narrated ? NULL : speaker_of(action);
    if (!is_shown(action, action->cfg) || (!speaker && !is_narrated))
        return true;
    struct wml *message = wml_new("message");
    if (speaker) {
        wml_set_value(message, "caption",
                      *speaker->name.text ? speaker->name : speaker->type->name);
        wml_set_value(message, "image", unit_detail(speaker, "profile"));
        wml_set_int(message, "unit", speaker->id.value);
    }
    wml_copy_attrs(message, action->cfg,
                   "caption,image,second_image,image_pos,mirror,message,side_for,sound,voice,"
                   "scroll,highlight");
    const char *gendered = speaker && speaker->gender == FEMALE ? "female_message" : "male_message";
    if (wml_has(action->cfg, gendered))
        wml_set_value(message, "message", wml_find(action->cfg, gendered));
    struct option_vec options = { 0 };
    wml_each_child (child, action->cfg) {
        if (!list_contains("option,text_input", wml_tag(child)) || !is_shown(action, child))
            continue;
        wml_remove_all(wml_adopt(message, substitute(action->game, child, false)), NULL);
        if (wml_is(child, "option"))
            vec_push(&options, child);
    }
    if (wml_child_count(message))
        take_answer(action, message, &options);
    else
        action_show(action, message);
    vec_free(&options);
    wml_free(message);
    return true;
}

/* The place of the first unit that matches is put in, since clients cannot run every filter. */
ACTION(show_unit)
{
    const struct wml *filter = wml_child(action->raw, "filter");
    const struct event *event = action->game->scenario->event;
    const struct unit *unit = filter || !wml_is(action->raw, "animate_unit")
                                  ? action_first_unit(action, filter ? filter : action->raw)
                              : event ? board_unit_at(action->board, event->first.hex)
                                      : NULL;
    if (!unit)
        return true;
    struct wml *shown = wml_new(wml_tag(action->raw));
    wml_copy_attrs(shown, action->cfg, "flag,hits,text,red,green,blue,immediate,highlight");
    wml_set_int(shown, "unit", unit->id.value);
    action_show(action, shown);
    wml_free(shown);
    return true;
}

/* Once on each hex that matches. */
ACTION(show_on_hexes)
{
    struct hex_vec hexes = { 0 };
    hexes_find(action->board, action->raw, true, &hexes);
    struct wml *shown = wml_new(wml_tag(action->raw));
    wml_copy_attrs(shown, action->cfg, "text,color,side,immediate,highlight");
    for (size_t i = 0; i < hexes.count && (!i || !wml_is(shown, "scroll_to")); i++) {
        hex_write(hexes.items[i], shown);
        action_show(action, shown);
    }
    wml_free(shown);
    vec_free(&hexes);
    return true;
}

ACTION(show)
{
    action_show(action, action->cfg);
    return true;
}

ACTION(wml_message)
{
    bool is_error = list_contains("err,error", wml_get(action->cfg, "logger"));
    log_write(is_error ? LOG_ERROR : LOG_INFO, "%s", wml_get(action->cfg, "message"));
    return true;
}

#define SHOWN(name)                 \
    {                               \
#name, run_show, ALL_LEVELS \
    }
const struct action_row interface_actions[] = {
    ROW(message),

    ROW(wml_message),
    { "deprecated_message", run_wml_message },

    SHOWN(print),
    SHOWN(chat),
    SHOWN(sound),
    SHOWN(volume),
    SHOWN(delay),
    SHOWN(scroll),
    { "scroll_to", run_show_on_hexes },
    { "scroll_to_unit", run_show_unit },
    { "select_unit", run_show_unit },
    SHOWN(lock_view),
    SHOWN(unlock_view),
    SHOWN(zoom),
    SHOWN(color_adjust),
    { "floating_text", run_show_on_hexes },
    { "animate_unit", run_show_unit },
    SHOWN(move_unit_fake),
    SHOWN(move_units_fake),

    SHOWN(open_help),
    SHOWN(change_theme),
    SHOWN(clear_chat),
    SHOWN(inspect),
    { 0 },
};
