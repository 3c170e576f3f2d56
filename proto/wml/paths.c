#include "proto/wml/paths.h"

#include <dirent.h>
#include <sys/stat.h>

static int64_t nanoseconds(struct timespec time)
{
    return (int64_t)((uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec);
}

struct file_stamp file_stamp_of(const char *path, bool *is_folder)
{
    struct stat status;
    *is_folder = false;
    if (stat(path, &status) != 0 || !(S_ISDIR(status.st_mode) || S_ISREG(status.st_mode)))
        return (struct file_stamp){ 0 };
    *is_folder = S_ISDIR(status.st_mode);
    return (struct file_stamp){ status.st_size, nanoseconds(status.st_mtim),
                                nanoseconds(status.st_ctim), (int64_t)status.st_ino | INT64_MIN };
}

enum path_kind path_examine(struct table *stamps, struct arena *arena, const char *path)
{
    bool is_folder;
    struct file_stamp stamp = file_stamp_of(path, &is_folder);
    struct table_entry *entry = table_ensure(stamps, path, strlen(path));
    if (!entry->value)
        entry->value = arena_memdup(arena, &stamp, sizeof stamp);
    return is_folder ? PATH_FOLDER : stamp.inode ? PATH_FILE : PATH_ABSENT;
}

bool path_is_confined(const char *name)
{
    return *name && !strstr(name, "..") && !strchr(name, '\\');
}

char *path_in_user_data(const struct folders *folders, const char *name)
{
    static const char addons[] = "data/add-ons";
    const char *own_name = folders->addon_in_hand ? strrchr(folders->addon_in_hand, '/') : NULL;
    if (own_name && string_starts_with(name, addons) &&
        string_starts_with(name + strlen(addons), own_name)) {
        const char *rest = name + strlen(addons) + strlen(own_name);
        if (!*rest || *rest == '/')
            return xprintf("%s%s", folders->addon_in_hand, rest);
    }
    return xprintf("%s/%s", folders->userdata, name);
}

char *path_resolve(const struct folders *folders, const char *name, const char *from_file)
{
    if (!path_is_confined(name))
        return NULL;
    char *path;
    const char *last_slash = from_file ? strrchr(from_file, '/') : NULL;
    if (name[0] == '~') {
        char *under_data = xprintf("data/%s", name + 1 + (name[1] == '/'));
        path = path_in_user_data(folders, under_data);
        free(under_data);
    } else if (last_slash && string_starts_with(name, "./")) {
        path = xprintf("%.*s/%s", (int)(last_slash - from_file), from_file, name + 2);
    } else {
        path = xprintf("%s/data/%s", folders->data, name);
    }
    for (char *end = path + strlen(path) - 1; end > path && *end == '/';)
        *end-- = '\0';
    return path;
}

static int rank(const char *path)
{
    return string_ends_with(path, "/_final.cfg") - string_ends_with(path, "/_initial.cfg");
}

static int compare_paths(const void *left, const void *right)
{
    const char *a = *(char *const *)left, *b = *(char *const *)right;
    return rank(a) != rank(b) ? rank(a) - rank(b) : strcmp(a, b);
}

static bool take_main(struct table *stamps, struct arena *arena, const char *folder,
                      struct path_vec *out)
{
    char *main_file = xprintf("%s/_main.cfg", folder);
    if (path_examine(stamps, arena, main_file) == PATH_FILE) {
        vec_push(out, main_file);
        return true;
    }
    free(main_file);
    return false;
}

void path_list_folder(struct table *stamps, struct arena *arena, const char *folder,
                      struct path_vec *out)
{
    DIR *listing = take_main(stamps, arena, folder, out) ? NULL : opendir(folder);
    if (!listing)
        return;
    size_t first = out->count;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        const char *name = entry->d_name;
        bool is_wml = string_ends_with(name, ".cfg");
        if (name[0] == '.' || (entry->d_type == DT_REG && !is_wml) ||
            list_contains("images,sounds", name))
            continue;
        char *path = xprintf("%s/%s", folder, name);
        enum path_kind kind = path_examine(stamps, arena, path);
        if (kind == PATH_FILE && is_wml) {
            vec_push(out, path);
            continue;
        }
        if (kind == PATH_FOLDER)
            take_main(stamps, arena, path, out);
        free(path);
    }
    closedir(listing);
    if (out->count > first)
        qsort(out->items + first, out->count - first, sizeof *out->items, compare_paths);
}
