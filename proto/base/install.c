#include "proto/base/install.h"

#include "proto/base/memory.h"

#include <libgen.h>

const char *install_version(void)
{
    return HEXMARCH_VERSION;
}

const char *install_data_root(void)
{
    static char *root;
    if (!root) {
        char *link = install_program("share"), *target = realpath(link, NULL);
        root = xstrdup(target ? target : link);
        free(target);
        free(link);
    }
    return root;
}

char *install_program(const char *name)
{
    char *self = realpath("/proc/self/exe", NULL);
    char *path = xprintf("%s/%s", self ? dirname(self) : ".", name);
    free(self);
    return path;
}
