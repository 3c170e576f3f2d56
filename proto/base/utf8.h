/* proto/base/utf8.h: UTF-8, whatever the locale. */
#pragma once
#include "proto/base/strings.h"

/* How many of the first bytes are well-formed. */
size_t utf8_valid_length(struct slice text);
size_t utf8_count(struct slice text);
/* The bytes of the first `characters` characters, or all if there are fewer. */
size_t utf8_prefix_length(struct slice text, size_t characters);
