/* proto/wire/messages.h: the messages that several programs make. docs/protocol.md lists them all.
 */
#pragma once
#include "proto/rules/hex.h"
#include "proto/wire/link.h"

/* What a skirmish is loaded with. Only a client that draws needs the terrain's graphics. */
#define SKIRMISH_DEFINES "MULTIPLAYER"
#define WITHOUT_GRAPHICS ",NO_TERRAIN_GFX"

struct wml *message_refusal(const char *reason);
/* Each of these is a [command] with one order. */
struct wml *message_order(const char *tag);
struct wml *message_move(const struct hex *path, size_t count, const char *skip_sighted);
struct wml *message_attack(struct hex from, struct hex target, int weapon);
struct wml *message_recruit(const char *type, struct hex hex); /* HEX_NOWHERE for any */

/* Starts a gamed for this program alone, and greets it. `database` is NULL for the user's own. */
struct link *gamed_start_private(const struct common_options *options, const char *database,
                                 struct error *err);
