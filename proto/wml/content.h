/* proto/wml/content.h: the game's data, loaded for one set of defines, and the files it names. */
#pragma once
#include "proto/base/options.h"
#include "proto/wml/tree.h"

/* Absolute paths that last as long as the process. */
struct folders {
    const char *data; /* holds data/: Wesnoth's, or install_data_root() */
    /* Its data/_main.cfg, or the built-in data/core/_main.cfg. We have no data/_main.cfg, since
     * Wesnoth takes any working directory that has one for its own data directory. */
    const char *main_file;
    const char *userdata; /* holds data/add-ons and the databases; may not exist yet */
    const char *cache;
    const char *config;
    const char
        *addon_in_hand; /* a folder elsewhere that stands for the add-on of its name, or NULL */
    bool builtin;
    bool no_cache;
};

/* Applies --data and --userdata. The default is Wesnoth's content where it is installed. */
bool folders_resolve(struct folders *folders, const struct common_options *options,
                     struct error *err);
/* Where Wesnoth 1.16's content is installed, or NULL. */
const char *folders_find_wesnoth(void);
/* Where the add-on of that name is, or would be, installed: an atom. */
const char *folders_addon(const struct folders *folders, const char *name);
/* Appends the names of the installed add-ons, comma-separated and sorted. */
void folders_list_addons(const struct folders *folders, struct text *names);

struct content;

/* `defines` and `addons` are comma-separated. Loads data/_main.cfg and then those add-ons, from the
 * cache when it is fresh. "*" stands for every installed add-on that loads; a broken one is then
 * reported in the log and left out. */
struct content *content_load(const struct folders *folders, const char *defines, const char *addons,
                             struct error *err);
/* Takes over a tree that a tool has loaded for itself. */
struct content *content_of_tree(const struct folders *folders, struct wml *root);
void content_free(struct content *content);

/* The top-level tags of the core, then of the add-ons. */
const struct wml *content_root(const struct content *content);
const struct folders *content_folders(const struct content *content);
/* The add-on that a top-level tag came from; "" for the core. */
const char *content_addon_of(const struct wml *tag);

/* These return a path that the caller frees, or NULL. No name leads out of the content folders. */
/* Looks under each [binary_path], and the data folder, in `kind`: "images", "sounds", "maps"... */
char *content_find_asset(const struct content *content, const char *kind, const char *name);
/* Resolves a name as an include does: under data/, or "~add-ons/...". */
char *content_find_file(const struct content *content, const char *name);
/* That file, preprocessed with only these defines and none of the content's macros. */
struct wml *content_load_file(const struct content *content, const char *name, const char *defines,
                              struct error *err);
/* Appends the map_data= of a scenario or an action, or else the file that its map_file= names. */
bool content_read_map(const struct content *content, const struct wml *cfg, struct text *out,
                      struct error *err);
