/* proto/rules/board_formula.h: the board as formulas see it. */
#pragma once
#include "proto/rules/board.h"
#include "proto/wml/formula/formula.h"

/* A run in a new arena, with unit_at(), enemy_of() and the like. End it with board_formula_end. */
struct wfl_run board_formula_begin(const struct board *board, struct error *err);
/* Reports any failure as a mistake at `where`. */
void board_formula_end(struct wfl_run *run, const struct wml *where);

struct wfl_value wfl_unit(struct wfl_run *run, const struct unit *unit, struct hex hex);
struct wfl_value wfl_hex(struct wfl_run *run, struct hex hex); /* its terrain, with its place */
struct wfl_value wfl_side(struct wfl_run *run, int side);
struct wfl_value wfl_weapon(struct wfl_run *run, const struct attack *weapon);
/* A map that gives names to one or two units, for use as a fallback. Either unit may be NULL. */
struct wfl_value wfl_named_units(struct wfl_run *run, const char *name, const struct unit *unit,
                                 const char *other_name, const struct unit *other);
