-- Walks a round of waypoints, and attacks what it comes upon.
local common = wesnoth.require "ai/micro_ais/common.lua"
local scan = ai.analysis

local function victims(unit, cfg, range)
    local filter = cfg.attack and { id = cfg.attack }
    local enemies = cfg.attack_invisible_enemies and scan.units("enemies hidden too", filter)
        or common.enemies(filter)
    return common.within(range, unit, enemies)
end

--- False when a round that is walked once has ended.
local function turn_to_next(notes, count, cfg)
    local step = notes.step or 1
    if cfg.one_time_only and notes.next == count then return false end
    if cfg.out_and_back and (notes.next + step > count or notes.next + step < 1) then
        step = -step
    end
    notes.step, notes.next = step, (notes.next + step - 1) % count + 1
    return true
end

--- Goes toward the waypoint, but only as far as the first hex with a victim in range.
local function walk(unit, waypoint, cfg)
    local range, way = cfg.attack_range or 1, common.way(unit, { waypoint })
    local step = scan.step_along(unit, way)
    if not step or common.same_hex(step, unit) then return false end
    local path = range > 1 and wesnoth.paths.find_path(unit, step) or {}
    for index = 2, #path do
        if victims(path[index], cfg, range)[1] and not wesnoth.units.get(path[index]) then
            return ai.move(unit, path[index]).gamestate_changed
        end
    end
    return ai.move(unit, step).gamestate_changed
end

local function patrol(unit, cfg, memory)
    local notes, waypoints = common.notes(memory, unit), common.hexes(cfg, "waypoint")
    notes.next = notes.next or 1
    local turns_in_place = 0
    while common.is_ours(unit) and turns_in_place <= #waypoints do
        local waypoint = waypoints[notes.next]
        local is_last = cfg.one_time_only and notes.next == #waypoints
        local squatter = is_last and common.within(0, waypoint, common.enemies()) or {}
        local is_taken = wesnoth.units.get(waypoint.x, waypoint.y) ~= nil
        if common.attack_weakest(unit, squatter)
            or common.attack_weakest(unit, victims(unit, cfg, cfg.attack_range or 1))
            or not common.is_ours(unit) then
            return
        elseif common.distance(unit, waypoint) <= (is_taken and 1 or 0) then
            if not turn_to_next(notes, #waypoints, cfg) then return end
            turns_in_place = turns_in_place + 1
        elseif walk(unit, waypoint, cfg) then
            turns_in_place = 0
        else
            return
        end
    end
end

return { move = common.action(common.movers, patrol) }
