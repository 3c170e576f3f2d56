/* tests/unit/support/fixture.h: small games on the built-in content. Any failure fails the test. */
#pragma once
#include "gamed/match/game.h"
#include "tests/unit/support/test.h"

struct wml *fixture_wml(const char *text) RETURNS_NONNULL;
struct content *fixture_content(void) RETURNS_NONNULL;

/* A game under way on a 7 by 5 meadow, with leaders on 1,1 and 7,5, a castle hex on 2,1, a village
 * on 1,3 and a forest on 4,2. `extra` is added to the scenario. */
struct game *fixture_game(const char *extra, struct game_host host) RETURNS_NONNULL;
struct wml *fixture_start(const char *extra) RETURNS_NONNULL;
struct unit *fixture_place(struct game *game, const char *type, int side, int x,
                           int y) RETURNS_NONNULL;
/* Gives the order for the side that is to move. Returns the refusal, or "". */
const char *fixture_order(struct game *game, const char *order);

/* A new folder under /tmp, and a file in it whose folders are made as needed. */
char *fixture_folder(void) RETURNS_NONNULL;
void fixture_write(const char *folder, const char *name, const char *text);
void assert_contains(const char *text, const char *part);
