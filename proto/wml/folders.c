/* Where content and the user's files are. */
#include "proto/base/atom.h"
#include "proto/base/files.h"
#include "proto/base/install.h"
#include "proto/wml/content.h"

#include <unistd.h>

static const char *joined(const char *folder, const char *name)
{
    char *path = xprintf("%s/%s", folder, name);
    const char *lasting = atom(path);
    free(path);
    return lasting;
}

static const char *absolute(const char *path)
{
    char *base = realpath(path, NULL);
    const char *result = base ? atom(base) : NULL;
    free(base);
    if (result || path[0] == '/')
        return result ? result : atom(path);
    base = getcwd(NULL, 0);
    result = joined(base ? base : ".", path);
    free(base);
    return result;
}

static bool holds_content(const char *folder)
{
    return file_exists(joined(folder, "data/_main.cfg"));
}

const char *folders_find_wesnoth(void)
{
    static const char *const usual[] = { "/usr/share/games/wesnoth/1.16", "/usr/share/wesnoth-1.16",
                                         "/usr/local/share/games/wesnoth/1.16" };
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        if (holds_content(usual[i]))
            return usual[i];
    return NULL;
}

static const char *xdg_folder(const char *variable, const char *under_home)
{
    const char *folder = getenv(variable), *home = getenv("HOME");
    if (!folder || folder[0] != '/')
        folder = joined(home ? home : "/tmp", under_home);
    return joined(folder, "hexmarch");
}

bool folders_resolve(struct folders *folders, const struct common_options *options,
                     struct error *err)
{
    const char *data = options->data ? options->data : folders_find_wesnoth();
    const char *own = absolute(install_data_root());
    data = !data || string_equal(data, "builtin") ? own : absolute(data);
    if (!holds_content(data) && data != own && string_ends_with(data, "/data"))
        data = absolute(joined(data, ".."));
    if (!holds_content(data) && data != own)
        return error_set(err, "%s is not a data directory: it has no data/_main.cfg",
                         options->data ? options->data : data);
    *folders =
        (struct folders){ .data = data, .builtin = data == own, .no_cache = options->no_cache };
    folders->main_file = joined(data, folders->builtin ? "data/core/_main.cfg" : "data/_main.cfg");
    if (options->userdata) {
        folders->userdata = folders->config = absolute(options->userdata);
        folders->cache = joined(folders->userdata, "cache");
    } else {
        folders->userdata = xdg_folder("XDG_DATA_HOME", ".local/share");
        folders->config = xdg_folder("XDG_CONFIG_HOME", ".config");
        folders->cache = xdg_folder("XDG_CACHE_HOME", ".cache");
    }
    return true;
}

const char *folders_addon(const struct folders *folders, const char *name)
{
    return joined(joined(folders->userdata, "data/add-ons"), name);
}
