/* proto/base/digest.h: a BLAKE2b hash, spelt in hexadecimal. */
#pragma once
#include "proto/base/strings.h"

struct digest {
    char text[65];
};

struct digest digest_of(struct slice bytes);
