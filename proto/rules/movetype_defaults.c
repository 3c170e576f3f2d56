#include "proto/rules/movetype_defaults.h"

#include "proto/base/log.h"
#include "proto/rules/ruleset.h"
#include "proto/wml/formula/formula.h"

/* `rule` has a formula per movement type, or default=. It sees the values that `own` has. */
static struct wml *default_value(const struct wml *rule, const char *id, const struct wml *cfg,
                                 const char *tag)
{
    const struct wml *own = wml_child(cfg, tag);
    const char *source =
        wml_get_or(rule, wml_get(cfg, "name"), wml_has(own, id) ? "" : wml_get(rule, "default"));
    struct wml *values = wml_new(tag);
    if (!*source)
        return values;
    struct error err;
    struct formula *formula = formula_new(source, &err);
    struct wfl_run run = { .arena = arena_new(), .err = &err, .failed = !formula };
    if (formula) {
        const struct wfl_value names[] = {
            wfl_string("movement_costs"), wfl_tree(&run, wml_child(cfg, "movement_costs")),
            wfl_string("vision_costs"),   wfl_tree(&run, wml_child(cfg, "vision_costs")),
            wfl_string("jamming_costs"),  wfl_tree(&run, wml_child(cfg, "jamming_costs")),
            wfl_string("defense"),        wfl_tree(&run, wml_child(cfg, "defense")),
            wfl_string("resistance"),     wfl_tree(&run, wml_child(cfg, "resistance")),
        };
        int value = wfl_to_int(&run, formula_evaluate(formula, &run, wfl_tree(&run, own),
                                                      wfl_map(&run, names, COUNT_OF(names) / 2)));
        if (!run.failed)
            wml_set_int(values, id, value);
    }
    if (run.failed)
        log_error("the default for '%s': %s", id, err.text);
    arena_free(run.arena);
    formula_free(formula);
    return values;
}

void movetype_add_defaults(struct movetype *movetype, struct ruleset *rules, const struct wml *cfg)
{
    static const char *const short_tags[ASPECT_COUNT] = { "movement", "vision", "jamming",
                                                          "defense" };
    if (!cfg)
        return;
    struct wml *additions = wml_new("movetype");
    vec_each (patch, &rules->movetype_patches) {
        const char *id = wml_get(*patch, "id");
        if (wml_is(*patch, "resistance_defaults"))
            wml_adopt(additions, default_value(*patch, id, cfg, "resistance"));
        for (enum terrain_aspect aspect = 0; aspect < ASPECT_COUNT; aspect++) {
            const char *tag = terrain_aspect_tag(aspect);
            const struct wml *rule = wml_child(*patch, tag);
            if (rule || (rule = wml_child(*patch, short_tags[aspect])))
                wml_adopt(additions, default_value(rule, id, cfg, tag));
        }
    }
    movetype_merge(movetype, rules, additions);
    wml_free(additions);
}
