#include "gamed/lobby/archive.h"

#include "proto/wml/parse.h"
#include "proto/wml/write.h"

#include <stdio.h>

bool archive_run(struct store *store, const struct word_vec *words, struct error *err)
{
    const char *verb = words->items[0];
    struct wml *document = NULL;
    bool done;
    if (string_equal(verb, "list") && words->count == 1) {
        done = store_list(store, document = wml_new(""), err);
        wml_each (game, document, "game")
            printf("%s\t%s\t%s\t%s\n", wml_get(game, "id"), wml_get(game, "scenario"),
                   wml_get(game, "turn"),
                   wml_get_bool(game, "finished", false) ? "finished" : "unfinished");
    } else if (string_equal(verb, "export") && words->count == 3) {
        done = store_export(store, slice_leading_int(slice_of(words->items[1]), 0),
                            document = wml_new(""), err) &&
               wml_write_file(document, words->items[2], err);
    } else if (string_equal(verb, "import") && words->count == 2) {
        int64_t game = (document = wml_parse_file(words->items[1], err))
                           ? store_import(store, document, err)
                           : 0;
        if (document && !game)
            error_prepend(err, "%s", words->items[1]);
        if ((done = game))
            printf("%lld\n", (long long)game);
    } else if (string_equal(verb, "backup") && words->count == 2) {
        done = store_back_up(store, words->items[1], err);
    } else {
        done = error_set(
            err, "expected: backup FILE, replay list, replay export GAME FILE, replay import FILE "
                 "or replay trace FILE");
    }
    wml_free(document);
    return done;
}
