/* proto/wire/bundle.h: an add-on's folder, as a hash that names it and as a tag that carries it.
 * Only plain files count, and not those whose names start with a dot or end in .pbl. */
#pragma once
#include "proto/wml/content.h"

enum { BUNDLE_MAX_BYTES = 24 << 20, BUNDLE_MAX_FILES = 5000 };

/* Sets name= and hash= and, with `packs`, adds a [file] path= data= for each. */
bool bundle_read(const struct folders *folders, const char *name, bool packs, struct wml *out,
                 struct error *err);
/* Installs it whole or not at all, if it has that hash. An add-on that is there is never replaced.
 */
bool bundle_install(const struct folders *folders, const struct wml *bundle, const char *hash,
                    struct error *err);
