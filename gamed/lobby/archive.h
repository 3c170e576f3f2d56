/* gamed/lobby/archive.h: hexmarch replay list, export and import. */
#pragma once
#include "gamed/store/store.h"

bool archive_run(struct store *store, const struct word_vec *words, struct error *err);
