-- Recruits what does best against the enemy's army for its price, and keeps the army mixed.
local field = wesnoth.require "ai/hexmarch/field.lua"
local recruit = { max_score = 180000 }

local function enemy_types()
    local types = {}
    for _, unit in ipairs(field.enemies()) do types[#types + 1] = unit.type end
    for _, side in ipairs(wesnoth.sides) do
        local recruits = side:is_enemy(ai.side) and side.recruit or {}
        table.move(recruits, 1, #recruits, #types + 1, types)
    end
    return types
end

local function merit(id, enemies)
    local kind = wesnoth.unit_types[id]
    local dealt, taken, known = 0.01, 0.01, {}
    local _, ease = ai.matchup(id, id)
    for _, enemy in ipairs(enemies) do
        known[enemy] = known[enemy] or { (ai.matchup(id, enemy)), (ai.matchup(enemy, id)) }
        dealt, taken = dealt + known[enemy][1], taken + known[enemy][2]
    end
    return math.sqrt(dealt / taken) * math.sqrt(ease * kind.max_moves) / math.max(1, kind.cost)
end

function recruit:evaluation(_, data)
    local side = wesnoth.sides[ai.side]
    local gold, enemies = side.gold, nil
    data.merits = data.merits or {}
    data.recruit = field.best(side.recruit, function(id)
        if not wesnoth.unit_types[id] or wesnoth.unit_types[id].cost > gold then return nil end
        enemies = enemies or enemy_types()
        data.merits[id] = data.merits[id] or merit(id, enemies)
        local present = #wesnoth.units.find_on_map { side = ai.side, type = id }
        return data.merits[id] * (0.8 + 0.4 * math.random()) / (1 + 0.2 * present)
    end)
    local at_keep = false
    for _, leader in ipairs(wesnoth.units.find_on_map { side = ai.side, canrecruit = true }) do
        at_keep = at_keep or wesnoth.map.get(leader).keep
    end
    return data.recruit and at_keep and self.max_score or 0
end

function recruit:execution(_, data)
    ai.recruit(data.recruit)
end

return recruit
