/* A schema's conditions choose among keys by the values of others. Those values may be variables,
 * so here a tag may have what any branch allows. */
#include "wmltool/schema.h"

#include "proto/base/files.h"
#include "proto/base/log.h"
#include "proto/base/spelling.h"
#include "proto/wml/preprocess.h"

#include <fts.h>
#include <regex.h>

struct definition_vec VEC(const struct wml *);

/* All that some [tag] definitions allow together, with what they inherit. */
struct shape {
    struct table keys, tags; /* by name or pattern; a tag's value is its definition_vec */
    struct table included;
    bool takes_any_tag;
};

struct schema {
    struct arena *arena;
    struct wml *tree;
    const struct wml *root;
    struct table shapes;
    struct table custom_tags; /* which the checked content's Lua may define */
};

static const struct wml *child_definition(const struct schema *schema, const struct wml *parent,
                                          struct slice name, int depth);

static const struct wml *definition_at(const struct schema *schema, struct slice path, int depth)
{
    const struct wml *definition = schema->root;
    for (const char *end = path.start + path.length; definition && path.start < end;) {
        const char *slash = memchr(path.start, '/', (size_t)(end - path.start));
        struct slice name = { path.start, (size_t)((slash ? slash : end) - path.start) };
        definition =
            name.length ? child_definition(schema, definition, name, depth + 1) : definition;
        path.start += name.length + 1;
    }
    return definition;
}

static const char *last_step(const char *path)
{
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

static const struct wml *child_definition(const struct schema *schema, const struct wml *parent,
                                          struct slice name, int depth)
{
    enum { MAX_DEPTH = 12 };
    const struct wml *found = NULL;
    wml_each_child (child, depth < MAX_DEPTH ? parent : NULL) {
        if (wml_is(child, "tag") && list_contains_slice(wml_get(child, "name"), name))
            return child;
        if (wml_is(child, "link") && slice_equal(name, last_step(wml_get(child, "name"))))
            return definition_at(schema, slice_of(wml_get(child, "name")), depth);
        if (!found && !list_contains("tag,key,link", wml_tag(child)))
            found = child_definition(schema, child, name, depth);
    }
    list_each (path, depth < MAX_DEPTH ? wml_get(parent, "super") : "")
        found = found
                    ? found
                    : child_definition(schema, definition_at(schema, path, depth), name, depth + 1);
    return found;
}

static void allow_tag(struct shape *shape, const char *names, const struct wml *definition)
{
    list_each (name, names) {
        struct table_entry *entry = table_ensure(&shape->tags, name.start, name.length);
        entry->value = entry->value ? entry->value : xcalloc(1, sizeof(struct definition_vec));
        vec_push((struct definition_vec *)entry->value, definition);
    }
}

static void include(const struct schema *schema, struct shape *shape, const struct wml *definition)
{
    if (!definition || table_find(&shape->included, &definition, sizeof definition))
        return;
    table_ensure(&shape->included, &definition, sizeof definition);
    shape->takes_any_tag |= wml_get_bool(definition, "any_tag", false);
    list_each (path, wml_get(definition, "super"))
        include(schema, shape, definition_at(schema, path, 0));
    wml_each_child (child, definition) {
        const char *name = wml_get(child, "name");
        if (wml_is(child, "tag"))
            allow_tag(shape, name, child);
        else if (wml_is(child, "link"))
            allow_tag(shape, last_step(name), definition_at(schema, slice_of(name), 0));
        else if (!wml_is(child, "key"))
            include(schema, shape, child);
        else
            list_each (key, name)
                table_ensure(&shape->keys, key.start, key.length);
    }
}

static const struct shape *shape_of(struct schema *schema, const struct definition_vec *definitions)
{
    struct table_entry *entry = table_ensure(&schema->shapes, definitions->items,
                                             definitions->count * sizeof *definitions->items);
    if (!entry->value) {
        entry->value = arena_alloc(schema->arena, sizeof(struct shape));
        vec_each (definition, definitions)
            include(schema, entry->value, *definition);
    }
    return entry->value;
}

static const struct table_entry *match(const struct table *names, const char *name)
{
    const struct table_entry *exact = table_find(names, name, strlen(name));
    for (size_t i = 0; !exact && i < names->count; i++)
        if (string_matches_wildcard(name, names->items[i].key))
            return &names->items[i];
    return exact;
}

static void report_unknown(const struct loading *loading, struct wml_position at,
                           const struct wml *parent, const char *name, const struct table *known,
                           bool is_tag)
{
    if (!report_covers_file(loading->report, at))
        return;
    struct spelling spelling = spelling_of(name);
    vec_each (entry, known)
        spelling_consider(&spelling, entry->key);
    bool at_top = !*wml_tag(parent);
    report_add(loading->report, at, false,
               is_tag ? "[%s] is not a tag of %s%s%s%s" : "%s= is not a key of %s%s%s%s", name,
               at_top ? "the top level" : "[", wml_tag(parent), at_top ? "" : "]",
               spelling_hint(&spelling));
}

/* The schema lets any tag stand among actions, since Lua can add some. We know which it adds. */
static bool takes_any_tag(const struct shape *shape)
{
    return shape->takes_any_tag && !match(&shape->tags, "set_variable") &&
           !match(&shape->tags, "have_unit");
}

/* Tags that work in Wesnoth 1.16, but that its schema leaves out. */
static bool is_unlisted_tag(const struct shape *shape, const char *tag)
{
    return string_equal(tag, "insert_tag") ||
           (string_equal(tag, "elseif") && match(&shape->tags, "then")) ||
           (list_contains("remove_shroud,remove_trait,remove_sound_source", tag) &&
            match(&shape->tags, "set_variable"));
}

/* The same for keys. */
static bool is_unlisted_key(const char *tag, const char *key)
{
    static const char *const unlisted[][2] = {
        { "allow_recruit,disallow_recruit", "type" },
        { "set_recruit", "recruit" },
        { "unit_overlay,remove_unit_overlay", "object_id,duration" },
    };
    for (size_t i = 0; i < COUNT_OF(unlisted); i++)
        if (list_contains(unlisted[i][0], tag) && list_contains(unlisted[i][1], key))
            return true;
    return false;
}

static void check_node(struct schema *schema, const struct loading *loading, const struct wml *node,
                       const struct shape *shape)
{
    for (size_t i = 0; i < wml_attr_count(node); i++) {
        const char *key = wml_attr_at(node, i).key;
        if (!match(&shape->keys, key) && !is_unlisted_key(wml_tag(node), key) &&
            !(string_equal(key, "gives_income") && match(&shape->keys, "owner_side")))
            report_unknown(loading, loading_key_position(loading, node, key), node, key,
                           &shape->keys, false);
    }
    wml_each_child (child, node) {
        const struct table_entry *known = match(&shape->tags, wml_tag(child));
        if (table_get(&schema->custom_tags, wml_tag(child)) ||
            (!*wml_tag(node) && !report_own_place(loading->report, wml_position_of(child)).frame))
            continue;
        if (!known && !*wml_tag(node) &&
            string_ends_with(loading->report->path, ".cfg")) /* one file of a [units] folder */
            known =
                match(&shape_of(schema, match(&shape->tags, "units")->value)->tags, wml_tag(child));
        if (known)
            check_node(schema, loading, child, shape_of(schema, known->value));
        else if (!takes_any_tag(shape) && !is_unlisted_tag(shape, wml_tag(child)))
            report_unknown(loading, wml_position_of(child), node, wml_tag(child), &shape->tags,
                           true);
    }
}

/* Lua defines a tag as `function wml_actions.name(` or as `wml_actions.name =`. */
static void learn_tags_in(struct schema *schema, const char *path, const regex_t *definition)
{
    enum { MAX_BYTES = 16 << 20 };
    struct text code = { 0 };
    struct error ignored;
    file_read(path, MAX_BYTES, &code, &ignored);
    regmatch_t found[6];
    for (const char *at = text_string(&code); !regexec(definition, at, COUNT_OF(found), found, 0);
         at += found[0].rm_eo) {
        regmatch_t name = found[found[2].rm_so >= 0 ? 2 : 4];
        table_ensure(&schema->custom_tags, at + name.rm_so, (size_t)(name.rm_eo - name.rm_so))
            ->value = schema;
    }
    text_free(&code);
}

static void learn_custom_tags(struct schema *schema, const char *path)
{
    regex_t definition;
    regcomp(&definition,
            "function "
            "+[a-z.]*wml_(actions|conditionals)\\.([a-z0-9_]+)|wml_(actions|conditionals)[.[\"']+(["
            "a-z0-9_]+)[]\"' ]*=",
            REG_EXTENDED);
    FTS *walk = fts_open((char *[]){ (char *)path, NULL }, FTS_LOGICAL, NULL);
    for (const FTSENT *entry; walk && (entry = fts_read(walk));)
        if (entry->fts_info == FTS_F && (string_ends_with(entry->fts_path, ".lua") ||
                                         string_ends_with(entry->fts_path, ".cfg")))
            learn_tags_in(schema, entry->fts_path, &definition);
    if (walk)
        fts_close(walk);
    regfree(&definition);
}

struct schema *schema_load(const struct folders *content_folders, const char *checked_path)
{
    struct folders folders = *content_folders;
    folders.data =
        folders.builtin && folders_find_wesnoth() ? folders_find_wesnoth() : folders.data;
    struct schema *schema = xmemdup(&(struct schema){ arena_new() }, sizeof *schema);
    struct wml_faults faults = { 0 };
    struct wml_source source = { 0 };
    struct preprocessor *preprocessor = preprocessor_new(&folders, schema->arena, &faults);
    preprocess_path(preprocessor,
                    arena_printf(schema->arena, "%s/data/schema/game_config.cfg", folders.data),
                    &source);
    schema->tree = wml_parse_source(&source, &faults, NULL);
    schema->root = wml_child(wml_child(schema->tree, "wml_schema"), "tag");
    wml_source_free(&source);
    preprocessor_free(preprocessor);
    struct error err = { "its schema is empty" };
    if (wml_faults_settle(&faults, &err) &&
        child_definition(schema, schema->root, slice_of("units"), 0)) {
        learn_custom_tags(schema, checked_path);
        return schema;
    }
    log_warning("the names of tags and keys are not checked, as that needs Wesnoth's content: %s",
                err.text);
    schema_free(schema);
    return NULL;
}

void schema_free(struct schema *schema)
{
    if (!schema)
        return;
    vec_each (entry, &schema->shapes) {
        struct shape *shape = entry->value;
        vec_each (tag, &shape->tags) {
            vec_free((struct definition_vec *)tag->value);
            free(tag->value);
        }
        table_free(&shape->keys);
        table_free(&shape->tags);
        table_free(&shape->included);
    }
    table_free(&schema->shapes);
    table_free(&schema->custom_tags);
    wml_free(schema->tree);
    arena_free(schema->arena);
    free(schema);
}

void schema_check(struct schema *schema, const struct loading *loading)
{
    struct definition_vec root = { &schema->root, 1 };
    check_node(schema, loading, content_root(loading->content), shape_of(schema, &root));
}
