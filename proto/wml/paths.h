/* proto/wml/paths.h: the files that content names, and a record of those that were looked at. */
#pragma once
#include "proto/base/table.h"
#include "proto/wml/content.h"

/* What a path held. Any edit, replacement or deletion changes it; all zero means absent. */
struct file_stamp {
    int64_t size, modified, changed, inode;
};
struct file_stamp file_stamp_of(const char *path, bool *is_folder);

enum path_kind { PATH_ABSENT, PATH_FILE, PATH_FOLDER };
/* Looks at the path and notes its stamp in `stamps`, whose values live in `arena`. */
enum path_kind path_examine(struct table *stamps, struct arena *arena, const char *path);

/* Whether the name stays inside the folder that it is taken from. */
bool path_is_confined(const char *name);
/* For a name such as "data/add-ons/x/y". The caller frees it. */
char *path_in_user_data(const struct folders *folders, const char *name);
/* Resolves "~add-ons/x", "./x" (beside `from_file`) or "core/x". NULL if it is not confined. */
char *path_resolve(const struct folders *folders, const char *name, const char *from_file);

struct path_vec VEC(char *);
/* Appends the files that including the folder stands for, in order. The caller frees them. */
void path_list_folder(struct table *stamps, struct arena *arena, const char *folder,
                      struct path_vec *out);
