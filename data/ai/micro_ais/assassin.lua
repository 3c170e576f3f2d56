-- Assassins steal around other enemies to get at one target.
local common = wesnoth.require "ai/micro_ais/common.lua"
local scan = ai.analysis
local assassin = {}

local TOLL_PER_DAMAGE, TOLL_OFF_PREFERRED = 1, 3

local function targets_of(cfg) return common.enemies(common.tag(cfg, "filter_second")) end

assassin.attack = common.attack_action(function(cfg)
    return common.best_attack(common.units(cfg, "attackers"), targets_of(cfg))
end)

local function stalkers(cfg) return targets_of(cfg)[1] and common.active(cfg) or {} end

assassin.move = common.action(stalkers, function(unit, cfg)
    local target = targets_of(cfg)[1]
    local others = common.where(common.enemies(), function(enemy) return enemy ~= target end)
    local blockade = common.blockade(unit, others)
    local unwanted = common.outside(common.tag(cfg, "prefer"))
    local tolls = common.tolls(function(hex)
        local toll = (blockade[hex.key] or 0) + (unwanted and unwanted[hex.key] and
            TOLL_OFF_PREFERRED or 0)
        for _, enemy in ipairs(others) do
            if scan.can_strike(enemy, hex) then
                local duel = scan.duel(enemy, wesnoth.map.get_direction(unit, "n"), unit)
                toll = toll + 1 + (duel and duel.dealt or 0) * TOLL_PER_DAMAGE
            end
        end
        return toll
    end)
    local way = scan.travel_field(unit, { target }, tolls)
    if not way(unit) then return common.head_for(unit, { target }) end
    common.go_to_best(unit, nil, function(place)
        return way(place) and -way(place) - tolls[place.key] - place.exposure / 10
    end)
end)

return assassin
