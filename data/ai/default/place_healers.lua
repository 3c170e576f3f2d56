-- Healers that have not attacked stand by the units that have.
local healers = wesnoth.require "ai/default/healers.lua"
local kit = wesnoth.require "ai/hexmarch/kit.lua"
local place = {}

function place:evaluation(_, _, filter_own)
    local units = kit.where(ai.analysis.units("movers", filter_own), function(unit)
        return not unit.canrecruit and healers.is_free(unit)
    end)
    self.post = healers.best_post(units, { injured_only = true })
    return self.post and self.score or 0
end

function place:execution()
    kit.settle(self.post.unit, self.post)
end

return place
