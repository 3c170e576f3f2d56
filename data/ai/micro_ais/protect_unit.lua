-- Brings units to their goals, away from enemies and close to friends.
local common = wesnoth.require "ai/micro_ais/common.lua"
local scan = ai.analysis
local protect = {}

local TOLL_OF_A_LIFE, PRICE_OF_A_LIFE = 20, 200 -- in moves: to pass through, and to stop

local function goal_of(unit, cfg)
    for ward in wml.child_range(cfg, "unit") do
        if tostring(ward.id) == unit.id then return common.hexes(ward, "goal")[1] end
    end
end

local function wards(cfg, group)
    return common.where(scan.units(group), function(unit) return goal_of(unit, cfg) end)
end

function protect.restraint(cfg)
    return { own = function(unit) return not goal_of(unit, cfg) end }
end

local function arriving(cfg)
    return common.where(wards(cfg, "movers"), function(unit)
        return common.gap(goal_of(unit, cfg), scan.destinations(unit)) == 0
    end)
end

protect.finish = common.action(arriving, function(unit, cfg)
    common.settle(unit, goal_of(unit, cfg))
end)

--- The share of its health that the unit stands to lose there.
local function risk(unit, place)
    local _, count, damage = scan.threat(place)
    return count > 0 and 0.1 + damage * scan.place(unit, place).exposure / unit.hitpoints or 0
end

--- Only an attack that cannot cost its life, now or on the enemy's turn.
protect.attack = common.attack_action(function(cfg)
    local options = {}
    for _, unit in ipairs(wards(cfg, "attackers")) do
        options[#options + 1] = common.best(common.attack_options(unit, common.enemies()),
            function(option)
                local _, _, damage = scan.threat(option)
                local is_safe = option.dies == 0 and unit.hitpoints - 2 * option.taken > damage
                return is_safe and option.kills > 0.5 and common.profit(option, 2)
            end)
    end
    return options[1]
end)

protect.move = common.action(function(cfg) return wards(cfg, "movers") end, function(unit, cfg)
    local tolls = common.tolls(function(hex)
        return math.min(1, risk(unit, hex)) * TOLL_OF_A_LIFE
    end)
    local way = scan.travel_field(unit, { goal_of(unit, cfg) }, tolls)
    local friends = common.where(scan.units("own"), function(other) return other ~= unit end)
    common.go_to_best(unit, nil, function(place)
        return -(way(place) or common.distance(place, goal_of(unit, cfg)))
            - risk(unit, place) * PRICE_OF_A_LIFE - math.min(6, common.gap(place, friends)) / 2
    end)
end)

return protect
