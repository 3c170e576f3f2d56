#include "proto/rules/side.h"

#include "proto/base/atom.h"
#include "proto/rules/board.h"

static const char *const controller_names[] = { "human", "ai", "null" };
static const char *const share_names[] = { "all", "shroud", "none" };
static const char *const defeat_names[] = { "no_leader_left", "no_units_left", "never", "always" };

static const char *const detail_keys =
    "action_bonus_count,allow_player,auto_shroud,carryover_add,carryover_bonus,carryover_gold,"
    "carryover_percentage,chose_random,color,countdown_time,current_player,disallow_observers,"
    "faction,faction_name,flag,flag_icon,objectives,objectives_changed,scroll_to_leader,side_name,"
    "suppress_end_turn_confirmation,user_team_name";

const char *controller_name(enum controller controller)
{
    return controller_names[controller];
}

const char *share_vision_name(enum share_vision share)
{
    return share_names[share];
}

const char *defeat_condition_name(enum defeat_condition condition)
{
    return defeat_names[condition];
}

static enum share_vision read_sharing(const struct wml *cfg, enum share_vision present)
{
    if (wml_has(cfg, "share_view") || wml_has(cfg, "share_maps")) /* the keys before 1.14 */
        present = wml_get_bool(cfg, "share_view", false)  ? SHARE_ALL
                  : wml_get_bool(cfg, "share_maps", true) ? SHARE_SHROUD
                                                          : SHARE_NONE;
    return string_index(wml_get(cfg, "share_vision"), share_names, COUNT_OF(share_names),
                        (int)present);
}

void side_read(struct board *board, struct side *side, const struct wml *cfg)
{
    side->gold = wml_get_int(cfg, "gold", side->gold);
    side->start_gold = wml_get_int(cfg, "start_gold", side->start_gold);
    side->income = wml_get_int(cfg, "income", side->income);
    side->village_gold = wml_get_int(cfg, "village_gold", side->village_gold);
    side->village_support = wml_get_int(cfg, "village_support", side->village_support);
    side->recall_cost = wml_get_int(cfg, "recall_cost", side->recall_cost);
    side->controller = string_index(wml_get(cfg, "controller"), controller_names,
                                    COUNT_OF(controller_names), (int)side->controller);
    side->defeat_condition = string_index(wml_get(cfg, "defeat_condition"), defeat_names,
                                          COUNT_OF(defeat_names), (int)side->defeat_condition);
    side->share_vision = read_sharing(cfg, side->share_vision);
    side->fog = wml_get_bool(cfg, "fog", side->fog);
    side->shroud = wml_get_bool(cfg, "shroud", side->shroud);
    side->hidden = wml_get_bool(cfg, "hidden", side->hidden);
    side->lost = wml_get_bool(cfg, "lost", side->lost);
    side->persistent = wml_get_bool(cfg, "persistent", side->persistent);
    side->save_id = atom(wml_get_or(cfg, "save_id", side->save_id));
    if (wml_has(cfg, "recruit"))
        side->recruit = atom_list_add("", wml_get(cfg, "recruit"));
    if (*wml_get(cfg, "team_name"))
        board_set_team(board, side, wml_get(cfg, "team_name"));
    wml_copy_attrs(side->details, cfg, detail_keys);
    board->revision.sight++;
}

void side_write(const struct side *side, struct wml *cfg)
{
    wml_copy_attrs(cfg, side->details, NULL);
    wml_set(cfg, "controller", controller_name(side->controller));
    wml_set(cfg, "defeat_condition", defeat_condition_name(side->defeat_condition));
    wml_set_bool(cfg, "fog", side->fog);
    wml_set_int(cfg, "gold", side->gold);
    wml_set_bool(cfg, "hidden", side->hidden);
    wml_set_int(cfg, "income", side->income);
    wml_set_bool(cfg, "lost", side->lost);
    wml_set_bool(cfg, "persistent", side->persistent);
    wml_set_int(cfg, "recall_cost", side->recall_cost);
    wml_set(cfg, "recruit", side->recruit);
    wml_set(cfg, "save_id", side->save_id);
    wml_set(cfg, "share_vision", share_vision_name(side->share_vision));
    wml_set_bool(cfg, "shroud", side->shroud);
    wml_set_int(cfg, "side", side->number);
    wml_set_int(cfg, "start_gold", side->start_gold);
    wml_set(cfg, "team_name", side->team_name);
    wml_set_int(cfg, "village_gold", side->village_gold);
    wml_set_int(cfg, "village_support", side->village_support);
}
