/* Takes what the match sends in order, at a pace that the eye can follow. */
#include "proto/base/clock.h"
#include "proto/base/log.h"
#include "renderd/play/play.h"

enum { ACCELERATION = 4 };

static void take_told(struct play *play, const struct wml *answer)
{
    wml_free(play->told);
    play->told = wml_copy(answer);
    if (play->awaits_player || play->dialog)
        return;
    if (wml_is(answer, "menu"))
        play_open_hex_menu(play, answer);
    else
        play_open(play, wml_is(answer, "objectives") ? DIALOG_OBJECTIVES : DIALOG_STATISTICS);
}

void play_receive(struct play *play, const struct wml *message)
{
    wml_each (timer, message, "timer") /* it runs however far behind the animations are */
        play->turn_ends = clock_milliseconds() + wml_get_int(timer, "milliseconds", 0);
    if (wml_is(message, "update"))
        wml_copy_children(play->queue, message, NULL);
    else if (wml_is(message, "told"))
        take_told(play, wml_child_at(message, 0));
    else if (wml_is(message, "sequel"))
        play->sequel = wml_get_int(message, "game", 0);
    else if (wml_is(message, "saved"))
        play_toast(play, "%s", _("Saved"));
    else
        wml_add_copy(play->queue, NULL, message);
}

double timeline_pace(const struct play *play)
{
    const struct preferences *preferences = &play->app->preferences;
    bool is_watching =
        !play_is_replay(play) && play->last_side && !play_is_own_side(play, play->last_side);
    if (play->skips_talk || (is_watching && (play->skips_moves || preferences->skips_ai_moves)))
        return 0;
    return preferences->speed / 100.0 *
           (play->is_accelerated != !!(SDL_GetModState() & KMOD_SHIFT) ? ACCELERATION : 1);
}

void timeline_release(struct play *play)
{
    play->awaits_player = false;
    play_open(play, DIALOG_NONE);
}

void timeline_answer(struct play *play, struct wml *answer)
{
    struct wml *message = wml_new("answer");
    wml_rename(wml_adopt(message, answer), wml_tag(wml_child_at(play->cue, 0)));
    app_send(play->app, message);
    timeline_release(play);
}

static void look_around_once(struct play *play)
{
    const struct board *board = play->mirror.board;
    if (play->has_looked || !board->map.tiles)
        return;
    const struct unit *leader = board_leader(board, int_max(1, play->mirror.viewer));
    camera_zoom_to(&play->camera, play->app->ui.scale);
    camera_look_at(&play->camera, leader               ? leader->hex
                                  : board->units.count ? board->units.items[0]->hex
                                                       : (struct hex){ 1, 1 });
    play->has_looked = true;
    play->last_side = board->current_side;
}

static void take_change(struct play *play, const struct wml *change)
{
    int viewer = play->mirror.viewer;
    play->meanwhile.villages += wml_is(change, "village") && viewer &&
                                board_village_owner(play->mirror.board, hex_read(change)) == viewer;
    mirror_apply(&play->mirror, change);
    threat_hide(play);
    if (!wml_is(change, "status"))
        return;
    look_around_once(play);
    play->last_side = play->last_side ? play->last_side : play->mirror.board->current_side;
}

void timeline_advance(struct play *play)
{
    struct ui *ui = &play->app->ui;
    bool was_busy = wml_child_count(play->queue), hurries = timeline_pace(play) == 0;
    actors_advance(play);
    if (play->awaits_player && wml_is(play->cue, "question") &&
        wml_next(play->queue, "turn_began", &(size_t){ play->next })) {
        custom_dialog_close(play); /* the timer has answered */
        timeline_release(play);
    }
    while (!play->awaits_player && !play->app->is_opening && play->app->screen == SCREEN_GAME &&
           (hurries || ui->now >= play->cue_ends)) {
        const struct wml *item = wml_child_at(play->queue, play->next);
        if (!hurries && !mirror_is_change(item) && ui->now < play->actors_end)
            break;
        if (!(play->cue = item))
            break;
        play->next++;
        if (mirror_is_change(item))
            take_change(play, item);
        else
            cue_begin(play, item);
        hurries = timeline_pace(play) == 0;
    }
    if (play->cue || wml_child_at(play->queue, play->next)) {
        if (!play->awaits_player)
            ui_redraw(ui);
        return;
    }
    wml_clear(play->queue);
    play->next = 0;
    if (play_may_command(play))
        play->skips_talk = false;
    play_continue_orders(play);
    if (was_busy && play_may_command(play))
        log_info("turn %d: waiting for the orders of side %d", play->mirror.board->turn,
                 play->mirror.board->current_side);
    else if (was_busy && !play->mirror.waiting)
        log_info("turn %d: side %d is to move", play->mirror.board->turn,
                 play->mirror.board->current_side);
    if (play->replay_runs && !play->awaits_answer)
        play_command(play, wml_new("step"));
}
