/* Changes WML as a tree, since nearly any change to its bytes would stop at the parser. */
#include "proto/wml/write.h"
#include "tests/fuzz/support/fuzz.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most) __attribute__((weak));
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

struct node_vec VEC(struct wml *);

static void gather(const struct wml *node, struct node_vec *nodes)
{
    vec_push(nodes, wml_edit(node));
    wml_each_child (child, node)
        gather(child, nodes);
}

static void change_value(struct wml *node, const char *key, unsigned *seed)
{
    static const char *const extremes[] = { "",       "0",          "-1",           "1",
                                            "2",      "3",          "255",          "256",
                                            "1000",   "2147483647", "-2147483648",  "4294967296",
                                            "1e308",  "nan",        "yes",          "no",
                                            "1,2,3",  "-5-5",       "1-2147483647", "100%",
                                            "-1000%", "$",          "$x[99999].y",  "(1/0)",
                                            "recall" };
    char text[256] = "";
    size_t length = strnlen(wml_get(node, key), sizeof text - 1);
    memcpy(text, wml_get(node, key), length);
    text[LLVMFuzzerMutate((uint8_t *)text, length, sizeof text - 1)] = 0;
    wml_set(node, key,
            rand_r(seed) % 3 ? extremes[(size_t)rand_r(seed) % COUNT_OF(extremes)] : text);
}

static void change(struct wml *node, const struct wml *other, unsigned *seed)
{
    size_t choice = (size_t)rand_r(seed), keys = wml_attr_count(node),
           children = wml_child_count(node);
    char *key = xstrdup(keys ? wml_attr_at(node, choice % keys).key : "x");
    int kind = rand_r(seed) % 10;
    if (kind == 0)
        wml_unset(node, key);
    else if (kind == 1 && children)
        wml_free(wml_detach(node, choice % children));
    else if (kind == 2 && *wml_tag(other))
        wml_adopt_at(node, choice % (children + 1), wml_copy(other));
    else if (kind == 3 && node != other && wml_attr_count(other))
        wml_copy_attrs(node, other, wml_attr_at(other, choice % wml_attr_count(other)).key);
    else
        change_value(node, key, seed);
    free(key);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    struct wml *document = rand_r(&seed) % 5 ? fuzz_document(data, size) : NULL;
    if (!document)
        return LLVMFuzzerMutate(data, size, most);
    struct node_vec nodes = { 0 };
    struct text text = { 0 };
    gather(document, &nodes);
    struct wml *node = nodes.items[(size_t)rand_r(&seed) % nodes.count];
    change(node, nodes.items[(size_t)rand_r(&seed) % nodes.count], &seed);
    wml_write(document, WML_COMPACT, &text);
    if (text.length <= most)
        memcpy(data, text_string(&text), size = text.length);
    text_free(&text);
    vec_free(&nodes);
    wml_free(document);
    return size;
}
