#include "proto/base/install.h"

#include "proto/base/memory.h"

#include <libgen.h>

const char *install_version(void)
{
    return HEXMARCH_VERSION;
}

const char *install_data_root(void)
{
    return HEXMARCH_DATA_ROOT;
}

char *install_program(const char *name)
{
    char *self = realpath("/proc/self/exe", NULL);
    char *path = xprintf("%s/%s", self ? dirname(self) : ".", name);
    free(self);
    return path;
}
