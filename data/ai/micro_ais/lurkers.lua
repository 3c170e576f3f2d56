-- Lurkers strike at the weakest enemy from their own terrain, and stop nowhere else.
local common = wesnoth.require "ai/micro_ais/common.lua"
local scan = ai.analysis

local function lurk(unit, cfg)
    local lair = common.tag(cfg, "filter_location")
    if common.attack_weakest(unit, common.enemies(), common.outside(lair)) or cfg.stationary
        or not common.is_ours(unit) then
        return
    end
    local barred = common.outside(common.tag(cfg, "filter_location_wander") or lair)
    common.settle(unit, common.any(scan.destinations(unit, barred)))
end

return { move = common.action(common.movers, lurk) }
