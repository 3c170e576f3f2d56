/* Hashes, keys and signatures. */
#include "addond/release.h"
#include "proto/base/files.h"
#include "proto/wml/compress.h"
#include "proto/wml/parse.h"
#include "proto/wml/write.h"

enum { BASE64 = sodium_base64_VARIANT_URLSAFE_NO_PADDING, KEY_FORMAT = 1, MOST_KEYS = 20 };

static struct code code_of(const uint8_t *bytes, size_t length)
{
    struct code code;
    sodium_bin2base64(code.text, sizeof code.text, bytes, length, BASE64);
    return code;
}

static bool decode(const char *text, uint8_t *bytes, size_t length)
{
    size_t found;
    return !sodium_base642bin(bytes, length, text, strlen(text), NULL, &found, NULL, BASE64) &&
           found == length;
}

/* Keys are typed on command lines, where base64 could start like an option. */
static bool read_key(const char *text, uint8_t *key)
{
    size_t found;
    return !sodium_hex2bin(key, crypto_sign_PUBLICKEYBYTES, text, strlen(text), NULL, &found,
                           NULL) &&
           found == crypto_sign_PUBLICKEYBYTES && !strpbrk(text, "ABCDEF");
}

struct code chunk_hash(struct slice bytes)
{
    uint8_t hash[crypto_generichash_BYTES];
    crypto_generichash(hash, sizeof hash, (const uint8_t *)bytes.start, bytes.length, NULL, 0);
    return code_of(hash, sizeof hash);
}

void chunk_write(struct slice packed, struct wml *chunk)
{
    size_t room = sodium_base64_encoded_len(packed.length, BASE64);
    char *data = xmalloc(room);
    wml_set(chunk, "data",
            sodium_bin2base64(data, room, (const uint8_t *)packed.start, packed.length, BASE64));
    free(data);
}

bool chunk_read(const struct wml *chunk, struct text *packed, struct text *bytes, struct error *err)
{
    const char *data = wml_get(chunk, "data");
    size_t length = 0, room = (size_t)2 * CHUNK_BYTES;
    if (sodium_base642bin((uint8_t *)text_reserve(packed, room), room, data, strlen(data), NULL,
                          &length, NULL, BASE64))
        return error_set(err, "a chunk is too long, or is not base64");
    text_advance(packed, length);
    return (compression_of(text_slice(packed)) == COMPRESSION_ZLIB ||
            error_set(err, "a chunk is not zlib")) &&
           decompress_bytes(text_slice(packed), CHUNK_BYTES, bytes, err) &&
           (string_equal(chunk_hash(text_slice(bytes)).text, wml_get(chunk, "hash")) ||
            error_set(err, "a chunk does not have the hash that names it"));
}

static bool make_key(const char *folder, const char *name, struct error *err)
{
    uint8_t seed[crypto_sign_SEEDBYTES];
    randombytes_buf(seed, sizeof seed);
    struct wml *file = wml_new("");
    wml_set_int(file, "format", KEY_FORMAT);
    wml_set(file, "secret", code_of(seed, sizeof seed).text);
    struct text text = { 0 };
    wml_write(file, WML_INDENTED, &text);
    bool made = file_write_secret(folder, name, text_slice(&text), err);
    text_free(&text);
    wml_free(file);
    return made;
}

bool signer_load(const char *folder, const char *file, struct signer *signer, struct error *err)
{
    uint8_t seed[crypto_sign_SEEDBYTES], key[crypto_sign_PUBLICKEYBYTES];
    char *path = xprintf("%s/%s", folder, file);
    struct wml *cfg =
        file_exists(path) || make_key(folder, file, err) ? wml_parse_file(path, err) : NULL;
    bool loaded = cfg && ((wml_get_int(cfg, "format", 0) == KEY_FORMAT &&
                           decode(wml_get(cfg, "secret"), seed, sizeof seed)) ||
                          error_set(err, "%s is damaged, or is from a newer version", path));
    if (loaded) {
        crypto_sign_seed_keypair(key, signer->secret, seed);
        sodium_bin2hex(signer->key.text, sizeof signer->key.text, key, sizeof key);
    }
    wml_free(cfg);
    free(path);
    return loaded;
}

void signer_sign(const struct signer *signer, const struct wml *statement, struct wml *out)
{
    uint8_t signature[crypto_sign_BYTES];
    struct text text = { 0 };
    wml_write_tag(statement, WML_COMPACT, &text);
    crypto_sign_detached(signature, NULL, (const uint8_t *)text.data, text.length, signer->secret);
    wml_set(out, "text", text.data);
    wml_set(out, "key", signer->key.text);
    wml_set(out, "signature", code_of(signature, sizeof signature).text);
    text_free(&text);
}

struct wml *signed_open(const struct wml *envelope, const char *tag, struct error *err)
{
    uint8_t signature[crypto_sign_BYTES], key[crypto_sign_PUBLICKEYBYTES];
    struct slice text = slice_of(wml_get(envelope, "text"));
    if (!read_key(wml_get(envelope, "key"), key) ||
        !decode(wml_get(envelope, "signature"), signature, sizeof signature) ||
        crypto_sign_verify_detached(signature, (const uint8_t *)text.start, text.length, key)) {
        error_format(err, "the signature is wrong");
        return NULL;
    }
    struct wml *document = wml_parse(text, "what was signed", err),
               *statement = wml_child_count(document) == 1 && wml_child(document, tag)
                                ? wml_detach(document, 0)
                                : NULL;
    if (document && !statement)
        error_format(err, "what was signed is no [%s]", tag);
    wml_free(document);
    return statement;
}

bool key_check(const char *key, struct error *err)
{
    uint8_t bytes[crypto_sign_PUBLICKEYBYTES];
    return read_key(key, bytes) ||
           error_set(err, "'%.100s' is no key; `hexmarch addon key` prints one", key);
}

bool keys_obey(struct text *keys, const char *signer, const struct wml *order, struct error *err)
{
    const char *action = wml_get(order, "action"), *key = wml_get(order, "key"),
               *all = text_string(keys);
    bool adds = string_equal(action, "add-maintainer"),
         replaces = string_equal(action, "replace-key"),
         removes = string_equal(action, "remove-maintainer");
    if (!list_contains(all, signer))
        return error_set(err, "your key does not maintain that add-on");
    if (!adds && !replaces && !removes)
        return string_equal(action, "withdraw") ||
               error_set(err, "'%.40s' is not an order", action);
    if (!replaces && !string_starts_with(all, signer))
        return error_set(err, "only the owner changes the maintainers");
    if (!key_check(key, err))
        return false;
    if (list_contains(all, key) != removes || string_equal(key, signer))
        return error_set(err, "that key is %s",
                         removes ? "no co-maintainer's" : "a maintainer's already");
    if (adds && list_count(all) >= MOST_KEYS)
        return error_set(err, "an add-on has %d maintainers at most", MOST_KEYS);
    struct text changed = { 0 };
    list_each (known, all) {
        if (replaces && slice_equal(known, signer))
            known = slice_of(key);
        if (!removes || !slice_equal(known, key))
            text_printf(&changed, "%s%.*s", changed.length ? "," : "", SLICE_ARGS(known));
    }
    if (adds)
        text_add_item(&changed, ",", key);
    text_free(keys);
    *keys = changed;
    return true;
}
