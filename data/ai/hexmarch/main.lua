-- Starts an AI: loads the API that only reads, defines `ai`, and plays a turn when asked.
local native = ...

--- Runs one of the engine's own scripts, which get the natives.
function native.include(path)
    return assert(load(native.read_file(path), "@" .. path))(native)
end

collectgarbage("stop") -- until all is compiled

for part in ("sandbox base strings wml units board"):gmatch("%S+") do
    native.include("lua/api/" .. part .. ".lua")
end

ai = { analysis = { status = native.unit_status } }
for name in ([[approaches assaults can_strike destinations duel has hex_set keeps matchup place
    recruit_facts recruit_places recruit_types sees step_along support threat travel_field units
    villages]]):gmatch("%S+") do
    ai.analysis[name] = native[name]
end
function ai.analysis.scenery() return native.ask("scenery") end

local fields, field_count, map_revision = {}, 0, nil
local CELLS_OF_FIELDS = 2000000 -- at 20 bytes each

--- The moves from any hex to `goal`, as travel_field gives them, but kept from turn to turn.
---@return userdata
function ai.analysis.way_to(unit, goal)
    local gait = native.gait(unit)
    if not gait then return native.travel_field(unit, { goal }) end
    if map_revision ~= native.map_revision() or field_count <= 0 then
        local size = native.board_facts()
        fields, map_revision = {}, native.map_revision()
        field_count = CELLS_OF_FIELDS // (size.width * size.height) + 2
    end
    local known, key = fields[gait] or {}, goal.x * 1024 + goal.y
    if not known[key] then
        fields[gait], field_count = known, field_count - 1
        known[key] = native.travel_field(unit, { goal })
    end
    return known[key]
end

native.include("ai/hexmarch/orders.lua")
native.include("ai/hexmarch/aspects.lua")
native.scripts = native.include("ai/hexmarch/scripts.lua")
local memory = native.include("ai/hexmarch/memory.lua")
local stages = native.include("ai/hexmarch/stages.lua")

native.candidates.preload()
collectgarbage("generational") -- nearly all that an AI makes is dropped at once
collectgarbage("restart")

function native.play_turn(seed)
    math.randomseed(seed)
    ai.side = wesnoth.current.side
    ai.data = ai.data or memory.recall()
    native.begin_aspects()
    stages.play()
    memory.store(ai.data)
    if native.may_act() then native.order("end_turn", {}) end
end
