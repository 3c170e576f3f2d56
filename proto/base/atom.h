/* proto/base/atom.h: one lasting copy of each distinct string. Equal atoms are the same pointer, so
 * structs that hold them can be copied and compared as plain values. They are never freed: make
 * atoms of ids and names in a game, not of whatever a peer sends. Main thread only. */
#pragma once
#include "proto/base/strings.h"

const char *atom(const char *string) RETURNS_NONNULL;
const char *atom_of_slice(struct slice slice) RETURNS_NONNULL;
/* The same for any bytes, such as an array of structs whose padding is zeroed. */
const void *atom_of_bytes(const void *bytes, size_t length) RETURNS_NONNULL;

/* Comma-separated lists as atoms, without repeats. */
const char *atom_list_add(const char *list, const char *items) RETURNS_NONNULL;
const char *atom_list_remove(const char *list, const char *items) RETURNS_NONNULL;
