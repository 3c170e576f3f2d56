/* Advancement, with its events and its owner's choice. */
#include "gamed/match/play.h"
#include "gamed/match/statistics.h"
#include "gamed/scenario/scenario.h"
#include "proto/rules/ai_aspect.h"
#include "proto/rules/modification.h"

enum { MAX_ADVANCES_AT_ONCE = 20 };

/* The unit, if it is still due to advance after the event. */
static struct unit *after_event(struct game *game, struct unit_id id, const char *name,
                                bool fire_events)
{
    struct unit *unit = board_unit(game->board, id);
    if (unit && fire_events)
        event_fire(game, &(struct event){ name, NULL, event_party_at(game->board, unit->hex),
                                          EVENT_NOBODY });
    unit = board_unit(game->board, id);
    return unit && unit_is_ready_to_advance(game->board, unit) ? unit : NULL;
}

/* What an AI takes: by its `advancements` aspect, else one that varies from unit to unit. */
static size_t suggest(const struct board *board, const struct unit *unit,
                      const struct advancement_vec *ways)
{
    list_each (wanted, wml_get(ai_aspect_facet(board, unit->side, "advancements"), "value"))
        vec_each (way, ways)
            if (slice_equal(wanted, way->amla ? wml_get(way->amla, "id") : way->type->id))
                return (size_t)(way - ways->items);
    return unit->id.value % ways->count;
}

static size_t choose(struct game *game, const struct unit *unit, const struct advancement_vec *ways)
{
    size_t count = ways->count;
    if (game->phase < PHASE_START) /* nobody can be asked yet */
        return 0;
    struct wml *question = wml_new("choose");
    wml_set_int(question, "underlying_id", unit->id.value);
    wml_set_int(question, "count", (int64_t)count);
    wml_set_int(question, "suggested", (int64_t)suggest(game->board, unit, ways));
    hex_write(unit->hex, question);
    struct wml *answer = game_ask(game, unit->side, question);
    size_t choice = (size_t)wml_get_int(answer, "value", wml_get_int(question, "suggested", 0));
    wml_free(question);
    wml_free(answer);
    return choice < count ? choice : 0;
}

void game_advance_unit(struct game *game, struct unit_id id, bool fire_events, bool animate)
{
    struct unit *unit = after_event(game, id, NULL, false);
    for (int times = 0; unit && times < MAX_ADVANCES_AT_ONCE; times++) {
        if (!(unit = after_event(game, id, "pre advance", fire_events)))
            return;
        struct advancement_vec ways = { 0 };
        unit_advancements(game->board, unit, &ways);
        struct advancement way = ways.items[choose(game, unit, &ways)];
        vec_free(&ways);
        const struct unit_type *type = unit->type;
        if (!(unit = after_event(game, id, "advance", fire_events)) || unit->type != type)
            return;
        unit_advance(game->board, unit, way);
        statistics_count(game, unit->side, "advances", unit, 1);
        game_welcome(game, unit);
        if (animate) {
            struct wml *cue = wml_new("advanced");
            wml_set_int(cue, "unit", id.value);
            wml_set(cue, "type", unit->type->id);
            game_cue(game, cue);
        }
        game_unit_looks(game, unit, unit->hex);
        unit = after_event(game, id, "post advance", fire_events);
    }
}
