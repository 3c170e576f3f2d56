/* The end of a scenario: the report, lingering on the field, and what comes next. */
#include "proto/base/log.h"
#include "renderd/play/play.h"

static bool has_won(const struct play *play)
{
    bool wins = play->sequel || wml_get_bool(play->ending, "ends_campaign", false);
    list_each (side, wml_get(play->ending, "winners"))
        wins |= play_is_own_side(play, slice_leading_int(side, 0));
    return wins;
}

static const char *verdict(const struct play *play)
{
    return play_is_replay(play) || !*wml_get(play->joined, "sides") ? _("The game is over")
           : has_won(play)                                          ? _("Victory")
                                                                    : _("Defeat");
}

static void add_credits(struct play *play, const struct wml *campaign, struct wml *story)
{
    enum { LINES_A_PAGE = 16 };
    struct ui *ui = &play->app->ui;
    struct wml *page = NULL;
    int lines = 0;
    wml_each (about, campaign, "about") {
        const char *names = "";
        wml_each (entry, about, "entry")
            names = ui_format(ui, "%s%s%s", names, *names ? ", " : "",
                              ui_escaped(ui, wml_get(entry, "name")));
        if (!*names)
            continue;
        if (!page || (lines += 3 + (int)strlen(names) / 90) > LINES_A_PAGE) {
            wml_set_value(page = wml_add(story, "part"), "title", wml_get_value(campaign, "name"));
            wml_set(page, "text_layout", "middle");
            wml_set(page, "text_alignment", "center");
            lines = 0;
        }
        wml_setf(page, "story", "%s<span color='#e8be5a'><b>%s</b></span>\n%s\n\n",
                 wml_get(page, "story"), ui_escaped(ui, tr(about, "title")), names);
    }
}

static void queue_outro(struct play *play)
{
    struct wml *story = wml_add(wml_add(play->queue, "show"), "story"),
               *end = wml_add(story, "part");
    wml_set_bool(story, "is_outro", true);
    wml_setf(end, "story", "<span size='x-large'>%s</span>",
             *wml_get(play->ending, "end_text") ? tr(play->ending, "end_text") : _("The End"));
    wml_set(end, "text_layout", "middle");
    wml_set(end, "text_alignment", "center");
    if (wml_get_bool(play->ending, "end_credits", true))
        add_credits(play,
                    wml_child_with(content_root(play->app->content), "campaign", "id",
                                   wml_get(play->joined, "campaign")),
                    story);
}

void ending_go_on(struct play *play)
{
    timeline_release(play);
    if (play->sequel)
        app_resume(play->app, play->sequel);
    else if (wml_get_bool(play->ending, "ends_campaign", false))
        queue_outro(play);
    else
        app_leave_game(play->app);
}

void ending_begin(struct play *play, const struct wml *over)
{
    const struct wml *config = play->mirror.board->rules->game_config;
    if (play_is_replay(play)) {
        play_toast(play, "%s", verdict(play));
        return;
    }
    wml_free(play->ending);
    play->ending = wml_copy(over);
    play->skips_talk = false;
    log_info("%s", verdict(play));
    bool has_report = wml_child(over, "purse") && wml_get_bool(over, "carryover_report", true);
    if (has_won(play) && !has_report && !wml_get_bool(over, "linger_mode", true)) {
        ending_go_on(play);
        return;
    }
    audio_play_track(&play->app->audio,
                     wml_get_or(over, "music",
                                wml_get(config, has_won(play) ? "default_victory_music"
                                                              : "default_defeat_music")));
    play->awaits_player = true;
}

static const char *describe_purse(struct play *play, const struct wml *purse)
{
    struct ui *ui = &play->app->ui;
    int turns = wml_get_int(purse, "turns_left", 0),
        bonus = wml_get_int(purse, "bonus_per_turn", 0),
        kept = wml_get_int(purse, "carryover_gold", 0);
    const char *text = ui_format(ui, _("Gold in hand: <b>%d</b>"), wml_get_int(purse, "gold", 0));
    if (turns && bonus)
        text = ui_format(ui, _("%s\nTurns to spare: %d, at %d gold each: <b>%d</b>"), text, turns,
                         bonus, turns * bonus);
    text = ui_format(ui, _("%s\nCarried over (%d%%): <span color='#e8be5a'><b>%d</b></span>"), text,
                     wml_get_int(purse, "percentage", 0), int_max(0, kept));
    if (kept > 0)
        text = ui_format(
            ui, "%s\n<small>%s</small>", text,
            wml_get_bool(purse, "carryover_add", false)
                ? _("It is added to the next scenario\u2019s gold.")
                : _("You start with that, or with the next scenario\u2019s gold if that is more."));
    return text;
}

static const char *report(struct play *play)
{
    struct ui *ui = &play->app->ui;
    const char *text = "", *names = "";
    wml_each (purse, wml_get_bool(play->ending, "carryover_report", true) ? play->ending : NULL,
              "purse")
        text = ui_format(ui, "%s%s<b>%s</b>\n%s", text, *text ? "\n\n" : "",
                         ui_escaped(ui, play_side_name(play, wml_get_int(purse, "side", 0))),
                         describe_purse(play, purse));
    list_each (side, wml_get(play->ending, "winners"))
        names = ui_format(ui, "%s%s%s", names, *names ? ", " : "",
                          ui_escaped(ui, play_side_name(play, slice_leading_int(side, 0))));
    if (*text || *wml_get(play->joined, "campaign"))
        return *text           ? text
               : has_won(play) ? _("You have won this scenario.")
                               : _("You can go back to its start, or to any earlier turn.");
    return *names ? ui_format(ui, _("Holding the field on turn %s: %s."),
                              wml_get(play->ending, "turns"), names)
                  : _("Nobody has won.");
}

void ending_draw(struct play *play)
{
    struct ui *ui = &play->app->ui;
    const char *text = report(play);
    struct rect box = ui_dialog(ui, 560, 136 + text_size(PROSE(15), 528, text).y, verdict(play)),
                buttons = cut_bottom(&box, BUTTON_HEIGHT, GAP);
    ui_paragraph(ui, &box, PROSE(15), text);
    bool is_lost_campaign = !has_won(play) && *wml_get(play->joined, "campaign");
    if (is_lost_campaign && ui_action(ui, &buttons, BUTTON_PRIMARY, SDLK_RETURN, _("Go Back")))
        app_overlay(play->app, OVERLAY_LOAD);
    if (ui_action(ui, &buttons, is_lost_campaign ? BUTTON_PLAIN : BUTTON_PRIMARY,
                  is_lost_campaign ? 0 : SDLK_RETURN,
                  has_won(play) ? _("Continue") : _("Quit to Main Menu")))
        ending_go_on(play);
    else if (wml_get_bool(play->ending, "linger_mode", true) &&
             ui_action(ui, &buttons, BUTTON_PLAIN, SDLK_ESCAPE, _("View the Field")))
        timeline_release(play);
}
