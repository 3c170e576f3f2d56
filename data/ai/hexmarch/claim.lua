-- Takes the villages in reach. A unit with few to choose from goes first, so that more are taken.
local field = wesnoth.require "ai/hexmarch/field.lua"
local claim = { max_score = 60000 }

local function prizes_of(unit)
    local prizes = {}
    for _, place in ipairs(ai.destinations(unit)) do
        if field.is_prize(place) then prizes[#prizes + 1] = place end
    end
    for _, prize in ipairs(prizes) do prize.choices = #prizes end
    return prizes
end

function claim:evaluation(_, data)
    data.claim = field.best_plan(field.movable(data, false), prizes_of, function(unit, place)
        local risk = field.risk(data, unit, place)
        return risk < 2 and (place.owner > 0 and 1 or 0) - place.choices - risk or nil
    end)
    return data.claim and self.max_score or 0
end

function claim:execution(_, data)
    field.settle(data, data.claim)
end

return claim
