/* proto/rules/vision.h: fog, shroud and hiding. `viewer` is a side, or ALL_SEEING. */
#pragma once
#include "proto/rules/board.h"

/* These count what allies share. A shrouded hex is fogged too. */
bool vision_shrouded(const struct board *board, int viewer, struct hex hex);
bool vision_fogged(const struct board *board, int viewer, struct hex hex);
/* Whether an ability would hide the unit at `hex`: it is not uncovered, and no enemy is next to it.
 */
bool vision_is_hiding(const struct board *board, const struct unit *unit, struct hex hex);
bool vision_sees_unit(const struct board *board, int viewer, const struct unit *unit);
struct unit *vision_unit_at(const struct board *board, int viewer, struct hex hex);

/* Appends the hexes that the unit would see from `hex`, with jamming counted. */
void vision_range(const struct board *board, const struct unit *unit, struct hex hex,
                  struct hex_vec *out);
/* Clears fog and shroud for `side` around the unit, as if at `hex`. Appends the hexes that came
 * into view to `revealed`, if given, and returns whether there were any. */
bool vision_clear(struct board *board, int side, const struct unit *unit, struct hex hex,
                  struct hex_vec *revealed);
/* Covers the side's map with fog again, to be cleared anew. */
void vision_refog(struct board *board, int side);
/* Sets or clears SIGHT_ bits of one hex, border included. */
void vision_mark(struct board *board, int side, struct hex hex, unsigned bits, bool on);

/* One SIGHT_ bit in the form of shroud_data=. Reading adds to what is set. */
void vision_write(const struct board *board, int side, unsigned bit, struct text *out);
void vision_read(struct board *board, int side, unsigned bit, const char *data);
