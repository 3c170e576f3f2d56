-- Sends the badly wounded and the poisoned to a village where they can heal.
local field = wesnoth.require "ai/hexmarch/field.lua"
local recover = { max_score = 80000 }

function recover:evaluation(_, data)
    local wounded = {}
    for _, unit in ipairs(field.movable(data, false)) do
        if unit.hitpoints * 2 < unit.max_hitpoints or unit.status.poisoned then
            wounded[#wounded + 1] = unit
        end
    end
    data.recover = field.best_plan(wounded, ai.destinations, function(unit, place)
        return place.healing > 0 and field.worth(unit) / (1 + field.risk(data, unit, place)) or nil
    end)
    return data.recover and self.max_score or 0
end

function recover:execution(_, data)
    field.settle(data, data.recover)
end

return recover
