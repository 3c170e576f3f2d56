/* proto/rules/types.h: the small values and opaque names that all rules share. */
#pragma once
#include "proto/rules/hex.h"
#include "proto/wml/tree.h"

struct board;
struct dice;
struct ruleset;
struct side;
struct unit;

/* Wesnoth's underlying_id. 0 is nobody; never reused, so a stale id finds NULL. */
struct unit_id {
    uint32_t value;
};

struct unit_vec VEC(struct unit *);

/* Sides count from 1. Where a function asks who is looking, this sees through fog and hiding. */
enum { ALL_SEEING = 0 };
enum { MAX_SIDES = 255 };
