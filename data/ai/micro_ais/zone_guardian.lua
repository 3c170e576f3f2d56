-- Roams a zone, or waits at a station, until an enemy enters.
local common = wesnoth.require "ai/micro_ais/common.lua"

local function guard(unit, cfg)
    local zone = common.tag(cfg, "filter_location")
    local watched = common.tag(cfg, "filter_location_enemy") or zone
    local intruders = common.enemies { wml.tag.filter_location(watched) }
    local station = common.hexes(cfg, "station")[1]
    if common.attack_weakest(unit, intruders) or not common.is_ours(unit) then return end
    if intruders[1] or station then
        common.head_for(unit, intruders[1] and intruders or { station })
    else
        common.roam(unit, zone)
    end
end

return { move = common.action(common.active, guard) }
