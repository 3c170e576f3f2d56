/* The help: a tree of topics that can be searched, and their pages. */
#include "proto/base/atom.h"
#include "proto/base/log.h"
#include "renderd/board/colors.h"
#include "renderd/help/topics.h"
#include "renderd/screens/screens.h"

struct help {
    struct arena *arena;
    struct mirror mirror;
    const char *language;
    struct topic_vec topics;
    struct VEC(int) rows, history; /* topics' indices; the last of `history` is shown */
    struct field search;
    struct list list;
    struct scroll scroll;
};

void help_free(struct help *help)
{
    if (!help)
        return;
    arena_free(help->arena);
    mirror_free(&help->mirror);
    vec_free(&help->topics);
    vec_free(&help->rows);
    vec_free(&help->history);
    text_free(&help->search.text);
    free(help);
}

static struct help *help_of(struct app *app)
{
    if (app->help && app->help->language == app->preferences.language)
        return app->help;
    help_free(app->help);
    struct help *help = app->help =
        xmemdup(&(struct help){ arena_new(), mirror_new(content_root(app->content)),
                                app->preferences.language },
                sizeof *help);
    board_add_side(help->mirror.board);
    topics_gather(help->arena, help->mirror.board->rules, &help->topics);
    vec_push(&help->history, 0);
    return help;
}

static int topic_named(const struct help *help, const char *id)
{
    vec_each (topic, &help->topics)
        if (string_equal(topic->id + strspn(topic->id, "."), id + strspn(id, ".")))
            return (int)(topic - help->topics.items);
    return -1;
}

static int shown_topic(const struct help *help)
{
    return help->history.items[help->history.count - 1];
}

/* What the search finds, titles first; or else the tree as far as it is unfolded. */
static void gather_rows(struct help *help)
{
    help->rows.count = 0;
    for (int by_text = 0, hidden_below = INT32_MAX; by_text <= (help->search.text.length > 0);
         by_text++) {
        vec_each (topic, &help->topics) {
            bool is_listed = help->search.text.length
                                 ? field_finds(&help->search, topic->title) != by_text &&
                                       (!by_text || field_finds(&help->search, topic->text))
                                 : topic->depth <= hidden_below;
            if (!is_listed)
                continue;
            vec_push(&help->rows, (int)(topic - help->topics.items));
            hidden_below = topic->is_unfolded ? INT32_MAX : topic->depth;
        }
    }
}

static void reveal(struct help *help, int index)
{
    field_set(&help->search, "");
    for (int i = index, depth = help->topics.items[index].depth; i >= 0; i--)
        if (help->topics.items[i].depth < depth) {
            depth = help->topics.items[i].depth;
            help->topics.items[i].is_unfolded = true;
        }
    gather_rows(help);
    vec_each (row, &help->rows)
        if (*row == index)
            help->list = (struct list){ (int)(row - help->rows.items),
                                        int_max(0, (int)(row - help->rows.items) - 5) };
}

static void turn_to(struct help *help, int index)
{
    log_debug("the help shows %s", help->topics.items[index].id);
    if (index != shown_topic(help))
        vec_push(&help->history, index);
    help->scroll = (struct scroll){ 0 };
}

void help_open(struct app *app, const char *topic)
{
    struct help *help = help_of(app);
    int index = topic_named(help, topic);
    app_overlay(app, OVERLAY_HELP);
    if (index < 0)
        return;
    turn_to(help, index);
    reveal(help, index);
}

static void draw_row(void *context, struct rect row, int index)
{
    struct app *app = context;
    const struct topic *topic = &app->help->topics.items[app->help->rows.items[index]];
    if (!app->help->search.text.length)
        row = ui_tree_row(&app->ui, row, topic->depth, topic->has_children, topic->is_unfolded);
    paint_text(app->ui.cr, row, PLAIN(13, INK_TEXT, .bold = !topic->depth), "%s", topic->title);
}

/* Buttons that run on like words. */
struct links {
    struct rect *rest, line;
    const char *heading;
};

static void add_link(struct app *app, struct links *links, const char *id)
{
    struct ui *ui = &app->ui;
    int index = topic_named(app->help, id);
    if (index < 0)
        return;
    if (links->heading)
        ui_paragraph(ui, links->rest, PLAIN(13, INK_DIM, .bold = true), links->heading);
    links->heading = NULL;
    const char *title = app->help->topics.items[index].title;
    int width = int_min(links->rest->w, text_size(PLAIN(14, 0), 400, title).x + 3 * GAP);
    if (links->line.w < width)
        links->line = cut_top(links->rest, 28, GAP);
    if (ui_button(ui, cut_left(&links->line, width, 6), BUTTON_PLAIN, 0, title))
        help_open(app, id);
}

static void draw_text(struct app *app, struct rect *rest, const char *text)
{
    struct page page = page_parse(app->ui.frame, text);
    vec_each (passage, &page.passages) {
        ui_paragraph(&app->ui, rest, PROSE(14), passage->markup);
        const struct image *image = images_find(&app->images, passage->image);
        if (image) {
            struct rect strip =
                cut_top(rest, image->height * int_min(rest->w, image->width) / image->width, GAP);
            image_draw_fitted(app->ui.cr, image,
                              cut_left(&strip, int_min(strip.w, image->width), 0), 1);
        }
    }
    struct links links = { rest, .heading = _("See also") };
    vec_each (link, &page.links) {
        bool is_new = true;
        for (const char **earlier = page.links.items; earlier < link; earlier++)
            is_new &= !string_equal(*earlier, *link);
        if (is_new)
            add_link(app, &links, *link);
    }
    vec_free(&page.passages);
    vec_free(&page.links);
}

static struct rect draw_terrain_table(struct app *app, struct rect box, const struct unit *unit)
{
    cairo_t *cr = app->ui.cr;
    struct rect row = cut_top(&box, 18, 2);
    paint_text(cr, cut_right(&row, 60, 0), PLAIN(12, INK_DIM, ALIGN_RIGHT, true), "%s", _("Moves"));
    paint_text(cr, row, PLAIN(12, INK_DIM, ALIGN_RIGHT, true), "%s", _("Defense"));
    wml_each (cfg, content_root(app->content), "terrain_type") {
        const struct terrain *terrain =
            wml_has(cfg, "aliasof")
                ? NULL
                : terrain_named(app->help->mirror.board->rules, wml_get(cfg, "string"));
        int cost = terrain ? unit_cost(unit, COST_MOVEMENT, terrain) : UNREACHABLE,
            defense = terrain ? 100 - unit_chance_to_be_hit(unit, terrain) : 0;
        if (cost >= UNREACHABLE)
            continue;
        row = cut_top(&box, 18, 0);
        paint_text(cr, cut_right(&row, 60, 0), PLAIN(12, INK_TEXT, ALIGN_RIGHT), "%d", cost);
        paint_text(cr, cut_right(&row, 44, 0), PLAIN(12, health_rgb(defense, 75), ALIGN_RIGHT),
                   "%d%%", defense);
        paint_text(cr, row, PLAIN(12, INK_TEXT), "%s", tr(cfg, "name"));
    }
    return box;
}

static void draw_unit_links(struct app *app, struct rect *rest, const struct unit *unit)
{
    struct ui *ui = &app->ui;
    struct links links = { rest, .heading = _("Advances to") };
    list_each (id, unit->advances_to)
        add_link(app, &links, ui_format(ui, "unit_%.*s", SLICE_ARGS(id)));
    links = (struct links){ rest, .heading = _("Advances from") };
    vec_each (topic, &app->help->topics)
        if (topic->kind == TOPIC_UNIT &&
            list_contains(wml_get(topic->cfg, "advances_to"), unit->type->id))
            add_link(app, &links, topic->id);
    links = (struct links){ rest, .heading = _("Abilities") };
    vec_each (ability, unit->abilities)
        add_link(app, &links, ui_format(ui, "ability_%s", ability->id));
    vec_each (attack, &unit->attacks)
        vec_each (special, attack->specials)
            add_link(app, &links, ui_format(ui, "weaponspecial_%s", special->id));
}

/* The numbers come first. */
static void draw_unit_page(struct app *app, struct rect *rest, const struct topic *topic)
{
    struct board *board = app->help->mirror.board;
    struct unit *unit =
        unit_new_of_type(board, unit_type_find(board->rules, topic->id + strlen("unit_")), 1, NULL);
    struct rect columns = *rest, card = cut_left(&columns, int_min(250, rest->w / 2), 3 * GAP),
                table = cut_left(&columns, int_min(220, columns.w), 2 * GAP);
    if (columns.w > 100)
        image_draw_fitted(app->ui.cr, images_find(&app->images, wml_get(topic->cfg, "profile")),
                          cut_top(&columns, 280, 0), 1);
    card = unit_card_draw(app, board, card, unit);
    ui_paragraph(&app->ui, &card, PLAIN(13, INK_GOLD),
                 ui_format(&app->ui, _("%d gold"), unit->cost));
    cut_top(rest, int_max(card.y, draw_terrain_table(app, table, unit).y) - rest->y, GAP);
    draw_unit_links(app, rest, unit);
    unit_free(unit);
}

static void draw_terrain_page(struct app *app, struct rect *rest, const struct wml *cfg)
{
    struct ui *ui = &app->ui;
    const char *symbol = wml_get(cfg, "symbol_image");
    struct rect facts = cut_top(rest, 76, GAP);
    image_draw_fitted(
        ui->cr,
        images_find(&app->images, ui_format(ui, "terrain/%s%s", symbol,
                                            string_ends_with(symbol, ".svg") ? "" : ".png")),
        cut_left(&facts, 76, 2 * GAP), 1);
    if (wml_get_bool(cfg, "gives_income", false))
        ui_paragraph(ui, &facts, PROSE(13), _("It pays gold to the side that holds it."));
    if (wml_get_int(cfg, "heals", 0))
        ui_paragraph(ui, &facts, PROSE(13),
                     ui_format(ui, _("A unit here heals %d hit points each turn."),
                               wml_get_int(cfg, "heals", 0)));
    if (wml_get_bool(cfg, "recruit_onto", false))
        ui_paragraph(ui, &facts, PROSE(13),
                     wml_get_bool(cfg, "recruit_from", false)
                         ? _("A leader can recruit from here.")
                         : _("Units can be recruited onto it."));
    struct links links = { rest, .heading = _("Counts as") };
    list_each (code, wml_get(cfg, "aliasof"))
        add_link(app, &links,
                 ui_format(ui, "terrain_%s",
                           wml_get(wml_child_with(content_root(app->content), "terrain_type",
                                                  "string", atom_of_slice(code)),
                                   "id")));
}

static void draw_keys_page(struct app *app, struct rect *rest)
{
    ui_paragraph(&app->ui, rest, PROSE(14),
                 _("Click a unit, then the hex that it should go to or the enemy that it should "
                   "attack. The side of the enemy that you point at picks the hex to attack from. "
                   "A right click lets go of the unit, or opens a menu.\n\nScroll with the arrow "
                   "keys, the edge of the window, the middle button or the minimap. Hold Shift to "
                   "hurry animations; Esc skips the rest of the computer\u2019s turn."));
    for (enum command command = 0; command < COMMAND_COUNT; command++) {
        struct rect row = cut_top(rest, 21, 0);
        paint_text(app->ui.cr, cut_left(&row, 130, GAP), PLAIN(13, INK_GOLD), "%s",
                   chord_name(app->preferences.keys[command]).text);
        paint_text(app->ui.cr, row, PLAIN(13, INK_TEXT), "%s", _(commands[command].label));
    }
}

static void draw_page(struct app *app, struct rect box)
{
    struct help *help = app->help;
    const struct topic *topic = &help->topics.items[shown_topic(help)],
                       *end = help->topics.items + help->topics.count;
    struct scroll scroll = help->scroll;
    struct rect rest = ui_scroll_begin(&app->ui, box, &scroll);
    ui_paragraph(&app->ui, &rest, HEADING(19), topic->title);
    if (topic->kind == TOPIC_UNIT)
        draw_unit_page(app, &rest, topic);
    else if (topic->kind == TOPIC_TERRAIN)
        draw_terrain_page(app, &rest, topic->cfg);
    else if (topic->kind == TOPIC_KEYS)
        draw_keys_page(app, &rest);
    draw_text(app, &rest, topic->text);
    struct links links = { &rest };
    for (const struct topic *child = topic + 1; child < end && child->depth > topic->depth; child++)
        if (child->depth == topic->depth + 1)
            add_link(app, &links, child->id);
    ui_scroll_end(&app->ui, box, &scroll, rest);
    if (topic == &help->topics.items[shown_topic(help)])
        help->scroll = scroll;
}

void help_screen(struct app *app)
{
    struct ui *ui = &app->ui;
    struct help *help = help_of(app);
    struct rect box = ui_dialog(ui, 1140, 740, _("Help")),
                buttons = cut_bottom(&box, BUTTON_HEIGHT, GAP),
                left = cut_left(&box, int_min(260, box.w * 3 / 10), 2 * GAP);
    bool searches =
             ui_field(ui, cut_top(&left, BUTTON_HEIGHT, GAP), &help->search, _("Search"), true),
         was_clicked = ui->input.click;
    int before = help->list.selected;
    help->list = searches ? (struct list){ 0 } : help->list;
    gather_rows(help);
    ui_list(ui, left, &help->list, (int)help->rows.count, 26, draw_row, app);
    bool is_picked =
        (was_clicked && !ui->input.click) || (ui->focus < 3 && ui_pressed(ui, SDLK_RETURN));
    if (help->rows.count && (searches || is_picked || before != help->list.selected))
        turn_to(help, help->rows.items[help->list.selected]);
    help->topics.items[shown_topic(help)].is_unfolded ^= is_picked;
    draw_page(app, box);
    if (ui_action(ui, &buttons, BUTTON_PRIMARY, SDLK_ESCAPE, _("Close")))
        app_overlay(app, OVERLAY_NONE);
    if (ui_action(ui, &buttons, look_if(help->history.count > 1, BUTTON_PLAIN), ALT | SDLK_LEFT,
                  _("Back"))) {
        help->history.count--;
        help->scroll = (struct scroll){ 0 };
        reveal(help, shown_topic(help));
    }
}
