-- Combat shuns an enemy that any fight would advance and heal. Left alone it would block for ever,
-- so this tries for a kill first, and failing that makes it advance while others can still strike.
local kit = wesnoth.require "ai/hexmarch/kit.lua"
local attack = {}

local AFTER_COMBAT = 20

local function experience_due(unit) return unit.max_experience - unit.experience end

local function rate(option)
    local is_bearable = option.dies <= math.max(option.kills, ai.aspects.aggression)
    return is_bearable and option.kills * 100 - option.dies * option.unit.cost - option.taken / 10
end

function attack:evaluation(_, _, filter_own)
    local attackers, targets = kit.combatants(filter_own)
    local _, top_level = kit.best(attackers, function(unit) return unit.level end)
    targets = kit.where(targets, function(target) return experience_due(target) <= top_level end)
    local options = {}
    for _, unit in ipairs(targets[1] and ai.aspects.aggression > 0 and attackers or {}) do
        local ripe = kit.where(targets, function(target)
            return not unit.canrecruit and experience_due(target) <= unit.level
        end)
        options[#options + 1] = kit.best(kit.attack_options(unit, ripe, ai.avoided()), rate)
    end
    self.option = kit.best(options, rate)
    if not self.option then return 0 end
    return self.option.kills > 0 and self.score or self.score - AFTER_COMBAT
end

function attack:execution()
    kit.attack(self.option)
end

return attack
