-- For the experimental AI: while the side has less than its share of villages, the unit nearest to
-- another heads for it.
local kit = wesnoth.require "ai/hexmarch/kit.lua"
local targets = wesnoth.require "ai/default/targets.lua"
local scan = ai.analysis
local hunt = {}

function hunt:evaluation(_, _, filter_own)
    local all = scan.villages()
    if wesnoth.sides[ai.side].num_villages >= #all / #wesnoth.sides then return 0 end
    local wanted = kit.where(all, targets.village_test())
    self.unit = kit.best(wanted[1] and kit.troops(filter_own) or {}, function(unit)
        return -select(2, kit.nearest(unit, wanted))
    end)
    self.wanted = wanted
    return self.unit and self.score or 0
end

function hunt:execution()
    local way = scan.travel_field(self.unit, self.wanted)
    kit.settle(self.unit, (scan.step_along(self.unit, way, ai.avoided(), 0)))
end

return hunt
