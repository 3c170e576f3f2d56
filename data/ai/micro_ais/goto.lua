-- Sends units to the goals that they can reach soonest, and keeps them there.
local common = wesnoth.require "ai/micro_ais/common.lua"
local scan = ai.analysis
local journey = {}

local BESIDE_ENEMY, INSIDE_AVOIDED = 100, 1000

local function tolls_for(unit, cfg, enemies, avoid)
    local ignores_enemies = cfg.ignore_units or cfg.avoid_enemies
    local blockade = common.blockade(unit, ignores_enemies and {} or enemies)
    local trespass = avoid and avoid[common.key(unit)] and INSIDE_AVOIDED or math.huge
    return common.tolls(function(hex)
        local toll = (blockade[hex.key] or 0) + (avoid and avoid[hex.key] and trespass or 0)
        for _, enemy in ipairs(cfg.avoid_enemies and enemies or {}) do
            toll = toll + (common.distance(enemy, hex) <= 1 and BESIDE_ENEMY or 0)
                + (scan.can_strike(enemy, hex) and cfg.avoid_enemies or 0)
        end
        return toll
    end)
end

--- The goals in the order of preference: free ones, those under friends, those under enemies.
local function ranks_of(goals, unit, cfg)
    local ranks = { {}, {}, {} }
    local passes_enemies = cfg.ignore_enemy_at_goal or cfg.ignore_units or cfg.avoid_enemies
        or cfg.use_straight_line
    for _, goal in ipairs(goals) do
        local other = wesnoth.units.get(goal)
        local rank = (not other or other == unit or not scan.sees(other)) and 1
            or not wesnoth.sides.is_enemy(ai.side, other.side) and 2 or passes_enemies and 3
        if rank then table.insert(ranks[rank], goal) end
    end
    return ranks
end

local function plan_among(goals, unit, cfg, tolls)
    if cfg.use_straight_line then
        local goal, distance = common.nearest(unit, goals)
        return goal and { unit = unit, goal = goal, turns = distance / unit.max_moves }
    end
    local plans = {}
    for index = 1, cfg.unique_goals and #goals or 1 do
        local way = scan.travel_field(unit, cfg.unique_goals and { goals[index] } or goals, tolls)
        plans[#plans + 1] = way(unit) and {
            unit = unit, goal = goals[index], way = way, tolls = tolls,
            turns = way(unit) / math.max(1, unit.max_moves),
        }
    end
    return (common.best(plans, function(plan) return -plan.turns end))
end

local function plan_for(unit, goals, cfg, enemies, avoid)
    local tolls = tolls_for(unit, cfg, enemies, avoid)
    for rank, group in ipairs(ranks_of(goals, unit, cfg)) do
        for _, goal in ipairs(rank == 3 and group or {}) do tolls[common.key(goal)] = 0 end
        local plan = group[1] and plan_among(group, unit, cfg, tolls)
        if plan then return plan end
    end
    return cfg.remove_movement ~= false and { unit = unit, turns = math.huge } or nil
end

function journey:evaluation(cfg, memory)
    if memory.is_over then return 0 end
    if self.turn ~= wesnoth.current.turn then
        self.turn, self.taken, self.tried = wesnoth.current.turn, {}, {}
    end
    local units = common.where(common.movers(cfg), function(unit)
        return not common.notes(memory, unit).is_released and not self.tried[unit.id]
    end)
    self.avoid = units[1] and common.avoid(cfg)
    self.goals = common.where(units[1] and common.find(common.tag(cfg, "filter_location")) or {},
        function(goal)
            return not self.taken[common.key(goal)]
                and not (self.avoid and self.avoid[common.key(goal)])
        end)
    local plans, enemies = {}, self.goals[1] and common.enemies()
    for _, unit in ipairs(self.goals[1] and units or {}) do
        plans[#plans + 1] = plan_for(unit, self.goals, cfg, enemies, self.avoid)
    end
    self.plan = common.best(plans, function(plan) return -plan.turns end)
    return self.plan and self.score or 0
end

local function walk(plan, cfg, avoid)
    local unit = plan.unit
    if plan.way then
        local path = (avoid or cfg.avoid_enemies) and common.trace(unit, plan.way, plan.tolls)
        if path and path[2] then return ai.move_along(unit, path) end
        common.go_to_best(unit, avoid, function(place)
            local remaining = plan.way(place)
            return remaining and -remaining - (remaining > 0 and place.exposure / 10 or 0)
        end)
    elseif plan.goal then
        local dx, dy = plan.goal.x - unit.x, plan.goal.y - unit.y
        local from = { x = unit.x, y = unit.y }
        common.go_to_best(unit, avoid, function(place)
            local swerve = math.abs(dx * (place.y - from.y) - dy * (place.x - from.x))
            return -common.distance(place, plan.goal) - swerve / (1 + dx * dx + dy * dy)
        end)
    end
end

function journey:execution(cfg, memory)
    local unit, changes = self.plan.unit, ai.changes
    self.tried[unit.id] = true
    if cfg.unique_goals and self.plan.goal then self.taken[common.key(self.plan.goal)] = true end
    walk(self.plan, cfg, self.avoid)
    if not common.is_ours(unit) then return end
    local has_arrived = common.gap(unit, self.goals) == 0
    if has_arrived or changes ~= ai.changes or cfg.remove_movement ~= false then
        common.settle(unit)
    end
    if has_arrived then
        common.notes(memory, unit).is_released = cfg.release_unit_at_goal or nil
        memory.is_over = cfg.release_all_units_at_goal or nil
    end
    ai.changes = ai.changes + 1 -- one unit that is stuck must not keep the others from their turn
end

return { move = journey }
