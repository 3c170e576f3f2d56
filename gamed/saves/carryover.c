#include "gamed/saves/carryover.h"

#include "proto/base/strings.h"

enum { USUAL_GOLD = 100 };

static void carry_side(const struct wml *side, struct wml *carried)
{
    wml_copy_attrs(carried, side, "save_id,current_player");
    wml_set(carried, "previous_recruits", wml_get(side, "recruit"));
    wml_set_int(carried, "gold", wml_get_int(side, "carryover_gold", 0));
    wml_set_bool(carried, "add", wml_get_bool(side, "carryover_add", false));
    wml_copy_children(carried, side, "variables");
    wml_copy_children(carried, side, "unit");
}

static struct wml *collect(const struct wml *snapshot)
{
    struct wml *carryover = wml_new("carryover");
    wml_copy_attrs(carryover, snapshot, "next_underlying_unit_id");
    wml_copy_children(carryover, snapshot, "variables");
    wml_copy_children(carryover, snapshot, "statistics");
    wml_each (item, wml_child(snapshot, "memory"), "menu_item")
        if (wml_get_bool(item, "persistent", true))
            wml_add_copy(carryover, NULL, item);
    wml_each (side, snapshot, "side")
        if (wml_get_bool(side, "persistent", false) && !wml_get_bool(side, "lost", false) &&
            *wml_get(side, "save_id"))
            carry_side(side, wml_add(carryover, "side"));
    wml_each (side, wml_child(snapshot, "absent"), "side")
        if (!wml_child_with(carryover, "side", "save_id", wml_get(side, "save_id")))
            wml_add_copy(carryover, NULL, side);
    return carryover;
}

struct wml *carryover_sequel(const struct wml *snapshot)
{
    struct wml *start = wml_new("start"),
               *setup = wml_add_copy(start, "setup", wml_child(snapshot, "setup"));
    wml_set_bool(start, "pending", true);
    wml_copy_attrs(start, snapshot, "campaign,campaign_name,difficulty,campaign_type");
    wml_set(start, "id", wml_get(snapshot, "next_scenario"));
    wml_set(start, "name", wml_get(snapshot, "next_scenario"));
    wml_set(setup, "scenario", wml_get(snapshot, "next_scenario"));
    wml_setf(setup, "seed", "%s+", wml_get(snapshot, "game_seed"));
    wml_adopt(setup, collect(snapshot));
    return start;
}

static void receive(struct wml *side, const struct wml *carried)
{
    int own = wml_get_int(side, "gold", USUAL_GOLD), gold = wml_get_int(carried, "gold", 0);
    wml_set_int(side, "gold",
                wml_get_bool(carried, "add", false) ? (int64_t)own + int_max(0, gold)
                                                    : int_max(own, gold));
    wml_copy_attrs(side, carried, "previous_recruits");
    wml_remove_all(side, "variables");
    wml_copy_children(side, carried, "variables");
    struct wml *veterans = wml_add(side, "veterans");
    wml_each (unit, carried, "unit") {
        struct wml *veteran = wml_add_copy(veterans, NULL, unit);
        wml_unset(veteran, "x");
        wml_unset(veteran, "y");
        wml_unset(veteran, "goto_x");
        wml_unset(veteran, "goto_y");
    }
}

void carryover_apply(struct wml *start, const struct wml *carryover)
{
    wml_copy_attrs(start, carryover, "next_underlying_unit_id");
    wml_copy_children(start, carryover, "statistics");
    wml_copy_children(start, carryover, "menu_item");
    struct wml *variables = wml_ensure(start, "variables"), *own = wml_copy(variables);
    wml_clear(variables);
    wml_append(variables, wml_child(carryover, "variables"));
    wml_merge(variables, own);
    wml_free(own);
    wml_each (carried, carryover, "side") {
        const struct wml *side =
            wml_child_with(start, "side", "save_id", wml_get(carried, "save_id"));
        if (side)
            receive(wml_edit(side), carried);
        else
            wml_add_copy(wml_ensure(start, "absent"), NULL, carried);
    }
}
