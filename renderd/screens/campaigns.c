/* Choosing a campaign and its difficulty. */
#include "proto/rules/catalog.h"
#include "renderd/screens/choices.h"
#include "renderd/screens/screens.h"

struct campaigns {
    struct field search;
    struct list list;
    struct scroll blurb;
    const struct wml **found, *shown; /* `found` lasts for a frame */
    int order, difficulty;
    struct choices choices;
};

void campaigns_free(struct campaigns *campaigns)
{
    if (campaigns)
        text_free(&campaigns->search.text);
    free(campaigns);
}

/* Years before Wesnoth's founding count down, and those after its fall come last. */
static int64_t year_of(const struct wml *campaign)
{
    const char *year = wml_get_or(campaign, "year", wml_get(campaign, "start_year"));
    int64_t number = slice_leading_int(slice_of(year), INT32_MAX);
    return strstr(year, "BW") ? -number : number + (strstr(year, "AF") ? INT16_MAX : 0);
}

static bool comes_before(const struct wml *a, const struct wml *b, int order)
{
    return order == 1   ? strcoll(tr(a, "name"), tr(b, "name")) < 0
           : order == 2 ? year_of(a) < year_of(b)
                        : wml_get_int(a, "rank", INT32_MAX) < wml_get_int(b, "rank", INT32_MAX);
}

static int find(struct app *app)
{
    struct campaigns *state = app->campaigns;
    int count = 0;
    state->found = arena_array(app->ui.frame, const struct wml *,
                               wml_count(content_root(app->content), "campaign") + 1);
    wml_each (campaign, content_root(app->content), "campaign") {
        if (!field_finds(&state->search, tr(campaign, "name")) &&
            !field_finds(&state->search, tr(campaign, "description")))
            continue;
        int place = count++;
        for (; place && comes_before(campaign, state->found[place - 1], state->order); place--)
            state->found[place] = state->found[place - 1];
        state->found[place] = campaign;
    }
    return count;
}

static const char *won_at(const struct app *app, const struct wml *campaign)
{
    return wml_find(
               wml_child_with(app->stored_games, "completed", "campaign", wml_get(campaign, "id")),
               "difficulties")
        .text;
}

static void draw_row(void *context, struct rect row, int index)
{
    struct app *app = context;
    const struct wml *campaign = app->campaigns->found[index];
    image_draw_fitted(app->ui.cr, images_get(&app->images, wml_get(campaign, "icon")),
                      cut_left(&row, row.h, GAP), 1);
    if (won_at(app, campaign))
        paint_text(app->ui.cr, cut_right(&row, 20, 0), PLAIN(17, INK_GOLD, ALIGN_CENTER), "\u2605");
    paint_text(app->ui.cr, row, PLAIN(14, INK_TEXT), "%s", tr(campaign, "name"));
}

static void draw_blurb(struct app *app, struct rect box, const struct wml *campaign)
{
    struct ui *ui = &app->ui;
    const struct image *backdrop = images_find(&app->images, wml_get(campaign, "background"));
    paint_box(ui->cr, box, INK_NIGHT, INK_EDGE);
    paint_clip(ui->cr, rect_inset(box, 1));
    image_draw_covering(ui->cr, backdrop, box, 0.8);
    paint_fill(
        ui->cr,
        (struct rect){ box.x, box.y, box.w,
                       66 + text_size(PROSE(15), box.w - 6 * GAP, tr(campaign, "description")).y },
        INK_NIGHT, 0.8);
    cairo_restore(ui->cr);
    box = rect_inset(box, 2 * GAP);
    struct rect rest = ui_scroll_begin(ui, box, &app->campaigns->blurb);
    ui_paragraph(ui, &rest, HEADING(20), tr(campaign, "name"));
    ui_paragraph(ui, &rest, PROSE(15), tr(campaign, "description"));
    if (!backdrop)
        image_draw_fitted(
            ui->cr, images_get(&app->images, wml_get(campaign, "image")),
            cut_top(&rest, int_max(160, box.h - (rest.y - box.y + app->campaigns->blurb.offset)),
                    GAP),
            1);
    ui_scroll_end(ui, box, &app->campaigns->blurb, rest);
}

static const struct wml *select_difficulty(struct app *app, struct rect rect,
                                           const struct wml *campaign)
{
    struct campaigns *state = app->campaigns;
    const char **labels =
                   arena_array(app->ui.frame, const char *, wml_count(campaign, "difficulty")),
               *won = won_at(app, campaign);
    int count = 0;
    wml_each (level, campaign, "difficulty") {
        if (state->shown != campaign && level == catalog_usual_difficulty(campaign))
            state->difficulty = count;
        labels[count++] =
            ui_format(&app->ui, "%s \u2014 %s%s", tr(level, "label"), tr(level, "description"),
                      won && list_contains(won, wml_get(level, "define")) ? "  \u2605" : "");
    }
    state->shown = campaign;
    const struct wml *level = wml_nth(campaign, "difficulty", (size_t)state->difficulty);
    struct rect icon = cut_left(&rect, 52, GAP);
    image_draw_fitted(app->ui.cr, images_get(&app->images, wml_get(level, "image")),
                      (struct rect){ icon.x, icon.y - 9, 52, 52 }, 1);
    if (count)
        ui_select(&app->ui, rect, &state->difficulty, labels, count);
    return level;
}

void campaigns_screen(struct app *app)
{
    struct ui *ui = &app->ui;
    struct campaigns *state = app->campaigns =
        app->campaigns ? app->campaigns : xcalloc(1, sizeof *state);
    struct rect box = title_dialog(app, 1100, 720, _("Campaigns")),
                buttons = cut_bottom(&box, BUTTON_HEIGHT, 2 * GAP);
    struct rect left = cut_left(&box, int_min(350, box.w * 2 / 5), 2 * GAP),
                filter = cut_top(&left, BUTTON_HEIGHT, GAP), order = cut_right(&filter, 116, GAP);
    ui_field(ui, filter, &state->search, _("Search"), true);
    ui_select(ui, order, &state->order,
              (const char *[]){ _("Suggested"), _("Name"), _("Timeline") }, 3);
    bool plays = ui_list(ui, left, &state->list, find(app), 56, draw_row, app);
    const struct wml *campaign = state->found[state->list.selected];
    struct rect options = cut_bottom(&box, BUTTON_HEIGHT, 2 * GAP);
    draw_blurb(app, box, campaign);
    if (catalog_is_multiplayer(campaign))
        select_child(ui, cut_right(&options, options.w * 2 / 5, GAP), &state->choices.era,
                     content_root(app->content), "era");
    const struct wml *level = select_difficulty(app, options, campaign);
    select_luck(ui, cut_left(&buttons, 170, GAP), &state->choices);
    select_modifications(app, cut_left(&buttons, 170, GAP), &state->choices,
                         catalog_is_multiplayer(campaign) ? "mp" : "sp");
    if (ui_action(ui, &buttons, look_if(campaign, BUTTON_PRIMARY), SDLK_RETURN, _("Play")) ||
        plays) {
        struct wml *request = wml_new("create_game"), *setup = wml_add(request, "setup");
        wml_set(setup, "campaign", wml_get(campaign, "id"));
        wml_set(setup, "difficulty", wml_get(level, "define"));
        choices_write(app, &state->choices, campaign, catalog_is_multiplayer(campaign), setup);
        app_open_game(app, request);
    }
    if (ui_action(ui, &buttons, BUTTON_PLAIN, SDLK_ESCAPE, _("Back")))
        app_show(app, SCREEN_TITLE);
}
