/* renderd/screens/errand.h: one run of `hexmarch addon`, which goes on while the window does. */
#pragma once
#include "renderd/app.h"

#include <sys/types.h>

struct errand {
    pid_t child; /* 0 while none runs */
    int files[2];
    struct text output, remarks; /* its standard output and error so far */
    bool succeeded;
};

/* `words` ends with NULL. */
bool errand_start(struct errand *errand, const struct common_options *options,
                  const char *const *words, struct error *err);
/* Reads what it has written. Returns true once, when it has ended. */
bool errand_attend(struct errand *errand);
/* An install that is cut short changes nothing, and goes on from there the next time. */
void errand_free(struct errand *errand);
