/* renderd/screens/screens.h: the screens outside the game, and what they share with it. */
#pragma once
#include "proto/wire/mirror.h"
#include "renderd/app.h"
#include "renderd/board/minimap.h"

void title_screen(struct app *app);
/* A dialog over the title art. Returns the room inside it. */
struct rect title_dialog(struct app *app, int width, int height, const char *title);
void demos_screen(struct app *app);

void campaigns_screen(struct app *app);
void campaigns_free(struct campaigns *campaigns);

void setup_screen(struct app *app);
void setup_take_preview(struct app *app, const struct wml *preview);
void setup_free(struct setup *setup);

void archive_screen(struct app *app);
/* A [described] or an [exported] from gamed. */
void archive_take(struct app *app, const struct wml *answer);
void archive_free(struct archive *archive);

void addons_screen(struct app *app);
void addons_free(struct addons *addons);

void settings_screen(struct app *app);
void settings_free(struct settings *settings);

void help_screen(struct app *app);
/* Topics are named as in Wesnoth: unit_Spearman, terrain_forest, ability_heals, movement... */
void help_open(struct app *app, const char *topic);
void help_free(struct help *help);

/* ---- A map to look at before a game (preview.c) ---- */

struct preview {
    struct mirror mirror;
    struct minimap minimap;
};

/* `cfg` has map_data= or map_file=. A map that cannot be read leaves the board without one. */
void preview_show(struct preview *preview, const struct content *content, const struct wml *cfg);
void preview_draw(struct preview *preview, struct app *app, struct rect box, int viewer);
void preview_free(struct preview *preview);

/* ---- A unit's particulars (unit_card.c) ---- */

/* Returns what is left of the box. */
struct rect unit_card_draw(struct app *app, const struct board *board, struct rect box,
                           const struct unit *unit);
const char *special_names(struct ui *ui, const struct ability_set *set);
const char *trait_names(struct ui *ui, const struct unit *unit);
const char *terrain_name(struct ui *ui, const struct terrain *terrain);

/* ---- Story pages (story.c) ---- */

struct story_view {
    int page, heard;
    int64_t turned_at;
};

/* Fills the window with a [story]. Returns true when the player is through. */
bool story_draw(struct app *app, struct story_view *view, const struct wml *story);
