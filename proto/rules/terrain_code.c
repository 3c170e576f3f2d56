/* Terrain codes and the patterns over them, which need no content. */
#include "proto/base/atom.h"
#include "proto/rules/terrain.h"

struct pattern_item {
    struct terrain_code wanted, mask;
    uint32_t verdict;
};

struct terrain_pattern {
    uint32_t count, otherwise;
    struct pattern_item items[];
};

static bool parse_layer(struct slice text, uint32_t *layer)
{
    *layer = text.length ? 0 : NO_LAYER;
    for (size_t i = 0; i < text.length && i < 4; i++)
        *layer |= (uint32_t)(unsigned char)text.start[i] << (24 - 8 * i);
    return text.length <= 4;
}

bool terrain_code_parse(struct slice text, struct terrain_code *code)
{
    text = slice_trim(text);
    const char *end = text.start + text.length;
    const char *caret = text.length ? memchr(text.start, '^', text.length) : NULL;
    struct slice base = { text.start, (size_t)((caret ? caret : end) - text.start) };
    struct slice overlay = { caret ? caret + 1 : end, caret ? (size_t)(end - caret - 1) : 0 };
    bool base_fits = parse_layer(base, &code->base);
    return parse_layer(overlay, &code->overlay) && base_fits && (base.length || overlay.length);
}

static char *spell_layer(char *at, uint32_t layer)
{
    for (; layer && layer != NO_LAYER; layer <<= 8)
        *at++ = (char)(layer >> 24);
    return at;
}

struct terrain_spelling terrain_code_spell(struct terrain_code code)
{
    struct terrain_spelling spelling = { 0 };
    char *at = spell_layer(spelling.text, code.base);
    if (code.overlay != NO_LAYER) {
        *at++ = '^';
        spell_layer(at, code.overlay);
    }
    return spelling;
}

/* The bits before the layer's first star. */
static uint32_t literal_bits(uint32_t layer)
{
    uint32_t mask = 0;
    for (int shift = 24; shift >= 0 && (layer >> shift & 0xff) != '*'; shift -= 8)
        mask |= 0xffU << shift;
    return mask;
}

const struct terrain_pattern *terrain_pattern(const char *list)
{
    size_t most = list_count(list);
    size_t size = sizeof(struct terrain_pattern) + most * sizeof(struct pattern_item);
    struct terrain_pattern *pattern = xcalloc(1, size);
    bool verdict = true;
    list_each (word, list) {
        struct terrain_code code;
        if (slice_equal(word, "!")) {
            verdict = !verdict;
        } else if (terrain_code_parse(word, &code)) {
            /* A lone star matches overlays too, unlike any other pattern without a caret. */
            struct terrain_code mask = { literal_bits(code.base),
                                         slice_equal(word, "*") ? 0 : literal_bits(code.overlay) };
            pattern->items[pattern->count++] = (struct pattern_item){
                { code.base & mask.base, code.overlay & mask.overlay }, mask, verdict
            };
        }
    }
    pattern->otherwise = !verdict;
    const struct terrain_pattern *lasting = atom_of_bytes(pattern, size);
    free(pattern);
    return lasting;
}

bool terrain_pattern_matches(const struct terrain_pattern *pattern, struct terrain_code code)
{
    for (uint32_t i = 0; i < pattern->count; i++) {
        const struct pattern_item *item = &pattern->items[i];
        if ((code.base & item->mask.base) == item->wanted.base &&
            (code.overlay & item->mask.overlay) == item->wanted.overlay)
            return item->verdict;
    }
    return pattern->otherwise;
}
