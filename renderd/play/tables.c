/* The dialogs that list things: units, sides, statistics and the log. */
#include "renderd/board/colors.h"
#include "renderd/play/play.h"

static struct cell number(struct ui *ui, int value)
{
    return (struct cell){ ui_format(ui, "%d", value), value };
}

static struct cell fraction(struct ui *ui, int value, int of, uint32_t color)
{
    return (struct cell){ ui_format(ui, "%d/%d", value, of), value, color };
}

/* Returns true if the player asks to be shown the selected row. */
static bool draw_buttons(struct play *play, struct rect buttons, bool can_show)
{
    struct ui *ui = &play->app->ui;
    bool shows = can_show && ui_action(ui, &buttons, BUTTON_PRIMARY, SDLK_RETURN, _("Scroll To"));
    if (ui_action(ui, &buttons, can_show ? BUTTON_PLAIN : BUTTON_PRIMARY, SDLK_ESCAPE,
                  _("Close")) ||
        (!can_show && ui_pressed(ui, SDLK_RETURN)))
        play_open(play, DIALOG_NONE);
    return shows;
}

static void go_to(struct play *play, const struct unit *unit)
{
    if (!unit)
        return;
    play_open(play, DIALOG_NONE);
    play_select(play, unit);
    camera_look_at(&play->camera, unit->hex);
}

void units_dialog_draw(struct play *play)
{
    struct ui *ui = &play->app->ui;
    const struct board *board = play->mirror.board;
    const struct column columns[] = { { _("Type"), 26 },        { _("Name"), 20 },
                                      { _("Level"), 11, true }, { _("Moves"), 12, true },
                                      { _("HP"), 13, true },    { _("XP"), 13, true },
                                      { _("Traits"), 26 } };
    struct cell *cells =
                    arena_array(ui->frame, struct cell, board->units.count * COUNT_OF(columns)),
                *cell = cells;
    const struct unit **listed =
        arena_array(ui->frame, const struct unit *, board->units.count + 1);
    int count = 0;
    board_each_unit (unit, board) {
        if (unit->side != (play->mirror.viewer ? play->mirror.viewer : board->current_side))
            continue;
        listed[count++] = unit;
        *cell++ = (struct cell){ translated(unit->type->name),
                                 .color = unit->can_recruit ? INK_GOLD : 0 };
        *cell++ = (struct cell){ translated(unit->name) };
        *cell++ = number(ui, unit->level);
        *cell++ = fraction(ui, unit->moves, unit->max_moves, unit->moves ? 0 : INK_DIM);
        *cell++ = fraction(ui, unit->hitpoints, unit->max_hitpoints,
                           health_rgb(unit->hitpoints, unit->max_hitpoints));
        *cell++ = fraction(ui, unit->experience, unit->max_experience, INK_EXPERIENCE);
        *cell++ = (struct cell){ trait_names(ui, unit), .color = INK_DIM };
    }
    struct rect box = ui_dialog(ui, 1020, 580, _("Unit List")),
                buttons = cut_bottom(&box, BUTTON_HEIGHT, GAP);
    struct rect card = cut_right(&box, box.w > 900 ? 240 : 0, 2 * GAP);
    bool shows = ui_table(ui, box, &play->sheet.table, columns, COUNT_OF(columns), cells, count);
    const struct unit *chosen = listed[play->sheet.table.chosen];
    if (chosen && card.w)
        unit_card_draw(play->app, board, card, chosen);
    if (draw_buttons(play, buttons, true) || shows)
        go_to(play, chosen);
}

void sides_dialog_draw(struct play *play)
{
    struct ui *ui = &play->app->ui;
    const struct board *board = play->mirror.board;
    const struct side *own = board_side(board, play->mirror.viewer);
    const struct column columns[] = { { _("Leader"), 28 },      { _("Team"), 22 },
                                      { _("Gold"), 12, true },  { _("Villages"), 13, true },
                                      { _("Units"), 12, true }, { _("Upkeep"), 13, true },
                                      { _("Income"), 13, true } };
    struct cell *cells =
                    arena_array(ui->frame, struct cell, board->sides.count * COUNT_OF(columns)),
                *cell = cells;
    int *listed = arena_array(ui->frame, int, board->sides.count + 1), count = 0;
    board_each_side (side, board) {
        if (side->hidden || side->controller == CONTROLLER_NULL)
            continue;
        struct ledger ledger = board_ledger(board, listed[count++] = side->number);
        bool is_unknown =
            own && (own->fog || own->shroud) && board_enemies(board, own->number, side->number);
        const int figures[] = { side->gold, ledger.villages, ledger.units, ledger.expenses,
                                ledger.income - ledger.expenses };
        *cell++ =
            (struct cell){ ui_format(ui, "%d  %s", side->number,
                                     play_side_name(play, side->number)),
                           .color = side_rgb(&play->app->images, board, side->number) | 0x909090 };
        *cell++ = (struct cell){ wml_has(side->details, "user_team_name")
                                     ? tr(side->details, "user_team_name")
                                     : side->team_name };
        for (size_t i = 0; i < COUNT_OF(figures); i++)
            *cell++ = is_unknown ? (struct cell){ "?", .color = INK_DIM } : number(ui, figures[i]);
    }
    struct rect box = ui_dialog(ui, 780, 160 + int_max(3, count) * ROW_HEIGHT, _("Status Table")),
                buttons = cut_bottom(&box, BUTTON_HEIGHT, GAP);
    bool shows = ui_table(ui, box, &play->sheet.table, columns, COUNT_OF(columns), cells, count);
    const struct unit *leader = board_leader(board, listed[play->sheet.table.chosen]);
    if (draw_buttons(play, buttons, true) || shows)
        go_to(play, leader);
}

static void add_numbers(struct wml *sum, const struct wml *more)
{
    for (size_t i = 0; i < wml_attr_count(more); i++) {
        const char *key = wml_attr_at(more, i).key;
        if (!list_contains("type,name,save_id", key))
            wml_set_int(
                sum, key,
                int_saturate((int64_t)wml_get_int(sum, key, 0) + wml_get_int(more, key, 0)));
    }
}

/* Page 0 is the whole campaign. */
static struct wml *sum_of(const struct wml *statistics, int page)
{
    struct wml *sum = wml_new("sum");
    for (size_t i = 0; i < wml_child_count(statistics); i++) {
        const struct wml *scenario = wml_child_at(statistics, wml_child_count(statistics) - 1 - i);
        if (page && (size_t)page != i + 1)
            continue;
        add_numbers(sum, scenario);
        wml_each (unit, scenario, "unit") {
            struct wml *row = wml_edit(wml_child_with(sum, "unit", "type", wml_get(unit, "type")));
            wml_copy_attrs(row = row ? row : wml_add(sum, "unit"), unit, "type");
            add_numbers(row, unit);
        }
    }
    return sum;
}

static void draw_luck(struct ui *ui, struct rect row, const char *label, const struct wml *sum,
                      const char *key)
{
    double expected = wml_get_int(sum, ui_format(ui, "expected_%s", key), 0) / 1000.0,
           actual = wml_get_int(sum, key, 0);
    paint_text(ui->cr, cut_left(&row, 180, GAP), PLAIN(14, INK_DIM), "%s", label);
    paint_text(ui->cr, row, PLAIN(14, INK_TEXT), _("%.0f, where %.1f was to be expected (%+.0f%%)"),
               actual, expected, expected > 0 ? (actual / expected - 1) * 100 : 0);
}

void statistics_dialog_draw(struct play *play)
{
    static const char *const tallies[] = { "recruits", "recalls", "advances", "deaths", "killed" };
    struct ui *ui = &play->app->ui;
    const struct column columns[] = { { _("Type"), 30 },          { _("Recruits"), 14, true },
                                      { _("Recalls"), 14, true }, { _("Advancements"), 18, true },
                                      { _("Losses"), 14, true },  { _("Kills"), 14, true } };
    struct rect box = ui_dialog(ui, 760, 560, _("Statistics")),
                buttons = cut_bottom(&box, BUTTON_HEIGHT, GAP);
    int pages = (int)wml_child_count(play->told);
    const char **labels = arena_array(ui->frame, const char *, pages + 1);
    labels[0] = _("All Scenarios");
    for (int i = 1; i <= pages; i++)
        labels[i] = tr(wml_child_at(play->told, (size_t)(pages - i)), "name");
    ui_select(ui, cut_left(&buttons, 300, GAP), &play->sheet.tab, labels, pages + 1);
    struct wml *sum = sum_of(play->told, play->sheet.tab);
    draw_luck(ui, cut_top(&box, 24, 0), _("Damage dealt"), sum, "damage_inflicted");
    draw_luck(ui, cut_top(&box, 24, GAP), _("Damage taken"), sum, "damage_taken");
    struct cell *cells =
                    arena_array(ui->frame, struct cell, wml_child_count(sum) * COUNT_OF(columns)),
                *cell = cells;
    wml_each_child (row, sum) {
        const struct unit_type *type =
            unit_type_find(play->mirror.board->rules, wml_get(row, "type"));
        *cell++ = (struct cell){ type ? translated(type->name) : wml_get(row, "type") };
        for (size_t i = 0; i < COUNT_OF(tallies); i++)
            *cell++ = wml_get_int(row, tallies[i], 0) ? number(ui, wml_get_int(row, tallies[i], 0))
                                                      : (struct cell){ "" };
    }
    ui_table(ui, box, &play->sheet.table, columns, COUNT_OF(columns), cells,
             (int)wml_child_count(sum));
    wml_free(sum);
    draw_buttons(play, buttons, false);
}

void log_dialog_draw(struct play *play)
{
    enum { MOST_SHOWN = 400 };
    struct ui *ui = &play->app->ui;
    struct scroll *scroll = &play->sheet.scroll;
    struct rect box = ui_dialog(ui, 760, 600, _("Log")),
                buttons = cut_bottom(&box, BUTTON_HEIGHT, GAP);
    bool is_new = !scroll->height;
    struct rect rest = ui_scroll_begin(ui, box, scroll);
    for (size_t count = wml_child_count(play->log), i = count > MOST_SHOWN ? count - MOST_SHOWN : 0;
         i < count; i++) {
        const struct wml *entry = wml_child_at(play->log, i);
        if (*wml_get(entry, "caption"))
            cut_top(&rest,
                    paint_text(ui->cr, rest, PLAIN(13, INK_GOLD, .bold = true, .wraps = true), "%s",
                               tr(entry, "caption")),
                    0);
        ui_paragraph(ui, &rest, wml_is(entry, "note") ? PLAIN(13, INK_DIM) : PROSE(14),
                     tr(entry, "message"));
    }
    ui_scroll_end(ui, box, scroll, rest);
    scroll->offset = is_new ? scroll->height : scroll->offset;
    draw_buttons(play, buttons, false);
}
