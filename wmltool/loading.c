#include "wmltool/loading.h"

#include "proto/wml/preprocess.h"

static struct table_entry *key_entry(struct table *keys, const struct wml *node, struct slice key,
                                     bool create)
{
    const uint64_t name[] = { (uintptr_t)node, hash_bytes(key.start, key.length, 0) };
    return create ? table_ensure(keys, name, sizeof name) : table_find(keys, name, sizeof name);
}

static void note_key(void *context, const struct wml *node, struct slice key,
                     struct wml_position at)
{
    struct loading *loading = context;
    if (report_own_place(loading->report, at).frame)
        key_entry(&loading->keys, node, key, true)->value =
            arena_memdup(loading->arena, &at, sizeof at);
}

struct wml_position loading_key_position(const struct loading *loading, const struct wml *node,
                                         const char *key)
{
    const struct table_entry *entry =
        key_entry((struct table *)&loading->keys, node, slice_of(key), false);
    return entry ? *(struct wml_position *)entry->value : (struct wml_position){ 0 };
}

static bool was_read(const struct wml_source *source, const struct report *report)
{
    vec_each (span, &source->spans)
        if (report_covers_file(report, (struct wml_position){ span->frame }))
            return true;
    return false;
}

void loading_run(struct loading *loading, struct report *report, const struct folders *folders,
                 const char *defines)
{
    *loading = (struct loading){ report, arena_new(), .defines = defines };
    struct wml_faults faults = { .keep_going = true };
    struct wml_source source = { 0 };
    struct preprocessor *preprocessor = preprocessor_new(folders, loading->arena, &faults);
    preprocessor_define(preprocessor, defines);
    preprocess_path(preprocessor, folders->main_file, &source);
    if (!was_read(&source, report))
        preprocess_path(preprocessor, report->path, &source);
    struct wml *root =
        wml_parse_source(&source, &faults, &(struct wml_key_observer){ note_key, loading });
    vec_each (fault, &faults)
        if (!fault->is_warning || report_covers_file(report, fault->position))
            report_add(report, fault->position, fault->is_warning, "%s", fault->message);
    loading->content = content_of_tree(folders, root);
    wml_faults_free(&faults);
    wml_source_free(&source);
    preprocessor_free(preprocessor);
}

void loading_free(struct loading *loading)
{
    content_free(loading->content);
    table_free(&loading->keys);
    arena_free(loading->arena);
}
