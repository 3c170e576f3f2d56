#include "proto/wml/cache.h"

#include "proto/base/files.h"
#include "proto/base/log.h"
#include "proto/wml/node.h"
#include "proto/wml/paths.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { CACHE_FORMAT = 1, ALIGNMENT = 8 };
/* File times tick coarsely, so a file this new could change again and keep its stamp. */
static const int64_t SETTLING_NANOSECONDS = 20000000;

struct header {
    uint64_t checksum; /* of all that follows it */
    uint64_t format, root, stamps, stamp_count;
};

struct stored_stamp {
    struct file_stamp stamp;
    uint64_t path;
};

struct packer {
    struct text *out;
    struct table names;
    struct VEC(struct wml_frame *) frames;
    struct VEC(size_t) pending; /* where the children and attributes of unfinished nodes went */
};

static size_t put_bytes(struct packer *packer, const void *bytes, size_t length)
{
    text_add_bytes(packer->out, bytes, length);
    return packer->out->length - length;
}

static size_t align(struct packer *packer)
{
    put_bytes(packer, &(uint64_t){ 0 }, -packer->out->length % ALIGNMENT);
    return packer->out->length;
}

static size_t put_name(struct packer *packer, const char *name)
{
    struct table_entry *entry = table_ensure(&packer->names, name, strlen(name));
    if (!entry->value)
        entry->value = (void *)put_bytes(packer, name, entry->length + 1);
    return (uintptr_t)entry->value;
}

static size_t put_frame(struct packer *packer, const struct wml_frame *frame)
{
    if (!frame || frame->packed_at)
        return frame ? frame->packed_at : 0;
    size_t file = put_name(packer, wml_frame_file(frame));
    size_t macro = frame->macro ? put_name(packer, wml_frame_macro(frame)) : 0;
    size_t caller = put_frame(packer, wml_frame_call(frame).frame), at = align(packer);
    struct wml_frame packed = { (intptr_t)(file - at), macro ? (intptr_t)(macro - at) : 0,
                                caller ? (intptr_t)(caller - at) : 0, frame->call_line,
                                frame->call_column };
    struct wml_frame *noted = (struct wml_frame *)frame;
    vec_push(&packer->frames, noted);
    return noted->packed_at = put_bytes(packer, &packed, sizeof packed);
}

static size_t put_node(struct packer *packer, const struct wml *node)
{
    size_t first = packer->pending.count;
    wml_each_child (child, node)
        vec_push(&packer->pending, put_node(packer, child));
    for (size_t i = 0; i < node->attr_count; i++) {
        struct wml_attr attr = wml_attr_at(node, i);
        const char *last = attr.value.parts ? attr.value.parts : attr.value.text;
        vec_push(&packer->pending,
                 put_bytes(packer, attr.key, (size_t)(last - attr.key) + strlen(last) + 1));
    }
    size_t tag = put_name(packer, wml_tag(node));
    size_t frame = put_frame(packer, wml_position_of(node).frame), at = align(packer);
    struct wml packed;
    memset(&packed, 0, sizeof packed);
    packed.tag = tag - at;
    packed.children = sizeof packed;
    packed.slots = sizeof packed + node->child_count * sizeof(uintptr_t);
    packed.frame = frame ? frame - at : 0;
    packed.attr_count = node->attr_count;
    packed.child_count = node->child_count;
    packed.line = node->line;
    packed.column = node->column;
    packed.packed = true;
    put_bytes(packer, &packed, sizeof packed);
    size_t next = first;
    for (size_t i = 0; i < node->child_count; i++)
        put_bytes(packer, &(uintptr_t){ packer->pending.items[next++] - at }, sizeof(uintptr_t));
    for (size_t i = 0; i < node->attr_count; i++) {
        struct wml_slot slot = node_slots(node)[i];
        slot.at = packer->pending.items[next++] - at;
        put_bytes(packer, &slot, sizeof slot);
    }
    packer->pending.count = first;
    return at;
}

/* Four independent lanes, which a processor works on at once. */
static uint64_t checksum(struct slice bytes)
{
    uint64_t lanes[4] = { 1, 2, 3, 4 }, words[4];
    size_t at = sizeof(uint64_t);
    for (; at + sizeof words <= bytes.length; at += sizeof words) {
        memcpy(words, bytes.start + at, sizeof words);
        for (size_t i = 0; i < COUNT_OF(lanes); i++) {
            uint64_t mixed = (lanes[i] ^ words[i]) * 0x9e3779b97f4a7c15U;
            lanes[i] = mixed << 29 | mixed >> 35;
        }
    }
    return hash_bytes(bytes.start + at, bytes.length - at,
                      hash_bytes(lanes, sizeof lanes, bytes.length));
}

void cache_pack(const struct wml *root, const struct table *stamps, struct text *out)
{
    struct packer packer = { .out = out };
    struct header header = { .format = CACHE_FORMAT, .stamp_count = stamps->count };
    put_bytes(&packer, &header, sizeof header);
    header.root = put_node(&packer, root);
    vec_each (entry, stamps)
        put_name(&packer, entry->key);
    header.stamps = align(&packer);
    vec_each (entry, stamps) {
        struct stored_stamp stored = { *(struct file_stamp *)entry->value,
                                       put_name(&packer, entry->key) };
        put_bytes(&packer, &stored, sizeof stored);
    }
    memcpy(out->data, &header, sizeof header);
    header.checksum = checksum(text_slice(out));
    memcpy(out->data, &header, sizeof header);

    vec_each (frame, &packer.frames)
        (*frame)->packed_at = 0;
    vec_free(&packer.frames);
    vec_free(&packer.pending);
    table_free(&packer.names);
}

const struct wml *cache_unpack(struct slice bytes)
{
    const struct header *header = (const void *)bytes.start;
    if (bytes.length < sizeof *header || header->format != CACHE_FORMAT ||
        header->checksum != checksum(bytes))
        return NULL;
    const struct stored_stamp *stamps = (const void *)(bytes.start + header->stamps);
    for (size_t i = 0; i < header->stamp_count; i++) {
        bool is_folder;
        struct file_stamp now = file_stamp_of(bytes.start + stamps[i].path, &is_folder);
        if (memcmp(&now, &stamps[i].stamp, sizeof now) != 0)
            return NULL;
    }
    return (const void *)(bytes.start + header->root);
}

void cache_store(const char *path, const struct wml *root, const struct table *stamps)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    vec_each (entry, stamps) {
        int64_t age = now.tv_sec * INT64_C(1000000000) + now.tv_nsec -
                      ((const struct file_stamp *)entry->value)->changed;
        if (age >= 0 && age < SETTLING_NANOSECONDS)
            return;
    }
    struct text bytes = { 0 };
    struct error err;
    cache_pack(root, stamps, &bytes);
    if (!file_write(path, bytes.data, bytes.length, &err))
        log_info("the cache was not stored: %s", err.text);
    text_free(&bytes);
}

const struct wml *cache_map(const char *path, struct cache_mapping *mapping)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return NULL;
    struct stat status;
    void *start = fstat(file, &status) == 0 ? mmap(NULL, (size_t)status.st_size, PROT_READ,
                                                   MAP_PRIVATE | MAP_POPULATE, file, 0)
                                            : MAP_FAILED;
    close(file);
    if (start == MAP_FAILED)
        return NULL;
    *mapping = (struct cache_mapping){ start, (size_t)status.st_size };
    const struct wml *root = cache_unpack((struct slice){ start, mapping->length });
    if (!root)
        cache_unmap(mapping);
    return root;
}

void cache_unmap(struct cache_mapping *mapping)
{
    if (mapping->start)
        munmap(mapping->start, mapping->length);
    *mapping = (struct cache_mapping){ 0 };
}
