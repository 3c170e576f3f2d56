-- The Micro AIs: their keys, and their candidate actions with each one's distance from the score.
-- `required` parts its alternatives with |, and joins keys that go together with +. What each does
-- is in ai/micro_ais, under its ai_type.

local function hex(name) return ("%s_x+%s_y|%s_loc"):format(name, name, name) end

--- A place's keys, as text: they may be lists.
local function place(...)
    return table.concat({ ... }, " "):gsub("%S+", "%0_x %0_y %0_loc") .. " "
end

local UNIT = "id|[filter]"

return {
    assassin = {
        score = 110000, actions = { attack = 1, move = 0 }, has_fixed_score = true,
        required = { "[filter]", "[filter_second]" }, keys = "[prefer]",
    },
    big_animals = {
        required = { "[filter]" }, keys = "[filter_location] [filter_location_wander] [avoid_unit]",
    },
    bottleneck_defense = {
        id = "mai_bottleneck", actions = { move = 0, attack = -1 },
        required = { "x+y|location_id", hex "enemy" },
        keys = place("healer", "leadership") .. "active_side_leader:boolean [filter]",
    },
    coward = {
        required = { UNIT, "distance" },
        keys = place("seek", "avoid")
            .. "distance:integer attack_if_trapped:boolean [filter_second]",
    },
    fast_ai = {
        id = "mai_fast", score = 0, has_fixed_score = true,
        actions = function(cfg)
            return {
                combat = not cfg.skip_combat_ca and 100000 or nil,
                combat_leader = not cfg.skip_combat_ca and 19900 or nil,
                move = not cfg.skip_move_ca and 20000 or nil,
            }
        end,
        replaces = function(cfg)
            return "castle_switch,retreat_injured,place_healers,"
                .. (cfg.skip_combat_ca and "" or "spread_poison,high_xp_attack,combat,")
                .. (cfg.skip_move_ca and "" or "villages,retreat,move_to_targets")
        end,
        keys = [[attack_hidden_enemies:boolean dungeon_mode:boolean leader_weight:float
            include_occupied_attack_hexes:boolean leader_additional_threat:float
            leader_attack_max_units:float move_cost_factor:float weak_units_first:boolean
            skip_combat_ca:boolean skip_move_ca:boolean threatened_leader_fights:boolean
            [avoid] [filter] [filter_second] ]],
    },
    forest_animals = {
        actions = { new_rabbit = 0, tusker_attack = -1, move = -2, tusklet_move = -3 },
        keys = [[deer_type rabbit_type tusker_type tusklet_type rabbit_number:integer
            rabbit_enemy_distance:float rabbit_hole_img [filter_location] ]],
    },
    ["goto"] = {
        required = { "[filter_location]" },
        keys = [[avoid_enemies:float ignore_enemy_at_goal:boolean ignore_units:boolean
            release_unit_at_goal:boolean release_all_units_at_goal:boolean remove_movement:boolean
            unique_goals:boolean use_straight_line:boolean [avoid] [filter] ]],
    },
    hang_out = {
        score = 170000,
        keys = [[mobilize_on_gold_less_than:integer [avoid] [filter] [filter_location]
            [mobilize_condition] ]],
    },
    healer_support = {
        id = "mai_healer", score = 0, has_fixed_score = true,
        actions = function(cfg)
            return { move = 105000, may_attack = cfg.aggression ~= 0 and 99900 or nil }
        end,
        keys = [[aggression:float injured_units_only:boolean max_threats:integer [filter]
            [filter_second] ]],
    },
    herding = {
        actions = {
            attack_close_enemy = 0, sheep_runs_enemy = -1, sheep_runs_dog = -2, herd_sheep = -3,
            sheep_move = -4, dog_move = -5,
        },
        required = { "[filter]", "[filter_second]", "[filter_location]", hex "herd" },
        keys = "attention_distance:integer attack_distance:integer",
    },
    hunter = {
        required = { UNIT, hex "home" },
        keys = "rest_turns:integer show_messages:boolean [filter_location]",
    },
    lurkers = {
        required = { "[filter]", "[filter_location]" },
        keys = "stationary:boolean [filter_location_wander]",
    },
    messenger_escort = {
        id = "mai_messenger", actions = { attack = 0, move = -1, escort_move = -2 },
        required = { UNIT, hex "waypoint" },
        keys = [[enemy_death_chance:float messenger_death_chance:float invert_order:boolean
            [avoid] [filter_second] ]],
    },
    patrol = {
        required = { UNIT, hex "waypoint" },
        keys = [[attack attack_range:integer attack_invisible_enemies:boolean
            one_time_only:boolean out_and_back:boolean]],
    },
    protect_unit = {
        score = 0, has_fixed_score = true,
        actions = { finish = 300000, attack = 95000, move = 94999 },
        replaces = function(cfg)
            return cfg.disable_move_leader_to_keep and "move_leader_to_keep" or ""
        end,
        required = { "[unit]" }, required_in_unit = { "id", hex "goal" },
        keys = "disable_move_leader_to_keep:boolean",
    },
    recruit_random = {
        id = "mai_random_recruit", score = 180000, replaces = "recruitment",
        keys = "skip_low_gold_recruiting:boolean [probability]",
        required_in_probability = { "type", "probability" },
    },
    recruit_rushers = {
        id = "mai_rusher_recruit", score = 180000, replaces = "recruitment",
        keys = "high_level_fraction:float randomness:float reset_cache_each_turn:boolean",
    },
    regroup = {
        score = 0, has_fixed_score = true,
        actions = {
            retreat = 200010, frustrated_attack = 100020, hold = 99000, last_attack = 900,
        },
        keys = [[retreat_tod:daytime,nighttime,none leader_protect_radius:integer
            leader_prudence:boolean leader_frustration:boolean always_attack_at_turn_end:boolean
            [filter_retreat_target] [filter_guards] ]],
    },
    return_guardian = {
        score = 100100, actions = { move = 0, wait = -200 }, required = { UNIT, hex "return" },
    },
    simple_attack = { score = 110000, keys = "weapon:integer [filter] [filter_second]" },
    stationed_guardian = {
        required = { UNIT, "distance", hex "station" }, keys = place "guard" .. "distance:integer",
    },
    swarm = {
        actions = { scatter = 0, move = -1 },
        keys = [[enemy_distance:integer scatter_distance:integer vision_distance:integer [avoid]
            [filter] ]],
    },
    wolves = {
        score = 90000, actions = { move = 0, wander = -1 },
        required = { "[filter]", "[filter_second]" }, keys = "attack_only_prey:boolean avoid_type",
    },
    wolves_multipacks = {
        actions = { attack = 0, wander = -1 },
        keys = "type pack_size:integer show_pack_number:boolean [avoid]",
    },
    zone_guardian = {
        required = { UNIT, "[filter_location]" },
        keys = place "station" .. "[filter_location_enemy]",
    },
}
