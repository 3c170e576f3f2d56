/* renderd/hotkeys.h: the commands that keys and menus give. The usual keys are Wesnoth's. */
#pragma once
#include "renderd/widgets/ui.h"

enum command {
    COMMAND_END_TURN,
    COMMAND_DELEGATE,
    COMMAND_NEXT_UNIT,
    COMMAND_PREVIOUS_UNIT,
    COMMAND_UNIT_DONE,
    COMMAND_HOLD,
    COMMAND_CONTINUE_MOVE,
    COMMAND_UNDO,
    COMMAND_REDO,
    COMMAND_LEADER,
    COMMAND_RECRUIT,
    COMMAND_RECRUIT_AGAIN,
    COMMAND_RECALL,
    COMMAND_RENAME,
    COMMAND_UNIT_PAGE,
    COMMAND_TERRAIN_PAGE,
    COMMAND_ENEMY_REACH,
    COMMAND_BEST_ENEMY_REACH,
    COMMAND_LABEL,
    COMMAND_TEAM_LABEL,
    COMMAND_CLEAR_LABELS,
    COMMAND_FIND,
    COMMAND_BY_NAME,
    COMMAND_SAY,
    COMMAND_SAY_TO_TEAM,
    COMMAND_SEATS,
    COMMAND_OBJECTIVES,
    COMMAND_STATISTICS,
    COMMAND_SIDES,
    COMMAND_UNITS,
    COMMAND_LOG,
    COMMAND_SAVE,
    COMMAND_LOAD,
    COMMAND_SURRENDER,
    COMMAND_LEAVE,
    COMMAND_ZOOM_IN,
    COMMAND_ZOOM_OUT,
    COMMAND_ZOOM_RESET,
    COMMAND_GRID,
    COMMAND_ELLIPSES,
    COMMAND_ACCELERATE,
    COMMAND_PREFERENCES,
    COMMAND_HELP,
    COMMAND_FULLSCREEN,
    COMMAND_MUTE,
    COMMAND_QUIT,
    COMMAND_COUNT
};

extern const struct command_info {
    const char *id, *label;
    SDL_Keycode usual_key;
} commands[COMMAND_COUNT];

struct chord_name {
    char text[64];
};

/* Such as "Ctrl+Alt+R"; "" for no key. */
struct chord_name chord_name(SDL_Keycode chord);
SDL_Keycode chord_parse(const char *name);
