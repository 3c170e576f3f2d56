#include "proto/base/options.h"

#include "proto/base/log.h"
#include "proto/base/strings.h"

#include <assert.h>
#include <stdio.h>

enum { EXIT_USAGE = 2 };

static void print_specs(const struct option_spec *specs)
{
    for (const struct option_spec *spec = specs; spec && spec->name; spec++) {
        int width = printf("  %s %s", spec->name, spec->placeholder ? spec->placeholder : "");
        printf("%*s%s\n", int_max(2, 24 - width), "", spec->help);
    }
}

static const struct option_spec *find_spec(const struct option_spec *specs, struct slice name)
{
    for (const struct option_spec *spec = specs; spec && spec->name; spec++)
        if (slice_equal(name, spec->name))
            return spec;
    return NULL;
}

static void store_value(const struct option_spec *spec, const char *value)
{
    if (!value) {
        log_error("%s needs a value: %s %s", spec->name, spec->name, spec->placeholder);
        exit(EXIT_USAGE);
    }
    int number;
    if (spec->text) {
        *spec->text = value;
    } else if (spec->repeated) {
        vec_push(spec->repeated, value);
    } else if (string_to_int(value, &number) && number >= spec->least) {
        assert(spec->number);
        *spec->number = number;
    } else {
        log_error("%s needs a whole number from %d to %d, found '%s'", spec->name, spec->least,
                  INT32_MAX, value);
        exit(EXIT_USAGE);
    }
}

void options_parse(int argc, char **argv, const char *usage, const struct option_spec *specs,
                   struct common_options *common, struct word_vec *words)
{
    const struct option_spec common_specs[] = {
        { "--data", "DIR", "a Wesnoth data directory, or 'builtin'", .text = &common->data },
        { "--userdata", "DIR", "keep saves, add-ons and caches here", .text = &common->userdata },
        { "--no-cache", NULL, "read the content afresh", .flag = &common->no_cache },
        { 0 },
    };
    bool only_words = false;
    for (int i = 1; i < argc; i++) {
        const char *word = argv[i], *equals = strchrnul(word, '=');
        struct slice name = { word, (size_t)(equals - word) };
        const struct option_spec *spec = find_spec(specs, name);
        spec = spec ? spec : find_spec(common_specs, name);
        bool is_option = !only_words && word[0] == '-' && word[1];
        if (!is_option && words) {
            vec_push(words, word);
        } else if (is_option && string_equal(word, "--")) {
            only_words = true;
        } else if (is_option && (string_equal(word, "--help") || string_equal(word, "-h"))) {
            printf("Usage: %s\n\nOptions:\n", usage);
            print_specs(specs);
            print_specs(common_specs);
            exit(EXIT_SUCCESS);
        } else if (!is_option || !spec || (spec->flag && *equals)) {
            log_error("unexpected '%s'; --help lists what is accepted", word);
            exit(EXIT_USAGE);
        } else if (spec->flag) {
            *spec->flag = true;
        } else {
            store_value(spec, *equals ? equals + 1 : argv[++i]);
        }
    }
}

void options_forward(const struct common_options *common, struct word_vec *arguments)
{
    if (common->data) {
        vec_push(arguments, "--data");
        vec_push(arguments, common->data);
    }
    if (common->userdata) {
        vec_push(arguments, "--userdata");
        vec_push(arguments, common->userdata);
    }
    if (common->no_cache)
        vec_push(arguments, "--no-cache");
}
