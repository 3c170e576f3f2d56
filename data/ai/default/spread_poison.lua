-- Poisoners go first, each for a different enemy that the poison will stay on.
local kit = wesnoth.require "ai/hexmarch/kit.lua"
local scan = ai.analysis
local poison = {}

local function is_poisoner(unit) return not unit.canrecruit and scan.has(unit, "poison") end

local function would_suffer(target)
    return not scan.status(target, "poisoned") and not scan.status(target, "unpoisonable")
        and scan.place(target, target).healing == 0 and not scan.has(target, "regenerate")
end

local function rate(option)
    local target = option.target
    local lets_advance = target.max_experience - target.experience <= option.unit.level
    local risk = option.dies - math.max(0, ai.aspects.aggression) / 2
    return option.poisons > 0 and risk <= 0 and not lets_advance
        and option.poisons * target.cost - option.taken / 2 - option.exposure * 10
end

function poison:evaluation(_, _, filter_own)
    local attackers, targets = kit.combatants(filter_own)
    attackers = kit.where(attackers, is_poisoner)
    targets = attackers[1] and kit.where(targets, would_suffer)
    for _, unit in ipairs(attackers) do
        local options = {}
        local near = kit.where(targets, function(target) return scan.approaches(unit, target) end)
        for weapon = 1, near[1] and #unit.attacks or 0 do
            options[#options + 1] =
                kit.best(kit.attack_options(unit, near, ai.avoided(), weapon), rate)
        end
        self.option = kit.best(options, rate)
        if self.option then return self.score end
    end
    return 0
end

function poison:execution()
    kit.attack(self.option)
end

return poison
