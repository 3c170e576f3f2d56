-- What the candidate actions share: who is where, what is at risk, and who has moved.
local field = {}

---@return userdata[]
function field.enemies()
    local enemies = {}
    for _, unit in ipairs(wesnoth.units.find_on_map {}) do
        if wesnoth.sides.is_enemy(ai.side, unit.side) and not unit.petrified then
            enemies[#enemies + 1] = unit
        end
    end
    return enemies
end

--- The side's leaders, or else its troops, that can still move and have no place yet.
---@param leaders boolean
---@return userdata[]
function field.movable(data, leaders)
    local units = {}
    for _, unit in ipairs(wesnoth.units.find_on_map { side = ai.side, canrecruit = leaders }) do
        if unit.moves > 0 and not data.settled[unit.underlying_id] then units[#units + 1] = unit end
    end
    return units
end

--- Moves the unit, and leaves it there for the rest of the turn.
---@param plan { unit: userdata, x: integer, y: integer }
function field.settle(data, plan)
    data.settled[plan.unit.underlying_id] = true
    data.settled_count = data.settled_count + 1
    ai.move(plan.unit, plan.x, plan.y)
end

--- The share of its health that the unit may lose there before its next turn.
---@param place table from ai.destinations or ai.attack_options
---@return number
function field.risk(data, unit, place)
    data.threats = data.threats or ai.threats(ai.side)
    return (data.threats[place.key] or 0) * place.exposure / unit.hitpoints
end

--- In gold, with experience counted.
---@return number
function field.worth(unit)
    return unit.cost * (1 + unit.experience / unit.max_experience) * (unit.canrecruit and 4 or 1)
end

--- Whether the place is a village that the side would gain by taking it.
---@return boolean
function field.is_prize(place)
    return place.owner == 0 or (place.owner ~= nil and wesnoth.sides.is_enemy(ai.side, place.owner))
end

--- The item with the highest rating; `rate` returns nil for those that will not do.
---@generic Item
---@param items Item[]
---@param rate fun(item: Item): number?
---@return Item?, number
function field.best(items, rate)
    local best, best_rating = nil, -math.huge
    for _, item in ipairs(items) do
        local rating = rate(item)
        if rating and rating > best_rating then best, best_rating = item, rating end
    end
    return best, best_rating
end

--- The best-rated of all the places that `places_of` gives for any of the units.
---@param rate fun(unit: userdata, place: table): number?
---@return table? place with `unit` set
function field.best_plan(units, places_of, rate)
    local plans = {}
    for _, unit in ipairs(units) do
        local place, rating = field.best(places_of(unit), function(one) return rate(unit, one) end)
        if place then
            place.unit, place.rating = unit, rating
            plans[#plans + 1] = place
        end
    end
    return (field.best(plans, function(plan) return plan.rating end))
end

return field
