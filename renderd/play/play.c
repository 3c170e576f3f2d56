#include "renderd/play/play.h"

#include "proto/base/log.h"

enum { TOP_BAR = 36, SIDE_PANEL = 260, TOAST_MILLISECONDS = 2000 };

struct play *play_new(struct app *app, const struct wml *joined)
{
    struct play play = { app,
                         wml_copy(joined),
                         mirror_new(content_root(app->content)),
                         { .size = NORMAL_HEX_SIZE },
                         .queue = wml_new("queue"),
                         .log = wml_new("log"),
                         .undoable = wml_new("undoable"),
                         .redoable = wml_new("redoable"),
                         .attack.weapon = -1,
                         .hover = HEX_NOWHERE,
                         .menu_hex = HEX_NOWHERE,
                         .last_recruit = "" };
    app->audio.music_share = app->audio.sound_share = 0;
    return xmemdup(&play, sizeof play);
}

void play_free(struct play *play)
{
    if (!play)
        return;
    actors_clear(play);
    custom_dialog_close(play);
    threat_hide(play);
    terrain_cache_free(&play->terrain);
    stances_free(&play->stances);
    minimap_free(&play->minimap);
    mirror_free(&play->mirror);
    struct wml *trees[] = { play->joined,   play->queue,    play->log,  play->sent,
                            play->undoable, play->redoable, play->told, play->ending };
    for (size_t i = 0; i < COUNT_OF(trees); i++)
        wml_free(trees[i]);
    vec_free(&play->actors);
    vec_free(&play->floaters);
    vec_free(&play->resting);
    vec_free(&play->holding);
    text_free(&play->toast.text);
    text_free(&play->banner.text);
    text_free(&play->sheet.field.text);
    free(play);
}

bool play_is_shared(const struct play *play)
{
    return wml_get_bool(play->joined, "shared", false) && !play_is_replay(play);
}

void play_carry_on(struct play *play, struct play *before)
{
    if (!play_is_shared(play) ||
        !string_equal(wml_get(play->joined, "game"), wml_get(before->joined, "game")))
        return;
    wml_append(play->log, before->log);
    play->camera = before->camera;
    play->has_looked = before->has_looked;
}

bool play_is_replay(const struct play *play)
{
    return wml_get_bool(play->joined, "replay", false);
}

bool play_is_own_side(const struct play *play, int side)
{
    const struct side *found = board_side(play->mirror.board, side);
    return found && found->controller == CONTROLLER_HUMAN && !play_is_replay(play) &&
           (!play_is_shared(play) || ranges_contain(wml_get(play->joined, "sides"), side));
}

const char *play_side_name(struct play *play, int number)
{
    const struct side *side = board_side(play->mirror.board, number);
    const struct unit *leader = board_leader(play->mirror.board, number);
    return side && play_is_shared(play) && *wml_get(side->details, "current_player")
               ? wml_get(side->details, "current_player")
           : side && *wml_get(side->details, "side_name") ? tr(side->details, "side_name")
           : leader && *leader->name.text                 ? translated(leader->name)
                                          : ui_format(&play->app->ui, _("Side %d"), number);
}

void play_toast(struct play *play, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_truncate(&play->toast.text, 0);
    text_vprintf(&play->toast.text, format, arguments);
    va_end(arguments);
    play->toast.ends =
        play->app->ui.now + TOAST_MILLISECONDS + 25 * (int64_t)play->toast.text.length;
    log_info("notice: %s", text_string(&play->toast.text));
    ui_redraw(&play->app->ui);
}

void play_note(struct play *play, const char *text)
{
    wml_set(wml_add(play->log, "note"), "message", text);
    play_toast(play, "%s", text);
}

void play_open(struct play *play, enum dialog dialog)
{
    play->dialog = dialog;
    text_free(&play->sheet.field.text);
    play->sheet = (struct sheet){ 0 };
    ui_redraw(&play->app->ui);
}

static void draw_caption(struct ui *ui, struct rect *rest, const struct caption *caption,
                         struct style style)
{
    if (ui->now >= caption->ends || !caption->text.length)
        return;
    struct point size = text_size(style, rest->w - 6 * GAP, caption->text.data);
    struct rect line = cut_top(rest, size.y + 2 * GAP, GAP);
    paint_box(
        ui->cr,
        (struct rect){ line.x + (line.w - size.x) / 2 - 2 * GAP, line.y, size.x + 4 * GAP, line.h },
        INK_PANEL, INK_GOLD);
    paint_text(ui->cr, (struct rect){ line.x + 3 * GAP, line.y + GAP, line.w - 6 * GAP, size.y },
               style, "%s", caption->text.data);
    ui_redraw_at(ui, caption->ends);
}

static void asked_objectives_draw(struct play *play)
{
    if (objectives_draw(play, play->told))
        play_open(play, DIALOG_NONE);
}

static void draw_cue(struct play *play, struct rect map)
{
    const struct wml *subject = wml_child_at(play->cue, 0);
    if (wml_is(play->cue, "game_over"))
        ending_draw(play);
    else if (wml_is(subject, "choose"))
        advance_dialog_draw(play, subject);
    else if (wml_is(subject, "dialog"))
        custom_dialog_draw(play);
    else if (wml_is(subject, "objectives") && objectives_draw(play, subject))
        timeline_release(play);
    else if (list_contains("input,message", wml_tag(subject)))
        dialogue_draw(play, wml_is(subject, "input") ? wml_child(subject, "message") : subject,
                      map);
}

static void draw_story(struct play *play, const struct wml *story)
{
    if (!story_draw(play->app, &play->sheet.story, story))
        return;
    if (wml_get_bool(story, "is_outro", false))
        app_leave_game(play->app);
    timeline_release(play);
}

static void draw_game(struct play *play, struct rect map, struct rect top_bar, struct rect side)
{
    struct ui *ui = &play->app->ui;
    ui_scene(ui, "the game");
    play_take_commands(play);
    play_take_pointer(play);
    battlefield_draw(play);
    panel_draw(play, top_bar, side);
    struct rect rest = rect_inset(map, 2 * GAP);
    draw_caption(
        ui, &rest, &play->banner,
        (struct style){ 17, play->banner.color, ALIGN_CENTER, .wraps = true, .is_markup = true });
    draw_caption(ui, &rest, &play->toast, PLAIN(14, INK_TEXT, ALIGN_CENTER, .wraps = true));
}

void play_screen(struct app *app)
{
    static void (*const dialogs[])(struct play *) = {
        [DIALOG_RECRUIT] = recruit_dialog_draw,       [DIALOG_RECALL] = recall_dialog_draw,
        [DIALOG_ATTACK] = attack_dialog_draw,         [DIALOG_PROMPT] = prompt_dialog_draw,
        [DIALOG_CONFIRM] = confirm_dialog_draw,       [DIALOG_OBJECTIVES] = asked_objectives_draw,
        [DIALOG_STATISTICS] = statistics_dialog_draw, [DIALOG_SIDES] = sides_dialog_draw,
        [DIALOG_UNITS] = units_dialog_draw,           [DIALOG_LOG] = log_dialog_draw,
        [DIALOG_SEATS] = seats_dialog_draw,
    };
    struct play *play = app->play;
    struct ui *ui = &app->ui;
    struct rect map = ui->window, top_bar = cut_top(&map, TOP_BAR, 0),
                side = cut_right(&map, SIDE_PANEL, 0);
    play->camera.view = (struct rect){ 0, (int)(map.y * ui->scale), (int)(map.w * ui->scale) + 1,
                                       (int)(map.h * ui->scale) + 1 };
    bool is_covered = ui->is_blocked;
    if (!is_covered && !play->dialog)
        timeline_advance(play);
    if (play->awaits_player && wml_child(play->cue, "story")) {
        draw_story(play, wml_child(play->cue, "story"));
        return;
    }
    enum dialog dialog = play->dialog;
    bool has_cue = play->awaits_player;
    ui->is_blocked |= dialog || has_cue || play->custom;
    if (play->mirror.board->map.tiles && play->mirror.board->sides.count)
        draw_game(play, map, top_bar, side);
    else
        paint_fill(ui->cr, map = ui->window, INK_NIGHT, 1);
    if (play->custom && !(has_cue && wml_child(play->cue, "dialog")))
        custom_dialog_draw(play);
    ui->is_blocked = is_covered;
    if (dialog && dialog == play->dialog)
        dialogs[dialog](play);
    else if (has_cue && !dialog)
        draw_cue(play, map);
}
