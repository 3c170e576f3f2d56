/* proto/base/files.h: whole files and folders. */
#pragma once
#include "proto/base/error.h"
#include "proto/base/text.h"

bool file_exists(const char *path);
bool file_is_folder(const char *path);
/* Appends the file to `out`. One of more than `limit` bytes is refused. */
bool file_read(const char *path, size_t limit, struct text *out, struct error *err);
/* The same, but a file with a zero byte is refused too. */
bool file_read_text(const char *path, size_t limit, struct text *out, struct error *err);
/* Writes beside `path` and renames, so that readers see the old file or the new, never half. */
bool file_write(const char *path, const void *bytes, size_t length, struct error *err);
/* The same for a file that only this user may read. Its folder is made if need be. */
bool file_write_secret(const char *folder, const char *name, struct slice bytes, struct error *err);
/* Makes the folder and any missing parents, for this user only. */
bool folder_create(const char *path, struct error *err);
/* Removes the folder and all in it, without following links. */
void folder_remove(const char *path);
