#include "gamed/saves/save_file.h"

#include "gamed/saves/wesnoth_save.h"
#include "proto/base/strings.h"

enum { FILE_FORMAT = 1 };

static struct wml *read_own(const struct wml *document, struct error *err)
{
    if (wml_get_int(document, "hexmarch_format", 0) > FILE_FORMAT) {
        error_format(err, "it was saved by a newer version of Hexmarch");
        return NULL;
    }
    if (!wml_child(document, "replay_start") || !wml_child(document, "replay")) {
        error_format(err, "the saved game is damaged: it lacks its [replay_start] or its [replay]");
        return NULL;
    }
    struct wml *stored = wml_new("stored");
    wml_add_copy(stored, "start", wml_child(document, "replay_start"));
    wml_add_copy(stored, "journal", wml_child(document, "replay"));
    wml_copy_children(stored, document, "snapshot");
    return stored;
}

struct wml *save_file_read(const struct wml *document, struct error *err)
{
    return wml_has(document, "hexmarch_format") ? read_own(document, err)
                                                : wesnoth_save_read(document, err);
}

void save_file_dress(struct wml *stored)
{
    wml_set_int(stored, "hexmarch_format", FILE_FORMAT);
    wml_copy_attrs(stored, wml_child(stored, "start"), "campaign_type");
    wml_rename(wml_edit(wml_child(stored, "start")), "replay_start");
    wml_rename(wml_edit(wml_child(stored, "journal")), "replay");
}
