/* The top bar and the side panel. */
#include "proto/rules/vision.h"
#include "renderd/board/colors.h"
#include "renderd/play/play.h"

static void draw_figure(struct ui *ui, struct rect *bar, const char *label, uint32_t color,
                        const char *figure, const char *tooltip)
{
    struct style style = PLAIN(13, INK_DIM, .is_markup = true);
    const char *text = ui_format(ui, "%s <span color='#%06x'><b>%s</b></span>",
                                 ui_escaped(ui, label), color, figure);
    struct rect place = cut_left(bar, int_min(bar->w, text_size(style, 300, text).x + 2),
                                 ui->window.w < 1000 ? 12 : 24);
    paint_text(ui->cr, place, style, "%s", text);
    ui_tooltip(ui, place, tooltip);
}

static void draw_top_bar(struct play *play, struct rect bar)
{
    struct ui *ui = &play->app->ui;
    const struct board *board = play->mirror.board;
    const struct side *side =
        board_side(board, play->mirror.viewer ? play->mirror.viewer : board->current_side);
    paint_fill(ui->cr, bar, INK_PANEL, 1);
    paint_fill(ui->cr, cut_bottom(&bar, 1, 0), INK_EDGE, 1);
    bar = rect_inset(bar, 4);
    for (int of_actions = 0; of_actions < 2; of_actions++) {
        struct rect place = cut_left(&bar, 80, of_actions ? 2 * GAP : 4);
        if (ui_button(ui, place, BUTTON_PLAIN, of_actions ? SDLK_F10 : SDLK_ESCAPE,
                      of_actions ? _("Actions") : _("Menu")))
            play_open_menu(play, place, of_actions);
    }
    struct rect flag = cut_left(&bar, bar.h, 2);
    paint_box(ui->cr, rect_inset(flag, 5), side_rgb(&play->app->images, board, board->current_side),
              INK_NIGHT);
    ui_tooltip(ui, flag, ui_escaped(ui, play_side_name(play, board->current_side)));
    draw_figure(ui, &bar, _("Turn"), INK_TEXT,
                board->turn_limit < 0 ? ui_format(ui, "%d", board->turn)
                                      : ui_format(ui, "%d/%d", board->turn, board->turn_limit),
                "");
    if (play->turn_ends && !play->ending) {
        int left = int_max(0, int_saturate(play->turn_ends - ui->now));
        draw_figure(ui, &bar, "", left < 20000 ? INK_BAD : INK_TEXT,
                    ui_format(ui, "%d:%02d", left / 60000, left / 1000 % 60), "");
        ui_redraw_at(ui, ui->now + left % 1000 + 1 + 1000 * !left);
    }
    if (play_is_shared(play) && !play->mirror.viewer && !play->ending) {
        paint_text(ui->cr, bar, PLAIN(13, INK_DIM), "%s",
                   _("Observing: you see what every player can see"));
        return;
    }
    if (!side)
        return;
    struct ledger ledger = board_ledger(board, side->number);
    const char *sums =
        ui_format(ui, _("%d gold comes in. Units cost %d, of which villages support %d."),
                  ledger.income, ledger.upkeep, ledger.upkeep - ledger.expenses);
    draw_figure(ui, &bar, _("Gold"), INK_GOLD, ui_format(ui, "%d", side->gold), "");
    draw_figure(ui, &bar, _("Income"), ledger.income < ledger.expenses ? INK_BAD : INK_GOOD,
                ui_format(ui, "%+d", ledger.income - ledger.expenses), sums);
    draw_figure(ui, &bar, _("Villages"), INK_TEXT,
                ui_format(ui, "%d/%zu", ledger.villages, board->villages.count), "");
    draw_figure(ui, &bar, _("Units"), INK_TEXT, ui_format(ui, "%d", ledger.units), "");
    draw_figure(ui, &bar, _("Upkeep"), INK_TEXT, ui_format(ui, "%d", ledger.expenses), sums);
}

static void draw_place(struct play *play, struct rect row)
{
    struct ui *ui = &play->app->ui;
    const struct board *board = play->mirror.board;
    const struct unit *selected = play_selected(play);
    if (!hex_is_somewhere(play->hover) || vision_shrouded(board, play->mirror.viewer, play->hover))
        return;
    const struct terrain *terrain = map_terrain(&board->map, play->hover);
    int cost = selected ? unit_cost(selected, COST_MOVEMENT, terrain) : UNREACHABLE;
    const char *figures = cost < UNREACHABLE
                              ? ui_format(ui, "%d%%, %d \u00b7 ",
                                          100 - unit_chance_to_be_hit(selected, terrain), cost)
                              : "";
    paint_text(ui->cr, cut_right(&row, *figures ? 100 : 46, 0), PLAIN(12, INK_DIM, ALIGN_RIGHT),
               "%s%d,%d", figures, play->hover.x, play->hover.y);
    paint_text(ui->cr, row, PLAIN(13, INK_TEXT), "%s", terrain_name(ui, terrain));
}

static void draw_time(struct play *play, struct rect row)
{
    struct ui *ui = &play->app->ui;
    const struct board *board = play->mirror.board;
    struct time_of_day time = time_lit_at(board, play->hover, 0);
    const char *ahead = "";
    for (int turns = 1; turns < (int)board->schedule.times.count && turns < 6; turns++) {
        struct time_of_day later = time_at(board, play->hover, board->turn + turns);
        ahead = ui_format(ui, "%s%s%s (%+d%%)", ahead, *ahead ? "\n" : "",
                          ui_escaped(ui, tr(later.cfg, "name")), later.lawful_bonus);
    }
    ui_tooltip(ui, row, ahead);
    image_draw_fitted(ui->cr, images_get(&play->app->images, wml_get(time.cfg, "image")),
                      cut_left(&row, 112, GAP), 1);
    paint_text(ui->cr, cut_top(&row, 19, 0), PLAIN(13, INK_TEXT, .bold = true), "%s",
               tr(time.cfg, "name"));
    paint_text(ui->cr, row, PLAIN(11, INK_DIM), "%d/%zu%s", board->schedule.current + 1,
               board->schedule.times.count,
               time.lawful_bonus ? ui_format(ui, ", %s %+d%%", _("lawful"), time.lawful_bonus)
                                 : "");
}

static void command_button(struct play *play, struct rect rect, enum button_look look,
                           enum command command, const char *label)
{
    struct ui *ui = &play->app->ui;
    ui_tooltip(ui, rect, ui_escaped(ui, chord_name(play->app->preferences.keys[command]).text));
    if (!ui_button(ui, rect, look_if(play_can(play, command), look), 0, label))
        return;
    play->menu_hex = HEX_NOWHERE;
    play_do(play, command);
}

static void draw_buttons(struct play *play, struct rect *panel)
{
    struct ui *ui = &play->app->ui;
    struct rect main_row = cut_bottom(panel, BUTTON_HEIGHT + 2, 5),
                row = cut_bottom(panel, BUTTON_HEIGHT - 6, GAP);
    int unmoved = play_may_command(play) ? play_unmoved_count(play) : 0, width = (row.w - 8) / 3;
    if (!play->mirror.waiting && !play->ending && play->last_side &&
        !play_is_own_side(play, play->last_side))
        play->skips_moves |= ui_button(
            ui, main_row, BUTTON_PLAIN, 0,
            play_is_shared(play) && !play->cue
                ? ui_format(ui, _("Waiting for %s"), play_side_name(play, play->last_side))
                : _("Skip Their Moves"));
    else
        command_button(play, main_row, BUTTON_PRIMARY, COMMAND_END_TURN,
                       play->ending ? _("End Scenario")
                       : unmoved    ? ui_format(ui, _("%s (%d unmoved)"), _("End Turn"), unmoved)
                                    : _("End Turn"));
    command_button(play, cut_left(&row, width, 4), BUTTON_PLAIN, COMMAND_RECRUIT, _("Recruit"));
    command_button(play, cut_left(&row, width, 4), BUTTON_PLAIN, COMMAND_UNDO, _("Undo"));
    command_button(play, row, BUTTON_PLAIN, COMMAND_NEXT_UNIT, _("Next"));
}

static void draw_minimap(struct play *play, struct rect box)
{
    struct ui *ui = &play->app->ui;
    const struct board *board = play->mirror.board;
    paint_box(ui->cr, box, INK_NIGHT, INK_EDGE);
    box = rect_inset(box, 3);
    minimap_draw(
        &play->minimap,
        &(struct stage){ ui->cr, &play->app->images, board, &play->camera, play->mirror.viewer },
        box);
    if (ui_clicked(ui, box, SDL_BUTTON_LEFT) ||
        (ui->is_held && ui_hovers(ui, box) && rect_contains(box, ui->held_at))) {
        camera_look_at(&play->camera, minimap_hex_at(&board->map, box, ui->mouse));
        ui_redraw(ui);
    }
}

/* The last one stays, so that the pointer can come over to its tooltips. */
static const struct unit *shown_unit(struct play *play)
{
    const struct board *board = play->mirror.board;
    const struct wml *holder =
        wml_child(play->cue, "input") ? wml_child(play->cue, "input") : play->cue;
    const struct unit *speaker =
        play->awaits_player ? board_unit(board, (struct unit_id){ (uint32_t)wml_get_int(
                                                    wml_child(holder, "message"), "unit", 0) })
                            : NULL;
    const struct unit *unit = speaker ? speaker : board_unit_at(board, play->hover);
    unit = unit && !unit->hidden ? unit : play_selected(play);
    play->shown = unit ? unit->id : play->shown;
    unit = board_unit(board, play->shown);
    return unit ? unit : board_leader(board, play->mirror.viewer);
}

void panel_draw(struct play *play, struct rect top_bar, struct rect side)
{
    struct ui *ui = &play->app->ui;
    draw_top_bar(play, top_bar);
    paint_fill(ui->cr, side, INK_PANEL, 1);
    paint_fill(ui->cr, cut_left(&side, 1, 0), INK_EDGE, 1);
    side = rect_inset(side, 10);
    draw_minimap(play, cut_top(&side, int_clamp(side.h - 440, 110, 200), 4));
    draw_place(play, cut_top(&side, 20, 2));
    draw_time(play, cut_top(&side, 36, 10));
    if (play_is_replay(play))
        replay_controls_draw(play, &side);
    else
        draw_buttons(play, &side);
    if (shown_unit(play))
        unit_card_draw(play->app, play->mirror.board, side, shown_unit(play));
}
