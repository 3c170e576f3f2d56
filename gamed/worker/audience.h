/* gamed/worker/audience.h: the peers of a match, which sides each commands, and what each is told.
 * They all share the link to gamed, where peer= says whose a message is. */
#pragma once
#include "gamed/worker/view.h"
#include "proto/wire/link.h"

struct peer {
    int id;
    bool sides[MAX_SIDES + 1];
    bool is_admitted;  /* it has been sent [joined] for those sides */
    struct view *view; /* NULL while it is to be shown nothing */
    int viewer;
};

struct audience {
    struct link *gamed;
    struct VEC(struct peer) peers;
    bool humans[MAX_SIDES + 1]; /* the AI plays the other sides, whatever their controller */
    struct wml *records;        /* not yet sent, or NULL */
};

/* Takes gamed's [seats]: humans= (all, if absent), and a [peer] id= sides= for each. */
void audience_seat(struct audience *audience, const struct wml *seats);
void audience_free(struct audience *audience);
struct peer *audience_peer(const struct audience *audience, int id);
/* The peer that commands the side; NULL while its seat is held for one who is away. */
struct peer *audience_commander(const struct audience *audience, int side);
void peer_set_viewer(struct peer *peer, int viewer);

/* Records wait, to be stored in one transaction, until anyone is told anything or a turn ends. */
void audience_send_records(struct audience *audience);
/* To gamed itself if `peer` is NULL. Frees the message. */
void audience_tell(struct audience *audience, const struct peer *peer, struct wml *message);
/* Sends each peer what is new to it. `awaited` is the side whose orders are due, or 0. */
void audience_update(struct audience *audience, const struct game *game, int awaited);
