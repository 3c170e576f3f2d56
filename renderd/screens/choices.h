/* renderd/screens/choices.h: controls for what both a campaign and a skirmish let the player
 * choose. */
#pragma once
#include "renderd/app.h"

struct choices {
    int era, luck;
    uint64_t modifications; /* a bit for each of the content's first 64 */
};

/* A drop-down of the `tag` children of `parent`, by their name=. Returns the chosen one. */
const struct wml *select_child(struct ui *ui, struct rect rect, int *chosen,
                               const struct wml *parent, const char *tag);
void select_luck(struct ui *ui, struct rect rect, struct choices *choices);
/* `type` is sp or mp. */
void select_modifications(struct app *app, struct rect rect, struct choices *choices,
                          const char *type);
/* Writes them into a [setup], with the add-ons that they and `subject` come from. */
void choices_write(const struct app *app, const struct choices *choices, const struct wml *subject,
                   bool with_era, struct wml *setup);
