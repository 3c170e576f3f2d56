/* The stored games, by campaign, each followed by its named saves; and Wesnoth's own saves. */
#include "proto/base/files.h"
#include "proto/rules/vision.h"
#include "proto/wml/write.h"
#include "renderd/board/colors.h"
#include "renderd/screens/screens.h"

#include <glib.h>
#include <time.h>

struct row {
    const char *heading; /* of a group, or else the row is one of these: */
    const struct wml *game, *save;
    const char *file;
};

struct archive {
    struct field search;
    struct list list;
    struct VEC(struct row) rows;
    struct wml *asked, *described; /* which row the preview is for, and what came */
    struct preview preview;
    int moment;
    bool is_sure;
};

void archive_free(struct archive *archive)
{
    if (!archive)
        return;
    text_free(&archive->search.text);
    vec_free(&archive->rows);
    wml_free(archive->asked);
    wml_free(archive->described);
    preview_free(&archive->preview);
    free(archive);
}

static void write_export(struct app *app, const struct wml *document)
{
    struct error err;
    char *folder = xprintf("%s/exports", app->folders.userdata),
         *name = g_strcanon(g_strdup(wml_get(wml_child(document, "replay_start"), "id")),
                            G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    char *path = xprintf("%s/%s-%lld.gz", folder, name, (long long)time(NULL));
    if (folder_create(folder, &err) && wml_write_file(document, path, &err))
        wml_set(app->archive->described, "exported_to", path);
    else
        app_notify(app, "%s", err.text);
    g_free(name);
    free(folder);
    free(path);
}

void archive_take(struct app *app, const struct wml *answer)
{
    struct archive *archive = app->archive;
    if (!archive)
        return;
    if (wml_is(answer, "exported")) {
        write_export(app, answer);
        return;
    }
    wml_clear(archive->described);
    wml_append(archive->described, answer);
    preview_show(&archive->preview, app->content, answer);
    struct board *board = archive->preview.mirror.board;
    side_read(board, board_add_side(board), wml_child(answer, "side"));
    vision_read(board, 1, SIGHT_EXPLORED, wml_get(wml_child(answer, "side"), "shroud_data"));
}

static const char *group_of(const struct app *app, const struct wml *game)
{
    const struct wml *campaign =
        wml_child_with(content_root(app->content), "campaign", "id", wml_get(game, "campaign"));
    return campaign ? tr(campaign, "name") : wml_get_or(game, "campaign", _("Skirmishes"));
}

static bool is_found(const struct app *app, const struct wml *game)
{
    bool found = field_finds(&app->archive->search, wml_get(game, "title")) ||
                 field_finds(&app->archive->search, group_of(app, game));
    wml_each_child (save, game)
        found |= field_finds(&app->archive->search, wml_get(save, "name"));
    return found;
}

static void add_group(struct app *app, const char *campaign)
{
    struct archive *archive = app->archive;
    size_t first = archive->rows.count;
    wml_each (game, app->stored_games, "game") {
        if (!string_equal(wml_get(game, "campaign"), campaign) || !is_found(app, game))
            continue;
        if (archive->rows.count == first)
            vec_push(&archive->rows, (struct row){ group_of(app, game) });
        vec_push(&archive->rows, (struct row){ .game = game });
        wml_each_child (save, game)
            vec_push(&archive->rows, (struct row){ NULL, game, save });
    }
}

static int compare_files(const void *a, const void *b)
{
    return strcmp(((const struct row *)a)->file, ((const struct row *)b)->file);
}

static void add_wesnoth_saves(struct app *app)
{
    struct archive *archive = app->archive;
    const char *folder = ui_format(&app->ui, "%s/wesnoth/1.16/saves", g_get_user_data_dir());
    GDir *listing = app->folders.builtin ? NULL : g_dir_open(folder, 0, NULL);
    if (!listing)
        return;
    size_t first = archive->rows.count;
    for (const char *name; (name = g_dir_read_name(listing));)
        if (field_finds(&archive->search, name) && !string_starts_with(name, "save_index"))
            vec_push(&archive->rows,
                     (struct row){ .file = ui_format(&app->ui, "%s/%s", folder, name) });
    g_dir_close(listing);
    if (archive->rows.count == first)
        return;
    qsort(archive->rows.items + first, archive->rows.count - first, sizeof(struct row),
          compare_files);
    vec_insert(&archive->rows, first, (struct row){ _("Saved by Wesnoth") });
}

static void gather_rows(struct app *app)
{
    struct table seen = { 0 };
    app->archive->rows.count = 0;
    wml_each (game, app->stored_games, "game") {
        if (!table_get(&seen, wml_get(game, "campaign")))
            add_group(app, wml_get(game, "campaign"));
        table_put(&seen, wml_get(game, "campaign"), app);
    }
    table_free(&seen);
    add_wesnoth_saves(app);
}

static void draw_row(void *context, struct rect rect, int index)
{
    struct app *app = context;
    struct ui *ui = &app->ui;
    struct row row = app->archive->rows.items[index];
    rect = ui_tree_row(ui, rect, row.heading ? -1 : !!row.save, false, false);
    if (!row.game) {
        paint_text(ui->cr, rect, PLAIN(14, row.heading ? INK_GOLD : INK_TEXT, .bold = row.heading),
                   "%s", row.heading ? row.heading : strrchr(row.file, '/') + 1);
        return;
    }
    time_t when =
        strtoll(row.save ? wml_get(row.save, "created") : wml_get(row.game, "updated"), NULL, 10);
    char date[32];
    strftime(date, sizeof date, "%Y-%m-%d %H:%M", localtime(&when));
    paint_text(ui->cr, cut_right(&rect, 112, GAP), PLAIN(12, INK_DIM, ALIGN_RIGHT), "%s", date);
    paint_text(ui->cr, cut_right(&rect, 70, GAP), PLAIN(12, INK_DIM), "%s",
               !row.save && wml_get_bool(row.game, "finished", false)
                   ? _("finished")
                   : ui_format(ui, _("turn %s"), wml_get(row.save ? row.save : row.game, "turn")));
    paint_text(ui->cr, rect, PLAIN(14, INK_TEXT), "%s%s", row.save ? "\u21b3 " : "",
               row.save ? wml_get(row.save, "name") : wml_get(row.game, "title"));
}

static struct wml *request_about(struct row row, const char *tag)
{
    struct wml *request = wml_new(tag);
    wml_set(request, row.save ? "save" : "game", wml_get(row.save ? row.save : row.game, "id"));
    return request;
}

/* A heading stands for the first row under it. */
static struct row chosen_row(struct app *app)
{
    struct archive *archive = app->archive;
    const struct row *selected =
        archive->rows.count ? &archive->rows.items[archive->list.selected] : NULL;
    struct row row = selected ? selected[!!selected->heading] : (struct row){ 0 };
    struct wml *request = request_about(row, "describe_game");
    wml_set(request, "updated", wml_get(row.game, "updated"));
    if (wml_equal(request, archive->asked)) {
        wml_free(request);
        return row;
    }
    wml_free(archive->asked);
    archive->asked = request;
    archive->moment = 0;
    archive->is_sure = false;
    wml_clear(archive->described);
    preview_free(&archive->preview);
    if (row.game)
        app_send(app, wml_copy(request));
    return row;
}

static void draw_details(struct app *app, struct rect box, struct row row)
{
    struct ui *ui = &app->ui;
    struct archive *archive = app->archive;
    const struct wml *side = wml_child(archive->described, "side"),
                     *leader = wml_child(side, "leader");
    preview_draw(&archive->preview, app, cut_top(&box, int_min(box.w * 4 / 5, box.h * 2 / 5), GAP),
                 1);
    ui_paragraph(ui, &box, HEADING(15), wml_get(row.game, "title"));
    if (wml_has(leader, "name")) {
        struct rect line = cut_top(&box, 60, GAP), picture = cut_left(&line, 60, GAP);
        if (images_exist(&app->images, wml_get(leader, "image")))
            image_draw_fitted(ui->cr,
                              side_image(&app->images, archive->preview.mirror.board, 1,
                                         wml_get(leader, "image"), "magenta", ""),
                              picture, 1);
        paint_text(ui->cr, cut_top(&line, 30, 0), PLAIN(14, INK_TEXT), "%s",
                   tr(leader, *wml_get(leader, "name") ? "name" : "language_name"));
        paint_text(ui->cr, cut_top(&line, 20, 0), PLAIN(13, INK_GOLD), _("%s gold"),
                   wml_get(side, "gold"));
    }
    const struct wml *campaign =
        wml_child_with(content_root(app->content), "campaign", "id", wml_get(row.game, "campaign"));
    const struct wml *level =
        wml_child_with(campaign, "difficulty", "define", wml_get(row.game, "difficulty"));
    if (level)
        ui_paragraph(ui, &box, PLAIN(13, INK_DIM),
                     ui_format(ui, "%s \u2014 %s", tr(level, "label"), tr(level, "description")));
    if (wml_has(archive->described, "exported_to"))
        ui_paragraph(ui, &box, PLAIN(12, INK_GOOD),
                     ui_format(ui, _("Written to %s"), wml_get(archive->described, "exported_to")));
}

/* Returns the turn to go back to: 0 for the start, or -1 for where the game was left. */
static int select_moment(struct app *app, struct rect rect, const struct wml *game)
{
    struct string_list turns = string_split(app->ui.frame, wml_get(game, "autosaves"), ',', 0);
    const char **labels = arena_array(app->ui.frame, const char *, turns.count + 2);
    labels[0] = _("Where it was left");
    labels[turns.count + 1] = _("The start of the scenario");
    for (size_t i = 0; i < turns.count; i++)
        labels[turns.count - i] = ui_format(&app->ui, _("The start of turn %s"), turns.items[i]);
    ui_select(&app->ui, rect, &app->archive->moment, labels, (int)turns.count + 2);
    size_t moment = (size_t)app->archive->moment;
    return !moment ? -1
           : moment > turns.count
               ? 0
               : slice_leading_int(slice_of(turns.items[turns.count - moment]), 0);
}

static void load(struct app *app, struct row row, int turn)
{
    struct error err;
    if (row.file && !app_open_file(app, row.file, &err))
        app_notify(app, "%s", err.text);
    if (!row.game)
        return;
    struct wml *request = request_about(row, "resume_game");
    if (turn >= 0)
        wml_set_int(request, "turn", turn);
    app_open_game(app, request);
}

void archive_screen(struct app *app)
{
    struct ui *ui = &app->ui;
    if (!app->archive)
        app->archive =
            xmemdup(&(struct archive){ .described = wml_new("described") }, sizeof *app->archive);
    struct archive *archive = app->archive;
    struct rect box = ui_dialog(ui, 1000, 640, _("Load Game")),
                buttons = cut_bottom(&box, BUTTON_HEIGHT, GAP),
                details = cut_right(&box, int_min(280, box.w / 3), 2 * GAP);
    ui_field(ui, cut_top(&box, BUTTON_HEIGHT, GAP), &archive->search, _("Search"), true);
    gather_rows(app);
    if (!archive->rows.count && !archive->search.text.length)
        paint_text(ui->cr, box, PLAIN(15, INK_DIM, ALIGN_CENTER), "%s",
                   _("No games yet. Each one is stored as you play it."));
    bool loads =
        ui_list(ui, box, &archive->list, (int)archive->rows.count, ROW_HEIGHT, draw_row, app);
    struct row row = chosen_row(app), whole = { .game = row.game };
    int turn = row.game && !row.save
                   ? select_moment(app, cut_bottom(&details, BUTTON_HEIGHT, GAP), row.game)
                   : -1;
    if (row.game)
        draw_details(app, details, row);
    if (ui_action(ui, &buttons, look_if(row.game || row.file, BUTTON_PRIMARY), SDLK_RETURN,
                  _("Load")) ||
        loads)
        load(app, row, turn);
    if (ui_action(ui, &buttons, look_if(row.game, BUTTON_PLAIN), CTRL | SDLK_r, _("Watch Replay")))
        app_open_game(app, request_about(whole, "watch_replay"));
    if (ui_action(ui, &buttons, look_if(row.game, BUTTON_PLAIN), CTRL | SDLK_e, _("Export")))
        app_send(app, request_about(whole, "export_game"));
    if (ui_action(ui, &buttons, look_if(row.game, BUTTON_PLAIN), CTRL | SDLK_d,
                  archive->is_sure ? _("Really Delete") : _("Delete")) &&
        !(archive->is_sure ^= true))
        app_send(app, request_about(row, "delete"));
    if (ui_action(ui, &buttons, BUTTON_PLAIN, SDLK_ESCAPE, _("Cancel")))
        app_overlay(app, OVERLAY_NONE);
}
