/* proto/wml/write.h: prints trees so that wml_parse, and Wesnoth, read them back the same. */
#pragma once
#include "proto/wml/tree.h"

enum wml_layout { WML_INDENTED, WML_COMPACT };

/* Appends the node's attributes and children, without its own tag. */
void wml_write(const struct wml *node, enum wml_layout layout, struct text *out);
/* Appends [tag]...[/tag]. */
void wml_write_tag(const struct wml *node, enum wml_layout layout, struct text *out);
/* Writes a document atomically; with gzip if the path ends in .gz. */
bool wml_write_file(const struct wml *node, const char *path, struct error *err);
