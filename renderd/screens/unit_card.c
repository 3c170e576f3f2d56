/* A unit's particulars, as the side panel and the dialogs show them. */
#include "proto/base/atom.h"
#include "proto/rules/combat.h"
#include "renderd/screens/play.h"

void list_special_names(const struct ability_set *set, struct text *out)
{
    vec_each (ability, set)
        if (*wml_get(ability->cfg, "name"))
            text_add_item(out, ", ", wml_get(ability->cfg, "name"));
}

static void draw_gauge(cairo_t *cr, struct rect row, const char *label, int amount, int full,
                       uint32_t color)
{
    paint_text(cr, cut_left(&row, 28, 0), (struct style){ 12, INK_DIM }, "%s", label);
    paint_text(cr, cut_right(&row, 62, 4), (struct style){ 12, INK_TEXT, ALIGN_RIGHT }, "%d/%d",
               amount, full);
    row = (struct rect){ row.x, row.y + 4, row.w, row.h - 8 };
    paint_box(cr, row, INK_NIGHT, INK_EDGE);
    row.w = (int)((int64_t)row.w * int_clamp(amount, 0, full) / int_max(1, full));
    if (row.w >= row.h)
        paint_box(cr, row, color, color);
}

static void draw_line(cairo_t *cr, struct rect *box, uint32_t color, struct text *line)
{
    if (line->length)
        cut_top(box,
                paint_text(cr, *box, (struct style){ 12, color, .wraps = true }, "%s", line->data),
                3);
    text_truncate(line, 0);
}

static void draw_heading(struct play *play, struct rect heading, const struct unit *unit)
{
    cairo_t *cr = play->app->ui.cr;
    struct rect portrait = cut_left(&heading, heading.h, GAP);
    paint_box(cr, portrait, INK_RAISED,
              side_rgb(&play->app->images, play->mirror.board, unit->side));
    const struct image *sprite = unit_sprite(&play->app->images, play->mirror.board, unit);
    image_draw_centered(cr, sprite, portrait.x + portrait.w / 2.0, portrait.y + portrait.h / 2.0,
                        sprite && sprite->height > 90 ? 90.0 / sprite->height : 1, 1);
    paint_text(cr, cut_top(&heading, 22, 0), (struct style){ 14, INK_GOLD, .bold = true }, "%s",
               unit->type->name.text);
    paint_text(cr, cut_top(&heading, 18, 0), (struct style){ 13, INK_TEXT }, "%s", unit->name.text);
    paint_text(cr, cut_top(&heading, 17, 0), (struct style){ 12, INK_DIM }, "Level %d, %s",
               unit->level, alignment_name(unit->alignment));
    int bonus = combat_time_bonus(play->mirror.board, unit, unit->hex);
    if (bonus)
        paint_text(cr, heading, (struct style){ 12, bonus > 0 ? INK_GOOD : INK_BAD },
                   "%+d%% damage now", bonus);
}

void unit_card_draw(struct play *play, struct rect box, const struct unit *unit)
{
    cairo_t *cr = play->app->ui.cr;
    const struct map *map = &play->mirror.board->map;
    cairo_save(cr);
    cairo_rectangle(cr, box.x, box.y, box.w, box.h);
    cairo_clip(cr);
    draw_heading(play, cut_top(&box, 76, 6), unit);
    draw_gauge(cr, cut_top(&box, 18, 0), "HP", unit->hitpoints, unit->max_hitpoints,
               health_rgb(unit->hitpoints, unit->max_hitpoints));
    draw_gauge(cr, cut_top(&box, 18, 4), "XP", unit->experience, unit->max_experience,
               INK_EXPERIENCE);
    struct text line = { 0 };
    text_printf(&line, "Moves %d/%d", unit->moves, unit->max_moves);
    if (map_contains(map, unit->hex))
        text_printf(&line, "    Defense %d%%",
                    100 - unit_chance_to_be_hit(unit, map_terrain(map, unit->hex)));
    draw_line(cr, &box, INK_TEXT, &line);
    wml_each (trait, unit->modifications, "trait")
        text_add_item(&line, ", ",
                      wml_get_or(trait, unit->gender == FEMALE ? "female_name" : "male_name",
                                 wml_get(trait, "name")));
    list_special_names(unit->abilities, &line);
    draw_line(cr, &box, INK_DIM, &line);
    list_each (status, "poisoned,slowed,petrified")
        if (unit_has_status(unit, atom_of_slice(status)))
            text_add_item(&line, ", ", atom_of_slice(status));
    draw_line(cr, &box, INK_BAD, &line);
    vec_each (attack, &unit->attacks) {
        cut_top(&box, 3, 0);
        paint_text(cr, cut_top(&box, 18, 0), (struct style){ 13, INK_TEXT, .bold = true },
                   "%d \u00d7 %d  %s", attack->damage, attack->number, attack->description.text);
        text_printf(&line, "%s, %s", attack->range, attack->type);
        list_special_names(attack->specials, &line);
        draw_line(cr, &box, INK_DIM, &line);
    }
    text_free(&line);
    cairo_restore(cr);
}
