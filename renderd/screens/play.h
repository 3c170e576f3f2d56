/* renderd/screens/play.h: the game screen, and what its parts share. */
#pragma once
#include "proto/rules/path.h"
#include "proto/wire/mirror.h"
#include "renderd/app.h"
#include "renderd/board/figures.h"
#include "renderd/board/terrain_layer.h"

enum dialog {
    DIALOG_NONE,
    DIALOG_RECRUIT,
    DIALOG_ATTACK,
    DIALOG_MENU,
    DIALOG_SAVE,
    DIALOG_OBJECTIVES,
    DIALOG_STORY
};

struct floater {
    struct hex hex;
    uint32_t color;
    int64_t born;
    char text[32];
};

struct play {
    struct app *app;
    struct wml *joined;
    struct mirror mirror;
    struct camera camera;
    struct terrain_layer_cache terrain;
    struct camera own_view; /* where the player left off, while others move */
    int last_side;
    bool has_looked;

    /* Changes, cues and answers, taken in order. A cue that takes time holds up those after it. */
    struct wml *queue;
    size_t next;
    const struct wml *cue;
    int64_t cue_began, cue_ends;
    struct VEC(struct floater) floaters;
    struct text toast;
    int64_t toast_ends;

    bool awaits_answer, replay_runs, is_over;
    struct unit_id selected;
    struct hex hover, recruit_hex;
    struct plan {
        struct unit_id unit, target;
        struct hex from;
        int weapon; /* -1 until chosen; then the attack follows the move */
    } attack;

    enum dialog dialog; /* DIALOG_STORY shows `cue`: a message, a question or the end */
    struct list list;
    struct text typed;
};

struct play *play_new(struct app *app, const struct wml *joined);
void play_free(struct play *play);
void play_screen(struct play *play);
void play_leave(struct play *play);
void play_toast(struct play *play, const char *format, ...) PRINTF_LIKE(2, 3);
void play_open(struct play *play, enum dialog dialog);

/* timeline.c */
void play_receive(struct play *play, const struct wml *message);
void timeline_advance(struct play *play);
/* Where and how solid the running cue has the unit. */
struct pose {
    struct point center;
    double alpha;
    bool faces_west;
};
struct pose timeline_pose(const struct play *play, const struct unit *unit);
void timeline_draw_floaters(struct play *play);

/* commands.c */
bool play_may_command(const struct play *play);
void play_command(struct play *play, struct wml *command);
struct unit *play_selected(const struct play *play);
/* The way that a click on the hovered hex would send the selected unit; to an enemy, the way to
 * the hex from which it would attack. */
struct route play_planned_route(const struct play *play, struct arena *arena);
void play_take_input(struct play *play);
void play_start_attack(struct play *play, int weapon);
void play_follow_up(struct play *play, bool obeyed);
void play_offer_recruits(struct play *play, struct hex hex);
void play_select_next(struct play *play);

/* battlefield.c, panel.c, unit_card.c, dialogs.c, attack_dialog.c */
void battlefield_draw(struct play *play);
void panel_draw(struct play *play, struct rect top_bar, struct rect side);
void unit_card_draw(struct play *play, struct rect box, const struct unit *unit);
void list_special_names(const struct ability_set *set, struct text *out);
void dialog_draw(struct play *play);
void attack_dialog_draw(struct play *play);
