/* The add-ons in the user data. One that came from a server has a record in its folder. */
#include "addond/client/client.h"
#include "proto/base/files.h"
#include "proto/wml/parse.h"
#include "proto/wml/write.h"

#include <errno.h>
#include <stdio.h>

#define RECORD ".installed.cfg"

enum { RECORD_FORMAT = 1 };

bool installed_record(const char *folder, const struct wml *addon, struct error *err)
{
    char *path = xprintf("%s/" RECORD, folder);
    struct wml *record = wml_copy(addon);
    wml_set_int(record, "format", RECORD_FORMAT);
    bool written = wml_write_file(record, path, err);
    wml_free(record);
    free(path);
    return written;
}

struct wml *installed_list(struct client *client)
{
    struct wml *all = wml_new("installed");
    struct text names = { 0 };
    struct error ignored; /* without a record that we can read, the folder is not ours to touch */
    folders_list_addons(&client->folders, &names);
    list_each (item, text_string(&names)) {
        const char *name = arena_strndup(client->arena, item.start, item.length),
                   *folder = folders_addon(&client->folders, name);
        struct wml *record =
            wml_parse_file(arena_printf(client->arena, "%s/" RECORD, folder), &ignored);
        bool is_own = wml_get_int(record, "format", 0) != RECORD_FORMAT ||
                      file_exists(arena_printf(client->arena, "%s/_server.pbl", folder)) ||
                      file_exists(arena_printf(client->arena, "%s/.git", folder));
        struct wml *addon = wml_add_copy(all, "addon", is_own ? NULL : record);
        wml_set(addon, "name", name);
        wml_set_bool(addon, "is_own", is_own);
        wml_free(record);
    }
    text_free(&names);
    return all;
}

static bool may_remove(const struct wml *installed, const char *name, struct error *err)
{
    const struct wml *addon = wml_child_with(installed, "addon", "name", name);
    if (!addon)
        return error_set(err, "%s is not installed", name);
    if (wml_get_bool(addon, "is_own", false))
        return error_set(
            err, "%s is an author's own folder, or was put there by hand, and is left alone", name);
    wml_each (other, installed, "addon") {
        const struct wml *need = wml_child_with(other, "dependency", "name", name);
        bool is_mutual = wml_child_with(addon, "dependency", "name", wml_get(other, "name"));
        if (need && !is_mutual && !wml_get_bool(need, "optional", false))
            return error_set(err, "%s needs %s; remove that first", wml_get(other, "name"), name);
    }
    return true;
}

bool addon_remove(struct client *client, const char *name)
{
    struct wml *installed = installed_list(client);
    bool may = may_remove(installed, name, client->err);
    wml_free(installed);
    if (!may)
        return false;
    const char *aside =
        folders_addon(&client->folders, arena_printf(client->arena, ".leaving-%s", name));
    folder_remove(aside);
    if (rename(folders_addon(&client->folders, name), aside) != 0)
        return error_set(client->err, "cannot remove %s: %s", name, strerror(errno));
    folder_remove(aside);
    return printf("Removed %s\n", name) > 0;
}
