/* renderd/language.h: the player's language. Our own strings are marked for xgettext. */
#pragma once
#include "proto/wml/content.h"

#define _(text) language_own(text)
#define N_(text) text /* to be translated where it is used */

/* `code` is such as "de" or "zh_CN"; "" follows the system. */
void language_choose(const char *code);
/* Tells gettext where the content's text domains are. */
void language_bind(const struct content *content);
/* Adds a [locale] locale= name= for each language that the content offers. */
void language_list(const struct content *content, struct wml *out);

const char *language_own(const char *text) __attribute__((format_arg(1)));
/* Content's text as the player reads it. It lasts as long as the value, or until the language
 * changes. */
const char *translated(struct wml_value value) RETURNS_NONNULL;

static inline const char *tr(const struct wml *node, const char *key)
{
    return translated(wml_get_value(node, key));
}
