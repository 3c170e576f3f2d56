/* gamed/match/play.h: what a running command, event or script can do to the game. Any function
 * here that fires events may kill, move or replace any unit. */
#pragma once
#include "gamed/match/game.h"

/* ---- Dice, choices and cues (journal.c) ---- */

/* The dice of the running command, which every replay repeats. Outside one, dice of no consequence.
 */
struct dice *game_dice(struct game *game) RETURNS_NONNULL;
/* Whether a recorded command is running, and on behalf of which side. */
bool game_is_synced(const struct game *game);
bool game_is_deciding(const struct game *game); /* inside game_decide, within such a command */
/* The side on whose behalf game_decide runs; else the one that is to move. */
int game_deciding_side(const struct game *game);
/* Runs `work` with dice of no consequence and no recording, for [unsynced] and the like. */
void game_unsynced(struct game *game, void (*work)(void *context), void *context);

/* The side's answer to `question`, from the journal when replaying, else from the player, and then
 * recorded. With no answer to be had it is empty. The caller frees it. */
struct wml *game_ask(struct game *game, int side, const struct wml *question) RETURNS_NONNULL;
/* The same for an answer that the match computes on the side's behalf (Lua's sync.evaluate_single):
 * when not replaying, `compute` fills `answer`, whose tag is `tag`. It runs unsynced. */
struct wml *game_decide(struct game *game, int side, const char *tag,
                        void (*compute)(void *context, struct wml *answer),
                        void *context) RETURNS_NONNULL;

/* Sends the cue and frees it. */
void game_cue(struct game *game, struct wml *cue);
/* Tells the author of a mistake in content that play survives: in the log and by an [error] cue. */
void game_report(struct game *game, const struct error *err);
/* Marks the running command, and all before it, as beyond undoing. */
void game_forbid_undo(struct game *game);
/* Actions to run if the running command is undone. They are copied. */
void game_on_undo(struct game *game, const struct wml *actions);
uint32_t game_derive_seed(const char *seed, int number);

/* ---- Turns and endings (turns.c) ---- */

/* `ending` has result= and the other keys of [endlevel], test_result= too. It is copied. The first
 * call counts. The game ends when the running command does. */
void game_end_level(struct game *game, const struct wml *ending);
/* Ends the turn once the running command has. `next_side` is 0 for the usual one. */
void game_end_turn_soon(struct game *game, int next_side);
/* Whether the side has not met its condition of defeat. */
bool game_side_stands(const struct board *board, const struct side *side);
/* Ends the level if the sides that still stand are all allies. Fires events. */
void game_check_victory(struct game *game);
/* Runs an order inside the running command, or as its own outside one, for [do_command]. The
 * checks of turn, gold and authority that a peer would meet are left out. */
bool game_do_command(struct game *game, const struct wml *order, struct error *err);

/* ---- Units (muster.c, advance.c, move.c, battle.c) ---- */

/* Places a [unit] as the action and [side] do: placement=, location_id=, passable=, overwrite=,
 * animate=, a recall of the same id=, and the recall list for want of a hex. Captures a village;
 * fires `unit placed` if `fire_events`. Returns the unit's id, or 0 with `err` filled. */
struct unit_id game_spawn(struct game *game, int side, const struct wml *cfg, bool fire_events,
                          struct error *err);
/* To be called for a unit that has come onto the map or a recall list by any other way: adds its
 * own and its type's [event]s, and its [ai]. */
void game_welcome(struct game *game, struct unit *unit);

struct arrival {
    struct hex hex, from;  /* `from` is the leader's, or HEX_NOWHERE */
    enum direction facing; /* NO_DIRECTION to face the enemy */
    int cost;
    bool is_recall, show, fire_events, full_moves;
};
/* Puts a recruit or a veteran, which the game takes over, on an empty hex. Fires events. */
void game_muster(struct game *game, struct unit *unit, const struct arrival *arrival);

/* Advances the unit for as long as its experience lasts, asking its side which way. */
void game_advance_unit(struct game *game, struct unit_id id, bool fire_events, bool animate);
/* Gives the village to `side` (0 for nobody), as a unit's arrival does. */
void game_capture_village(struct game *game, struct hex hex, int side, bool fire_events);

/* Fires `last breath` and `die`, and removes the unit unless they saved it. Returns whether it
 * died. `data` may be NULL. */
bool game_kill_unit(struct game *game, struct unit_id id, struct unit_id killer,
                    const struct wml *data);

/* ---- Sight (sight.c) ---- */

/* Clears fog and shroud around all of a side's units, after covering the map anew if `refog`, and
 * raises `sighted` for what comes into view. The caller pumps the events. */
void game_update_sight(struct game *game, int side, bool refog);
/* The same around one unit, as if it stood on `hex`. */
struct sightings {
    int enemies, friends;
};
struct sightings game_unit_looks(struct game *game, const struct unit *unit, struct hex hex);
/* Raises `sighted` for each other side that sees this newly arrived unit, but for those marked in
 * `saw_before`, which may be NULL. */
void game_unit_appears(struct game *game, const struct unit *unit, const bool *saw_before);
