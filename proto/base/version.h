/* proto/base/version.h: version numbers such as 1.16.9 and 1.17.0+dev. */
#pragma once
#include "proto/base/strings.h"

/* Numbers first, with missing ones as 0; then any suffix, as text. */
int version_compare(struct slice a, struct slice b);
/* False if `relation` is none of ==, !=, <, <=, > and >=. */
bool version_relation(struct slice a, struct slice relation, struct slice b, bool *holds);
