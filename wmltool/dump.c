#include "proto/base/files.h"
#include "proto/base/log.h"
#include "proto/wml/preprocess.h"
#include "proto/wml/write.h"
#include "wmltool/verbs.h"

#include <stdio.h>

/* A file outside the data directory can use the core's macros, as it would in a game. */
static void learn_core_macros(struct preprocessor *preprocessor, const struct folders *folders,
                              const char *path)
{
    char *real = realpath(path, NULL), *real_main = realpath(folders->main_file, NULL);
    char *macros = xprintf("%s/data/core/macros", folders->data);
    if (real && real_main && !string_equal(real, real_main) && file_is_folder(macros)) {
        struct wml_source discarded = { 0 };
        preprocess_path(preprocessor, macros, &discarded);
        wml_source_free(&discarded);
    }
    free(real);
    free(real_main);
    free(macros);
}

static bool print(const char *text)
{
    for (const char *zero; (zero = strstr(text, WML_ZERO)); text = zero + strlen(WML_ZERO)) {
        fwrite(text, 1, (size_t)(zero - text), stdout);
        putchar('\0');
    }
    return fputs(text, stdout) >= 0 && fflush(stdout) == 0;
}

int dump_main(int argc, char **argv)
{
    struct word_vec defines = { 0 }, paths = { 0 };
    struct common_options common = { 0 };
    const struct option_spec specs[] = {
        { "-D", "A,B", "define these macros first", .repeated = &defines }, { 0 }
    };
    options_parse(argc, argv, "hexmarch wml dump PATH [-D A,B]", specs, &common, &paths);
    struct folders folders;
    struct error err;
    if (paths.count != 1 || !folders_resolve(&folders, &common, &err)) {
        log_error("%s", paths.count == 1 ? err.text : "name one file or folder to dump");
        vec_free(&defines);
        vec_free(&paths);
        return 2;
    }
    struct arena *arena = arena_new();
    struct wml_faults faults = { 0 };
    struct wml_source source = { 0 };
    struct preprocessor *preprocessor = preprocessor_new(&folders, arena, &faults);
    vec_each (names, &defines)
        preprocessor_define(preprocessor, *names);
    learn_core_macros(preprocessor, &folders, paths.items[0]);
    preprocess_path(preprocessor, paths.items[0], &source);
    struct wml *tree = wml_parse_source(&source, &faults, NULL);
    bool clean = wml_faults_settle(&faults, &err);
    if (clean) {
        text_truncate(&source.text, 0);
        wml_write(tree, WML_INDENTED, &source.text);
        clean = print(text_string(&source.text));
    } else {
        log_error("%s", err.text);
    }
    wml_free(tree);
    wml_source_free(&source);
    preprocessor_free(preprocessor);
    arena_free(arena);
    vec_free(&defines);
    vec_free(&paths);
    return !clean;
}
