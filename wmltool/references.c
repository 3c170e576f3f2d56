#include "proto/base/atom.h"
#include "proto/base/spelling.h"
#include "proto/rules/map.h"
#include "proto/rules/ruleset.h"
#include "wmltool/loading.h"

#include <dirent.h>

struct checker {
    const struct loading *loading;
    struct ruleset *rules;
    struct table scenarios;
    const struct wml *node;
    struct wml_position at; /* of the key in hand */
};

static void check_name(const struct checker *checker, const struct table *known, const char *what,
                       struct slice name)
{
    if (table_find(known, name.start, name.length) || list_contains_slice("null,random", name))
        return;
    struct spelling spelling = spelling_of(atom_of_slice(name));
    vec_each (entry, known)
        spelling_consider(&spelling, entry->key);
    report_add(checker->loading->report, checker->at, false, "there is no %s '%.*s'%s", what,
               SLICE_ARGS(name), spelling_hint(&spelling));
}

static void check_unit_types(const struct checker *checker, const char *list)
{
    list_each (id, list)
        check_name(checker, &checker->rules->unit_type_cfgs, "unit type", id);
}

static void check_scenario(const struct checker *checker, const char *id)
{
    /* A campaign's scenarios exist only under its own define, which another run has. */
    if (!wml_is(checker->node, "campaign") ||
        (list_contains(checker->loading->defines, wml_get(checker->node, "define")) ||
         !*wml_get(checker->node, "define")))
        check_name(checker, &checker->scenarios, "scenario", slice_of(id));
}

static void check_terrain(const struct checker *checker, const char *text)
{
    struct terrain_code code;
    bool parses = terrain_code_parse(slice_of(text), &code);
    bool is_one_layer = wml_has(checker->node, "layer");
    if (parses ? !is_one_layer && !terrain_find(checker->rules, code) : !string_equal(text, "^"))
        report_add(checker->loading->report, checker->at, false, "there is no terrain '%s'", text);
}

static void check_map(const struct checker *checker, const char *unused)
{
    (void)unused;
    struct text text = { 0 };
    struct map map = { 0 };
    struct error err;
    const char *file = wml_get(checker->node, "map_file");
    if (!content_read_map(checker->loading->content, checker->node, &text, &err))
        report_add(checker->loading->report, checker->at, false, "there is no map file '%s'", file);
    else if (!map_parse(&map, checker->rules, text_string(&text), &err))
        report_add(checker->loading->report, checker->at, false, "in the map%s%s: %s",
                   *file ? " " : "", file, err.text);
    map_free(&map);
    text_free(&text);
}

static void check_image(const struct checker *checker, const char *path)
{
    const struct content *content = checker->loading->content;
    const char *name = atom_of_slice(slice_trim((struct slice){ path, strcspn(path, "~:,") }));
    char *file = content_find_asset(content, "images", name);
    if (!file && strchr(name, '.') && !strchr(name, '[')) {
        const char *slash = strrchr(name, '/');
        char *folder =
            slash
                ? content_find_asset(content, "images",
                                     atom_of_slice((struct slice){ name, (size_t)(slash - name) }))
                : NULL;
        struct spelling spelling = spelling_of(slash ? slash + 1 : name);
        DIR *listing = folder ? opendir(folder) : NULL;
        for (const struct dirent *entry; listing && (entry = readdir(listing));)
            spelling_consider(&spelling, entry->d_name);
        report_add(checker->loading->report, checker->at, false, "there is no image '%s'%s", name,
                   spelling_hint(&spelling));
        if (listing)
            closedir(listing);
        free(folder);
    }
    free(file);
}

static const struct {
    const char *tags, *keys;
    void (*check)(const struct checker *checker, const char *value);
} references[] = {
    { "unit,leader,side,allow_recruit,move_unit_fake,plague", "type", check_unit_types },
    { "side,multiplayer_side,set_recruit,modify_side", "recruit,leader,random_leader",
      check_unit_types },
    { "unit_type,unit", "advances_to,extra_recruit", check_unit_types },
    { "base_unit", "id", check_unit_types },
    { "transform_unit", "transform_to", check_unit_types },
    { "scenario,multiplayer,endlevel,campaign", "next_scenario,first_scenario", check_scenario },
    { "terrain", "terrain", check_terrain },
    { "scenario,multiplayer,test,replace_map", "map_data,map_file", check_map },
    { "unit_type,male,female,variation,unit,side,item,message,attack,frame,time,object,part,"
      "campaign",
      "image,profile,icon,halo,background", check_image },
};

static void check_node(struct checker *checker, const struct wml *node)
{
    for (size_t i = 0; i < COUNT_OF(references); i++) {
        list_each (written,
                   list_contains(references[i].tags, wml_tag(node)) ? references[i].keys : "") {
            const char *key = atom_of_slice(written), *value = wml_get(node, key);
            checker->node = node;
            checker->at = report_own_place(checker->loading->report,
                                           loading_key_position(checker->loading, node, key));
            if (checker->at.frame && *value && !strchr(value, '$'))
                references[i].check(checker, value);
        }
    }
    wml_each_child (child, node) /* inside these, tags are data and mean what their reader wants */
        if (!list_contains("variables,set_variables,generator,args,filter_wml", wml_tag(child)))
            check_node(checker, child);
}

void check_references(const struct loading *loading)
{
    const struct wml *root = content_root(loading->content);
    struct checker checker = { loading, ruleset_new(root) };
    wml_each_child (tag, root) {
        if (list_contains("scenario,multiplayer,test", wml_tag(tag)))
            table_put(&checker.scenarios, wml_get(tag, "id"), NULL);
        else if (wml_is(tag, "unit_type"))
            table_put(&checker.rules->unit_type_cfgs, wml_get(tag, "id"), (void *)tag);
    }
    check_node(&checker, root);
    table_free(&checker.scenarios);
    ruleset_free(checker.rules);
}
