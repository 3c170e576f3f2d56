-- What content's own AI scripts expect beyond the core: the scenario's API, answered by way of the
-- match, and the rest of Wesnoth's `ai` table.
local native = ...
local T = wml.tag
local scan = ai.analysis

local function variable_path(owner, path)
    local is_side = type(owner) == "number"
    return {
        name = path, side = is_side and owner or nil,
        unit = owner and not is_side and owner.underlying_id or nil,
    }
end

function native.get_variable(owner, path)
    local answer = native.ask("variable", variable_path(owner, path))
    if answer.value ~= nil then return answer.value end
    return (wml.get_child(answer, "value"))
end

function native.set_variable(owner, path, value)
    if type(value) == "table" and not path:find("%]$") then path = path .. "[0]" end
    local entry = variable_path(owner, path)
    if type(value) == "table" then entry[1] = T.value(value) else entry.value = value end
    ai.note("variable", entry)
end

function native.conditions_hold(cfg) return native.ask("condition", cfg).holds end
function native.scenery() return native.ask("scenery") end
function native.settings() return native.ask("settings"), "unsynced", "play" end
function native.event_context() return {} end
function native.fire_event() return false end -- a unit put on the mirror is only a thought
function native.interpolate(text) return native.substitute({ text = text }).text end
native.run_action = ai.note

native.include("lua/api/variables.lua")
native.include("lua/api/play.lua")

wesnoth.wml_actions = setmetatable({}, {
    __index = function(_, tag) return function(cfg) ai.note(tag, cfg) end end,
})
wesnoth.custom_synced_commands = {}
wesnoth.sync.invoke_command = ai.invoke_command
wesnoth.invoke_synced_command = ai.invoke_command

--- Stands still, since what an AI does must not depend on the time.
function wesnoth.ms_since_init() return 0 end

-- Scripts of Wesnoth's default AI, when required by name, are answered by ours.
local require_file = wesnoth.require
function wesnoth.require(name)
    return native.candidates.default(name:match("^ai/lua/ca_([%w_]*)")) or require_file(name)
end

local function pair(hex) return { hex.x, hex.y, x = hex.x, y = hex.y } end

---@return table[] every attack and combination of attacks open to the side
function ai.get_attacks()
    local aspects, sides = ai.aspects, ai.combatants()
    local attacks = scan.assaults(sides.own, sides.enemy, ai.avoided(), aspects.aggression,
        aspects.leader_aggression, aspects.caution, true)
    for _, attack in ipairs(attacks) do
        local rating = attack.rating
        attack.target, attack.movements = pair(attack[1].target), {}
        for index, blow in ipairs(attack) do
            attack.movements[index] = { src = pair(blow.unit), dst = pair(blow) }
        end
        function attack.rating() return rating end
    end
    return attacks
end

---@return table[] each with `type`, `loc` and `value`
function ai.get_targets()
    local targets = {}
    for index, target in ipairs(wesnoth.require("ai/default/targets.lua").find()) do
        targets[index] = { type = target.kind, loc = pair(target), value = target.value }
    end
    return targets
end

---@return integer? x, integer? y
function ai.suitable_keep(unit)
    local keep = wesnoth.require("ai/default/leaders.lua").keep_for(unit)
    if keep then return keep.x, keep.y end
end

--- Keyed as Wesnoth's location sets are.
local function move_map(group, by_destination)
    local map = {}
    for _, unit in ipairs(scan.units(group)) do
        local moves = group == "enemies" and "max" or nil
        for _, hex in ipairs(wesnoth.paths.find_reach(unit, { moves = moves })) do
            local other, from, to = wesnoth.units.get(hex), unit, hex
            if by_destination then from, to = hex, unit end
            if not other or other == unit then
                local key = from.x * 16384 + from.y + 2000
                map[key] = map[key] or {}
                table.insert(map[key], pair(to))
            end
        end
    end
    return map
end

for name, group in pairs { [""] = "own", enemy_ = "enemies" } do
    for order, by_destination in pairs { dst_src = true, src_dst = false } do
        local function get() return move_map(group, by_destination) end
        ai["get_" .. name .. order], ai["get_new_" .. name .. order] = get, get
    end
end

-- Nothing is kept that could be stale.
function ai.recalculate_move_maps() end
ai.recalculate_enemy_move_maps = ai.recalculate_move_maps

function ai.fallback_human()
    error("an AI cannot hand its turn to a player", 2)
end
