/* proto/base/install.h: where this copy of Hexmarch keeps its own programs and data. */
#pragma once

const char *install_version(void);
/* The folder that holds data/core, data/lua and data/ai. */
const char *install_data_root(void);
/* The path of a sibling program, such as "hexmarch-aid". The caller frees it. */
char *install_program(const char *name);
