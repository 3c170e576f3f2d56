/* proto/wml/parse.h: reads WML that needs no preprocessing: messages, saves and replays. */
#pragma once
#include "proto/wml/tree.h"

enum { WML_MAX_DEPTH = 1000 };
#define WML_DEFAULT_DOMAIN "wesnoth"

/* A heap tree whose root has the tag "", or NULL. `name` stands for the source in errors. */
struct wml *wml_parse(struct slice text, const char *name, struct error *err);
/* The same for a file, which may be gzip or bzip2. */
struct wml *wml_parse_file(const char *path, struct error *err);

struct slice wml_without_bom(struct slice text);
