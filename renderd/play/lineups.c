/* The dialogs in which the player picks a unit: to recruit, to recall, or to advance to. */
#include "proto/base/atom.h"
#include "proto/rules/modification.h"
#include "proto/rules/recruit.h"
#include "proto/wire/messages.h"
#include "renderd/board/colors.h"
#include "renderd/play/play.h"

enum { FREE = -1 };

struct offer {
    struct unit *unit; /* as it would be; owned */
    const char *note;
    int price;
};

struct lineup {
    struct play *play;
    struct VEC(struct offer) offers;
    int gold;
};

static void add_offer(struct lineup *lineup, struct offer offer)
{
    const struct field *search = &lineup->play->sheet.field;
    if (field_finds(search, translated(offer.unit->type->name)) || field_finds(search, offer.note))
        vec_push(&lineup->offers, offer);
    else
        unit_free(offer.unit);
}

static void lineup_free(struct lineup *lineup)
{
    vec_each (offer, &lineup->offers)
        unit_free(offer->unit);
    vec_free(&lineup->offers);
}

static void draw_row(void *context, struct rect row, int index)
{
    const struct lineup *lineup = context;
    const struct offer *offer = &lineup->offers.items[index];
    struct app *app = lineup->play->app;
    image_draw_fitted(app->ui.cr,
                      unit_sprite(&app->images, lineup->play->mirror.board, offer->unit),
                      rect_inset(cut_left(&row, row.h, GAP), -4), 1);
    if (offer->price != FREE)
        paint_text(app->ui.cr, cut_right(&row, 66, 0),
                   PLAIN(13, offer->price > lineup->gold ? INK_BAD : INK_GOLD, ALIGN_RIGHT),
                   _("%d gold"), offer->price);
    row = rect_inset(row, *offer->note ? 6 : 0);
    if (*offer->note)
        paint_text(app->ui.cr, cut_bottom(&row, 18, 0), PLAIN(12, INK_DIM), "%s", offer->note);
    paint_text(app->ui.cr, row, PLAIN(14, INK_TEXT), "%s", translated(offer->unit->type->name));
}

/* Returns the selected offer, or NULL, and says whether the player has taken it. */
static const struct offer *draw_lineup(struct lineup *lineup, const char *title,
                                       struct rect *buttons, bool *is_taken)
{
    struct play *play = lineup->play;
    struct ui *ui = &play->app->ui;
    struct rect box = ui_dialog(ui, 760, 570, title), card = cut_right(&box, 270, 2 * GAP);
    bool is_forced = lineup->gold == FREE;
    *buttons = cut_bottom(&box, BUTTON_HEIGHT, GAP);
    buttons->w += card.w + 2 * GAP;
    cut_bottom(&card, BUTTON_HEIGHT, GAP);
    if (!is_forced)
        ui_field(ui, cut_top(&box, BUTTON_HEIGHT, GAP), &play->sheet.field, _("Search"), true);
    *is_taken =
        ui_list(ui, box, &play->sheet.table.list, (int)lineup->offers.count, 54, draw_row, lineup);
    const struct offer *offer =
        lineup->offers.count ? &lineup->offers.items[play->sheet.table.list.selected] : NULL;
    bool is_open = offer && offer->price <= lineup->gold;
    if (offer)
        unit_card_draw(play->app, play->mirror.board, card, offer->unit);
    *is_taken = (ui_action(ui, buttons, look_if(is_open, BUTTON_PRIMARY), SDLK_RETURN, title) ||
                 *is_taken) &&
                is_open;
    if (!is_forced && ui_action(ui, buttons, BUTTON_PLAIN, SDLK_ESCAPE, _("Cancel")))
        play_open(play, DIALOG_NONE);
    if (ui_action(ui, buttons, look_if(offer, BUTTON_PLAIN), 0, _("Profile")) && offer)
        help_open(play->app, ui_format(ui, "unit_%s", offer->unit->type->id));
    return offer;
}

static struct lineup priced_lineup(struct play *play)
{
    return (struct lineup){
        play,
        .gold = int_max(0, board_side(play->mirror.board, play->mirror.board->current_side)->gold)
    };
}

void recruit_dialog_draw(struct play *play)
{
    struct board *board = play->mirror.board;
    struct lineup lineup = priced_lineup(play);
    const char *types = "";
    board_each_unit (leader, board)
        if (leader->side == board->current_side && leader->can_recruit &&
            map_terrain(&board->map, leader->hex)->is_keep)
            types = atom_list_add(types, recruit_types(board, leader));
    list_each (id, types) {
        const struct unit_type *type = unit_type_find(board->rules, atom_of_slice(id));
        if (type)
            add_offer(&lineup,
                      (struct offer){ unit_new_of_type(board, type, board->current_side, NULL), "",
                                      type->cost });
    }
    struct rect buttons;
    bool is_taken;
    const struct offer *offer = draw_lineup(&lineup, _("Recruit"), &buttons, &is_taken);
    if (is_taken) {
        play_command(play,
                     message_recruit(play->last_recruit = offer->unit->type->id, play->menu_hex));
        play_open(play, DIALOG_NONE);
    }
    lineup_free(&lineup);
}

/* The highest level first, and then whoever is nearest to the next. */
static int compare_veterans(const void *left, const void *right)
{
    const struct unit *a = ((const struct offer *)left)->unit,
                      *b = ((const struct offer *)right)->unit;
    int by_need = (a->max_experience - a->experience) - (b->max_experience - b->experience);
    return a->level != b->level ? b->level - a->level
           : by_need            ? by_need
                                : (int)(a->id.value - b->id.value);
}

static void order_about(struct play *play, const char *tag, const struct unit *veteran)
{
    struct wml *command = message_order(tag);
    wml_set(wml_ensure(command, tag), "value", veteran->wml_id);
    if (hex_is_somewhere(play->menu_hex))
        hex_write(play->menu_hex, wml_ensure(command, tag));
    play_command(play, command);
    play_open(play, DIALOG_NONE);
}

void recall_dialog_draw(struct play *play)
{
    struct ui *ui = &play->app->ui;
    const struct board *board = play->mirror.board;
    struct lineup lineup = priced_lineup(play);
    vec_each (veteran, &board_side(board, board->current_side)->recalls) {
        const struct unit *unit = *veteran;
        add_offer(&lineup,
                  (struct offer){ unit_copy(unit),
                                  ui_format(ui, "%s%s%d/%d %s  %s", translated(unit->name),
                                            *unit->name.text ? ", " : "", unit->experience,
                                            unit->max_experience, _("XP"), trait_names(ui, unit)),
                                  recall_cost(board, unit) });
    }
    if (lineup.offers.count)
        qsort(lineup.offers.items, lineup.offers.count, sizeof *lineup.offers.items,
              compare_veterans);
    struct rect buttons;
    bool is_taken;
    const struct offer *offer = draw_lineup(&lineup, _("Recall"), &buttons, &is_taken);
    ui_tooltip(ui, (struct rect){ buttons.x + buttons.w - 96, buttons.y, 96, buttons.h },
               _("The unit leaves for good. Undo brings it back."));
    if (ui_action(ui, &buttons, look_if(offer, BUTTON_PLAIN), 0, _("Dismiss")) || is_taken)
        order_about(play, is_taken ? "recall" : "disband", offer->unit);
    lineup_free(&lineup);
}

void advance_dialog_draw(struct play *play, const struct wml *question)
{
    struct board *board = play->mirror.board;
    const struct unit *unit = board_unit_at(board, hex_read(question));
    struct advancement_vec ways = { 0 };
    struct lineup lineup = { play, .gold = FREE };
    if (unit)
        unit_advancements(board, unit, &ways);
    vec_each (way, &ways) {
        struct unit *advanced = unit_copy(unit);
        unit_advance(board, advanced, *way);
        add_offer(&lineup, (struct offer){ advanced, tr(way->amla, "description"), FREE });
    }
    struct rect buttons;
    bool is_taken = true;
    if (ways.count)
        draw_lineup(&lineup, _("Advance"), &buttons, &is_taken);
    if (is_taken) {
        struct wml *answer = wml_new("choose");
        wml_set_int(answer, "value", play->sheet.table.list.selected);
        timeline_answer(play, answer);
    }
    lineup_free(&lineup);
    vec_free(&ways);
}
