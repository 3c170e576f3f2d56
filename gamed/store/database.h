/* gamed/store/database.h: the store, for this folder alone. */
#pragma once
#include "gamed/store/store.h"
#include "storage/database.h"

struct store {
    struct database *db;
    const char *content;
    int64_t owner;
};
