/* proto/rules/names.h: name generators. Each draws a fixed number of times, whatever it makes, so
 * that a translated list of names cannot change the dice. */
#pragma once
#include "proto/rules/unit_type.h"

/* From lines such as "main={start}{end}|Bob". Draws 20 times. */
void name_from_grammar(const char *grammar, struct dice *dice, struct text *out);
/* Imitates the comma-separated names. Draws `max_length` times, unless there are none. */
void name_from_samples(const char *samples, int chain_size, int max_length, struct dice *dice,
                       struct text *out);
/* Appends nothing, and draws nothing, for a race without names. */
void name_for_race(const struct race *race, enum gender gender, struct dice *dice,
                   struct text *out);
