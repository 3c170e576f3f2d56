/* Watching a replay: going forth and back in it, whose eyes to use, and taking over. */
#include "renderd/play/play.h"

static void request(struct play *play, const char *tag, const char *key, int value)
{
    if (play->awaits_answer && !play->replay_runs)
        return;
    struct wml *message = wml_new(tag);
    wml_set_int(message, key, value);
    play->replay_runs &= string_equal(tag, "view");
    play_command(play, message);
}

static void draw_transport(struct play *play, struct rect row)
{
    struct ui *ui = &play->app->ui;
    int turn = play->mirror.board->turn, width = (row.w - 16) / 6;
    bool is_at_end = wml_get_bool(play->joined, "at_end", false);
    if (ui_button(ui, cut_left(&row, width, 4), BUTTON_PLAIN, SDLK_PAGEUP, "\u00ab"))
        request(play, "seek", "turn", turn - 1);
    if (ui_button(ui, cut_left(&row, width, 4), BUTTON_PLAIN, SDLK_COMMA, "\u2039"))
        request(play, "step", "orders", -1);
    struct rect last = cut_right(&row, width, 4), next = cut_right(&row, width, 4);
    if (ui_button(ui, row, look_if(!is_at_end, BUTTON_PRIMARY), SDLK_SPACE,
                  play->replay_runs ? _("Pause") : _("Play")))
        play->replay_runs ^= true;
    if (ui_button(ui, next, look_if(!is_at_end, BUTTON_PLAIN), SDLK_PERIOD, "\u203a"))
        request(play, "step", "orders", 1);
    if (ui_button(ui, last, look_if(!is_at_end, BUTTON_PLAIN), SDLK_PAGEDOWN, "\u00bb"))
        request(play, "seek", "turn", turn + 1);
}

static void take_over(struct play *play)
{
    struct wml *message = wml_new("resume_game");
    wml_copy_attrs(message, play->joined, "game,position");
    wml_set_int(message, "take_side",
                play->replay_view ? play->replay_view : play->mirror.board->current_side);
    app_open_game(play->app, message);
}

void replay_controls_draw(struct play *play, struct rect *panel)
{
    struct ui *ui = &play->app->ui;
    const struct board *board = play->mirror.board;
    struct rect last_row = cut_bottom(panel, BUTTON_HEIGHT - 4, 5),
                transport = cut_bottom(panel, BUTTON_HEIGHT, 4);
    int turn = board->turn;
    if (ui_slider(ui, cut_bottom(panel, 24, 4), &turn, wml_get_int(play->joined, "first_turn", 1),
                  int_max(turn, wml_get_int(play->joined, "last_turn", 1)), 1))
        request(play, "seek", "turn", turn);
    draw_transport(play, transport);
    const char **labels = arena_array(ui->frame, const char *, board->sides.count + 1);
    labels[ALL_SEEING] = _("See all");
    board_each_side (side, board)
        labels[side->number] = play_side_name(play, side->number);
    if (ui_select(ui, cut_left(&last_row, last_row.w / 2, 4), &play->replay_view, labels,
                  (int)board->sides.count + 1))
        request(play, "view", "side", play->replay_view);
    ui_tooltip(ui, last_row,
               _("Play on from here, as the side whose view this is, in a new game."));
    if (ui_button(ui, last_row, look_if(!play->awaits_answer, BUTTON_PLAIN), CTRL | SDLK_RETURN,
                  _("Take Over")))
        take_over(play);
}
