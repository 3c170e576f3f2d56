/* hexmarch wml check: loads a file or an add-on in each way that a game could. */
#include "proto/base/atom.h"
#include "proto/base/log.h"
#include "wmltool/schema.h"
#include "wmltool/verbs.h"

#include <errno.h>

static void add_run(struct table *runs, const char *first, const char *second, const char *third)
{
    table_put(runs, atom_list_add(atom_list_add(first, second), third), NULL);
}

static void add_runs_for(struct table *runs, const struct wml *tag)
{
    const char *define = wml_get(tag, "define"), *extra = wml_get(tag, "extra_defines");
    if (!wml_is(tag, "campaign")) {
        if (*define)
            add_run(runs, "MULTIPLAYER", define, "");
        return;
    }
    wml_each (difficulty, tag, "difficulty")
        add_run(runs, define, wml_get(difficulty, "define"), extra);
    list_each (difficulty,
               wml_child(tag, "difficulty") ? "" : wml_get_or(tag, "difficulties", "NORMAL"))
        add_run(runs, define, atom_of_slice(difficulty), extra);
}

static void check(struct report *report, const struct folders *folders,
                  const struct word_vec *defines)
{
    struct schema *schema = schema_load(folders, report->path);
    struct table runs = { 0 };
    const char *given = "";
    vec_each (names, defines)
        given = atom_list_add(given, *names);
    add_run(&runs, "MULTIPLAYER,NORMAL", given, "");
    for (size_t i = 0; i < runs.count; i++) {
        struct loading loading;
        loading_run(&loading, report, folders, atom_list_add(runs.items[i].key, given));
        if (schema)
            schema_check(schema, &loading);
        check_references(&loading);
        wml_each_child (tag, i ? NULL : content_root(loading.content))
            if (report_own_place(report, wml_position_of(tag)).frame)
                add_runs_for(&runs, tag);
        loading_free(&loading);
    }
    table_free(&runs);
    schema_free(schema);
}

int check_main(int argc, char **argv)
{
    struct word_vec defines = { 0 }, paths = { 0 };
    struct common_options common = { 0 };
    struct report report = { 0 };
    const struct option_spec specs[] = {
        { "-D", "A,B", "define these macros too", .repeated = &defines },
        { "--json", NULL, "print a JSON array, for editors", .flag = &report.as_json },
        { 0 },
    };
    options_parse(argc, argv, "hexmarch wml check PATH [--json] [-D A,B]", specs, &common, &paths);
    struct folders folders;
    struct error err = { "name one file or add-on to check" };
    char *path = paths.count == 1 ? realpath(paths.items[0], NULL) : NULL;
    if (paths.count == 1 && !path)
        error_format(&err, "%s: %s", paths.items[0], strerror(errno));
    bool ready = path && folders_resolve(&folders, &common, &err);
    if (ready) {
        if (string_ends_with(path, "/_main.cfg"))
            *strrchr(path, '/') = '\0';
        folders.addon_in_hand = report.path = path;
        check(&report, &folders, &defines);
        report_finish(&report);
    } else {
        log_error("%s", err.text);
    }
    free(path);
    vec_free(&defines);
    vec_free(&paths);
    return ready ? report.errors > 0 : 2;
}
