/* proto/wml/tree.h: the WML tree. One type serves loaded content, which is packed into a mapped
 * file and reached only through const pointers, and trees on the heap, which can be edited.
 *
 * Every reading function takes NULL as an empty node, so lookups chain. Attributes are ordered by
 * key, as in Wesnoth. What a getter returns lasts until that attribute or child is changed. */
#pragma once
#include "proto/base/error.h"
#include "proto/base/strings.h"
#include "proto/base/text.h"

struct wml;

/* An attribute's value. `text` is what rules read: untranslated and plain. If any of it can be
 * translated, `parts` spells it out (see tstring.h); otherwise `parts` is NULL. */
struct wml_value {
    const char *text;
    const char *parts;
};

/* Values are C strings, so a zero byte is kept as this pair, which UTF-8 text never holds. */
#define WML_ZERO "\xc0\x80"

struct wml_attr {
    const char *key;
    struct wml_value value;
};

/* ---- Reading ---- */

const char *wml_tag(const struct wml *node); /* "" for a document's root */
bool wml_is(const struct wml *node, const char *tag);
bool wml_is_empty(const struct wml *node);

size_t wml_attr_count(const struct wml *node);
struct wml_attr wml_attr_at(const struct wml *node, size_t index);
bool wml_has(const struct wml *node, const char *key); /* present, even if empty */
/* `text` is NULL if the key is absent. */
struct wml_value wml_find(const struct wml *node, const char *key);
/* These give "" for an absent key. */
struct wml_value wml_get_value(const struct wml *node, const char *key);
const char *wml_get(const struct wml *node, const char *key) RETURNS_NONNULL;
/* These give the fallback for a key that is absent, empty or not of the type. As in Wesnoth, "3.9"
 * and "50%" are the ints 3 and 50, and the booleans are yes, true, no and false. */
const char *wml_get_or(const struct wml *node, const char *key, const char *fallback);
int wml_get_int(const struct wml *node, const char *key, int fallback);
double wml_get_double(const struct wml *node, const char *key, double fallback);
bool wml_get_bool(const struct wml *node, const char *key, bool fallback);

size_t wml_child_count(const struct wml *node);
const struct wml *wml_child_at(const struct wml *node, size_t index);
size_t wml_count(const struct wml *node, const char *tag);
const struct wml *wml_child(const struct wml *node, const char *tag); /* the first, or NULL */
const struct wml *wml_nth(const struct wml *node, const char *tag, size_t index);
const struct wml *wml_child_with(const struct wml *node, const char *tag, const char *key,
                                 const char *value);
/* The next child named `tag` (any, if NULL) from *index on; leaves *index just after it. */
const struct wml *wml_next(const struct wml *node, const char *tag, size_t *index);

struct wml_cursor {
    const struct wml *parent;
    size_t index;
};
/* Visits the children named `tag` as `const struct wml *child`. `break` works as usual. */
#define wml_each(child, node, tag)                                        \
    for (struct wml_cursor child##_at = { (node), 0 }; child##_at.parent; \
         child##_at.parent = NULL)                                        \
        for (const struct wml *(child);                                   \
             ((child) = wml_next(child##_at.parent, tag, &child##_at.index));)
#define wml_each_child(child, node) wml_each (child, node, NULL)

/* These look at attributes and children, but not at positions or the two nodes' own tags. */
bool wml_equal(const struct wml *a, const struct wml *b);
uint64_t wml_hash(const struct wml *node);
/* Wesnoth's [filter_wml]: keys, glob_on_ keys, children, [and], [or] and [not]. */
bool wml_matches(const struct wml *node, const struct wml *filter);

/* ---- Positions ---- */

/* Appends "file:line:column", and returns false if the node came from no file. */
bool wml_add_position(const struct wml *node, struct text *out);
/* Fills `err` with "file:line:column: message" and a line for each macro call and include that led
 * there. wml_error is an expression that is always false. */
void wml_format_error(struct error *err, const struct wml *node, const char *format, ...)
    PRINTF_LIKE(3, 4);
#define wml_error(err, node, ...) (wml_format_error(err, node, __VA_ARGS__), error_failure())

/* ---- Editing: heap trees only. A node owns copies of its strings, and its children, which keep
 * their addresses. A copy keeps its source's position, so content must outlive copies of it. ----
 */

struct wml *wml_new(const char *tag) RETURNS_NONNULL;
struct wml *wml_copy(const struct wml *node) RETURNS_NONNULL;
struct wml *wml_new_like(const struct wml *node) RETURNS_NONNULL; /* tag and position only */
void wml_free(struct wml *node);                                  /* a root, or NULL */
void wml_rename(struct wml *node, const char *tag);
void wml_clear(struct wml *node);

/* The new value may point into the old one. */
void wml_set(struct wml *node, const char *key, const char *text);
void wml_set_value(struct wml *node, const char *key, struct wml_value value);
void wml_set_slice(struct wml *node, const char *key, struct slice text);
void wml_set_int(struct wml *node, const char *key, int64_t number);
void wml_set_double(struct wml *node, const char *key, double number); /* as Wesnoth prints it */
void wml_set_bool(struct wml *node, const char *key, bool truth);      /* yes or no */
void wml_setf(struct wml *node, const char *key, const char *format, ...) PRINTF_LIKE(3, 4);
void wml_unset(struct wml *node, const char *key);
/* Copies those of the comma-separated keys that `source` has; all its attributes if NULL. */
void wml_copy_attrs(struct wml *node, const struct wml *source, const char *keys);

/* These return the child. A NULL `tag` keeps the source's own. */
struct wml *wml_add(struct wml *node, const char *tag) RETURNS_NONNULL;
struct wml *wml_add_copy(struct wml *node, const char *tag,
                         const struct wml *source) RETURNS_NONNULL;
struct wml *wml_adopt(struct wml *node, struct wml *child) RETURNS_NONNULL;
struct wml *wml_adopt_at(struct wml *node, size_t index, struct wml *child) RETURNS_NONNULL;
struct wml *wml_ensure(struct wml *node, const char *tag) RETURNS_NONNULL; /* first, or new */
/* A child of a heap tree that the caller owns, as found by any reading function. NULL stays NULL.
 */
struct wml *wml_edit(const struct wml *child);
/* Copies the children named `tag`; all if NULL. */
void wml_copy_children(struct wml *node, const struct wml *source, const char *tag);

struct wml *wml_detach(struct wml *node, size_t index) RETURNS_NONNULL; /* the caller owns it */
void wml_remove(struct wml *node, const struct wml *child);
void wml_remove_all(struct wml *node, const char *tag); /* every child if NULL */

/* Sets the source's attributes and adds its children after the node's own. */
void wml_append(struct wml *node, const struct wml *source);
/* Sets the source's attributes and merges its nth child of each tag into the node's nth, as
 * [base_unit] does. A child with __remove=yes deletes its counterpart. */
void wml_merge(struct wml *node, const struct wml *source);

/* One lasting, immutable copy of each distinct tree (tag included), in the manner of atom.h. */
const struct wml *wml_atom(const struct wml *node) RETURNS_NONNULL;
struct wml_value wml_value_atom(struct wml_value value);
