/* Choosing a weapon, with the exact odds of the fight. */
#include "proto/rules/odds.h"
#include "renderd/board/colors.h"
#include "renderd/play/play.h"

#include <math.h>

struct duel {
    struct play *play;
    const struct unit *attacker, *defender;
};

static struct fight plan(const struct duel *duel, int weapon)
{
    return fight_plan(duel->play->mirror.board, duel->attacker, duel->play->attack.from, weapon,
                      duel->defender, BEST_WEAPON);
}

static void draw_weapon(struct app *app, struct rect rect, const struct unit *unit,
                        const struct fighter *fighter, bool on_right)
{
    struct ui *ui = &app->ui;
    struct style style = { 14, INK_TEXT, on_right ? ALIGN_RIGHT : ALIGN_LEFT, true };
    if (fighter->weapon == NO_WEAPON) {
        paint_text(ui->cr, rect, PLAIN(13, INK_DIM, style.align), "%s", _("cannot strike back"));
        return;
    }
    const struct attack *attack = &unit->attacks.items[fighter->weapon];
    const struct image *icon = images_find(
        &app->images, *attack->icon ? attack->icon : ui_format(ui, "attacks/%s.png", attack->name));
    if (icon)
        image_draw_fitted(ui->cr, icon,
                          rect_inset((on_right ? cut_right : cut_left)(&rect, rect.h, 0), 4), 1);
    rect = rect_inset(rect, 6);
    paint_text(ui->cr, cut_top(&rect, 20, 0), style, "%d \u00d7 %d  %s",
               fighter->is_slowed ? fighter->slowed_damage : fighter->damage, fighter->strikes,
               translated(attack->description));
    paint_text(ui->cr, rect, PLAIN(12, health_rgb(fighter->chance_to_hit, 85), style.align),
               _("%d%% to hit  %s"), fighter->chance_to_hit, special_names(ui, attack->specials));
}

static void draw_row(void *context, struct rect row, int weapon)
{
    const struct duel *duel = context;
    struct ui *ui = &duel->play->app->ui;
    struct fight fight = plan(duel, weapon);
    struct odds odds = odds_of(ui->frame, duel->play->mirror.board->rules, &fight, NULL);
    int side = row.w / 2 - 80;
    draw_weapon(duel->play->app, cut_left(&row, side, 0), duel->attacker, &fight.attacker, false);
    draw_weapon(duel->play->app, cut_right(&row, side, 0), duel->defender, &fight.defender, true);
    row = rect_inset(row, 3);
    paint_text(ui->cr, cut_top(&row, 16, 0), PLAIN(11, INK_DIM, ALIGN_CENTER), "%s",
               _(duel->attacker->attacks.items[weapon].range));
    paint_text(ui->cr, cut_top(&row, 16, 0),
               PLAIN(13, odds.defender.hitpoints[0] > 0 ? INK_GOOD : INK_DIM, ALIGN_CENTER),
               _("%.0f%% to kill"), odds.defender.hitpoints[0] * 100);
    paint_text(ui->cr, row,
               PLAIN(13, odds.attacker.hitpoints[0] > 0 ? INK_BAD : INK_DIM, ALIGN_CENTER),
               _("%.0f%% to die"), odds.attacker.hitpoints[0] * 100);
}

static const char *reckoning(struct ui *ui, const struct fighter *fighter)
{
    const struct {
        const char *name;
        int percent;
    } factors[] = { { _("time of day"), fighter->time_bonus },
                    { _("leadership"), fighter->leadership_bonus },
                    { _("resistance"), fighter->damage_taken - 100 },
                    { _("slowed"), fighter->is_slowed ? -50 : 0 } };
    const char *text = ui_format(ui, _("Base damage %d"), fighter->base_damage);
    for (size_t i = 0; i < COUNT_OF(factors); i++)
        if (factors[i].percent)
            text = ui_format(ui, "%s, %s %+d%%", text, factors[i].name, factors[i].percent);
    return fighter->weapon == NO_WEAPON ? "" : text;
}

static void draw_distribution(struct ui *ui, struct rect box, const struct unit *unit,
                              const struct fate *fate)
{
    enum { ROW = 17 };
    double least = 0.0005; /* raised until the likeliest outcomes fit */
    for (int rows = INT32_MAX; rows > int_max(1, box.h / ROW);
         least *= rows > box.h / ROW ? 1.3 : 1) {
        rows = 0;
        for (int hitpoints = 0; hitpoints < fate->count; hitpoints++)
            rows += fate->hitpoints[hitpoints] >= least;
    }
    for (int hitpoints = fate->count; hitpoints-- > 0;) {
        if (fate->hitpoints[hitpoints] < least)
            continue;
        struct rect row = cut_top(&box, ROW - 3, 3);
        paint_text(ui->cr, cut_left(&row, 56, GAP), PLAIN(12, INK_TEXT, ALIGN_RIGHT), "%s",
                   hitpoints ? ui_format(ui, "%d %s", hitpoints, _("HP")) : _("dies"));
        paint_text(ui->cr, cut_right(&row, 54, GAP), PLAIN(12, INK_DIM, ALIGN_RIGHT), "%.1f%%",
                   fate->hitpoints[hitpoints] * 100);
        paint_fill(ui->cr,
                   (struct rect){ row.x, row.y + 2,
                                  (int)fmax(1, row.w * fate->hitpoints[hitpoints]), row.h - 4 },
                   hitpoints ? health_rgb(hitpoints, unit->max_hitpoints) : INK_BAD, 0.9);
    }
}

static void draw_fate(struct play *play, struct rect box, const struct unit *unit,
                      const struct fighter *fighter, const struct fate *fate)
{
    struct ui *ui = &play->app->ui;
    struct rect heading = cut_top(&box, 76, 0);
    image_draw_fitted(ui->cr, unit_sprite(&play->app->images, play->mirror.board, unit),
                      cut_left(&heading, 72, GAP), 1);
    paint_text(ui->cr, cut_top(&heading, 21, 0), PLAIN(15, INK_GOLD, .bold = true), "%s",
               translated(unit->type->name));
    paint_text(ui->cr, cut_top(&heading, 18, 0), PLAIN(12, INK_DIM), _("Level %d, %s"), unit->level,
               _(alignment_name(unit->alignment)));
    paint_text(ui->cr, cut_top(&heading, 18, 0), PLAIN(13, INK_TEXT), _("%d/%d HP, %.1f expected"),
               unit->hitpoints, unit->max_hitpoints, fate->expected_hitpoints);
    paint_text(ui->cr, heading, PLAIN(12, INK_DIM), _("%.0f%% unscathed%s"), fate->untouched * 100,
               fate->poisoned > 0
                   ? ui_format(ui, ", %.0f%% %s", fate->poisoned * 100, _("poisoned"))
                   : "");
    paint_text(ui->cr, cut_top(&box, 20, 4), PLAIN(12, INK_DIM), "%s", reckoning(ui, fighter));
    draw_distribution(ui, box, unit, fate);
}

void attack_dialog_draw(struct play *play)
{
    enum { WEAPON_ROW = 58 };
    struct ui *ui = &play->app->ui;
    const struct board *board = play->mirror.board;
    struct duel duel = { play, board_unit(board, play->attack.unit),
                         board_unit(board, play->attack.target) };
    if (!duel.attacker || !duel.defender || !duel.attacker->attacks.count) {
        play_open(play, DIALOG_NONE);
        return;
    }
    struct list *list = &play->sheet.table.list;
    int count = (int)duel.attacker->attacks.count, list_height = int_min(count, 4) * WEAPON_ROW;
    struct rect box = ui_dialog(ui, 740, 350 + list_height, _("Attack Enemy")),
                buttons = cut_bottom(&box, BUTTON_HEIGHT, GAP);
    bool chosen =
        ui_list(ui, cut_bottom(&box, list_height, GAP), list, count, WEAPON_ROW, draw_row, &duel);
    struct fight fight = plan(&duel, list->selected);
    struct odds odds = odds_of(ui->frame, board->rules, &fight, NULL);
    draw_fate(play, cut_left(&box, box.w / 2 - 16, 32), duel.attacker, &fight.attacker,
              &odds.attacker);
    draw_fate(play, box, duel.defender, &fight.defender, &odds.defender);
    if (ui_action(ui, &buttons, look_if(!fight.attacker.disabled, BUTTON_PRIMARY), SDLK_RETURN,
                  _("Attack")) ||
        chosen) {
        play_start_attack(play, list->selected);
        play_open(play, DIALOG_NONE);
    }
    if (ui_action(ui, &buttons, BUTTON_PLAIN, SDLK_ESCAPE, _("Cancel")))
        play_open(play, DIALOG_NONE);
    for (int is_enemy = 0; is_enemy < 2; is_enemy++)
        if (ui_button(ui, cut_left(&buttons, 130, GAP), BUTTON_PLAIN, 0,
                      is_enemy ? _("Enemy Profile") : _("Profile")))
            help_open(play->app, ui_format(ui, "unit_%s",
                                           (is_enemy ? duel.defender : duel.attacker)->type->id));
}
