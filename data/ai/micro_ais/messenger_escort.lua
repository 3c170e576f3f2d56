-- Messengers follow their waypoints, while the other units clear the way and keep around them.
local common = wesnoth.require "ai/micro_ais/common.lua"
local scan = ai.analysis
local escort = {}

local CLOSE_ENOUGH, ROAD_WIDTH = 3, 3

local function waypoint_of(unit, cfg, memory)
    local notes, waypoints = common.notes(memory, unit), common.hexes(cfg, "waypoint")
    notes.next = notes.next or 1
    while notes.next < #waypoints
        and common.distance(unit, waypoints[notes.next]) <= CLOSE_ENOUGH do
        notes.next = notes.next + 1
    end
    return waypoints[notes.next], notes.next
end

--- Those that have come furthest are first.
local function messengers(cfg, memory, group)
    local units, progress = common.units(cfg, group or "own"), {}
    for _, unit in ipairs(units) do
        local waypoint, number = waypoint_of(unit, cfg, memory)
        progress[unit] = (number * 10000 - common.distance(unit, waypoint))
            * (cfg.invert_order and -1 or 1)
    end
    table.sort(units, function(a, b) return progress[a] > progress[b] end)
    return units
end

local function escorts(cfg, memory, group)
    local couriers = messengers(cfg, memory)
    local units = couriers[1] and scan.units(group, common.tag(cfg, "filter_second")) or {}
    return common.where(units, function(unit) return common.gap(unit, couriers) > 0 end)
end

escort.attack = common.attack_action(function(cfg, memory)
    for _, messenger in ipairs(messengers(cfg, memory)) do
        local way = scan.way_to(messenger, (waypoint_of(messenger, cfg, memory)))
        local ahead = common.within(messenger.max_moves + 1, messenger, common.enemies())
        local in_the_way = common.where(way(messenger) and ahead or {}, function(enemy)
            return way(enemy)
                and common.distance(messenger, enemy) + way(enemy) <= way(messenger) + ROAD_WIDTH
        end)
        local option = in_the_way[1]
            and common.best_attack(escorts(cfg, memory, "attackers"), in_the_way, common.avoid(cfg))
        if option then return option end
    end
end)

local function parting_shot(unit, cfg)
    local options = {}
    for _, enemy in ipairs(common.within(1, unit, common.enemies())) do
        for weapon = 1, #unit.attacks do
            options[#options + 1] = scan.duel(unit, unit, enemy, weapon)
        end
    end
    local option = common.best(options, function(option)
        return (not option.answered or (option.kills >= (cfg.enemy_death_chance or 0.67)
            and option.dies <= (cfg.messenger_death_chance or 0))) and common.profit(option, 1)
    end)
    if option then common.attack(option) end
end

local function ready_messengers(cfg, memory) return messengers(cfg, memory, "movers") end

escort.move = common.action(ready_messengers, function(unit, cfg, memory)
    local waypoint = waypoint_of(unit, cfg, memory)
    local step = scan.step_along(unit, (common.way(unit, { waypoint })), common.avoid(cfg))
    if common.distance(unit, waypoint) <= unit.moves and not common.same_hex(unit, waypoint)
        and wesnoth.units.get(waypoint.x, waypoint.y) and common.clear_hex(waypoint) then
        step = scan.step_along(unit, (common.way(unit, { waypoint })), common.avoid(cfg))
    end
    common.settle(unit, step)
    if common.is_ours(unit) and unit.attacks_left > 0 then parting_shot(unit, cfg) end
end)

local function ready_escorts(cfg, memory) return escorts(cfg, memory, "movers") end

escort.escort_move = common.action(ready_escorts, function(unit, cfg, memory)
    local couriers = messengers(cfg, memory)
    local rank = 0
    local messenger = common.best(couriers, function(courier)
        rank = rank + 1
        return -common.distance(unit, courier) - rank
    end)
    local waypoint = waypoint_of(messenger, cfg, memory)
    local way = scan.way_to(unit, messenger)
    local enemies = common.within(2 * messenger.max_moves, messenger, common.enemies())
    common.go_to_best(unit, common.avoid(cfg), function(place)
        -- Around the messenger, on the side of the danger or else ahead, but off its goal.
        local lead = enemies[1] and common.gap(place, enemies) or common.distance(place, waypoint)
        return way(place) and not common.same_hex(place, waypoint)
            and -math.max(way(place), enemies[1] and 2 or 1) * 3 - lead - place.exposure
    end)
end, true)

return escort
