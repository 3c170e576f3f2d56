#include "gamed/match/journal.h"

#include "gamed/match/undo.h"
#include "proto/base/atom.h"
#include "proto/base/log.h"

#include <sodium.h>

struct journal *journal_new(const struct wml *start)
{
    struct journal *journal = xcalloc(1, sizeof *journal);
    journal->seed = atom(wml_get(start, "game_seed"));
    journal->seeds_used = wml_get_int(start, "seeds_used", 0);
    journal->one_stream = *wml_get(start, "random_mode");
    journal->unsent = wml_new("entries");
    dice_seed(&journal->scenario_dice, (uint32_t)strtoul(wml_get(start, "random_seed"), NULL, 16),
              (uint32_t)int_clamp(wml_get_int(start, "random_calls", 0), 0, 100000000));
    dice_seed(&journal->idle_dice, ~journal->scenario_dice.seed, 0);
    return journal;
}

void journal_free(struct journal *journal)
{
    wml_free(journal->unsent);
    free(journal);
}

void journal_write(const struct journal *journal, struct wml *snapshot)
{
    wml_set(snapshot, "game_seed", journal->seed);
    wml_set_int(snapshot, "seeds_used", journal->seeds_used);
    wml_setf(snapshot, "random_seed", "%08x", journal->scenario_dice.seed);
    wml_set_int(snapshot, "random_calls", journal->scenario_dice.calls);
}

/* A one-way function, so that a player who has seen some dice cannot work out the next. */
uint32_t game_derive_seed(const char *seed, int number)
{
    char *input = xprintf("%d:%s", number, seed);
    unsigned char hash[crypto_generichash_BYTES_MIN];
    crypto_generichash(hash, sizeof hash, (const unsigned char *)input, strlen(input), NULL, 0);
    free(input);
    return (uint32_t)hash[0] << 24 | (uint32_t)hash[1] << 16 | (uint32_t)hash[2] << 8 | hash[3];
}

void journal_disagree(struct game *game, const char *format, ...)
{
    struct journal *journal = game->journal;
    if (journal->disagrees)
        return;
    struct text message = { 0 };
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    error_format(&journal->disagreement, "turn %d, side %d, [%s]: %s", game->board->turn,
                 game->board->current_side, wml_tag(wml_child_at(journal->recorded, 0)),
                 text_string(&message));
    text_free(&message);
    journal->disagrees = true;
}

const struct wml *journal_peek(struct journal *journal)
{
    for (const struct wml *entry; (entry = wml_child_at(journal->tape, journal->position));
         journal->position++) {
        const char *tag = wml_tag(wml_child_at(entry, 0));
        if (wml_is(entry, "command") && *tag &&
            !list_contains("speak,label,clear_labels,rename,countdown_update,auto_shroud", tag))
            return entry;
    }
    return NULL;
}

/* The recorded answer that is due, or NULL where the tape has ended. */
static const struct wml *take_recorded(struct game *game, const char *tag)
{
    const struct wml *entry = journal_peek(game->journal), *answer = wml_child(entry, tag);
    if (entry && !answer && !string_equal(tag, "dialog")) /* which Wesnoth does not record */
        journal_disagree(game, "a [%s] is due, but the record goes on with [%s]", tag,
                         wml_tag(wml_child_at(entry, 0)));
    game->journal->position += answer != NULL;
    return answer;
}

static void add_dependent(struct journal *journal, int side, const struct wml *answer)
{
    struct wml *entry = wml_add(journal->unsent, "command");
    wml_set_bool(entry, "dependent", true);
    if (side)
        wml_set_int(entry, "from_side", side);
    else
        wml_set(entry, "from_side", "server");
    wml_add_copy(entry, NULL, answer);
}

static void seed_command(void *context)
{
    struct game *game = context;
    struct journal *journal = game->journal;
    const struct wml *recorded = take_recorded(game, "random_seed");
    uint32_t seed = recorded ? (uint32_t)strtoul(wml_get(recorded, "new_seed"), NULL, 16)
                             : game_derive_seed(journal->seed, journal->seeds_used);
    journal->seeds_used++;
    dice_seed(&journal->command_dice, seed, 0);
    game_forbid_undo(game);
    if (recorded)
        return;
    struct wml *answer = wml_new("random_seed");
    wml_setf(answer, "new_seed", "%08x", seed);
    add_dependent(journal, 0, answer);
    wml_free(answer);
}

struct dice *game_dice(struct game *game)
{
    struct journal *journal = game->journal;
    if (game->phase == PHASE_INITIAL || (journal->synced && journal->one_stream))
        return &journal->scenario_dice;
    return journal->synced ? &journal->command_dice : &journal->idle_dice;
}

bool game_is_synced(const struct game *game)
{
    return game->journal->synced;
}

bool game_is_deciding(const struct game *game)
{
    return game->journal->deciding;
}

int game_deciding_side(const struct game *game)
{
    return game->journal->deciding ? game->journal->deciding
                                   : int_max(1, game->board->current_side);
}

void game_unsynced(struct game *game, void (*work)(void *context), void *context)
{
    bool was_synced = game->journal->synced;
    game->journal->synced = false;
    work(context);
    game->journal->synced = was_synced;
}

void journal_add_command(struct game *game, int side, const struct wml *order)
{
    struct journal *journal = game->journal;
    if (journal->recorded)
        return;
    struct wml *entry = wml_add(journal->unsent, "command");
    if (side)
        wml_set_int(entry, "from_side", side);
    wml_add_copy(entry, NULL, order);
}

static void forbid_undo(void *game)
{
    game_forbid_undo(game);
}

void journal_begin(struct game *game, const char *checkup_tag)
{
    struct journal *journal = game->journal;
    journal->synced = true;
    journal->command_dice.calls = 0;
    journal->command_dice.before_draw = seed_command;
    journal->scenario_dice.before_draw = forbid_undo;
    journal->command_dice.context = journal->scenario_dice.context = game;
    journal->expected = wml_child(journal->recorded, checkup_tag);
    journal->checked = 0;
    const struct wml *command = journal->recorded ? NULL : wml_child(journal->unsent, "command");
    journal->checkup =
        command && !wml_has(command, "dependent") ? wml_add(wml_edit(command), checkup_tag) : NULL;
}

static void compare(struct game *game, const struct wml *result)
{
    struct journal *journal = game->journal;
    const struct wml *expected;
    do /* Wesnoth's checksums of units are opaque */
        expected = wml_next(journal->expected, "result", &journal->checked);
    while (wml_has(expected, "checksum"));
    for (size_t i = 0; i < wml_attr_count(expected); i++) {
        struct wml_attr recorded = wml_attr_at(expected, i);
        if (!string_equal(recorded.key, "stopped_early") && /* the final hex says as much */
            !string_equal(recorded.value.text, wml_get(result, recorded.key)))
            journal_disagree(game, "the record has %s=%s, but here it is '%s'", recorded.key,
                             recorded.value.text, wml_get(result, recorded.key));
    }
}

void journal_check(struct game *game, struct wml *result)
{
    struct journal *journal = game->journal;
    if (journal->synced)
        compare(game, result);
    if (journal->synced && journal->checkup)
        wml_adopt(journal->checkup, result);
    else
        wml_free(result);
}

void journal_end(struct game *game)
{
    struct wml *result = wml_new("result");
    wml_set_int(result, "next_unit_id", (int64_t)game->board->last_unit_id + 1);
    wml_set_int(result, "random_calls", game->journal->command_dice.calls);
    if (game->journal->one_stream)
        wml_free(result);
    else
        journal_check(game, result);
    game->journal->synced = false;
    game->journal->checkup = NULL;
}

void journal_flush(struct game *game)
{
    struct journal *journal = game->journal;
    if (wml_child_count(journal->unsent) && game->host.record)
        game->host.record(game->host.context, journal->unsent);
    wml_clear(journal->unsent);
    journal->checkup = NULL;
}

struct decision {
    void (*compute)(void *context, struct wml *answer);
    void *context;
    struct wml *answer;
};

static void decide(void *context)
{
    struct decision *decision = context;
    decision->compute(decision->context, decision->answer);
}

struct wml *game_decide(struct game *game, int side, const char *tag,
                        void (*compute)(void *context, struct wml *answer), void *context)
{
    bool synced = game->journal->synced;
    const struct wml *recorded = synced ? take_recorded(game, tag) : NULL;
    game_forbid_undo(game);
    if (recorded)
        return wml_copy(recorded);
    struct decision decision = { compute, context, wml_new(tag) };
    int was_deciding = game->journal->deciding;
    game->journal->deciding = synced ? int_max(1, side) : was_deciding;
    game_unsynced(game, decide, &decision);
    game->journal->deciding = was_deciding;
    if (synced && !journal_peek(game->journal))
        add_dependent(game->journal, side, decision.answer);
    return decision.answer;
}

struct inquiry {
    struct game *game;
    int side;
    const struct wml *question;
};

static void ask_player(void *context, struct wml *answer)
{
    struct inquiry *inquiry = context;
    struct game *game = inquiry->game;
    if (!game->host.ask || game->journal->disagrees || journal_peek(game->journal) ||
        wml_get_int(inquiry->question, "count", 2) < 2)
        return;
    journal_flush(game);
    struct wml *given = game->host.ask(game->host.context, inquiry->side, inquiry->question);
    wml_copy_attrs(answer, given, "value,text,widget");
    wml_copy_children(answer, given, "typed");
    wml_free(given);
}

struct wml *game_ask(struct game *game, int side, const struct wml *question)
{
    return game_decide(game, side, wml_tag(question), ask_player,
                       &(struct inquiry){ game, side, question });
}

void game_cue(struct game *game, struct wml *cue)
{
    if (game->host.cue)
        game->host.cue(game->host.context, cue);
    wml_free(cue);
}

void game_report(struct game *game, const struct error *err)
{
    log_error("%s", err->text);
    struct wml *cue = wml_new("error");
    wml_set(cue, "text", err->text);
    game_cue(game, cue);
}
