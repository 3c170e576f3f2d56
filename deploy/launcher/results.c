#include "deploy/launcher/results.h"

#include "proto/base/files.h"
#include "proto/base/vec.h"
#include "proto/wml/parse.h"

#include <math.h>
#include <stdio.h>

#define COLUMNS "seed,scenario,turns,side,ai,faction,result,villages,army"
enum { SEED, SCENARIO, TURNS, SIDE, AI, FACTION, RESULT, VILLAGES, ARMY, COLUMN_COUNT };

static const char *const outcomes[] = { "win", "loss", "draw" };
struct tally {
    int counts[COUNT_OF(outcomes)];
};

static bool is_text(int column)
{
    return column == SCENARIO || (column >= AI && column <= RESULT);
}

/* A spreadsheet would run text that starts like a formula, so an apostrophe goes before that. */
static void print_csv_text(const char *text)
{
    fputs(*text && strchr("=+-@'\t\r", *text) ? "\"'" : "\"", stdout);
    for (; *text; text++)
        printf(*text == '"' ? "\"%c" : "%c", *text);
    putchar('"');
}

static void print_json_text(const char *text)
{
    putchar('"');
    for (; *text; text++)
        printf(*text == '"' || *text == '\\' || (unsigned char)*text < ' ' ? "\\u%04x" : "%c",
               *text);
    putchar('"');
}

static void print_row(enum result_format format, const char *const *row)
{
    int column = 0;
    list_each (name, COLUMNS) {
        if (format == RESULTS_JSON)
            printf("%s\"%.*s\":", column ? "," : "{", SLICE_ARGS(name));
        else if (column)
            putchar(',');
        if (is_text(column))
            (format == RESULTS_JSON ? print_json_text : print_csv_text)(row[column]);
        else
            fputs(row[column], stdout);
        column++;
    }
    puts(format == RESULTS_JSON ? "}" : "");
}

/* A tally's key is its AI, a tab, and the line's label. */
static void count_row(struct results *results, const char *const *row)
{
    char *keys[] = { xprintf("%s\tall", row[AI]), xprintf("%s\tfaction %s", row[AI], row[FACTION]),
                     xprintf("%s\tmap %s", row[AI], row[SCENARIO]) };
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        struct table_entry *entry = table_ensure(&results->tallies, keys[i], strlen(keys[i]));
        struct tally *tally = entry->value =
            entry->value ? entry->value : xcalloc(1, sizeof *tally);
        tally->counts[string_index(row[RESULT], outcomes, COUNT_OF(outcomes), 0)]++;
        free(keys[i]);
    }
}

void results_add(struct results *results, const struct wml *game)
{
    const char *winners = wml_get(game, "winners");
    if (results->format == RESULTS_CSV && !results->has_begun)
        puts(COLUMNS);
    results->has_begun = true;
    if (results->format == RESULTS_LINES)
        printf("%s\t%d\t%s\n", wml_get(game, "seed"), wml_get_int(game, "winners", 0),
               wml_get(game, "turns"));
    wml_each (side, game, "standing") {
        const char *row[] = {
            wml_get(game, "seed"),
            wml_get(game, "scenario"),
            wml_get(game, "turns"),
            wml_get(side, "side"),
            wml_get(side, "ai"),
            wml_get(side, "faction"),
            outcomes[*winners ? !list_contains(winners, wml_get(side, "side")) : 2],
            wml_get(side, "villages"),
            wml_get(side, "army")
        };
        if (results->format == RESULTS_SUMMARY)
            count_row(results, row);
        else if (results->format != RESULTS_LINES)
            print_row(results->format, row);
    }
    fflush(stdout);
}

/* Cuts the next record into fields, in place. Returns how many there are. */
static int take_record(char **rest, const char **row)
{
    int count = 0;
    char *at = *rest;
    for (bool goes_on = true; goes_on; count++) {
        char *field = at, *end = at;
        for (bool is_quoted = false; *at && (is_quoted || !strchr(",\r\n", *at)); at++) {
            if (*at != '"' || (is_quoted && at[1] == '"' && at++))
                *end++ = *at;
            else
                is_quoted = !is_quoted;
        }
        goes_on = *at == ',';
        at += goes_on ? 1 : *at == '\r' && at[1] == '\n' ? 2 : *at != 0;
        *end = 0;
        if (count < COLUMN_COUNT)
            row[count] = field + (*field == '\'');
    }
    *rest = at;
    return count;
}

bool results_read(struct results *results, const char *path, struct error *err)
{
    enum { MOST_BYTES = 1 << 30 };
    struct text text = { 0 };
    bool is_sound = file_read_text(path, MOST_BYTES, &text, err);
    char *rest = text.data ? (char *)wml_without_bom(text_slice(&text)).start : NULL;
    for (int line = 1; is_sound && rest && *rest; line++) {
        const char *row[COLUMN_COUNT];
        int count = take_record(&rest, row);
        if (!*row[SEED] || string_equal(row[SEED], "seed"))
            continue;
        is_sound =
            (count == COLUMN_COUNT &&
             string_index(row[RESULT], outcomes, COUNT_OF(outcomes), -1) >= 0) ||
            error_set(err, "%s:%d: expected the columns " COLUMNS ", as --format csv writes them",
                      path, line);
        if (is_sound)
            count_row(results, row);
    }
    text_free(&text);
    return is_sound;
}

/* With Wilson's 95% interval. */
static void print_tally(const char *label, const struct tally *tally)
{
    const double z2 = 1.96 * 1.96, games = tally->counts[0] + tally->counts[1] + tally->counts[2],
                 share = tally->counts[0] / games;
    double middle = share + z2 / games / 2,
           half = sqrt(z2 * (share * (1 - share) + z2 / games / 4) / games),
           scale = 100 / (1 + z2 / games);
    printf("  %-44s %6d %6d %6d %6.1f%%  %5.1f to %5.1f\n", label, tally->counts[0],
           tally->counts[1], tally->counts[2], 100 * share, fabs(middle - half) * scale,
           (middle + half) * scale);
}

static int by_key(const void *a, const void *b)
{
    return strcmp(((const struct table_entry *)a)->key, ((const struct table_entry *)b)->key);
}

void results_finish(struct results *results)
{
    struct table *tallies = &results->tallies;
    if (tallies->count)
        qsort(tallies->items, tallies->count, sizeof *tallies->items, by_key);
    vec_each (entry, tallies) {
        const char *label = strchr(entry->key, '\t') + 1;
        if (string_equal(label, "all"))
            printf("%-46.*s   wins losses  draws     won    95%% interval\n",
                   (int)(label - 1 - entry->key), entry->key);
        print_tally(label, entry->value);
        free(entry->value);
    }
    table_free(tallies);
}
