/* The small dialogs: a line to type, a yes or no, and the objectives. */
#include "proto/wire/messages.h"
#include "renderd/online/online.h"
#include "renderd/play/play.h"

static void find(struct play *play)
{
    const struct field *wanted = &play->sheet.field;
    const struct unit *found = NULL;
    board_each_unit (unit, play->mirror.board) /* the one after the selected, or else the first */
        if ((field_finds(wanted, translated(unit->name)) ||
             field_finds(wanted, translated(unit->type->name))) &&
            (!found ||
             (found->id.value <= play->selected.value && unit->id.value > play->selected.value)))
            found = unit;
    struct hex hex = found ? found->hex : HEX_NOWHERE;
    wml_each (label, play->mirror.board->scenery, "label")
        hex = !found && field_finds(wanted, tr(label, "text")) ? hex_read(label) : hex;
    play_select(play, found);
    if (hex_is_somewhere(hex))
        camera_look_at(&play->camera, hex);
    else
        play_toast(play, _("Nothing is called \u2018%s\u2019."), text_string(&wanted->text));
}

static void do_by_name(struct play *play, const char *name)
{
    for (enum command command = 0; command < COMMAND_COUNT; command++) {
        if (!SDL_strcasecmp(name, commands[command].id) ||
            !SDL_strcasecmp(name, _(commands[command].label))) {
            play_do(play, command);
            return;
        }
    }
    play_toast(play,
               _("There is no command \u2018%s\u2019. Preferences lists them, under Hotkeys."),
               name);
}

static void take_line(struct play *play, const char *text)
{
    if (play->asked_for == COMMAND_FIND) {
        find(play);
    } else if (play->asked_for == COMMAND_SAY || play->asked_for == COMMAND_SAY_TO_TEAM) {
        chat_say(play->app, text, play->asked_for == COMMAND_SAY_TO_TEAM);
    } else if (play->asked_for == COMMAND_SAVE) {
        struct wml *request = wml_new("save_game");
        wml_set(request, "name", text);
        app_send(play->app, request);
    } else if (play->asked_for != COMMAND_BY_NAME) {
        bool renames = play->asked_for == COMMAND_RENAME;
        struct wml *command = wml_new("command"),
                   *order = wml_add(command, renames ? "name_unit" : "write_label");
        hex_write(renames ? play_selected(play)->hex : play->menu_hex, order);
        wml_set(order, "text", text);
        wml_set_bool(order, "for_team", play->asked_for == COMMAND_TEAM_LABEL);
        play_command(play, command);
    }
}

void prompt_dialog_draw(struct play *play)
{
    struct ui *ui = &play->app->ui;
    struct field *field = &play->sheet.field;
    struct rect box = ui_dialog(ui, 520, 160, _(commands[play->asked_for].label)),
                buttons = cut_bottom(&box, BUTTON_HEIGHT, GAP);
    bool may_be_empty = play->asked_for == COMMAND_LABEL || play->asked_for == COMMAND_TEAM_LABEL;
    ui_field(ui, cut_top(&box, BUTTON_HEIGHT, 0), field, "", true);
    bool accepts =
        ui_action(ui, &buttons, look_if(field->text.length || may_be_empty, BUTTON_PRIMARY),
                  SDLK_RETURN, _("OK"));
    const char *line = ui_format(ui, "%s", text_string(&field->text));
    if (accepts)
        take_line(play, line);
    if (ui_action(ui, &buttons, BUTTON_PLAIN, SDLK_ESCAPE, _("Cancel")) || accepts)
        play_open(play, DIALOG_NONE);
    if (accepts && play->asked_for == COMMAND_BY_NAME)
        do_by_name(play, line);
}

void confirm_dialog_draw(struct play *play)
{
    struct ui *ui = &play->app->ui;
    const char *title = _(commands[play->asked_for].label);
    struct rect box = ui_dialog(ui, 460, 170, title),
                buttons = cut_bottom(&box, BUTTON_HEIGHT, GAP);
    ui_paragraph(ui, &box, PROSE(14),
                 play->asked_for == COMMAND_SURRENDER
                     ? _("Give this game up?")
                     : _("You have done nothing this turn. End it all the same?"));
    bool accepts = ui_action(ui, &buttons, BUTTON_PRIMARY, SDLK_RETURN, title);
    if (accepts)
        play_command(play, message_order(commands[play->asked_for].id));
    if (ui_action(ui, &buttons, BUTTON_PLAIN, SDLK_ESCAPE, _("Cancel")) || accepts)
        play_open(play, DIALOG_NONE);
}

void seats_dialog_draw(struct play *play)
{
    struct ui *ui = &play->app->ui;
    struct rect box = ui_dialog(ui, 460, 170 + 40 * (int)wml_count(play->app->online->room, "seat"),
                                _("Seats")),
                buttons = cut_bottom(&box, BUTTON_HEIGHT, GAP);
    room_draw_seats(play->app, box, true);
    if (ui_action(ui, &buttons, BUTTON_PRIMARY, SDLK_ESCAPE, _("Close")))
        play_open(play, DIALOG_NONE);
}

bool objectives_draw(struct play *play, const struct wml *objectives)
{
    enum { WIDTH = 560 };
    struct ui *ui = &play->app->ui;
    const char *text = *wml_get(objectives, "text")
                           ? tr(objectives, "text")
                           : _("Defeat every enemy leader, and keep your own alive.");
    struct rect box = ui_dialog(ui, WIDTH, 140 + text_size(PROSE(15), WIDTH - 4 * GAP, text).y,
                                _("Objectives")),
                buttons = cut_bottom(&box, BUTTON_HEIGHT, GAP);
    struct rect rest = ui_scroll_begin(ui, box, &play->sheet.scroll);
    ui_paragraph(ui, &rest, PROSE(15), text);
    ui_scroll_end(ui, box, &play->sheet.scroll, rest);
    bool closes = ui_action(ui, &buttons, BUTTON_PRIMARY, SDLK_RETURN, _("OK"));
    paint_text(ui->cr, buttons, PLAIN(13, INK_DIM), "%s", tr(play->joined, "name"));
    return closes || ui_pressed(ui, SDLK_ESCAPE) || ui_pressed(ui, SDLK_SPACE);
}
