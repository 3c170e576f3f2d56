/* gamed/scenario/variables.h: WML variables, named by paths such as "army[2].name". A path that is
 * not well-formed reads as empty, and makes a writing function return false. */
#pragma once
#include "gamed/match/game.h"

enum { MAX_ARRAY_LENGTH = 100000 };

/* The tree that holds the scenario's variable of that path. */
struct wml *variables_for(struct game *game, const char *path) RETURNS_NONNULL;

/* `text` is NULL if it is not set. The value lasts until variables change. */
struct wml_value variable_get(const struct wml *root, const char *path);
/* The element, the first if the path has no index; NULL if there is none. */
const struct wml *variable_element(const struct wml *root, const char *path);
/* Copies the elements, or the one with that index, into `out` as children. */
void variable_read_array(const struct wml *root, const char *path, struct wml *out);

bool variable_set(struct wml *root, const char *path, struct wml_value value);
enum array_mode { ARRAY_REPLACE, ARRAY_APPEND, ARRAY_INSERT, ARRAY_MERGE };
/* The children of `elements` are copied. */
bool variable_write_array(struct wml *root, const char *path, enum array_mode mode,
                          const struct wml *elements);
bool variable_clear(struct wml *root, const char *path);

/* Appends the text with $variables and $(formulas) put in. They come from `root` if it is given. */
void substitute_text(struct game *game, const struct wml *root, const char *text, struct text *out);
/* The same, but what could be translated still can be. */
struct tstring_builder;
void substitute_value(struct game *game, const struct wml *root, struct wml_value value,
                      struct tstring_builder *out);
/* A copy of the tag with that done to its keys and with [insert_tag] expanded; in its children too
 * if `deep`. */
struct wml *substitute(struct game *game, const struct wml *cfg, bool deep) RETURNS_NONNULL;
bool needs_substitution(const struct wml *cfg); /* in its own keys and children */
/* Appends the tags that an [insert_tag] stands for. */
void expand_insert_tag(struct game *game, const struct wml *insert, struct wml *out);
