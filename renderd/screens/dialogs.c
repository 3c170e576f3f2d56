/* The dialogs over the map, but for the attack. */
#include "proto/base/atom.h"
#include "proto/base/log.h"
#include "proto/rules/modification.h"
#include "proto/rules/recruit.h"
#include "renderd/screens/play.h"

/* Units to choose among, each as it would be. */
struct lineup {
    struct play *play;
    struct unit_vec units;
    int gold; /* negative if they cost nothing */
};

static void draw_unit_row(void *context, struct rect row, int index)
{
    const struct lineup *lineup = context;
    const struct unit *unit = lineup->units.items[index];
    struct app *app = lineup->play->app;
    struct rect portrait = cut_left(&row, row.h, GAP);
    image_draw_centered(app->ui.cr, unit_sprite(&app->images, lineup->play->mirror.board, unit),
                        portrait.x + row.h / 2.0, portrait.y + row.h / 2.0, 0.75, 1);
    if (lineup->gold >= 0)
        paint_text(
            app->ui.cr, cut_right(&row, 64, 0),
            (struct style){ 13, unit->cost > lineup->gold ? INK_BAD : INK_GOLD, ALIGN_RIGHT },
            "%d gold", unit->cost);
    paint_text(app->ui.cr, row, (struct style){ 14, INK_TEXT }, "%s", unit->type->name.text);
}

/* Returns the index of the unit that was chosen, or -1. Frees the units. */
static int choose_unit(struct lineup *lineup, const char *title, bool can_cancel)
{
    struct play *play = lineup->play;
    struct ui *ui = &play->app->ui;
    struct rect box = ui_dialog(ui, 660, 540, title),
                buttons = cut_bottom(&box, BUTTON_HEIGHT, GAP);
    bool chosen = ui_list(ui, cut_left(&box, 330, 2 * GAP), &play->list, (int)lineup->units.count,
                          52, draw_unit_row, lineup);
    const struct unit *unit = lineup->units.count ? lineup->units.items[play->list.selected] : NULL;
    bool is_open = unit && (lineup->gold < 0 || unit->cost <= lineup->gold);
    if (unit)
        unit_card_draw(play, box, unit);
    chosen |= ui_button(ui, cut_right(&buttons, 140, GAP),
                        is_open ? BUTTON_PRIMARY : BUTTON_DISABLED, SDLK_RETURN, title);
    if (can_cancel &&
        ui_button(ui, cut_right(&buttons, 120, GAP), BUTTON_PLAIN, SDLK_ESCAPE, "Cancel"))
        play_open(play, DIALOG_NONE);
    vec_each (one, &lineup->units)
        unit_free(*one);
    vec_free(&lineup->units);
    return chosen && is_open ? play->list.selected : -1;
}

static void recruit_dialog(struct play *play)
{
    struct board *board = play->mirror.board;
    const struct unit *leader = board_leader(board, board->current_side);
    struct lineup lineup = { play,
                             .gold = int_max(0, board_side(board, board->current_side)->gold) };
    struct word_vec ids = { 0 };
    list_each (id, leader ? recruit_types(board, leader) : "") {
        const struct unit_type *type = unit_type_find(board->rules, atom_of_slice(id));
        if (type) {
            vec_push(&lineup.units, unit_new_of_type(board, type, board->current_side, NULL));
            vec_push(&ids, type->id);
        }
    }
    int chosen = choose_unit(&lineup, "Recruit", true);
    if (chosen >= 0 && (size_t)chosen < ids.count) {
        play_command(play, message_recruit(ids.items[chosen], play->recruit_hex));
        play_open(play, DIALOG_NONE);
    }
    vec_free(&ids);
}

static void answer(struct play *play, int value)
{
    struct wml *message = wml_new("answer"),
               *reply = wml_add(message, wml_tag(wml_child_at(play->cue, 0)));
    wml_set_int(reply, "value", value);
    wml_set(reply, "text", text_string(&play->typed));
    app_send(play->app, message);
    play_open(play, DIALOG_NONE);
}

static void advance_dialog(struct play *play, const struct wml *question)
{
    struct board *board = play->mirror.board;
    const struct unit *unit = board_unit_at(board, hex_read(question));
    struct advancement_vec ways = { 0 };
    struct lineup lineup = { play, .gold = -1 };
    if (unit)
        unit_advancements(board, unit, &ways);
    vec_each (way, &ways) {
        vec_push(&lineup.units, unit_copy(unit));
        unit_advance(board, lineup.units.items[lineup.units.count - 1], *way);
    }
    int chosen = ways.count ? choose_unit(&lineup, "Advance", false) : 0;
    if (chosen >= 0)
        answer(play, chosen);
    vec_free(&ways);
}

static void draw_option(void *context, struct rect row, int index)
{
    const struct play *play = context;
    const struct wml *option =
        wml_nth(wml_child(wml_child(play->cue, "input"), "message"), "option", (size_t)index);
    paint_text(play->app->ui.cr, row, (struct style){ 14, INK_TEXT, .is_markup = true }, "%s",
               wml_get_or(option, "label", wml_get(option, "message")));
}

static void message_dialog(struct play *play, const struct wml *message)
{
    enum { OPTION_ROW = 32 };
    struct ui *ui = &play->app->ui;
    int options = (int)wml_count(message, "option"), list_height = int_min(options, 8) * OPTION_ROW;
    struct rect box =
        ui_dialog(ui, 760, 220 + list_height + (int)strlen(wml_get(message, "message")) / 3,
                  wml_get(message, "caption"));
    struct rect buttons = cut_bottom(&box, BUTTON_HEIGHT, GAP);
    if (wml_child(message, "text_input"))
        ui_text_field(ui, cut_left(&buttons, buttons.w - 140, GAP), &play->typed);
    bool closes = options && ui_list(ui, cut_bottom(&box, list_height, GAP), &play->list, options,
                                     OPTION_ROW, draw_option, play);
    paint_text(ui->cr, box, (struct style){ 14, INK_TEXT, .wraps = true, .is_markup = true }, "%s",
               wml_get(message, "message"));
    if (!ui_button(ui, cut_right(&buttons, 120, 0), BUTTON_PRIMARY, SDLK_RETURN, "OK") && !closes)
        return;
    if (wml_is(play->cue, "question"))
        answer(play, play->list.selected + 1);
    play_open(play, DIALOG_NONE);
}

static void ending_dialog(struct play *play)
{
    struct ui *ui = &play->app->ui;
    const char *winners = wml_get(play->cue, "winners"), *own = wml_get(play->joined, "sides");
    const char *title = !*winners || !*own            ? "The game is over"
                        : lists_overlap(winners, own) ? "Victory"
                                                      : "Defeat";
    if (!play->is_over)
        log_info("%s", title);
    play->is_over = true;
    struct rect box = ui_dialog(ui, 460, 190, title),
                buttons = cut_bottom(&box, BUTTON_HEIGHT, GAP);
    if (*winners)
        paint_text(ui->cr, box, (struct style){ 15, INK_TEXT },
                   "Side %s holds the field on turn %s.", winners, wml_get(play->cue, "turns"));
    else
        paint_text(ui->cr, box, (struct style){ 15, INK_TEXT }, "Nobody has won.");
    if (ui_button(ui, cut_right(&buttons, 160, GAP), BUTTON_PRIMARY, SDLK_RETURN, "Title screen"))
        play_leave(play);
    if (ui_button(ui, cut_right(&buttons, 160, GAP), BUTTON_PLAIN, SDLK_ESCAPE, "View the field"))
        play_open(play, DIALOG_NONE);
}

static void story_dialog(struct play *play)
{
    const struct wml *subject = wml_child_at(play->cue, 0);
    if (wml_is(play->cue, "game_over"))
        ending_dialog(play);
    else if (wml_is(subject, "choose"))
        advance_dialog(play, subject);
    else
        message_dialog(play, wml_is(subject, "input") ? wml_child(subject, "message") : subject);
}

static void menu_dialog(struct play *play)
{
    struct ui *ui = &play->app->ui;
    struct rect box = ui_dialog(ui, 320, 340, wml_get(play->joined, "name"));
    if (ui_button(ui, cut_top(&box, BUTTON_HEIGHT, GAP), BUTTON_PRIMARY, SDLK_ESCAPE,
                  "Back to the game"))
        play_open(play, DIALOG_NONE);
    if (ui_button(ui, cut_top(&box, BUTTON_HEIGHT, GAP), BUTTON_PLAIN, SDLK_o, "Objectives"))
        play_open(play, DIALOG_OBJECTIVES);
    if (ui_button(ui, cut_top(&box, BUTTON_HEIGHT, GAP),
                  play_may_command(play) ? BUTTON_PLAIN : BUTTON_DISABLED, SDLK_s, "Save as\u2026"))
        play_open(play, DIALOG_SAVE);
    if (ui_button(ui, cut_top(&box, BUTTON_HEIGHT, GAP),
                  play_may_command(play) ? BUTTON_PLAIN : BUTTON_DISABLED, 0, "Surrender")) {
        play_command(play, message_order("surrender"));
        play_open(play, DIALOG_NONE);
    }
    if (ui_button(ui, cut_top(&box, BUTTON_HEIGHT, GAP), BUTTON_PLAIN, SDLK_q, "Title screen"))
        play_leave(play);
    paint_text(ui->cr, box, (struct style){ 12, INK_DIM, ALIGN_CENTER, .wraps = true },
               "Every move is stored as you play, so you can leave at any time.");
}

static void save_dialog(struct play *play)
{
    struct ui *ui = &play->app->ui;
    struct rect box = ui_dialog(ui, 460, 170, "Save as"),
                buttons = cut_bottom(&box, BUTTON_HEIGHT, GAP);
    ui_text_field(ui, cut_top(&box, BUTTON_HEIGHT, 0), &play->typed);
    if (ui_button(ui, cut_right(&buttons, 120, GAP),
                  play->typed.length ? BUTTON_PRIMARY : BUTTON_DISABLED, SDLK_RETURN, "Save")) {
        struct wml *request = wml_new("save_game");
        wml_set(request, "name", text_string(&play->typed));
        app_send(play->app, request);
        play_open(play, DIALOG_NONE);
    }
    if (ui_button(ui, cut_right(&buttons, 120, GAP), BUTTON_PLAIN, SDLK_ESCAPE, "Cancel"))
        play_open(play, DIALOG_NONE);
}

static void objectives_dialog(struct play *play)
{
    struct ui *ui = &play->app->ui;
    const struct side *side = board_side(play->mirror.board, play->mirror.viewer);
    struct rect box = ui_dialog(ui, 560, 360, "Objectives"),
                buttons = cut_bottom(&box, BUTTON_HEIGHT, GAP);
    paint_text(ui->cr, box, (struct style){ 14, INK_TEXT, .wraps = true, .is_markup = true }, "%s",
               wml_get_or(side ? side->details : NULL, "objectives",
                          "Defeat every enemy leader, and keep your own alive."));
    if (ui_button(ui, cut_right(&buttons, 120, GAP), BUTTON_PRIMARY, SDLK_RETURN, "OK") ||
        ui_pressed(ui, SDLK_ESCAPE))
        play_open(play, DIALOG_NONE);
}

void dialog_draw(struct play *play)
{
    static void (*const dialogs[])(struct play *) = {
        [DIALOG_RECRUIT] = recruit_dialog,
        [DIALOG_ATTACK] = attack_dialog_draw,
        [DIALOG_MENU] = menu_dialog,
        [DIALOG_SAVE] = save_dialog,
        [DIALOG_OBJECTIVES] = objectives_dialog,
        [DIALOG_STORY] = story_dialog,
    };
    dialogs[play->dialog](play);
}
