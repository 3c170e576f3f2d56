/* A unit's particulars, as the side panel, the dialogs and the help show them. */
#include "proto/rules/combat.h"
#include "renderd/board/colors.h"
#include "renderd/screens/screens.h"

static const char *joined(struct ui *ui, const char *list, const char *item)
{
    return *list && *item ? ui_format(ui, "%s, %s", list, item) : *item ? item : list;
}

const char *special_names(struct ui *ui, const struct ability_set *set)
{
    const char *names = "";
    vec_each (ability, set)
        names = joined(ui, names, tr(ability->cfg, "name"));
    return names;
}

static const char *trait_name(const struct unit *unit, const struct wml *trait)
{
    const char *gendered = unit->gender == FEMALE ? "female_name" : "male_name";
    return tr(trait, wml_has(trait, gendered) ? gendered : "name");
}

const char *trait_names(struct ui *ui, const struct unit *unit)
{
    const char *names = "";
    wml_each (trait, unit->modifications, "trait")
        names = joined(ui, names, trait_name(unit, trait));
    return names;
}

const char *terrain_name(struct ui *ui, const struct terrain *terrain)
{
    const char *own = tr(terrain->cfg, "name");
    return terrain->base && (!*own || !wml_has(terrain->cfg, "aliasof") ||
                             string_equal(wml_get(terrain->cfg, "aliasof"), "_bas"))
               ? terrain_name(ui, terrain->base)
               : own;
}

static const char *explained(struct ui *ui, const struct ability_set *set)
{
    const char *text = "";
    vec_each (ability, set)
        if (*wml_get(ability->cfg, "name"))
            text = ui_format(ui, "%s%s<b>%s</b>: %s", text, *text ? "\n\n" : "",
                             ui_escaped(ui, tr(ability->cfg, "name")),
                             tr(ability->cfg, "description"));
    return text;
}

static void draw_gauge(cairo_t *cr, struct rect row, const char *label, int amount, int full,
                       uint32_t color)
{
    paint_text(cr, cut_left(&row, 30, 0), PLAIN(12, INK_DIM), "%s", label);
    paint_text(cr, cut_right(&row, 58, 4), PLAIN(13, INK_TEXT, ALIGN_RIGHT), "%d/%d", amount, full);
    paint_gauge(cr, (struct rect){ row.x, row.y + 5, row.w, row.h - 10 }, amount, full, color);
}

static void draw_line(struct ui *ui, struct rect *box, uint32_t color, const char *text,
                      const char *tooltip)
{
    if (*text)
        ui_tooltip(
            ui,
            cut_top(box, paint_text(ui->cr, *box, PLAIN(12, color, .wraps = true), "%s", text), 2),
            tooltip);
}

static int bonus_now(const struct board *board, const struct unit *unit)
{
    return map_contains(&board->map, unit->hex) ? combat_time_bonus(board, unit, unit->hex) : 0;
}

static void draw_heading(struct app *app, const struct board *board, struct rect heading,
                         const struct unit *unit)
{
    cairo_t *cr = app->ui.cr;
    struct rect portrait = cut_left(&heading, heading.h, GAP);
    paint_box(cr, portrait, INK_RAISED, side_rgb(&app->images, board, unit->side));
    image_draw_fitted(cr, unit_sprite(&app->images, board, unit), rect_inset(portrait, -6), 1);
    paint_text(cr, cut_top(&heading, 20, 0), PLAIN(14, INK_GOLD, .bold = true), "%s",
               translated(unit->type->name));
    if (*unit->name.text)
        paint_text(cr, cut_top(&heading, 18, 0), PLAIN(13, INK_TEXT), "%s", translated(unit->name));
    paint_text(cr, cut_top(&heading, 17, 0), PLAIN(12, INK_DIM), _("Level %d, %s"), unit->level,
               _(alignment_name(unit->alignment)));
    int bonus = bonus_now(board, unit);
    if (bonus)
        paint_text(cr, cut_top(&heading, 17, 0), PLAIN(12, bonus > 0 ? INK_GOOD : INK_BAD),
                   _("%+d%% damage now"), bonus);
}

static void draw_attack(struct app *app, struct rect *box, const struct attack *attack, int bonus)
{
    struct ui *ui = &app->ui;
    struct rect whole = *box, text = *box, icon = cut_left(&text, 34, 6);
    const struct image *picture = images_find(
        &app->images, *attack->icon ? attack->icon : ui_format(ui, "attacks/%s.png", attack->name));
    image_draw_fitted(ui->cr, picture, cut_top(&icon, 36, 0), 1);
    text = picture ? text : *box;
    struct rect line = cut_top(&text, 18, 0);
    int now = combat_round_damage(attack->damage, 100 + bonus, 100);
    if (now != attack->damage)
        paint_text(ui->cr, cut_right(&line, 52, 0),
                   PLAIN(12, bonus > 0 ? INK_GOOD : INK_BAD, ALIGN_RIGHT), _("now %d"), now);
    paint_text(ui->cr, line, PLAIN(13, INK_TEXT, .bold = true), "%d \u00d7 %d  %s", attack->damage,
               attack->number, translated(attack->description));
    draw_line(ui, &text, INK_DIM,
              joined(ui, joined(ui, _(attack->range), _(attack->type)),
                     special_names(ui, attack->specials)),
              "");
    whole.h = text.y - whole.y;
    ui_tooltip(ui, whole, explained(ui, attack->specials));
    cut_top(box, whole.h, 3);
}

static void draw_resistances(struct ui *ui, struct rect *box, const struct unit *unit)
{
    const struct wml *taken = unit->movetype.resistance;
    int count = (int)wml_attr_count(taken), rows = (count + 1) / 2;
    if (box->h < rows * 17 + 20)
        return;
    paint_text(ui->cr, cut_top(box, 20, 0), PLAIN(12, INK_DIM, .bold = true), "%s",
               _("Resistances"));
    for (int i = 0; i < count; i++) {
        const char *type = wml_attr_at(taken, (size_t)i).key;
        int resisted = int_saturate(100 - (int64_t)wml_get_int(taken, type, 100));
        struct rect cell = { box->x + i % 2 * (box->w / 2 + GAP), box->y + i / 2 * 17,
                             box->w / 2 - GAP, 17 };
        paint_text(ui->cr, cut_right(&cell, 42, 0),
                   PLAIN(12,
                         resisted > 0   ? INK_GOOD
                         : resisted < 0 ? INK_BAD
                                        : INK_DIM,
                         ALIGN_RIGHT),
                   resisted ? "%+d%%" : "%d%%", resisted);
        paint_text(ui->cr, cell, PLAIN(12, INK_TEXT), "%s", _(type));
    }
    cut_top(box, rows * 17, GAP);
}

struct rect unit_card_draw(struct app *app, const struct board *board, struct rect box,
                           const struct unit *unit)
{
    struct ui *ui = &app->ui;
    paint_clip(ui->cr, rect_inset(box, -4));
    draw_heading(app, board, cut_top(&box, 72, 6), unit);
    draw_gauge(ui->cr, cut_top(&box, 18, 0), _("HP"), unit->hitpoints, unit->max_hitpoints,
               health_rgb(unit->hitpoints, unit->max_hitpoints));
    draw_gauge(ui->cr, cut_top(&box, 18, 2), _("XP"), unit->experience, unit->max_experience,
               INK_EXPERIENCE);
    const char *moves = ui_format(ui, _("Moves %d/%d"), unit->moves, unit->max_moves), *states = "";
    if (map_contains(&board->map, unit->hex))
        moves = ui_format(ui, _("%s, defense %d%%"), moves,
                          100 - unit_chance_to_be_hit(unit, map_terrain(&board->map, unit->hex)));
    draw_line(ui, &box, INK_TEXT, moves, "");
    draw_line(ui, &box, INK_DIM,
              joined(ui, trait_names(ui, unit), special_names(ui, unit->abilities)),
              explained(ui, unit->abilities));
    static const char *const statuses[] = { N_("poisoned"), N_("slowed"), N_("petrified") };
    for (size_t i = 0; i < COUNT_OF(statuses); i++)
        states = joined(ui, states, unit_has_status(unit, statuses[i]) ? _(statuses[i]) : "");
    draw_line(ui, &box, INK_BAD, states, "");
    cut_top(&box, 4, 0);
    vec_each (attack, &unit->attacks)
        draw_attack(app, &box, attack, bonus_now(board, unit));
    draw_resistances(ui, &box, unit);
    cairo_restore(ui->cr);
    return box;
}
