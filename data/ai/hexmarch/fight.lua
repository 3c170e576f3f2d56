-- Makes the attack that gains the most, in gold's worth of harm done against harm risked.
local field = wesnoth.require "ai/hexmarch/field.lua"
local fight = { max_score = 100000 }

-- Own losses count for less than the enemy's, or two careful armies would never meet.
local CAUTION = 0.55

local function rate(data, unit, option)
    local target, risk = option.target, field.risk(data, unit, option)
    if unit.canrecruit and not (target.canrecruit and option.kills > 0.9)
        and (option.dies > 0 or risk + option.taken / unit.hitpoints > 0.8) then
        return nil
    end
    local gain = option.dealt / target.max_hitpoints + 0.6 * option.kills + 0.15 * option.afflicts
    local loss = option.taken / unit.max_hitpoints + 0.6 * option.dies + 0.1 * math.min(risk, 1.5)
    local ground = (field.is_prize(option) and 3 or 0) + option.healing / 8 - option.exposure
    local rating = gain * field.worth(target) - CAUTION * loss * field.worth(unit)
    return rating > 0 and rating + ground or nil
end

function fight:evaluation(_, data)
    local fighters = {}
    for _, unit in ipairs(wesnoth.units.find_on_map { side = ai.side }) do
        if unit.attacks_left > 0 and not unit.petrified then fighters[#fighters + 1] = unit end
    end
    data.fight = field.best_plan(fighters, ai.attack_options, function(unit, option)
        return rate(data, unit, option)
    end)
    return data.fight and self.max_score or 0
end

function fight:execution(_, data)
    local plan = data.fight
    ai.move(plan.unit, plan.x, plan.y)
    local arrived = plan.unit.valid and plan.unit.x == plan.x and plan.unit.y == plan.y
    if arrived and plan.target.valid then
        ai.attack(plan.unit, plan.target, plan.weapon)
    end
    data.threats = nil
end

return fight
