#include "renderd/preferences.h"

#include "proto/base/atom.h"
#include "proto/base/files.h"
#include "proto/wml/parse.h"
#include "proto/wml/write.h"

#include <stddef.h>

enum { PREFERENCES_FORMAT = 1 };

#define FIELD(name) #name, offsetof(struct preferences, name)
#define VOLUME(name, index) #name, offsetof(struct preferences, volumes[index])

static const struct {
    const char *key;
    size_t offset;
    int usual, least, most;
} numbers[] = {
    { FIELD(scale), 0, 0, 300 },
    { FIELD(speed), 100, 25, 800 },
    { VOLUME(music_volume, VOLUME_MUSIC), 60, 0, 100 },
    { VOLUME(effects_volume, VOLUME_EFFECTS), 80, 0, 100 },
    { VOLUME(ambience_volume, VOLUME_AMBIENCE), 60, 0, 100 },
    { VOLUME(interface_volume, VOLUME_INTERFACE), 60, 0, 100 },
};

static const struct {
    const char *key;
    size_t offset;
    bool usual;
} switches[] = {
    { FIELD(fullscreen) },
    { FIELD(muted) },
    { FIELD(grid) },
    { FIELD(ellipses), true },
    { FIELD(animates_map), true },
    { FIELD(skips_ai_moves) },
    { FIELD(confirms_end_turn), true },
    { FIELD(wheel_zooms), true },
    { FIELD(edge_scrolls), true },
};

static char *path_in(const struct folders *folders)
{
    return xprintf("%s/preferences.cfg", folders->config);
}

bool preferences_load(struct preferences *preferences, const struct folders *folders,
                      struct error *err)
{
    char *path = path_in(folders);
    struct wml *cfg = file_exists(path) ? wml_parse_file(path, err) : wml_new("");
    bool is_read = cfg && (wml_get_int(cfg, "format", 0) <= PREFERENCES_FORMAT ||
                           error_set(err, "%s is from a newer version of Hexmarch", path));
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        *(int *)((char *)preferences + numbers[i].offset) = int_clamp(
            wml_get_int(cfg, numbers[i].key, numbers[i].usual), numbers[i].least, numbers[i].most);
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        *(bool *)((char *)preferences + switches[i].offset) =
            wml_get_bool(cfg, switches[i].key, switches[i].usual);
    preferences->language = atom(wml_get(cfg, "language"));
    for (enum command command = 0; command < COMMAND_COUNT; command++) {
        const char *name = wml_find(wml_child(cfg, "keys"), commands[command].id).text;
        preferences->keys[command] = name ? chord_parse(name) : commands[command].usual_key;
    }
    preferences->is_read_only = !is_read;
    wml_free(cfg);
    free(path);
    return is_read;
}

bool preferences_save(const struct preferences *preferences, const struct folders *folders,
                      struct error *err)
{
    if (preferences->is_read_only)
        return true;
    struct wml *cfg = wml_new(""), *keys = wml_add(cfg, "keys");
    wml_set_int(cfg, "format", PREFERENCES_FORMAT);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        wml_set_int(cfg, numbers[i].key,
                    *(const int *)((const char *)preferences + numbers[i].offset));
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        wml_set_bool(cfg, switches[i].key,
                     *(const bool *)((const char *)preferences + switches[i].offset));
    wml_set(cfg, "language", preferences->language);
    for (enum command command = 0; command < COMMAND_COUNT; command++)
        if (preferences->keys[command] != commands[command].usual_key)
            wml_set(keys, commands[command].id, chord_name(preferences->keys[command]).text);
    char *path = path_in(folders);
    bool is_saved = folder_create(folders->config, err) && wml_write_file(cfg, path, err);
    free(path);
    wml_free(cfg);
    return is_saved;
}
