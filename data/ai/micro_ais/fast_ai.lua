-- Decides for one unit at a time, for scenarios with very many.
local targets = wesnoth.require "ai/default/targets.lua"
local common = wesnoth.require "ai/micro_ais/common.lua"
local scan = ai.analysis
local fast = { combat = {}, move = {} }

local function combatants(cfg)
    local own, foes = common.tag(cfg, "filter"), common.tag(cfg, "filter_second")
    local sides = (own or foes)
        and { own = scan.units("attackers", own), enemy = scan.units("enemies near", foes) }
        or ai.combatants()
    if cfg.attack_hidden_enemies then return sides.own, scan.units("enemies hidden too", foes) end
    return sides.own, common.where(sides.enemy, scan.sees)
end

--- Attacks from hexes that weaker units could leave.
local function add_occupied(options, unit, enemies, avoid)
    for _, place in ipairs(scan.destinations(unit, avoid, "occupied too")) do
        local other = wesnoth.units.get(place.x, place.y)
        if other and other ~= unit and other.side == ai.side and scan.destinations(other)[2] then
            for _, enemy in ipairs(common.within(1, place, enemies)) do
                options[#options + 1] = scan.duel(unit, place, enemy)
            end
        end
    end
end

local function best_option(unit, enemies, cfg, is_allowed)
    local avoid, weight = common.avoid(cfg), cfg.leader_weight or 2
    local care = (1 - math.min(1, ai.aspects.aggression)) * (unit.canrecruit and weight or 1)
    local options = common.attack_options(unit, enemies, avoid)
    if cfg.include_occupied_attack_hexes then add_occupied(options, unit, enemies, avoid) end
    return (common.best(options, function(option)
        local profit = common.profit(option, care / (option.target.canrecruit and weight or 1))
        return profit > 0 and (not is_allowed or is_allowed(option))
            and profit * (option.target.canrecruit and weight or 1) - option.exposure / 100
    end))
end

local function strike(option)
    local occupant = wesnoth.units.get(option.x, option.y)
    if occupant and occupant ~= option.unit then common.clear_hex(option) end
    common.attack(option)
end

function fast.combat:evaluation(cfg)
    local units, enemies = combatants(cfg)
    local sign = cfg.weak_units_first and -1 or 1
    units = common.where(units, function(unit) return not unit.canrecruit end)
    table.sort(units, function(a, b) return a.hitpoints * sign > b.hitpoints * sign end)
    for _, unit in ipairs(units) do
        self.option = best_option(unit, enemies, cfg)
        if self.option then return self.score end
    end
    return 0
end

function fast.combat:execution() strike(self.option) end

local function is_safe_for_leader(option, cfg)
    local function menace(place)
        local _, count, _, hitpoints = scan.threat(place)
        return hitpoints, count
    end
    local hitpoints, count = menace(option)
    -- The target itself is always in reach, and what is left of it is weighed in the odds.
    local others = (hitpoints - option.target.hitpoints) * (cfg.leader_weight or 2)
    return (count <= (cfg.leader_attack_max_units or 3) and others <= option.unit.hitpoints)
        or (cfg.threatened_leader_fights
            and hitpoints <= menace(option.unit) * (cfg.leader_additional_threat or 1))
end

fast.combat_leader = { execution = fast.combat.execution }

function fast.combat_leader:evaluation(cfg)
    local units, enemies = combatants(cfg)
    for _, unit in ipairs(units) do
        self.option = unit.canrecruit and not common.is_passive(unit)
            and best_option(unit, enemies, cfg, function(option)
                return is_safe_for_leader(option, cfg)
            end)
        if self.option then return self.score end
    end
    return 0
end

--- Villages near home, but spread out.
local function village_goals(count, home, avoid)
    local is_wanted, goals = targets.village_test(), {}
    local villages = common.where(scan.villages(), function(village)
        return is_wanted(village) and not (avoid and avoid[village.key])
    end)
    for index = 1, math.min(count, #villages) do
        goals[index] = common.best(villages, function(village)
            local spacing = common.gap(village, goals)
            return spacing > 0 and math.min(spacing, 8) / 2 - common.distance(home, village)
        end)
    end
    return goals
end

--- The first unit, by straight distance in turns, whose way is not much longer; else the quickest.
local function unit_for(goal, units, factor)
    local function turns(unit, moves) return moves / math.max(1, unit.max_moves) end
    table.sort(units, function(a, b)
        return turns(a, common.distance(a, goal)) < turns(b, common.distance(b, goal))
    end)
    for _, unit in ipairs(units) do
        local moves = scan.way_to(unit, goal)(unit)
        if moves and moves <= common.distance(unit, goal) * factor then return unit end
    end
    return (common.best(units, function(unit)
        local moves = scan.way_to(unit, goal)(unit)
        return moves and -turns(unit, moves)
    end))
end

function fast.move:evaluation()
    return common.troops()[1] and self.score or 0
end

function fast.move:execution(cfg)
    local units, avoid = common.troops(), common.avoid(cfg)
    local home = scan.units("leaders")[1] or units[1]
    home = { x = home.x, y = home.y }
    local function send_one(goal)
        local unit = unit_for(goal, units, math.max(1.1, cfg.move_cost_factor or 2))
        if unit then
            common.settle(unit, (scan.step_along(unit, scan.way_to(unit, goal), avoid)))
        end
        units = common.where(units, function(other)
            return common.is_ours(other) and other ~= unit
        end)
        return unit
    end
    local to_villages = math.ceil(#units * ai.aspects.village_value / 4)
    for _, village in ipairs(village_goals(to_villages, home, avoid)) do send_one(village) end
    local rivals = {}
    for _, rival in ipairs(scan.units("enemies", { canrecruit = true })) do
        local hex = { x = rival.x, y = rival.y }
        rivals[#rivals + 1] = not (avoid and avoid[common.key(hex)]) and hex or nil
    end
    table.sort(rivals, function(a, b)
        return common.distance(home, a) < common.distance(home, b)
    end)
    repeat
        local before = #units
        for _, rival in ipairs(rivals) do send_one(rival) end
    until #units == before
end

return fast
