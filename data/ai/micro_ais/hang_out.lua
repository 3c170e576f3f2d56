-- Units gather near some place until the side is mobilised.
local common = wesnoth.require "ai/micro_ais/common.lua"
local scan = ai.analysis
local gathering = {}

local CASTLES = { terrain = "C*,C*^*,*^C*" }

local function is_mobilised(cfg, memory)
    local condition = common.tag(cfg, "mobilize_condition")
    memory.is_mobilised = memory.is_mobilised or (condition and wml.eval_conditional(condition))
        or ai.gold() < (cfg.mobilize_on_gold_less_than or -math.huge)
    return memory.is_mobilised
end

function gathering:evaluation(cfg, memory)
    return not is_mobilised(cfg, memory) and common.movers(cfg)[1] and self.score or 0
end

--- Moves are given up only when all are in place, since any move may mobilise the side.
function gathering:execution(cfg, memory)
    local filter = common.tag(cfg, "filter_location")
    local centres = filter and common.find(filter) or scan.units("leaders")
    local avoid = common.avoid(cfg) or scan.hex_set(CASTLES)
    local units = centres[1] and common.movers(cfg) or {}
    table.sort(units, function(a, b) return common.gap(a, centres) < common.gap(b, centres) end)
    for _, unit in ipairs(units) do
        if common.is_ours(unit) then
            local way = scan.travel_field(unit, centres)
            common.go_to_best(unit, avoid, function(place)
                return -(way(place) or 1000) - common.gap(place, centres) + place.moves_left / 100
            end)
        end
        if is_mobilised(cfg, memory) then return end
    end
    for _, unit in ipairs(common.movers(cfg)) do common.settle(unit) end
end

return { move = gathering }
