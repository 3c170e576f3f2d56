/* Choosing a weapon, with the exact odds of the fight. */
#include "proto/rules/odds.h"
#include "renderd/screens/play.h"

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

static void draw_weapon(cairo_t *cr, struct rect rect, const struct unit *unit,
                        const struct fighter *fighter, bool on_right)
{
    struct style style = { 14, INK_TEXT, on_right ? ALIGN_RIGHT : ALIGN_LEFT, true };
    if (fighter->weapon == NO_WEAPON) {
        paint_text(cr, rect, (struct style){ 13, INK_DIM, style.align }, "cannot strike back");
        return;
    }
    const struct attack *attack = &unit->attacks.items[fighter->weapon];
    struct text notes = { 0 };
    text_printf(&notes, "%d%% to hit", fighter->chance_to_hit);
    list_special_names(attack->specials, &notes);
    rect = rect_inset(rect, 5);
    paint_text(cr, cut_top(&rect, 20, 0), style, "%s  %d \u00d7 %d", attack->description.text,
               fighter->is_slowed ? fighter->slowed_damage : fighter->damage, fighter->strikes);
    paint_text(cr, rect, (struct style){ 12, health_rgb(fighter->chance_to_hit, 85), style.align },
               "%s", notes.data);
    text_free(&notes);
}

static void draw_row(void *context, struct rect row, int weapon)
{
    const struct duel *duel = context;
    cairo_t *cr = duel->play->app->ui.cr;
    struct fight fight = plan(duel, weapon);
    int half = row.w / 2 - 40;
    draw_weapon(cr, cut_left(&row, half, 0), duel->attacker, &fight.attacker, false);
    draw_weapon(cr, cut_right(&row, half, 0), duel->defender, &fight.defender, true);
    paint_text(cr, row, (struct style){ 12, INK_DIM, ALIGN_CENTER }, "%s",
               duel->attacker->attacks.items[weapon].range);
}

static void draw_fate(struct play *play, struct rect box, const struct unit *unit,
                      const struct fate *fate)
{
    enum { ROW = 17 };
    cairo_t *cr = play->app->ui.cr;
    struct rect heading = cut_top(&box, 64, 4), portrait = cut_left(&heading, 72, GAP);
    image_draw_centered(cr, unit_sprite(&play->app->images, play->mirror.board, unit),
                        portrait.x + 36, portrait.y + 30, 1, 1);
    paint_text(cr, cut_top(&heading, 22, 0), (struct style){ 15, INK_GOLD, .bold = true }, "%s",
               unit->type->name.text);
    paint_text(cr, cut_top(&heading, 20, 0), (struct style){ 13, INK_TEXT },
               "%d/%d HP, %.1f expected", unit->hitpoints, unit->max_hitpoints,
               fate->expected_hitpoints);
    paint_text(cr, heading, (struct style){ 13, fate->hitpoints[0] > 0 ? INK_BAD : INK_DIM },
               "%.1f%% to die", fate->hitpoints[0] * 100);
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
        uint32_t color = hitpoints ? health_rgb(hitpoints, unit->max_hitpoints) : INK_BAD;
        paint_text(cr, cut_left(&row, 48, GAP), (struct style){ 12, INK_TEXT, ALIGN_RIGHT },
                   hitpoints ? "%d HP" : "dies", hitpoints);
        paint_text(cr, cut_right(&row, 54, GAP), (struct style){ 12, INK_DIM, ALIGN_RIGHT },
                   "%.1f%%", fate->hitpoints[hitpoints] * 100);
        cairo_rectangle(cr, row.x, row.y + 2, fmax(1, row.w * fate->hitpoints[hitpoints]),
                        row.h - 4);
        paint_color(cr, color, 0.9);
        cairo_fill(cr);
    }
}

void attack_dialog_draw(struct play *play)
{
    enum { WEAPON_ROW = 50 };
    struct ui *ui = &play->app->ui;
    const struct board *board = play->mirror.board;
    struct duel duel = { play, board_unit(board, play->attack.unit),
                         board_unit(board, play->attack.target) };
    if (!duel.attacker || !duel.defender || !duel.attacker->attacks.count) {
        play_open(play, DIALOG_NONE);
        return;
    }
    int count = (int)duel.attacker->attacks.count, list_height = int_min(count, 4) * WEAPON_ROW;
    struct rect box = ui_dialog(ui, 720, 330 + list_height, "Attack"),
                buttons = cut_bottom(&box, BUTTON_HEIGHT, GAP);
    bool chosen = ui_list(ui, cut_bottom(&box, list_height, GAP), &play->list, count, WEAPON_ROW,
                          draw_row, &duel);
    struct fight fight = plan(&duel, play->list.selected);
    struct arena *arena = arena_new();
    struct odds odds = odds_of(arena, board->rules, &fight, NULL);
    draw_fate(play, cut_left(&box, box.w / 2 - 16, 32), duel.attacker, &odds.attacker);
    draw_fate(play, box, duel.defender, &odds.defender);
    arena_free(arena);
    if (ui_button(ui, cut_right(&buttons, 140, GAP),
                  fight.attacker.disabled ? BUTTON_DISABLED : BUTTON_PRIMARY, SDLK_RETURN,
                  "Attack") ||
        chosen) {
        play_start_attack(play, play->list.selected);
        play_open(play, DIALOG_NONE);
    }
    if (ui_button(ui, cut_right(&buttons, 120, GAP), BUTTON_PLAIN, SDLK_ESCAPE, "Cancel"))
        play_open(play, DIALOG_NONE);
}
