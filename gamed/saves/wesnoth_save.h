/* gamed/saves/wesnoth_save.h: Wesnoth's saves and replays, put into our terms. */
#pragma once
#include "proto/wml/tree.h"

/* As save_file_read. */
struct wml *wesnoth_save_read(const struct wml *document, struct error *err);
