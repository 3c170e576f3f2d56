/* The top bar and the side panel. */
#include "proto/rules/vision.h"
#include "renderd/board/minimap.h"
#include "renderd/screens/play.h"

static void draw_figure(cairo_t *cr, struct rect *bar, int width, const char *label, uint32_t color,
                        const char *format, int first, int second)
{
    char figure[32];
    snprintf(figure, sizeof figure, format, first, second);
    paint_text(cr, cut_left(bar, width, GAP), (struct style){ 13, INK_DIM, .is_markup = true },
               "%s <span color='#%06x'><b>%s</b></span>", label, color, figure);
}

static void draw_terrain_name(struct play *play, struct rect bar)
{
    const struct board *board = play->mirror.board;
    if (!hex_is_somewhere(play->hover) || vision_shrouded(board, play->mirror.viewer, play->hover))
        return;
    const struct terrain *terrain = map_terrain(&board->map, play->hover);
    paint_text(play->app->ui.cr, bar, (struct style){ 13, INK_TEXT, ALIGN_RIGHT }, "%s  %d,%d",
               wml_get_or(terrain->cfg, "name",
                          wml_get(terrain->base ? terrain->base->cfg : NULL, "name")),
               play->hover.x, play->hover.y);
}

static void draw_top_bar(struct play *play, struct rect bar)
{
    struct ui *ui = &play->app->ui;
    const struct board *board = play->mirror.board;
    const struct side *side =
        board_side(board, play->mirror.viewer ? play->mirror.viewer : board->current_side);
    paint_box(ui->cr, bar, INK_PANEL, INK_EDGE);
    bar = rect_inset(bar, 4);
    if (ui_button(ui, cut_left(&bar, 76, 2 * GAP), BUTTON_PLAIN, SDLK_ESCAPE, "Menu"))
        play_open(play, DIALOG_MENU);
    paint_box(ui->cr, rect_inset(cut_left(&bar, bar.h, 2), 6),
              side_rgb(&play->app->images, board, board->current_side), INK_NIGHT);
    draw_figure(ui->cr, &bar, 100, "Turn", INK_TEXT, board->turn_limit < 0 ? "%d" : "%d/%d",
                board->turn, board->turn_limit);
    if (side) {
        struct ledger ledger = board_ledger(board, side->number);
        draw_figure(ui->cr, &bar, 90, "Gold", INK_GOLD, "%d", side->gold, 0);
        draw_figure(ui->cr, &bar, 100, "Income",
                    ledger.income < ledger.expenses ? INK_BAD : INK_GOOD, "%+d",
                    ledger.income - ledger.expenses, 0);
        draw_figure(ui->cr, &bar, 120, "Villages", INK_TEXT, "%d/%d", ledger.villages,
                    (int)board->villages.count);
        draw_figure(ui->cr, &bar, 80, "Units", INK_TEXT, "%d", ledger.units, 0);
    }
    cut_right(&bar, 0, GAP);
    draw_terrain_name(play, bar);
}

static void draw_time(struct play *play, struct rect row)
{
    cairo_t *cr = play->app->ui.cr;
    struct time_of_day time = time_lit_at(play->mirror.board, play->hover, 0);
    const struct image *picture = images_get(&play->app->images, wml_get(time.cfg, "image"));
    struct rect place = cut_left(&row, 125, GAP);
    image_draw(cr, picture, place.x, place.y, picture ? (double)place.w / picture->width : 1, 1);
    paint_text(cr, cut_top(&row, 20, 0), (struct style){ 13, INK_TEXT, .bold = true }, "%s",
               wml_get(time.cfg, "name"));
    paint_text(cr, row, (struct style){ 11, INK_DIM },
               time.lawful_bonus ? "lawful %+d%%" : "no bonus", time.lawful_bonus);
}

static void draw_replay_buttons(struct play *play, struct rect row)
{
    struct ui *ui = &play->app->ui;
    if (ui_button(ui, cut_left(&row, row.w / 2 - 2, 4), BUTTON_PRIMARY, SDLK_SPACE,
                  play->replay_runs ? "Pause" : "Play"))
        play->replay_runs = !play->replay_runs;
    if (ui_button(ui, row, play->awaits_answer ? BUTTON_DISABLED : BUTTON_PLAIN, SDLK_n, "Step"))
        play_command(play, wml_new("step"));
}

static void draw_buttons(struct play *play, struct rect *panel)
{
    struct ui *ui = &play->app->ui;
    struct rect main_row = cut_bottom(panel, BUTTON_HEIGHT + 4, 6);
    bool may = play_may_command(play);
    if (wml_get_bool(play->joined, "replay", false)) {
        draw_replay_buttons(play, main_row);
        return;
    }
    if (play->is_over) {
        if (ui_button(ui, main_row, BUTTON_PRIMARY, 0, "Leave the field"))
            play_leave(play);
        return;
    }
    if (ui_button(ui, main_row, may ? BUTTON_PRIMARY : BUTTON_DISABLED,
                  ui->with_control ? SDLK_SPACE : SDLK_e, "End turn"))
        play_command(play, message_order("end_turn"));
    struct rect row = cut_bottom(panel, BUTTON_HEIGHT - 4, GAP);
    int width = (row.w - 8) / 3;
    if (ui_button(ui, cut_left(&row, width, 4), may ? BUTTON_PLAIN : BUTTON_DISABLED, SDLK_r,
                  "Recruit"))
        play_offer_recruits(play, play->hover);
    if (ui_button(ui, cut_left(&row, width, 4),
                  may && play->mirror.can_undo ? BUTTON_PLAIN : BUTTON_DISABLED, SDLK_u, "Undo"))
        play_command(play, message_order("undo"));
    if (ui_button(ui, row, may ? BUTTON_PLAIN : BUTTON_DISABLED, SDLK_n, "Next"))
        play_select_next(play);
}

void panel_draw(struct play *play, struct rect top_bar, struct rect side)
{
    struct ui *ui = &play->app->ui;
    const struct board *board = play->mirror.board;
    draw_top_bar(play, top_bar);
    paint_box(ui->cr, side, INK_PANEL, INK_EDGE);
    side = rect_inset(side, 10);
    struct rect minimap = cut_top(&side, 180, GAP);
    paint_box(ui->cr, minimap, INK_NIGHT, INK_EDGE);
    minimap_draw(
        &(struct stage){ ui->cr, &play->app->images, board, &play->camera, play->mirror.viewer },
        rect_inset(minimap, 3));
    if (ui_clicked(ui, minimap, SDL_BUTTON_LEFT) || (ui->is_held && ui_hovers(ui, minimap))) {
        camera_look_at(&play->camera,
                       minimap_hex_at(&board->map, rect_inset(minimap, 3), ui->mouse));
        ui->wants_redraw = true;
    }
    draw_time(play, cut_top(&side, 39, 12));
    draw_buttons(play, &side);
    const struct unit *unit = board_unit_at(board, play->hover);
    if (unit || (unit = play_selected(play)))
        unit_card_draw(play, side, unit);
    else if (play->mirror.waiting)
        paint_text(ui->cr, side, (struct style){ 12, INK_DIM, .wraps = true },
                   "Click a unit, then where it should go or whom it should attack.\n\nRight-click "
                   "a castle hex to recruit there.\n\n"
                   "Arrow keys, the middle button and the minimap scroll; the wheel zooms. Hold "
                   "Shift to hurry.");
}
