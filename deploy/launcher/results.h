/* deploy/launcher/results.h: the results of sim's games, printed as they come or summed up.
 *
 * A game is a [game_over] with its seed=, whose [standing]s have been given their ai=. */
#pragma once
#include "proto/base/table.h"
#include "proto/wml/tree.h"

enum result_format { RESULTS_LINES, RESULTS_CSV, RESULTS_JSON, RESULTS_SUMMARY };

struct results {
    enum result_format format;
    bool has_begun;
    struct table tallies;
};

void results_add(struct results *results, const struct wml *game);
/* Counts in the games of a file that RESULTS_CSV wrote, or of several such joined. */
bool results_read(struct results *results, const char *path, struct error *err);
/* Prints the summary, if that is the format. */
void results_finish(struct results *results);
