/* proto/wire/process.h: between links and the processes at their far ends. */
#pragma once
#include "proto/wire/link.h"

void link_adopt_child(struct link *link, pid_t child);
/* Waits a moment for a child whose link has closed, and kills it if it lingers. */
void process_end(pid_t child);
