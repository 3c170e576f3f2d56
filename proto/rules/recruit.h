/* proto/rules/recruit.h: who can be recruited or recalled, and where. */
#pragma once
#include "proto/rules/board.h"

/* Whether the hex is castle that connects to the keep on which the leader stands. */
bool recruit_reaches(const struct board *board, const struct unit *leader, struct hex hex);
/* Appends the empty hexes on which the leader can recruit, nearest first. */
void recruit_hexes(const struct board *board, const struct unit *leader, struct hex_vec *out);
/* The type ids that the leader can recruit, comma-separated, as an atom. */
const char *recruit_types(const struct board *board, const struct unit *leader);
int recall_cost(const struct board *board, const struct unit *veteran);

/* A recruit (`type`) or a recall (`veteran`). */
struct muster {
    int side;
    const struct unit_type *type;
    const struct unit *veteran;
    struct hex hex, from; /* wishes, either HEX_NOWHERE; on success, the hex and the leader's */
};
/* Finds a leader and a hex for it, or says in a player's words why there is none. Gold aside. */
bool muster_place(const struct board *board, struct muster *muster, struct error *err);
