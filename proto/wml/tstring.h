/* proto/wml/tstring.h: values that can be translated. The match never translates: each client does,
 * for its own player. `wml_value.parts` is a run of parts, each either
 *     TSTRING_TRANSLATED domain TSTRING_ID message-id      or      TSTRING_PLAIN text
 * A message id may be followed by what its $variables stood for, to be put in after translation. */
#pragma once
#include "proto/wml/tree.h"

enum { TSTRING_TRANSLATED = 1, TSTRING_ID = 2, TSTRING_PLAIN = 3 };

struct tstring_part {
    struct slice domain; /* empty for plain text */
    struct slice text;
};
/* Takes the next part off `*rest`, which starts as a value's `parts`. */
bool tstring_next(const char **rest, struct tstring_part *part);

/* Joins plain and translatable pieces. A zeroed builder is empty. */
struct tstring_builder {
    struct text text, parts;
    bool ends_plain;
};
void tstring_add_plain(struct tstring_builder *builder, struct slice text);
void tstring_add_translated(struct tstring_builder *builder, struct slice domain, struct slice id);
/* Adds to a message id what `placeholder`, such as "$unit.name", is to be replaced with. */
void tstring_note_filling(struct text *id, struct slice placeholder, struct wml_value value);
bool tstring_has_fillings(struct wml_value value);
void tstring_add_value(struct tstring_builder *builder, struct wml_value value);
struct wml_value tstring_value(const struct tstring_builder *builder); /* borrowed */
void tstring_builder_clear(struct tstring_builder *builder);
void tstring_builder_free(struct tstring_builder *builder);

/* Appends the value as a player reads it: through gettext, less any "context^" prefix. */
void tstring_display(struct wml_value value, struct text *out);
