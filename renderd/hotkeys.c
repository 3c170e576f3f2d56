#include "renderd/hotkeys.h"

#include "renderd/language.h"

const struct command_info commands[COMMAND_COUNT] = {
    [COMMAND_END_TURN] = { "end_turn", N_("End Turn"), CTRL | SDLK_SPACE },
    [COMMAND_DELEGATE] = { "droid", N_("Let the Computer Play This Turn"), ALT | SDLK_d },
    [COMMAND_BY_NAME] = { "command", N_("Type a Command"), SHIFT | SDLK_SEMICOLON },
    [COMMAND_SAY] = { "say", N_("Speak"), SDLK_m },
    [COMMAND_SAY_TO_TEAM] = { "say_to_team", N_("Speak to Ally"), CTRL | SDLK_m },
    [COMMAND_SEATS] = { "seats", N_("Seats"), ALT | SDLK_p },
    [COMMAND_NEXT_UNIT] = { "next_unit", N_("Next Unit"), SDLK_n },
    [COMMAND_PREVIOUS_UNIT] = { "previous_unit", N_("Previous Unit"), SHIFT | SDLK_n },
    [COMMAND_UNIT_DONE] = { "unit_done", N_("End Unit Turn"), SDLK_SPACE },
    [COMMAND_HOLD] = { "hold", N_("Hold Position"), SHIFT | SDLK_SPACE },
    [COMMAND_CONTINUE_MOVE] = { "continue_move", N_("Continue Interrupted Move"), SDLK_t },
    [COMMAND_UNDO] = { "undo", N_("Undo"), SDLK_u },
    [COMMAND_REDO] = { "redo", N_("Redo"), SDLK_r },
    [COMMAND_LEADER] = { "leader", N_("Scroll to Leader"), SDLK_l },
    [COMMAND_RECRUIT] = { "recruit", N_("Recruit"), CTRL | SDLK_r },
    [COMMAND_RECRUIT_AGAIN] = { "recruit_again", N_("Repeat Recruit"), CTRL | ALT | SDLK_r },
    [COMMAND_RECALL] = { "recall", N_("Recall"), ALT | SDLK_r },
    [COMMAND_RENAME] = { "rename", N_("Rename Unit"), CTRL | SDLK_n },
    [COMMAND_UNIT_PAGE] = { "unit_page", N_("Unit Description"), SDLK_d },
    [COMMAND_TERRAIN_PAGE] = { "terrain_page", N_("Terrain Description"), CTRL | SDLK_t },
    [COMMAND_ENEMY_REACH] = { "enemy_reach", N_("Show Enemy Moves"), CTRL | SDLK_v },
    [COMMAND_BEST_ENEMY_REACH] = { "best_enemy_reach", N_("Best Possible Enemy Moves"),
                                   CTRL | SDLK_b },
    [COMMAND_LABEL] = { "label", N_("Set Label"), ALT | SDLK_l },
    [COMMAND_TEAM_LABEL] = { "team_label", N_("Set Team Label"), CTRL | SDLK_l },
    [COMMAND_CLEAR_LABELS] = { "clear_labels", N_("Clear Labels"), CTRL | SDLK_c },
    [COMMAND_FIND] = { "find", N_("Find Label or Unit"), SDLK_SLASH },
    [COMMAND_OBJECTIVES] = { "objectives", N_("Objectives"), CTRL | SDLK_j },
    [COMMAND_STATISTICS] = { "statistics", N_("Statistics"), SDLK_s },
    [COMMAND_SIDES] = { "sides", N_("Status Table"), ALT | SDLK_s },
    [COMMAND_UNITS] = { "units", N_("Unit List"), ALT | SDLK_u },
    [COMMAND_LOG] = { "log", N_("Log"), ALT | SDLK_c },
    [COMMAND_SAVE] = { "save", N_("Save Game"), CTRL | SDLK_s },
    [COMMAND_LOAD] = { "load", N_("Load Game"), CTRL | SDLK_o },
    [COMMAND_SURRENDER] = { "surrender", N_("Surrender"), 0 },
    [COMMAND_LEAVE] = { "leave", N_("Quit to Main Menu"), CTRL | SDLK_w },
    [COMMAND_ZOOM_IN] = { "zoom_in", N_("Zoom In"), SDLK_EQUALS },
    [COMMAND_ZOOM_OUT] = { "zoom_out", N_("Zoom Out"), SDLK_MINUS },
    [COMMAND_ZOOM_RESET] = { "zoom_reset", N_("Default Zoom"), SDLK_0 },
    [COMMAND_GRID] = { "grid", N_("Toggle Grid"), CTRL | SDLK_g },
    [COMMAND_ELLIPSES] = { "ellipses", N_("Toggle Ellipses"), CTRL | SDLK_e },
    [COMMAND_ACCELERATE] = { "accelerate", N_("Toggle Accelerated Speed"), CTRL | SDLK_a },
    [COMMAND_PREFERENCES] = { "preferences", N_("Preferences"), CTRL | SDLK_p },
    [COMMAND_HELP] = { "help", N_("Help"), SDLK_F1 },
    [COMMAND_FULLSCREEN] = { "fullscreen", N_("Toggle Full Screen"), CTRL | SDLK_f },
    [COMMAND_MUTE] = { "mute", N_("Mute"), CTRL | ALT | SDLK_m },
    [COMMAND_QUIT] = { "quit", N_("Quit to Desktop"), CTRL | SDLK_q },
};

static const struct {
    const char *prefix;
    SDL_Keycode bit;
} modifiers[] = { { "Ctrl+", CTRL }, { "Alt+", ALT }, { "Shift+", SHIFT } };

struct chord_name chord_name(SDL_Keycode chord)
{
    struct chord_name name = { "" };
    for (size_t i = 0; i < COUNT_OF(modifiers); i++)
        if (chord & modifiers[i].bit)
            SDL_strlcat(name.text, modifiers[i].prefix, sizeof name.text);
    SDL_strlcat(name.text, SDL_GetKeyName(chord & ~(CTRL | ALT | SHIFT)), sizeof name.text);
    return name;
}

SDL_Keycode chord_parse(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(modifiers); i++)
        if (!SDL_strncasecmp(name, modifiers[i].prefix, strlen(modifiers[i].prefix)))
            return modifiers[i].bit | chord_parse(name + strlen(modifiers[i].prefix));
    return SDL_GetKeyFromName(name);
}
