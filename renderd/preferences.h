/* renderd/preferences.h: what the player has chosen, kept as WML in the configuration folder. */
#pragma once
#include "proto/wml/content.h"
#include "renderd/hotkeys.h"

enum volume { VOLUME_MUSIC, VOLUME_EFFECTS, VOLUME_AMBIENCE, VOLUME_INTERFACE, VOLUME_COUNT };

struct preferences {
    int scale; /* percent; 0 follows the window */
    int speed; /* of animations, in percent */
    int volumes[VOLUME_COUNT];
    bool fullscreen, muted, grid, ellipses, animates_map, skips_ai_moves, confirms_end_turn;
    bool wheel_zooms, edge_scrolls;
    const char *language; /* an atom */
    SDL_Keycode keys[COMMAND_COUNT];
    bool is_read_only; /* its file is damaged or newer, and is left as it is */
};

/* What the file does not say keeps its default. On failure all do. */
bool preferences_load(struct preferences *preferences, const struct folders *folders,
                      struct error *err);
bool preferences_save(const struct preferences *preferences, const struct folders *folders,
                      struct error *err);
