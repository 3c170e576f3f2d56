/* gamed/worker/verbs.h: the ways to run a match. Each returns the exit status. */
#pragma once
#include "proto/wml/content.h"

int host_main(int argc, char **argv); /* for gamed */
int test_main(int argc, char **argv);
int trace_main(int argc, char **argv);
int mapgen_main(int argc, char **argv);

/* Resolves the folders, and leaves the process no other files and no network. Before any use of
 * nng. */
bool worker_confine(struct folders *folders, const struct common_options *options,
                    struct error *err);
