-- Cowards sit still until something comes near, and then run.
local common = wesnoth.require "ai/micro_ais/common.lua"
local scan = ai.analysis

--- To a hex, or to a column or row if only one coordinate is given; 0 without either.
local function distance_to(cfg, name, place)
    local hex, x, y = common.hexes(cfg, name)[1], cfg[name .. "_x"], cfg[name .. "_y"]
    return hex and common.distance(place, hex)
        or math.abs(x and place.x - x or y and place.y - y or 0)
end

local function cower(unit, cfg)
    local feared = common.tag(cfg, "filter_second")
    local threats = feared and common.where(wesnoth.units.find_on_map(feared), function(other)
        return other ~= unit and scan.sees(other) and not scan.status(other, "petrified")
    end) or common.enemies()
    threats = common.within(cfg.distance, unit, threats)
    if not threats[1] then return end
    local _, furthest = common.best(scan.destinations(unit), function(place)
        return common.gap(place, threats)
    end)
    common.go_to_best(unit, nil, function(place)
        return common.gap(place, threats) == furthest and distance_to(cfg, "avoid", place)
            - distance_to(cfg, "seek", place) * 10000 + common.clearance(place, threats) / 100
    end)
    if cfg.attack_if_trapped then common.attack_adjacent(unit, common.enemies()) end
end

return { move = common.action(common.active, cower) }
