-- Sends the units that have nothing to do toward targets, by value for the distance. A target is
-- worth less with each unit that is sent, so the army spreads over several.
local kit = wesnoth.require "ai/hexmarch/kit.lua"
local targets = wesnoth.require "ai/default/targets.lua"
local scan = ai.analysis
local distance = kit.distance
local advance = {}

local GOLD_PER_VALUE = 20
local WARINESS = { no = 0, offensive = 0.25, defensive = 0.75 }

local function rate(unit, target, scouting)
    local moves = scan.way_to(unit, target)(unit)
    if not moves then return 0 end
    -- Help that comes late is of no use.
    local urgency = target.kind == "support" and (moves <= 2 * unit.max_moves and 10 or 0) or 1
    return target.value * urgency * (target.kind == "village" and scouting or 1)
        / math.max(1, moves)
end

local function scouting_of(unit)
    return unit.usage == "scout" and ai.aspects.scout_village_targeting or 1
end

--- The straight line gives a bound, which spares finding the way to most targets.
local function best_target(unit, list)
    local x, y, scouting = unit.x, unit.y, scouting_of(unit)
    local bounds, best = {}, 1
    for index = 1, #list do
        local target, steps = list[index], distance(x, y, list[index].x, list[index].y)
        local boost = target.kind == "village" and scouting or target.kind == "support" and 10 or 1
        bounds[index] = target.value * boost / (steps > 1 and steps or 1)
        if bounds[index] > bounds[best] then best = index end
    end
    local best_rating = rate(unit, list[best], scouting)
    for index = 1, #list do
        local rating = bounds[index] > best_rating and rate(unit, list[index], scouting) or 0
        if rating > best_rating then best, best_rating = index, rating end
    end
    return best_rating > 0 and best, best_rating
end

local function best_unit(units, target, to_beat)
    local best = 1
    for index = 2, ai.aspects.simple_targeting and 0 or #units do
        local unit = units[index]
        local scouting = target.kind == "village" and scouting_of(unit) or 1
        if target.value * scouting / math.max(1, distance(unit, target)) > to_beat then
            local rating = rate(unit, target, scouting)
            if rating > to_beat then best, to_beat = index, rating end
        end
    end
    return best
end

local function send(unit, target)
    local aspects = ai.aspects
    local grouping = WARINESS[aspects.grouping or "no"] or 0
    local wariness = aspects.caution > 0 and aspects.caution + grouping or 0
    kit.settle(unit, (scan.step_along(unit, scan.way_to(unit, target), ai.avoided(), wariness)))
end

function advance:evaluation(_, _, filter_own)
    self.units = kit.troops(filter_own)
    self.targets = self.units[1] and targets.find()
    return self.targets and self.targets[1] and self.score or 0
end

function advance:execution()
    local units, list = self.units, self.targets
    while units[1] and list[1] do
        local index, rating = best_target(units[1], list)
        local target = index and list[index]
        local unit = table.remove(units, target and best_unit(units, target, rating) or 1)
        if target then
            target.value = target.value - math.max(1, unit.cost) / GOLD_PER_VALUE
            if target.value <= 0 then table.remove(list, index) end
            send(unit, target)
            units = kit.where(units, kit.is_ours)
        end
    end
end

return advance
