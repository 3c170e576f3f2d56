#include "proto/base/spelling.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

struct spelling spelling_of(const char *written)
{
    /* One past the most edits that still make a likely slip. */
    return (struct spelling){ written, int_clamp((int)strlen(written) / 4, 1, 4) + 1 };
}

static bool alike(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Insertions, deletions, substitutions and swaps of neighbours, case aside. */
static int edit_distance(const char *a, int a_length, const char *b, int b_length)
{
    int rows[3][SPELLING_MAX_LENGTH + 1];
    for (int i = 0; i <= a_length; i++) {
        int *row = rows[i % 3];
        const int *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        for (int j = 0; j <= b_length; j++) {
            if (!i || !j) {
                row[j] = i + j;
                continue;
            }
            row[j] = int_min(int_min(above[j], row[j - 1]) + 1,
                             above[j - 1] + !alike(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]))
                row[j] = int_min(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

void spelling_consider(struct spelling *spelling, const char *known)
{
    size_t a = strlen(spelling->written), b = strlen(known);
    if (a > SPELLING_MAX_LENGTH || b > SPELLING_MAX_LENGTH ||
        abs((int)a - (int)b) >= spelling->distance)
        return;
    int distance = edit_distance(spelling->written, (int)a, known, (int)b);
    if (distance < spelling->distance) {
        spelling->distance = distance;
        snprintf(spelling->hint, sizeof spelling->hint, "; did you mean '%s'?", known);
    }
}
