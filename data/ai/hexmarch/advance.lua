-- Marches the rest toward villages and enemies, by way of good ground.
local field = wesnoth.require "ai/hexmarch/field.lua"
local advance = { max_score = 20000 }

local function goals()
    local found = {}
    for _, enemy in ipairs(field.enemies()) do
        local value = enemy.canrecruit and 2 or 1
        found[#found + 1] = { x = enemy.x, y = enemy.y, value = value, wear = 0.9 }
    end
    for _, hex in ipairs(wesnoth.map.find { gives_income = true, include_borders = false }) do
        if field.is_prize(wesnoth.map.get(hex)) then
            found[#found + 1] = { x = hex.x, y = hex.y, value = 1.5, wear = 0.3 }
        end
    end
    return found
end

function advance:evaluation(_, data)
    data.marchers = field.movable(data, false)
    return #data.marchers > 0 and self.max_score or 0
end

local function march(data, unit, all_goals, wariness)
    local from_unit = ai.travel_costs(unit, unit)
    local goal = field.best(all_goals, function(candidate)
        local cost = from_unit(candidate.x, candidate.y)
        return cost and candidate.value / (cost + unit.max_moves)
    end)
    if not goal then return { unit = unit, x = unit.x, y = unit.y } end
    goal.value = goal.value * goal.wear -- it needs fewer of the others now
    local from_goal = ai.travel_costs(unit, goal)
    return field.best_plan({ unit }, ai.destinations, function(_, place)
        local turns = (from_goal(place.x, place.y) or 1000) / unit.max_moves
        return -turns - wariness * math.min(field.risk(data, unit, place), 2) - 0.2 * place.exposure
    end)
end

function advance:execution(_, data)
    local all_goals = goals()
    local outnumbered = #field.enemies() / #wesnoth.units.find_on_map { side = ai.side }
    for _, unit in ipairs(data.marchers) do
        if unit.valid == "map" and unit.max_moves > 0 then
            field.settle(data, march(data, unit, all_goals, 0.6 * math.min(outnumbered, 1.5)))
        end
    end
end

return advance
