-- A hunter wanders until it makes a kill, and then goes home to rest.
local common = wesnoth.require "ai/micro_ais/common.lua"

local CHANGE_OF_MIND = 0.1

local function enter(phase, unit, cfg, notes, words)
    notes.phase = phase
    if cfg.show_messages then ai.note("chat", { speaker = unit.id, message = words }) end
end

local function hunt(unit, cfg, notes)
    local attacked, prey = common.attack_weakest(unit, common.enemies())
    if not attacked and common.is_ours(unit) then
        if not notes.goal or common.same_hex(unit, notes.goal)
            or math.random() < CHANGE_OF_MIND then
            local goal = common.any(common.where(common.find(common.tag(cfg, "filter_location")),
                function(hex) return unit:movement_on(hex) <= unit.max_moves end))
            notes.goal = goal and { x = goal.x, y = goal.y }
        end
        if notes.goal and not common.head_for(unit, { notes.goal }) then notes.goal = nil end
        attacked, prey = common.attack_weakest(unit, common.enemies())
    end
    if attacked and not prey.valid and common.is_ours(unit) then
        enter("homing", unit, cfg, notes, "I have eaten, and am going home.")
    end
end

local function go_home(unit, cfg, notes)
    local home = common.hexes(cfg, "home")[1]
    if not common.attack_weakest(unit, common.within(0, home, common.enemies()))
        and common.is_ours(unit) then
        common.head_for(unit, { home })
    end
    if common.is_ours(unit) and common.same_hex(unit, home) then
        notes.rests_until = wesnoth.current.turn + (cfg.rest_turns or 3)
        enter("resting", unit, cfg, notes, "I am home, and will rest.")
    end
end

local function rest(unit, cfg, notes)
    common.attack_adjacent(unit, common.enemies())
    if common.is_ours(unit) and wesnoth.current.turn >= notes.rests_until
        and unit.hitpoints >= unit.max_hitpoints then
        enter(nil, unit, cfg, notes, "I am rested, and will hunt again.")
    end
end

--- One that is cut off from its home is left to the default AI.
local function hunters(cfg, memory)
    return common.where(common.movers(cfg), function(unit)
        return common.notes(memory, unit).phase ~= "homing"
            or select(2, common.way(unit, common.hexes(cfg, "home")))
    end)
end

return {
    move = common.action(hunters, function(unit, cfg, memory)
        local notes = common.notes(memory, unit);
        (({ homing = go_home, resting = rest })[notes.phase] or hunt)(unit, cfg, notes)
    end),
}
