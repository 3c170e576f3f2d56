/* proto/wml/compress.h: the compression of documents on the wire, in the database and on disk. */
#pragma once
#include "proto/base/error.h"
#include "proto/base/strings.h"
#include "proto/base/text.h"

enum compression { COMPRESSION_NONE, COMPRESSION_ZLIB, COMPRESSION_GZIP, COMPRESSION_BZIP2 };

/* By the first bytes. No WML text starts like any of the three. */
enum compression compression_of(struct slice bytes);
/* Appends to `out`. `kind` is zlib or gzip. */
void compress_bytes(struct slice bytes, enum compression kind, struct text *out);
/* Appends the unpacked bytes, or the bytes themselves if plain. Refuses more than `limit`. */
bool decompress_bytes(struct slice bytes, size_t limit, struct text *out, struct error *err);
