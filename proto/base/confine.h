/* proto/base/confine.h: what a process gives up before it runs other people's scripts. */
#pragma once
#include "proto/base/error.h"

/* From here on no thread can open a file or a socket, or start a program: such calls fail. */
bool confine_to_open_links(struct error *err);
