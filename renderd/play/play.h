/* renderd/play/play.h: the game screen, and what its parts share. */
#pragma once
#include "proto/rules/path.h"
#include "renderd/board/figures.h"
#include "renderd/board/terrain_layer.h"
#include "renderd/screens/screens.h"

enum dialog {
    DIALOG_NONE,
    DIALOG_RECRUIT,
    DIALOG_RECALL,
    DIALOG_ATTACK,
    DIALOG_PROMPT,
    DIALOG_CONFIRM,
    DIALOG_OBJECTIVES,
    DIALOG_STATISTICS,
    DIALOG_SIDES,
    DIALOG_UNITS,
    DIALOG_LOG,
    DIALOG_SEATS,
};

/* A unit in the middle of an animation. */
struct actor {
    struct unit_id unit;
    struct arena *arena;
    const struct animation *animation;
    const char *then; /* the event that follows, or NULL */
    struct hex toward;
    struct hex_vec path; /* that it walks, from time 0 to `ends` */
    int64_t zero;        /* on the clock */
    double pace;
    int ends, heard; /* in the animation's own time */
};

struct floater {
    struct hex hex;
    uint32_t color;
    int64_t born;
    char *text;
};

struct id_vec VEC(struct unit_id);

struct play {
    struct app *app;
    struct wml *joined; /* for a replay, kept up to date by each [done] */
    struct mirror mirror;
    struct camera camera, own_view; /* the latter is where the player left off, while others move */
    struct terrain_layer_cache terrain;
    struct stances stances;
    struct minimap minimap;
    bool has_looked, is_view_locked;

    /* Changes, cues and answers, taken in order. A cue that takes time holds up those after it. */
    struct wml *queue;
    size_t next;
    const struct wml *cue;
    bool awaits_player; /* to dismiss or answer the cue */
    int64_t cue_ends, actors_end, next_idling;
    struct VEC(struct actor) actors;
    struct unit *ghost; /* of [move_unit_fake] */
    struct VEC(struct floater) floaters;
    bool is_accelerated, skips_moves, skips_talk;
    int last_side;
    int64_t turn_ends; /* on the clock; 0 without a timer */
    unsigned heard_scenery;
    int64_t heard_sources;

    struct caption {
        struct text text;
        int64_t ends;
        uint32_t color;
    } toast, banner;
    struct wml *log; /* [message]s and [note]s, oldest first */
    struct tally {
        int attacks, losses, kills, villages;
        uint32_t last_target;
    } meanwhile; /* since the player's last turn */

    bool awaits_answer, has_acted, continues_orders;
    struct wml *sent, *undoable, *redoable; /* the latter two hold [command]s */
    struct unit_id selected, shown, last_continued;
    struct id_vec resting, holding;
    struct hex hover, menu_hex;
    const char *last_recruit;
    uint8_t *threat; /* for each hex, how many enemies reach it; NULL unless that is shown */
    struct plan {
        struct unit_id unit, target;
        struct hex from;
        int weapon; /* -1 until chosen; then the attack follows the move */
    } attack;

    enum dialog dialog;
    enum command asked_for; /* what a prompt or a confirmation is about */
    struct wml *told;       /* the match's last answer to an [ask] */
    struct sheet {          /* what the open dialog remembers */
        struct table_view table;
        struct scroll scroll;
        struct field field;
        struct story_view story;
        int tab, lines_back;
    } sheet;
    struct custom *custom;

    struct wml *ending; /* the [game_over], once it has been shown */
    int sequel;         /* the game that follows, or 0 */
    bool replay_runs;
    int replay_view;
};

/* ---- play.c ---- */

struct play *play_new(struct app *app, const struct wml *joined);
void play_free(struct play *play);
void play_screen(struct app *app);
/* When the same game is joined anew, the view and the log stay. */
void play_carry_on(struct play *play, struct play *before);
void play_toast(struct play *play, const char *format, ...) PRINTF_LIKE(2, 3);
/* The same, and it goes into the log. */
void play_note(struct play *play, const char *text);
void play_open(struct play *play, enum dialog dialog);
bool play_is_replay(const struct play *play);
bool play_is_shared(const struct play *play);
bool play_is_own_side(const struct play *play, int side);
const char *play_side_name(struct play *play, int number);

/* ---- timeline.c, cues.c and ambience.c ---- */

void play_receive(struct play *play, const struct wml *message);
void timeline_advance(struct play *play);
/* Lets the timeline go on from a cue that awaited the player. */
void timeline_release(struct play *play);
/* Answers the cue, which is a [question], with a tag of its kind. Frees `answer`. */
void timeline_answer(struct play *play, struct wml *answer);
/* How many times faster than usual things are shown; 0 if they are not shown at all. */
double timeline_pace(const struct play *play);
void cue_begin(struct play *play, const struct wml *cue);
/* Music and sound sources. Called whether or not a frame is drawn. */
void play_attend(struct play *play);

/* ---- actors.c ---- */

/* Its time starts out at 0 now. NULL if there is nothing to show. Good until the next is added. */
struct actor *actor_add(struct play *play, struct occasion occasion, struct hex toward);
/* Starts the last `count` actors in step, and has the timeline wait for their time 0 or their end.
 */
void actors_start(struct play *play, size_t count, bool waits_for_end);
void actor_walk(struct play *play, const struct unit *unit, const struct hex *path, size_t count);
void actors_advance(struct play *play);
void actors_clear(struct play *play);
struct figure actor_figure(struct play *play, const struct stage *stage, const struct unit *unit);
void play_float(struct play *play, struct hex hex, uint32_t color, const char *markup);
void floaters_draw(struct play *play);

/* ---- orders.c ---- */

bool play_may_command(const struct play *play);
/* Sends a request that [done] or [refused] will answer. */
void play_command(struct play *play, struct wml *request);
void play_take_answer(struct play *play, const struct wml *answer);
void play_ask(struct play *play, const char *subject, struct hex hex);
struct unit *play_selected(const struct play *play);
void play_select(struct play *play, const struct unit *unit);
/* The way that a click on the hovered hex would send the selected unit; to an enemy, the way to
 * the hex from which it would attack. */
struct route play_planned_route(const struct play *play, struct arena *arena);
void play_click(struct play *play);
void play_start_attack(struct play *play, int weapon);
/* Sends the unit on toward where it was ordered to go. False if it cannot go any further now. */
bool play_continue_move(struct play *play, const struct unit *unit);
void play_continue_orders(struct play *play);
bool play_is_resting(const struct play *play, const struct unit *unit);

/* ---- commands.c and pointer.c ---- */

bool play_can(const struct play *play, enum command command);
void play_do(struct play *play, enum command command);
void play_open_menu(struct play *play, struct rect anchor, bool of_actions);
void play_open_hex_menu(struct play *play, const struct wml *scenario_items);
void play_take_commands(struct play *play);
void play_take_pointer(struct play *play);
/* How many of the player's units have yet to move. */
int play_unmoved_count(const struct play *play);

/* ---- What is drawn ---- */

void battlefield_draw(struct play *play);
void overlays_draw(struct play *play, const struct stage *stage);
void threat_show(struct play *play, bool ignores_units);
void threat_hide(struct play *play);
void panel_draw(struct play *play, struct rect top_bar, struct rect side);
void replay_controls_draw(struct play *play, struct rect *panel);

void attack_dialog_draw(struct play *play);
void recruit_dialog_draw(struct play *play);
void recall_dialog_draw(struct play *play);
void advance_dialog_draw(struct play *play, const struct wml *question);
void prompt_dialog_draw(struct play *play);
void confirm_dialog_draw(struct play *play);
/* Returns true when the player closes it. */
bool objectives_draw(struct play *play, const struct wml *objectives);
void statistics_dialog_draw(struct play *play);
void sides_dialog_draw(struct play *play);
void units_dialog_draw(struct play *play);
void log_dialog_draw(struct play *play);
void seats_dialog_draw(struct play *play);
void dialogue_draw(struct play *play, const struct wml *present, struct rect over);
void custom_dialog_show(struct play *play, const struct wml *dialog);
void custom_dialog_draw(struct play *play);
void custom_dialog_close(struct play *play);
void ending_begin(struct play *play, const struct wml *over);
void ending_draw(struct play *play);
/* On to the next scenario, the campaign's outro or the title. */
void ending_go_on(struct play *play);
