-- Fights only the enemies that are near itself, its station and the place that it guards.
local common = wesnoth.require "ai/micro_ais/common.lua"

local function guard(unit, cfg)
    local station = common.hexes(cfg, "station")[1]
    local guarded = common.hexes(cfg, "guard")[1] or station
    local near = common.within(cfg.distance, unit, common.enemies())
    if not near[1] then return end
    local intruders = common.within(cfg.distance, guarded,
        common.within(cfg.distance, station, near))
    local intruder = common.nearest(guarded, intruders)
    if not (intruder and common.attack_weakest(unit, { intruder })) and common.is_ours(unit) then
        common.head_for(unit, { intruder or station })
    end
end

return { move = common.action(common.active, guard) }
