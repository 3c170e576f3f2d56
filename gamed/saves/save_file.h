/* gamed/saves/save_file.h: saved games and replays as documents, ours and Wesnoth 1.16's.
 *
 * A stored game has a [start] and a [journal], and may have a [snapshot] that stands for the first
 * journal_position= commands. */
#pragma once
#include "proto/wml/tree.h"

/* The stored game that the document holds, which the caller frees; or NULL. */
struct wml *save_file_read(const struct wml *document, struct error *err);
/* Turns a stored game into a document, in place. */
void save_file_dress(struct wml *stored);
