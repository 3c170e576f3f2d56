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
    local units = field.movable(data, false)
    if #wesnoth.sides[ai.side].recruit == 0 then -- then nothing ties a leader to the keep
        for _, leader in ipairs(field.movable(data, true)) do units[#units + 1] = leader end
    end
    data.claim = field.best_plan(units, prizes_of, function(unit, place)
        local risk = field.risk(data, unit, place)
        if risk >= (unit.canrecruit and 0.8 or 2) then return nil end
        return (place.owner > 0 and 1 or 0) - place.choices - risk
    end)
    return data.claim and self.max_score or 0
end

function claim:execution(_, data)
    field.settle(data, data.claim)
end

return claim
