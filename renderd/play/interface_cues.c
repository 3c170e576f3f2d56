/* What a scenario's interface actions show. */
#include "proto/base/log.h"
#include "renderd/play/cues.h"

CUE(await)
{
    play->skips_talk = false;
    play->awaits_player = true;
    play_open(play, DIALOG_NONE);
}

CUE(message)
{
    const struct unit *speaker = cue_unit(play, cue, "unit");
    wml_add_copy(play->log, NULL, cue);
    if (play->skips_talk && !wml_child_count(cue))
        return;
    log_debug("said: %s", tr(cue, "message"));
    on_await(play, cue);
    if (speaker && wml_get_bool(cue, "scroll", true) && !play->is_view_locked)
        camera_look_at(&play->camera, (struct hex){ speaker->hex.x, speaker->hex.y + 1 });
    wml_each (option, cue, "option")
        if (wml_get_bool(option, "default", false))
            while (wml_nth(cue, "option", (size_t)play->sheet.table.list.selected) != option)
                play->sheet.table.list.selected++;
    field_set(&play->sheet.field, tr(wml_child(cue, "text_input"), "text"));
    audio_play(&play->app->audio, wml_get_or(cue, "voice", wml_get(cue, "sound")), VOLUME_EFFECTS,
               1);
}

CUE(input)
{
    on_message(play, wml_child(cue, "message"));
}

CUE(dialog)
{
    on_await(play, cue);
    custom_dialog_show(play, cue);
}

CUE(dialog_closed)
{
    custom_dialog_close(play);
}

CUE(scroll_to)
{
    const struct unit *unit = cue_unit(play, cue, "unit");
    struct hex hex = unit ? unit->hex : hex_read(cue);
    if (hex_is_somewhere(hex)) {
        camera_look_at(&play->camera, hex);
        cue_wait_for(play, 250);
    }
    if (wml_is(cue, "select_unit"))
        play->selected = unit ? unit->id : (struct unit_id){ 0 };
}

CUE(scroll)
{
    play->camera.scroll.x += wml_get_int(cue, "x", 0) % INT16_MAX;
    play->camera.scroll.y += wml_get_int(cue, "y", 0) % INT16_MAX;
}

CUE(zoom)
{
    camera_zoom_to(&play->camera,
                   wml_get_double(cue, "factor", 1) * (wml_get_bool(cue, "relative", false)
                                                           ? camera_zoom(&play->camera)
                                                           : play->app->ui.scale));
}

CUE(lock_view)
{
    play->is_view_locked = wml_is(cue, "lock_view");
}

CUE(delay)
{
    cue_wait_for(play, int_clamp(wml_get_int(cue, "time", 0), 0, 60000));
}

static uint32_t color_in(const struct wml *cue, uint32_t fallback)
{
    return wml_has(cue, "red") || wml_has(cue, "green") || wml_has(cue, "blue")
               ? (uint32_t)((wml_get_int(cue, "red", 0) & 255) << 16 |
                            (wml_get_int(cue, "green", 0) & 255) << 8 |
                            (wml_get_int(cue, "blue", 0) & 255))
               : color_parse(wml_get(cue, "color"), fallback);
}

CUE(print)
{
    enum { MILLISECONDS_A_FRAME = 17 };
    text_truncate(&play->banner.text, 0);
    text_add(&play->banner.text, tr(cue, "text"));
    play->banner.color = color_in(cue, INK_TEXT) | 0x505050; /* it stands on a dark panel */
    play->banner.ends =
        string_equal(wml_get(cue, "duration"), "unlimited")
            ? INT64_MAX
            : play->app->ui.now + (int64_t)wml_get_int(cue, "duration", 300) * MILLISECONDS_A_FRAME;
}

CUE(chat)
{
    play_note(play, *wml_get(cue, "speaker") ? ui_format(&play->app->ui, "%s: %s",
                                                         tr(cue, "speaker"), tr(cue, "message"))
                                             : tr(cue, "message"));
}

CUE(error)
{
    wml_set(wml_add(play->log, "note"), "message", wml_get(cue, "text"));
    play_toast(play, "%.*s", (int)strcspn(wml_get(cue, "text"), "\n"), wml_get(cue, "text"));
}

CUE(sound)
{
    if (timeline_pace(play) > 0)
        audio_play(&play->app->audio, wml_get(cue, "name"), VOLUME_EFFECTS, 1);
}

CUE(volume)
{
    play->app->audio.music_share = 100 - int_clamp(wml_get_int(cue, "music", 100), 0, 100);
    play->app->audio.sound_share = 100 - int_clamp(wml_get_int(cue, "sound", 100), 0, 100);
}

CUE(color_adjust)
{
    play->terrain.adjustment =
        (struct light){ wml_get_int(cue, "red", 0) % 512, wml_get_int(cue, "green", 0) % 512,
                        wml_get_int(cue, "blue", 0) % 512 };
}

CUE(floating_text)
{
    play_float(play, hex_read(cue), color_in(cue, 0x9fc8ff), tr(cue, "text"));
}

CUE(animate_unit)
{
    const struct unit *unit = cue_unit(play, cue, "unit");
    cue_perform(play, unit, wml_get(cue, "flag"), NULL);
    if (unit && *wml_get(cue, "text"))
        play_float(play, unit->hex, color_in(cue, INK_TEXT), tr(cue, "text"));
}

CUE(move_unit_fake)
{
    enum { LONGEST = 10000 };
    struct board *board = play->mirror.board;
    struct hex_vec stops = { 0 }, path = { 0 };
    struct wml *cfg = wml_new("unit");
    struct error ignored; /* it is only a picture */
    wml_copy_attrs(cfg, cue, "type,side,gender,variation,image_mods");
    wml_set_int(cfg, "underlying_id", INT32_MAX);
    actors_clear(play);
    struct unit *ghost = play->ghost =
        timeline_pace(play) > 0 ? unit_new(board, cfg, NULL, &ignored) : NULL;
    hex_read_path(cue, &stops);
    for (size_t i = 0; ghost && i + 1 < stops.count; i++) {
        ghost->hex = stops.items[i];
        struct route route =
            map_contains(&board->map, ghost->hex)
                ? route_find(play->app->ui.frame, board,
                             &(struct path_query){ ghost, ALL_SEEING, .ignore_units = true },
                             stops.items[i + 1], LONGEST)
                : (struct route){ 0 };
        route = route.count ? route : (struct route){ stops.items + i, 2 };
        for (size_t step = i > 0; step < route.count; step++)
            vec_push(&path, route.items[step]);
    }
    if (path.count > 1) {
        cue_follow(play, path.items[path.count / 2]);
        actor_walk(play, ghost, path.items, path.count);
    }
    vec_free(&stops);
    vec_free(&path);
    wml_free(cfg);
}

/* One after the other. */
CUE(move_units_fake)
{
    size_t place = play->next;
    wml_each (fake, cue, "fake_unit")
        wml_rename(wml_adopt_at(play->queue, place++, wml_copy(fake)), "move_unit_fake");
}

CUE(open_help)
{
    help_open(play->app, wml_get(cue, "topic"));
}

const struct cue_row interface_cues[] = {
    { "story,objectives,choose", on_await },
    ROW(message),
    ROW(input),
    ROW(dialog),
    ROW(dialog_closed),
    { "scroll_to,scroll_to_unit,select_unit", on_scroll_to },
    ROW(scroll),
    ROW(zoom),
    { "lock_view,unlock_view", on_lock_view },
    ROW(delay),
    ROW(print),
    ROW(chat),
    ROW(error),
    ROW(sound),
    ROW(volume),
    ROW(color_adjust),
    ROW(floating_text),
    ROW(animate_unit),
    ROW(move_unit_fake),
    ROW(move_units_fake),
    ROW(open_help),
    { 0 },
};
