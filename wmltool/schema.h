/* wmltool/schema.h: unknown tags and keys, by the schema that comes with Wesnoth's content. */
#pragma once
#include "wmltool/loading.h"

struct schema;

/* NULL, with a warning, if neither this content nor an installed Wesnoth has one. */
struct schema *schema_load(const struct folders *content_folders, const char *checked_path);
void schema_free(struct schema *schema);
void schema_check(struct schema *schema, const struct loading *loading);
