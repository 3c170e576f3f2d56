#include "renderd/screens/seats.h"

#include "proto/base/atom.h"
#include "renderd/board/colors.h"
#include "renderd/image/pixels.h"
#include "renderd/screens/choices.h"

enum { GOLD_STEP = 25, GOLD_CHOICES = 21, INCOME_CHOICES = 11, MAX_COLORS = 32 };

/* Counts from 1. */
static const struct wml *color_at(const struct app *app, int place)
{
    wml_each (range, wml_child(content_root(app->content), "game_config"), "color_range")
        if (wml_get_bool(range, "default", false) && !--place)
            return range;
    return NULL;
}

struct computer computer_at(int index)
{
    return (struct computer[COMPUTER_COUNT]){ { _("Computer"), "" },
                                              { _("Easy Marshal"), "marshal_easy" },
                                              { _("Medium Marshal"), "marshal_medium" },
                                              { _("Marshal"), "marshal" } }[index];
}

void seat_write(const struct app *app, const struct seat *seat, const struct wml *era,
                struct wml *wish)
{
    bool is_computer = seat->controller && seat->controller <= COMPUTER_COUNT;
    const struct wml *faction = wml_nth(era, "multiplayer_side", (size_t)seat->faction);
    struct string_list leaders = string_split(app->ui.frame, wml_get(faction, "leader"), ',', 0);
    wml_set_int(wish, "side", seat->side);
    wml_set(wish, "controller", is_computer ? "ai" : seat->controller ? "null" : "human");
    if (is_computer && *computer_at(seat->controller - 1).algorithm)
        wml_set(wish, "ai_algorithm", computer_at(seat->controller - 1).algorithm);
    if (seat->faction || !wml_get_bool(faction, "random_faction", false))
        wml_set(wish, "faction", wml_get(faction, "id"));
    if (seat->leader && (size_t)seat->leader <= leaders.count)
        wml_set(wish, "leader", leaders.items[seat->leader - 1]);
    if (seat->gender)
        wml_set(wish, "gender", seat->gender == 1 ? "female" : "male");
    if (seat->team)
        wml_setf(wish, "team_name", "Team %d", seat->team);
    if (seat->color)
        wml_set(wish, "color", wml_get(color_at(app, seat->color), "id"));
    if (seat->gold)
        wml_set_int(wish, "gold", seat->gold * GOLD_STEP);
    if (seat->income)
        wml_set_int(wish, "income", seat->income);
}

static void draw_badge(struct app *app, struct rect *row, const struct seat *seat)
{
    cairo_t *cr = app->ui.cr;
    struct rect badge = cut_left(row, row->h, GAP);
    uint32_t color = team_rgb(app->content,
                              wml_get(color_at(app, seat->color ? seat->color : seat->side), "id"));
    paint_box(cr, badge, INK_NIGHT, color);
    paint_fill(cr, (struct rect){ badge.x + 3, badge.y + badge.h - 7, badge.w - 6, 4 }, color, 1);
    paint_text(cr, badge, PLAIN(14, INK_TEXT, ALIGN_CENTER, true), "%d", seat->side);
}

static void select_leader(struct ui *ui, struct rect rect, struct seat *seat,
                          const struct wml *faction, struct ruleset *rules)
{
    const char **labels =
        arena_array(ui->frame, const char *, list_count(wml_get(faction, "leader")) + 1);
    int count = 0;
    labels[count++] = _("Any leader");
    list_each (id, wml_get(faction, "leader")) {
        const struct unit_type *type = unit_type_find(rules, atom_of_slice(id));
        labels[count++] = type ? translated(type->name) : atom_of_slice(id);
    }
    ui_select(ui, rect, &seat->leader, labels, count);
}

void seat_draw_army(struct app *app, struct rect row, struct seat *seat, const struct wml *era,
                    struct ruleset *rules)
{
    struct ui *ui = &app->ui;
    draw_badge(app, &row, seat);
    int width = int_min(170, (row.w - 3 * GAP) * 3 / 11), before = seat->faction;
    const char *players[COMPUTER_COUNT + 2] = { _("Human"), [COMPUTER_COUNT + 1] = _("Empty") };
    for (int i = 0; i < COMPUTER_COUNT; i++)
        players[i + 1] = computer_at(i).label;
    ui_select(ui, cut_left(&row, width, GAP), &seat->controller, players, COUNT_OF(players));
    const struct wml *faction =
        select_child(ui, cut_left(&row, width, GAP), &seat->faction, era, "multiplayer_side");
    seat->leader = seat->faction == before ? seat->leader : 0;
    select_leader(ui, cut_left(&row, width, GAP), seat, faction, rules);
    ui_select(ui, cut_left(&row, width * 2 / 3, GAP), &seat->gender,
              (const char *[]){ _("Either"), _("Female"), _("Male") }, 3);
    list_each (id, wml_get(faction, "recruit")) {
        const struct unit_type *type = unit_type_find(rules, atom_of_slice(id));
        struct rect place = cut_left(&row, row.h - 4, 0);
        if (type && row.w >= 0)
            image_draw_fitted(
                ui->cr,
                type_sprite(&app->images, NULL, type, seat->color ? seat->color : seat->side),
                rect_inset(place, -4), 1);
    }
}

static void select_number(struct ui *ui, struct rect rect, int *chosen, int count, int step,
                          const char *usual, const char *format)
{
    const char **labels = arena_array(ui->frame, const char *, count);
    for (int i = 0; i < count; i++)
        labels[i] = i ? ui_format(ui, format, i * step) : usual;
    ui_select(ui, rect, chosen, labels, count);
}

void seat_draw_standing(struct app *app, struct rect row, struct seat *seat, int team_count)
{
    struct ui *ui = &app->ui;
    draw_badge(app, &row, seat);
    int width = int_min(170, (row.w - 3 * GAP) / 4), count = 1;
    const char *colors[MAX_COLORS] = { _("Color") };
    for (; count < MAX_COLORS && color_at(app, count); count++)
        colors[count] = tr(color_at(app, count), "name");
    select_number(ui, cut_left(&row, width, GAP), &seat->team, team_count + 1, 1, _("Team"),
                  _("Team %d"));
    ui_select(ui, cut_left(&row, width, GAP), &seat->color, colors, count);
    select_number(ui, cut_left(&row, width, GAP), &seat->gold, GOLD_CHOICES, GOLD_STEP, _("Gold"),
                  _("%d gold"));
    select_number(ui, cut_left(&row, width, GAP), &seat->income, INCOME_CHOICES, 1, _("Income"),
                  _("%+d a turn"));
}
