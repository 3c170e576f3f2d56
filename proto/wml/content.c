#include "proto/wml/content.h"

#include "proto/base/atom.h"
#include "proto/base/files.h"
#include "proto/base/install.h"
#include "proto/base/log.h"
#include "proto/wml/cache.h"
#include "proto/wml/parse.h"
#include "proto/wml/paths.h"
#include "proto/wml/preprocess.h"

#include <glob.h>
#include <inttypes.h>

#define ADDON_KEY "addon_id"

enum { MAX_MAP_BYTES = 32 << 20 };

struct content {
    struct folders folders;
    const struct wml *root;
    struct cache_mapping mapping;
    struct wml *built; /* the tree, when it did not come from the cache */
    struct arena *arena;
    struct word_vec asset_folders;
};

static struct wml *load_tree(struct preprocessor *preprocessor, struct wml_faults *faults,
                             const char *path, struct error *err)
{
    struct wml_source source = { 0 };
    preprocess_path(preprocessor, path, &source);
    struct wml *tree = wml_parse_source(&source, faults, NULL);
    wml_source_free(&source);
    if (wml_faults_settle(faults, err))
        return tree;
    wml_free(tree);
    return NULL;
}

static bool load_addon(struct content *content, struct preprocessor *preprocessor,
                       struct wml_faults *faults, struct slice name, struct error *err)
{
    const char *path = arena_printf(content->arena, "%s/data/add-ons/%.*s/_main.cfg",
                                    content->folders.userdata, SLICE_ARGS(name));
    if (memchr(name.start, '/', name.length) || name.start[0] == '.' || !file_exists(path))
        return error_set(err, "the add-on '%.*s' is not installed", SLICE_ARGS(name));
    size_t mark = preprocessor_mark(preprocessor);
    struct wml *tree = load_tree(preprocessor, faults, path, err);
    preprocessor_roll_back(preprocessor, mark);
    wml_each_child (tag, tree)
        wml_set_slice(wml_add_copy(content->built, NULL, tag), ADDON_KEY, name);
    bool loaded = tree;
    wml_free(tree);
    return loaded;
}

void folders_list_addons(const struct folders *folders, struct text *names)
{
    struct text pattern = { 0 };
    for (const char *c = folders->userdata; *c; c++)
        text_printf(&pattern, strchr("*?[\\", *c) ? "\\%c" : "%c", *c);
    text_add(&pattern, "/data/add-ons/*/_main.cfg");
    glob_t found = { 0 };
    glob(pattern.data, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        *strrchr(found.gl_pathv[i], '/') = '\0';
        text_add_item(names, ",", strrchr(found.gl_pathv[i], '/') + 1);
    }
    globfree(&found);
    text_free(&pattern);
}

struct request {
    const char *defines, *addons, *cache_path;
    bool forgiving;
};

static bool build(struct content *content, const struct request *request, struct error *err)
{
    struct wml_faults faults = { 0 };
    struct preprocessor *preprocessor =
        preprocessor_new(&content->folders, content->arena, &faults);
    preprocessor_define(preprocessor, request->defines);
    content->built = load_tree(preprocessor, &faults, content->folders.main_file, err);
    bool loaded = content->built;
    list_each (name, request->addons) {
        if (!loaded || load_addon(content, preprocessor, &faults, name, err))
            continue;
        if (request->forgiving)
            log_warning("the add-on %.*s is left out: %s", SLICE_ARGS(name), err->text);
        loaded = request->forgiving;
    }
    struct error ignored;
    if (loaded && !content->folders.no_cache && folder_create(content->folders.cache, &ignored))
        cache_store(request->cache_path, content->built, preprocessor_stamps(preprocessor));
    preprocessor_free(preprocessor);
    content->root = content->built;
    return loaded;
}

static void add_asset_folder(struct content *content, const char *root, const char *path)
{
    const char *folder = arena_printf(content->arena, "%s/%s", root, path);
    vec_each (known, &content->asset_folders)
        if (string_equal(*known, folder))
            return;
    if (file_is_folder(folder))
        vec_push(&content->asset_folders, folder);
}

/* Later paths come first, so that a campaign's or an add-on's art wins over the core's. */
static void find_asset_folders(struct content *content)
{
    for (size_t i = wml_child_count(content->root); i-- > 0;) {
        const struct wml *tag = wml_child_at(content->root, i);
        const char *path = wml_is(tag, "binary_path") ? wml_get(tag, "path") : "";
        if (path_is_confined(path)) {
            char *in_user_data = path_in_user_data(&content->folders, path);
            add_asset_folder(content, in_user_data, "");
            free(in_user_data);
            add_asset_folder(content, content->folders.data, path);
        }
    }
    add_asset_folder(content, content->folders.data, "");
}

struct content *content_load(const struct folders *folders, const char *defines, const char *addons,
                             struct error *err)
{
    struct content *content = xmalloc(sizeof *content);
    *content = (struct content){ .folders = *folders, .arena = arena_new() };
    struct request request = { defines, addons, .forgiving = string_equal(addons, "*") };
    struct text installed = { 0 };
    if (request.forgiving) {
        folders_list_addons(folders, &installed);
        request.addons = text_string(&installed);
    }
    if (*request.addons) /* they may call the macros that come with the terrain's graphics */
        request.defines = atom_list_remove(defines, "NO_TERRAIN_GFX");
    const char *key = arena_printf(content->arena, "%s\n%s\n%s\n%s\n%s\n%d", install_version(),
                                   folders->data, folders->userdata, defines, request.addons,
                                   request.forgiving && installed.length);
    request.cache_path = arena_printf(content->arena, "%s/content-%016" PRIx64, folders->cache,
                                      hash_bytes(key, strlen(key), 0));
    if (!folders->no_cache)
        content->root = cache_map(request.cache_path, &content->mapping);
    if (content->root || build(content, &request, err)) {
        find_asset_folders(content);
    } else {
        content_free(content);
        content = NULL;
    }
    text_free(&installed);
    return content;
}

struct content *content_of_tree(const struct folders *folders, struct wml *root)
{
    struct content *content = xmalloc(sizeof *content);
    *content = (struct content){ *folders, root, .built = root, .arena = arena_new() };
    find_asset_folders(content);
    return content;
}

void content_free(struct content *content)
{
    if (!content)
        return;
    cache_unmap(&content->mapping);
    wml_free(content->built);
    vec_free(&content->asset_folders);
    arena_free(content->arena);
    free(content);
}

const struct wml *content_root(const struct content *content)
{
    return content->root;
}

const struct folders *content_folders(const struct content *content)
{
    return &content->folders;
}

const char *content_addon_of(const struct wml *tag)
{
    return wml_get(tag, ADDON_KEY);
}

static char *existing(char *path)
{
    if (path && file_exists(path))
        return path;
    free(path);
    return NULL;
}

char *content_find_asset(const struct content *content, const char *kind, const char *name)
{
    if (!path_is_confined(name))
        return NULL;
    char *path = NULL;
    vec_each (folder, &content->asset_folders)
        if (!path)
            path = existing(xprintf("%s/%s/%s", *folder, kind, name));
    if (!path && string_starts_with(name, "data/"))
        path = content_find_file(content, name + strlen("data/"));
    if (!path && string_starts_with(name, "data/add-ons/"))
        path = existing(path_in_user_data(&content->folders, name));
    return path;
}

char *content_find_file(const struct content *content, const char *name)
{
    return existing(path_resolve(&content->folders, name, NULL));
}

struct wml *content_load_file(const struct content *content, const char *name, const char *defines,
                              struct error *err)
{
    char *path = content_find_file(content, name);
    if (!path) {
        error_format(err, "there is no file '%s'", name);
        return NULL;
    }
    struct arena *arena = arena_new();
    struct wml_faults faults = { 0 };
    struct wml_source source = { 0 };
    struct preprocessor *preprocessor = preprocessor_new(&content->folders, arena, &faults);
    preprocessor_define(preprocessor, defines);
    preprocess_path(preprocessor, path, &source);
    struct wml *tree =
        wml_faults_settle(&faults, err) ? wml_parse(text_slice(&source.text), path, err) : NULL;
    wml_source_free(&source);
    preprocessor_free(preprocessor);
    arena_free(arena);
    free(path);
    return tree;
}

bool content_read_map(const struct content *content, const struct wml *cfg, struct text *out,
                      struct error *err)
{
    const char *name = wml_get(cfg, "map_file");
    if (*wml_get(cfg, "map_data") || !*name) {
        text_add(out, wml_get(cfg, "map_data"));
        return true;
    }
    char *path = content_find_file(content, name);
    path = path ? path : content_find_asset(content, "maps", name);
    bool read = path ? file_read_text(path, MAX_MAP_BYTES, out, err)
                     : wml_error(err, cfg, "there is no map file '%s'", name);
    free(path);
    return read;
}
