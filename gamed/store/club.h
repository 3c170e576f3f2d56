/* gamed/store/club.h: a server's people and rooms. Names are compared without regard to case. */
#pragma once
#include "gamed/store/store.h"

/* Adds a [person] id= name= password= token= rating= muted=, if there is one; a guest has no
 * password. Adds a [ban] for the name and for the address, if they are banned. */
bool store_find_person(struct store *store, const char *name, const char *address, struct wml *out,
                       struct error *err);
/* Takes those keys. Without id= it is somebody new, in place of any guest of that name. Gives the
 * id. */
int64_t store_keep_person(struct store *store, const struct wml *person, struct error *err);
bool store_mute(struct store *store, const char *name, bool is_muted, struct error *err);
/* A NULL address lifts the ban. */
bool store_ban(struct store *store, const char *name, const char *address, struct error *err);

/* A new one if `id` is 0. Gives the id. */
int64_t store_keep_room(struct store *store, int64_t id, const struct wml *room, struct error *err);
/* Once only, it also moves the ratings of the two, if they are named. `score` is the first's: 0
 * to 1. */
bool store_finish_room(struct store *store, int64_t id, const char *first, const char *second,
                       double score, struct error *err);
/* Adds a [room] with its id= for each, latest first, leaving out `skipped` and taking `most`. */
bool store_list_rooms(struct store *store, bool finished, int skipped, int most, struct wml *out,
                      struct error *err);
