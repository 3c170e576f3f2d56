/* proto/base/options.h: the command line of a verb. Options may stand anywhere among the words. */
#pragma once
#include "proto/base/vec.h"

struct word_vec VEC(const char *);

/* One of the four targets is set. A table of these ends with { 0 }. */
struct option_spec {
    const char *name;        /* "--games" or "-D" */
    const char *placeholder; /* "N"; NULL for a flag */
    const char *help;
    bool *flag;
    const char **text;
    int *number; /* must be at least `least` */
    struct word_vec *repeated;
    int least;
};

/* What every verb takes. */
struct common_options {
    const char *data;     /* a Wesnoth data directory, "builtin", or NULL for the default */
    const char *userdata; /* NULL for the XDG folders */
    bool no_cache;
};

/* Reads argv[1..]. Words that are not options go to `words`; NULL refuses them. For --help it
 * prints `usage` and the options and exits with 0; for a mistake it says which and exits with 2. */
void options_parse(int argc, char **argv, const char *usage, const struct option_spec *specs,
                   struct common_options *common, struct word_vec *words);
/* Appends the words that hand the same common options to another program. */
void options_forward(const struct common_options *common, struct word_vec *arguments);
