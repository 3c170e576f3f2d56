/* Objectives. They are kept as written, since conditions and turns change what they say. */
#include "gamed/scenario/actions/action.h"
#include "proto/wml/tstring.h"

#define WESNOTH_TEXT(id) ((struct wml_value){ id, "\1wesnoth\2" id })

struct page {
    struct game *game;
    const struct wml *cfg;
    struct tstring_builder text;
    struct wml_value heading; /* of the section, until its first line is written */
};

static void add_plain(struct page *page, const char *text)
{
    tstring_add_plain(&page->text, slice_of(text));
}

static void add_paragraph(struct page *page, const char *opening, struct wml_value text,
                          const char *closing)
{
    if (!*text.text)
        return;
    add_plain(page, page->text.text.length ? "\n\n" : "");
    add_plain(page, opening);
    tstring_add_value(&page->text, text);
    add_plain(page, closing);
}

static void add_line(struct page *page, const struct wml *line, uint32_t color,
                     struct wml_value text)
{
    add_paragraph(page, "<b>", page->heading, "</b>");
    page->heading = (struct wml_value){ "" };
    if (wml_has(line, "caption")) {
        add_plain(page, "\n");
        tstring_add_value(&page->text, wml_get_value(line, "caption"));
    }
    add_plain(page,
              arena_printf(page->game->scratch, "\n<span color='#%02x%02x%02x'>%s",
                           wml_get_int(line, "red", (int)(color >> 16)) & 255,
                           wml_get_int(line, "green", (int)(color >> 8)) & 255,
                           wml_get_int(line, "blue", (int)color) & 255,
                           wml_get_or(line, "bullet", wml_get_or(page->cfg, "bullet", "\u2022 "))));
    tstring_add_value(&page->text, text);
    add_plain(page, "</span>");
}

/* One of our own sentences, which may mention a $number. */
static struct wml_value own_text(const struct game *game, const char *id, int number)
{
    struct text filled = { 0 };
    struct tstring_builder text = { 0 };
    text_add(&filled, id);
    tstring_note_filling(&filled, slice_of("$number"),
                         (struct wml_value){ arena_printf(game->scratch, "%d", number) });
    tstring_add_translated(&text, slice_of("hexmarch"), text_slice(&filled));
    struct wml_value value = { arena_strdup(game->scratch, text.text.data),
                               arena_strdup(game->scratch, text.parts.data) };
    tstring_builder_free(&text);
    text_free(&filled);
    return value;
}

static struct wml_value turn_counter(struct game *game, const struct wml *line)
{
    int left = game->board->turn_limit - game->board->turn + 1;
    return !wml_get_bool(line, "show_turn_counter", false) || left < 1 ? (struct wml_value){ "" }
           : left == 1 ? own_text(game, " (the last turn)", left)
                       : own_text(game, " ($number turns left)", left);
}

static void add_gold_lines(struct page *page, const struct wml *line, uint32_t color)
{
    int share = wml_get_int(line, "carryover_percentage", -1);
    if (wml_has(line, "bonus"))
        add_line(page, line, color,
                 own_text(page->game,
                          wml_get_bool(line, "bonus", false) ? "Each turn to spare earns gold."
                                                             : "Turns to spare earn nothing.",
                          0));
    if (share >= 0)
        add_line(page, line, color,
                 own_text(page->game,
                          share ? "You keep $number% of your gold." : "You keep none of your gold.",
                          share));
}

static void write_page(struct page *page)
{
    const struct {
        const char *tag, *condition, *key;
        struct wml_value heading;
        uint32_t color;
    } sections[] = {
        { "objective", "win", "victory_string", WESNOTH_TEXT("Victory:"), 0x7fdc78 },
        { "objective", "lose", "defeat_string", WESNOTH_TEXT("Defeat:"), 0xff8a7c },
        { "gold_carryover", "", "gold_carryover_string", WESNOTH_TEXT("Gold carryover:"),
          0xf0dca0 },
        { "note", "", "notes_string", WESNOTH_TEXT("Notes:"), 0xece6d6 },
    };
    add_paragraph(page, "", wml_get_value(page->cfg, "summary"), "");
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        page->heading = wml_has(page->cfg, sections[i].key)
                            ? wml_get_value(page->cfg, sections[i].key)
                            : sections[i].heading;
        wml_each (line, page->cfg, sections[i].tag) {
            if ((*sections[i].condition &&
                 !string_equal(wml_get(line, "condition"), sections[i].condition)) ||
                !conditions_hold(page->game, wml_child(line, "show_if")))
                continue;
            if (wml_is(line, "gold_carryover"))
                add_gold_lines(page, line, sections[i].color);
            else
                add_line(page, line, sections[i].color, wml_get_value(line, "description"));
            tstring_add_value(&page->text, turn_counter(page->game, line));
        }
    }
    add_paragraph(page, "", wml_get_value(page->cfg, "note"), "");
}

/* Those with no side=, or side=0, are everyone's. */
static const struct wml *kept_for(const struct game *game, int side)
{
    wml_each (kept, game->scenario->memory, "objectives")
        if (wml_get_int(kept, "side", 0) == side)
            return kept;
    return NULL;
}

void scenario_describe_objectives(struct game *game, int side, struct wml *out)
{
    const struct wml *kept = kept_for(game, kept_for(game, side) ? side : 0);
    const struct side *own = board_side(game->board, side);
    wml_set_value(out, "text", wml_get_value(own ? own->details : NULL, "objectives"));
    if (!kept)
        return;
    struct wml *cfg = wml_get_bool(kept, "delayed_variable_substitution", false)
                          ? substitute(game, kept, true)
                          : wml_copy(kept);
    struct page page = { game, cfg };
    struct arena_mark mark = arena_save(game->scratch);
    write_page(&page);
    wml_set_value(out, "text", tstring_value(&page.text));
    arena_rewind(game->scratch, mark);
    tstring_builder_free(&page.text);
    wml_free(cfg);
}

void scenario_show_new_objectives(struct game *game)
{
    struct side *side = board_side(game->board, game->board->current_side);
    if (side->controller != CONTROLLER_HUMAN ||
        !wml_get_bool(side->details, "objectives_changed", false))
        return;
    wml_unset(side->details, "objectives_changed");
    struct wml *cue = wml_new("show");
    wml_set_int(cue, "sides", side->number);
    scenario_describe_objectives(game, side->number, wml_add(cue, "objectives"));
    game_cue(game, cue);
}

static void keep(const struct action *action, int side)
{
    struct game *game = action->game;
    if (kept_for(game, side))
        wml_remove(game->scenario->memory, kept_for(game, side));
    bool is_delayed = wml_get_bool(action->cfg, "delayed_variable_substitution", false);
    struct wml *kept = is_delayed ? wml_copy(action->raw) : substitute(game, action->raw, true);
    wml_set_int(wml_adopt(game->scenario->memory, kept), "side", side);
}

ACTION(objectives)
{
    struct side_vec sides = action_sides(action);
    bool is_new = wml_is(action->raw, "objectives"),
         is_for_all = !sides.count || sides.count == action->board->sides.count;
    if (is_for_all) {
        sides.count = 0;
        sides_find(action->board, NULL, &sides);
    }
    if (is_new && is_for_all) {
        wml_remove_all(action->game->scenario->memory, "objectives");
        keep(action, 0);
    }
    struct wml *page = wml_new("page");
    vec_each (side, &sides) {
        if (is_new && !is_for_all)
            keep(action, (*side)->number);
        scenario_describe_objectives(action->game, (*side)->number, page);
        wml_set_value((*side)->details, "objectives", wml_get_value(page, "text"));
        wml_set_bool((*side)->details, "objectives_changed",
                     !wml_get_bool(action->cfg, "silent", false));
    }
    wml_free(page);
    vec_free(&sides);
    return true;
}

const struct action_row objective_actions[] = { ROW(objectives),
                                                { "show_objectives", run_objectives },
                                                { 0 } };
