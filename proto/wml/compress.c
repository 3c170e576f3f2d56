#include "proto/wml/compress.h"

#include <assert.h>
#include <bzlib.h>
#define ZLIB_CONST
#include <zlib.h>

enum { CHUNK = 1 << 16, GZIP_WRAPPER = 16, ANY_WRAPPER = 32, DEFAULT_MEMORY_LEVEL = 8 };

enum compression compression_of(struct slice bytes)
{
    const unsigned char *at = (const unsigned char *)bytes.start;
    if (bytes.length >= 10 && memcmp(at, "BZh", 3) == 0 && memcmp(at + 4, "1AY&SY", 6) == 0)
        return COMPRESSION_BZIP2;
    if (bytes.length >= 2 && at[0] == 0x1f && at[1] == 0x8b)
        return COMPRESSION_GZIP;
    if (bytes.length >= 2 && at[0] == 0x78 && (at[0] << 8 | at[1]) % 31 == 0 && !(at[1] & 0x20))
        return COMPRESSION_ZLIB;
    return COMPRESSION_NONE;
}

void compress_bytes(struct slice bytes, enum compression kind, struct text *out)
{
    z_stream stream = { .next_in = (const Bytef *)bytes.start, .avail_in = (uInt)bytes.length };
    int status = deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED,
                              MAX_WBITS + (kind == COMPRESSION_GZIP ? GZIP_WRAPPER : 0),
                              DEFAULT_MEMORY_LEVEL, Z_DEFAULT_STRATEGY);
    assert(status == Z_OK);
    stream.avail_out = (uInt)deflateBound(&stream, bytes.length);
    stream.next_out = (Bytef *)text_reserve(out, stream.avail_out);
    status = deflate(&stream, Z_FINISH);
    assert(status == Z_STREAM_END);
    text_advance(out, stream.total_out);
    deflateEnd(&stream);
}

/* These stop once `out` is longer than `most`, and return whether the stream ended well. */
static bool inflate_all(struct slice bytes, size_t most, struct text *out)
{
    z_stream stream = { .next_in = (const Bytef *)bytes.start, .avail_in = (uInt)bytes.length };
    int status = inflateInit2(&stream, MAX_WBITS + ANY_WRAPPER);
    while (status == Z_OK && out->length <= most) {
        stream.next_out = (Bytef *)text_reserve(out, CHUNK);
        stream.avail_out = CHUNK;
        status = inflate(&stream, Z_NO_FLUSH);
        text_advance(out, CHUNK - stream.avail_out);
    }
    inflateEnd(&stream);
    return status == Z_STREAM_END;
}

static bool bunzip_all(struct slice bytes, size_t most, struct text *out)
{
    bz_stream stream = { .next_in = (char *)bytes.start, .avail_in = (unsigned)bytes.length };
    int status = BZ2_bzDecompressInit(&stream, 0, 0);
    while (status == BZ_OK && out->length <= most && (stream.avail_in || !stream.avail_out)) {
        stream.next_out = text_reserve(out, CHUNK);
        stream.avail_out = CHUNK;
        status = BZ2_bzDecompress(&stream);
        text_advance(out, CHUNK - stream.avail_out);
    }
    BZ2_bzDecompressEnd(&stream);
    return status == BZ_STREAM_END;
}

bool decompress_bytes(struct slice bytes, size_t limit, struct text *out, struct error *err)
{
    size_t most = out->length + limit;
    enum compression kind = compression_of(bytes);
    bool whole = true;
    if (kind == COMPRESSION_NONE)
        text_add_bytes(out, bytes.start, bytes.length);
    else
        whole = (kind == COMPRESSION_BZIP2 ? bunzip_all : inflate_all)(bytes, most, out);
    if (out->length > most)
        return error_set(err, "it unpacks to more than %zu bytes", limit);
    return whole || error_set(err, "the compressed data is damaged or cut short");
}
