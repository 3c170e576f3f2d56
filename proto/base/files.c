#include "proto/base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool file_exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0;
}

bool file_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* Returns 0 or an errno. */
static int read_all(int file, size_t limit, struct text *out)
{
    struct stat status;
    if (fstat(file, &status) != 0)
        return errno;
    if ((size_t)status.st_size > limit)
        return EFBIG;
    size_t chunk = status.st_size ? (size_t)status.st_size + 1 : 65536;
    for (size_t total = 0; total <= limit;) {
        ssize_t got = TEMP_FAILURE_RETRY(read(file, text_reserve(out, chunk), chunk));
        if (got <= 0)
            return got ? errno : 0;
        text_advance(out, (size_t)got);
        total += (size_t)got;
        chunk = total == (size_t)status.st_size ? 1 : 65536;
    }
    return EFBIG;
}

bool file_read(const char *path, size_t limit, struct text *out, struct error *err)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    int fault = file < 0 ? errno : read_all(file, limit, out);
    if (file >= 0)
        close(file);
    if (fault == EFBIG)
        return error_set(err, "%s is larger than the limit of %zu bytes", path, limit);
    return !fault || error_set(err, "cannot read %s: %s", path, strerror(fault));
}

bool file_write(const char *path, const void *bytes, size_t length, struct error *err)
{
    char *draft = xprintf("%s.%d.part", path, (int)getpid());
    FILE *file = fopen(draft, "we");
    bool written = file && (!length || fwrite(bytes, 1, length, file) == length);
    if (file && fclose(file) != 0)
        written = false;
    if (!written || rename(draft, path) != 0) {
        written = error_set(err, "cannot write %s: %s", path, strerror(errno));
        unlink(draft);
    }
    free(draft);
    return written;
}

bool file_write_secret(const char *folder, const char *name, struct slice bytes, struct error *err)
{
    char *path = xprintf("%s/%s", folder, name);
    mode_t before = umask(077);
    bool written = folder_create(folder, err) && file_write(path, bytes.start, bytes.length, err);
    umask(before);
    free(path);
    return written;
}

bool folder_create(const char *path, struct error *err)
{
    char *parent = xstrdup(path);
    for (char *slash = parent; *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(parent, 0700); /* a failure that matters shows in the last step */
        *slash = '/';
    }
    free(parent);
    if (mkdir(path, 0700) == 0 || (errno == EEXIST && file_is_folder(path)))
        return true;
    return error_set(err, "cannot create the folder %s: %s", path, strerror(errno));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

void folder_remove(const char *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

bool file_read_text(const char *path, size_t limit, struct text *out, struct error *err)
{
    return file_read(path, limit, out, err) &&
           (strlen(text_string(out)) == out->length ||
            error_set(err, "%s holds a zero byte, so it is not UTF-8 text", path));
}
