-- Brings a leader who is not on a keep back to the nearest.
local field = wesnoth.require "ai/hexmarch/field.lua"
local lead = { max_score = 120000 }

local function way_to_keep(data, leader)
    local from_leader = ai.travel_costs(leader, leader)
    local keep = field.best(wesnoth.map.find { terrain = "K*,K*^*,*^K*" }, function(hex)
        local cost = not wesnoth.units.get(hex) and from_leader(hex.x, hex.y)
        return cost and -cost or nil
    end)
    local from_keep = keep and ai.travel_costs(leader, keep)
    return keep and field.best_plan({ leader }, ai.destinations, function(_, place)
        return -(from_keep(place.x, place.y) or 1000) - 10 * field.risk(data, leader, place)
    end)
end

function lead:evaluation(_, data)
    if #wesnoth.sides[ai.side].recruit == 0 then return 0 end
    for _, leader in ipairs(field.movable(data, true)) do
        data.lead = not wesnoth.map.get(leader).keep and way_to_keep(data, leader)
        if data.lead then return self.max_score end
    end
    return 0
end

function lead:execution(_, data)
    field.settle(data, data.lead)
    data.spent = {}
end

return lead
