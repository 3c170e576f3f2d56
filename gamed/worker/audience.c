#include "gamed/worker/audience.h"

static void read_sides(const char *list, bool *sides)
{
    for (int side = 1; side <= MAX_SIDES; side++)
        sides[side] = ranges_contain(list, side);
}

struct peer *audience_peer(const struct audience *audience, int id)
{
    vec_each (peer, &audience->peers)
        if (peer->id == id)
            return peer;
    return NULL;
}

void audience_seat(struct audience *audience, const struct wml *seats)
{
    struct audience before = *audience;
    audience->peers = (__typeof__(audience->peers)){ 0 };
    read_sides(wml_get_or(seats, "humans", wml_has(seats, "humans") ? "0" : "1-infinity"),
               audience->humans);
    wml_each (cfg, seats, "peer") {
        struct peer peer = { wml_get_int(cfg, "id", 0) }, *known = audience_peer(&before, peer.id);
        read_sides(wml_get(cfg, "sides"), peer.sides);
        if (known && !memcmp(known->sides, peer.sides, sizeof peer.sides)) {
            peer = *known;
            known->view = NULL;
        }
        vec_push(&audience->peers, peer);
    }
    audience_free(&before);
}

void audience_free(struct audience *audience)
{
    vec_each (peer, &audience->peers)
        view_free(peer->view);
    vec_free(&audience->peers);
}

struct peer *audience_commander(const struct audience *audience, int side)
{
    vec_each (peer, &audience->peers)
        if (side > 0 && side <= MAX_SIDES && peer->sides[side])
            return peer;
    return NULL;
}

void peer_set_viewer(struct peer *peer, int viewer)
{
    if (peer->view)
        view_set_viewer(peer->view, peer->viewer = viewer);
}

void audience_send_records(struct audience *audience)
{
    if (audience->records)
        link_send(audience->gamed, audience->records);
    audience->records = NULL;
}

void audience_tell(struct audience *audience, const struct peer *peer, struct wml *message)
{
    audience_send_records(audience);
    if (peer)
        wml_set_int(message, "peer", peer->id);
    link_send(audience->gamed, message);
}

void audience_update(struct audience *audience, const struct game *game, int awaited)
{
    vec_each (peer, &audience->peers) {
        struct wml *update =
            peer->view ? view_take_update(peer->view, game, peer->sides[awaited]) : NULL;
        if (wml_is_empty(update))
            wml_free(update);
        else
            audience_tell(audience, peer, update);
    }
}
