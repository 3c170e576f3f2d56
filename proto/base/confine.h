/* proto/base/confine.h: what a process gives up before it runs other people's scripts. */
#pragma once
#include "proto/base/error.h"
#include "proto/base/options.h"

/* Caps the process's memory and, where the kernel has Landlock, bars it from every file. Threads
 * that already run would escape, so this comes before any use of nng. */
bool confine_files_and_memory(struct error *err);
/* The same for a process that still reads content and starts Hexmarch's programs. It can read the
 * system's libraries and `readable`, change only `cache`, and has no network. */
bool confine_to_content(const struct word_vec *readable, const char *cache, struct error *err);
/* From here on no thread can open a file or a socket, or start a program: such calls fail. */
bool confine_to_open_links(struct error *err);
