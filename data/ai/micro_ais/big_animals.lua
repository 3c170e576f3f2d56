-- Lone predators on long journeys. They attack what they meet, and keep away from their like.
local common = wesnoth.require "ai/micro_ais/common.lua"
local scan = ai.analysis

local CHANGE_OF_MIND, TRIES = 0.1, 20
local APPETITE, DREAD = 1000, 100000

local function new_goal(unit, cfg)
    local range = common.find(common.tag(cfg, "filter_location"))
    for _ = 1, range[1] and TRIES or 0 do
        local goal = common.any(range)
        if unit:movement_on(goal) <= unit.max_moves and scan.way_to(unit, goal)(unit) then
            return { x = goal.x, y = goal.y }
        end
    end
end

local function roam(unit, cfg, memory)
    local notes = common.notes(memory, unit)
    if not notes.goal or common.same_hex(unit, notes.goal) or math.random() < CHANGE_OF_MIND then
        notes.goal = new_goal(unit, cfg)
    end
    local dreaded = common.tag(cfg, "avoid_unit")
    local rivals = dreaded and common.enemies(dreaded) or {}
    local prey = common.enemies(dreaded and { wml.tag["not"](dreaded) })
    local way = scan.way_to(unit, notes.goal or unit)
    local barred = common.outside(common.tag(cfg, "filter_location_wander"))
    common.go_to_best(unit, barred, function(place)
        local rating = -(way(place) or APPETITE) + (common.gap(place, prey) == 1 and APPETITE or 0)
        for _, rival in ipairs(rivals) do
            local room = common.distance(place, rival)
            rating = rating - (room == 1 and DREAD or scan.can_strike(rival, place) and 10 / room
                or 0)
        end
        return rating
    end)
    local _ = common.attack_adjacent(unit, prey) or common.attack_adjacent(unit, common.enemies())
end

return { move = common.action(common.movers, roam) }
