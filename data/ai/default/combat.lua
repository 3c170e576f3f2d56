-- Makes the first attack of the best combination. The rest is planned anew once the dice are seen.
local kit = wesnoth.require "ai/hexmarch/kit.lua"
local scan = ai.analysis
local combat = {}

function combat:evaluation(_, _, filter_own)
    local attackers, targets = kit.combatants(filter_own)
    local aspects = ai.aspects
    self.assault = attackers[1] and scan.assaults(attackers, targets, ai.avoided(),
        aspects.aggression, aspects.leader_aggression, aspects.caution)
    return self.assault and self.score or 0
end

function combat:execution()
    kit.attack(self.assault[1])
end

return combat
