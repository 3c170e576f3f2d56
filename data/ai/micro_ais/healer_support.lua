-- Healers stand by those who need them, and fight last if at all.
local healers = wesnoth.require "ai/default/healers.lua"
local common = wesnoth.require "ai/micro_ais/common.lua"
local scan = ai.analysis
local support = { move = {} }

local function is_healer(unit, cfg)
    return scan.has(unit, "heals") and unit:matches(common.tag(cfg, "filter"))
end

function support.restraint(cfg)
    return { own = function(unit) return not is_healer(unit, cfg) end }
end

function support.move:evaluation(cfg)
    self.post = healers.best_post(common.where(common.movers(cfg), healers.is_free), {
        patients = common.tag(cfg, "filter_second"),
        injured_only = cfg.injured_units_only,
        max_threats = cfg.max_threats or 9999,
    })
    return self.post and self.score or 0
end

function support.move:execution()
    common.settle(self.post.unit, self.post)
end

support.may_attack = common.attack_action(function(cfg)
    local aspects = ai.aspects
    local units = common.where(common.units(cfg, "attackers"), function(unit)
        return is_healer(unit, cfg) and not common.is_passive(unit)
    end)
    local assault = units[1] and scan.assaults(units, ai.combatants().enemy, ai.avoided(),
        aspects.aggression, aspects.leader_aggression, aspects.caution)
    return assault and assault[1]
end)

return support
