-- ai.aspects and ai.goals: the side's configuration, as it stands this turn.
local native = ...

local DEFAULTS = {
    advancements = "",
    aggression = 0.4,
    caution = 0.25,
    grouping = "offensive",
    leader_aggression = -4,
    leader_goal = {},
    leader_ignores_keep = false,
    leader_value = 3,
    passive_leader = false,
    passive_leader_shares_keep = false,
    recruitment_diversity = 2,
    recruitment_instructions = { { "recruit", { importance = 0 } } },
    recruitment_more = "",
    recruitment_pattern = "",
    recruitment_randomness = 50,
    recruitment_save_gold = { active = 0 },
    retreat_enemy_weight = 1,
    retreat_factor = 0.25,
    scout_village_targeting = 3,
    simple_targeting = false,
    support_villages = false,
    village_value = 1,
    villages_per_scout = 4,
}

local computed, known, known_at

function native.forget_aspects() known_at = nil end
function native.begin_aspects() computed, known_at = {}, nil end

--- Keeps what `work` gives until the game changes.
local function once(key, work)
    if known_at ~= ai.changes then known, known_at = {}, ai.changes end
    if known[key] == nil then
        local value = work(key)
        known[key] = value or false
    end
    return known[key]
end

--- What a Lua facet gives lasts for the turn, unless it asks to be run after each change.
local function run_facet(id, facet)
    local code = facet.code or "return " .. tostring(facet.value)
    if computed[code] == nil or facet.invalidate_on_gamestate_change then
        computed[code] = select(2, native.scripts.run_code("the aspect " .. id, code, facet))
    end
    return computed[code]
end

local function written(id)
    local facet = native.facet(id)
    if not facet then return nil end
    if facet.engine == "lua" then return run_facet(id, facet) end
    if id == "attacks" then return facet end
    if facet.value ~= nil then return facet.value end
    return wml.get_child(facet, "value") or (type(DEFAULTS[id]) == "table" and {} or nil)
end

local function plain(id)
    local value, default = written(id), DEFAULTS[id]
    if type(default) == "number" then return tonumber(value) or default end
    if type(default) == "table" then return type(value) == "table" and value or default end
    if value == nil then value = default end
    local is_list = default == "" or (type(default) == "boolean" and type(value) ~= "boolean")
    if not is_list or type(value) == "table" then return value end
    return type(value) == "function" and {} or tostring(value):split()
end

local function avoid_filter()
    local value = written("avoid")
    if type(value) ~= "table" or not (value[1] and tonumber(value[1].x or value[1][1])) then
        return value
    end
    local xs, ys = {}, {} -- a Lua facet may list hexes
    for index, hex in ipairs(value) do xs[index], ys[index] = hex.x or hex[1], hex.y or hex[2] end
    return { x = xs, y = ys }
end

local function avoided()
    local filter = avoid_filter()
    return type(filter) == "table" and next(filter) and native.hex_set(filter)
end

--- The hexes of the `avoid` aspect, for the functions of ai.analysis; false if there are none.
---@return userdata|false
function ai.avoided() return once("avoided", avoided) end

--- Tests of a unit that Micro AIs add to the `attacks` aspect, under `own` and `enemy`.
native.restraints = {}

local function allowed(group, part, filter)
    local kept = native.units(group, type(filter) == "table" and filter)
    local tests = { type(filter) == "function" and filter or nil }
    for _, restraint in ipairs(native.restraints) do tests[#tests + 1] = restraint[part] end
    for _, test in ipairs(tests) do
        local units = kept
        kept = {}
        for _, unit in ipairs(units) do kept[#kept + 1] = test(unit) and unit or nil end
    end
    return kept
end

local function attacks(own_group, enemy_group)
    local facet = written("attacks") or {}
    return {
        own = allowed(own_group, "own", facet.own or wml.get_child(facet, "filter_own")),
        enemy = allowed(enemy_group, "enemy", facet.enemy or wml.get_child(facet, "filter_enemy")),
    }
end

local function combatants() return attacks("attackers", "enemies near") end

--- The `attacks` aspect, cut down to units that have an attack left and enemies that are near them.
---@return { own: userdata[], enemy: userdata[] }
function ai.combatants() return once("combatants", combatants) end

ai.aspects = setmetatable({}, {
    __index = function(_, id)
        if id == "attacks" then return attacks("own", "enemies") end
        if id == "avoid" then return ai.avoided() and wesnoth.map.find(avoid_filter()) or {} end
        if DEFAULTS[id] ~= nil then return once(id, plain) end
    end,
    __newindex = function() error("an aspect is changed with [modify_ai]", 2) end,
})

for id in pairs(DEFAULTS) do
    ai["get_" .. id] = function() return ai.aspects[id] end
end
function ai.get_avoid() return ai.aspects.avoid end

--- The [goal]s that are active. One written in Lua has what its code gave as `targets`.
---@return table[]
function ai.goals()
    local goals = wml.child_array(native.config("goal"), "goal")
    for _, goal in ipairs(goals) do
        if goal.engine == "lua" or goal.name == "lua_goal" then
            goal.targets = select(2, native.scripts.run_code("a [goal]", goal.code, goal)) or {}
        end
    end
    return goals
end
