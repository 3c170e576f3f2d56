/* renderd/board/figures.h: units as they stand or move on the map. */
#pragma once
#include "renderd/board/animation.h"
#include "renderd/board/stage.h"

struct figure {
    const struct unit *unit;
    struct point center, toward; /* on the screen; an offset of 1 lies at `toward` */
    struct layers layers;        /* none for its usual picture */
    enum direction facing;
    bool is_selected, is_resting; /* the latter if the player is done with it */
};

/* Each unit's standing animation, chosen once for its facing and its ground. */
struct stances {
    struct arena *arena;
    struct table chosen;
};

struct layers stance_now(struct stances *stances, const struct stage *stage,
                         const struct unit *unit, enum direction facing);
void stances_free(struct stances *stances);

/* Drawn in this order, with the terrain in front of units after the first. */
void figure_draw_body(const struct stage *stage, const struct figure *figure, bool with_ellipse);
void figure_draw_status(const struct stage *stage, const struct figure *figure);
void figure_draw_effects(const struct stage *stage, const struct figure *figure);
