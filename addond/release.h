/* addond/release.h: what authors sign, and what everyone checks.
 *
 * A manifest is WML: an add-on's particulars, its [dependency]s, and a [file] path= size= chunks=
 * for each file. Chunks are a file's pieces, named by their BLAKE2b hashes. */
#pragma once
#include "proto/wml/tree.h"

#include <sodium.h>

enum { CHUNK_BYTES = 64 << 10, RELEASE_FORMAT = 1, USUAL_MEGABYTES = 512, USUAL_FILES = 50000 };
#define PARTICULARS "title,version,author,description,type,tags,icon"

struct limits {
    int megabytes, files;
};

/* A hash or a signature in URL-safe base64, or a public key in hexadecimal. */
struct code {
    char text[88];
};

struct code chunk_hash(struct slice bytes);
/* To and from data=, which is zlib in base64. Unpacking appends the zlib to `packed` too, and
 * checks the hash. */
void chunk_write(struct slice packed, struct wml *chunk);
bool chunk_read(const struct wml *chunk, struct text *packed, struct text *bytes,
                struct error *err);

bool addon_name_check(const char *name, struct error *err);
bool manifest_check(const struct wml *manifest, struct limits limits, struct error *err);
/* Takes the particulars and dependencies of a _server.pbl, and nothing else of it. */
struct wml *manifest_from_pbl(const char *name, const struct wml *pbl);
/* The manifest without its files, and with their size=. */
struct wml *manifest_summary(const struct wml *manifest);
bool dependency_allows(const struct wml *dependency, const char *version);

struct signer {
    uint8_t secret[crypto_sign_SECRETKEYBYTES];
    struct code key;
};

/* Makes the file, for this user alone, if there is none. */
bool signer_load(const char *folder, const char *file, struct signer *signer, struct error *err);
/* Sets text=, key= and signature= of `out`. The tag is signed too, so that one kind cannot pass for
 * another. */
void signer_sign(const struct signer *signer, const struct wml *statement, struct wml *out);
/* The statement, if the signature holds and it has that tag. */
struct wml *signed_open(const struct wml *envelope, const char *tag, struct error *err);
bool key_check(const char *key, struct error *err);
/* Carries out an [order] on a list of keys, of which the first is the owner's. */
bool keys_obey(struct text *keys, const char *signer, const struct wml *order, struct error *err);
