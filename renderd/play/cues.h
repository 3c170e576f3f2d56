/* renderd/play/cues.h: for the families of cues, which are rows in tables. */
#pragma once
#include "renderd/play/play.h"

#define CUE(name) \
    static void on_##name(struct play *play, const struct wml *cue __attribute__((unused)))

#define ROW(name)        \
    {                    \
#name, on_##name \
    }

struct cue_row {
    const char *tags;
    void (*begin)(struct play *play, const struct wml *cue);
};
extern const struct cue_row interface_cues[];

struct unit *cue_unit(const struct play *play, const struct wml *cue, const char *key);
/* Scrolls there, if it is out of view. */
void cue_follow(struct play *play, struct hex hex);
void cue_wait_for(struct play *play, int milliseconds);
/* Starts the unit's animation for `event`, and after it the one for `then`. Takes a NULL unit. */
void cue_perform(struct play *play, const struct unit *unit, const char *event, const char *then);
