-- A guardian that goes back to its post after each attack. The attacks are the default AI's.
local common = wesnoth.require "ai/micro_ais/common.lua"

local function away(cfg)
    local post = common.hexes(cfg, "return")[1]
    return common.where(common.movers(cfg), function(unit)
        return not common.same_hex(unit, post)
    end)
end

return {
    move = common.action(away, function(unit, cfg)
        common.head_for(unit, common.hexes(cfg, "return"))
    end, true),
    wait = common.action(common.movers, function() end, true),
}
