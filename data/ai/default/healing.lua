-- Hurt or poisoned units that found no fight go to a village.
local havens = wesnoth.require "ai/default/havens.lua"
local kit = wesnoth.require "ai/hexmarch/kit.lua"
local scan = ai.analysis
local healing = {}

local WORTH_HEALING = 4 -- hit points

local function needs_care(unit)
    return (unit.max_hitpoints - unit.hitpoints >= WORTH_HEALING or scan.status(unit, "poisoned"))
        and not scan.has(unit, "regenerate") and not scan.status(unit, "guardian")
        and not kit.is_passive(unit)
end

function healing:evaluation(_, _, filter_own)
    for _, unit in ipairs(kit.where(scan.units("movers", filter_own), needs_care)) do
        self.unit = unit
        self.haven = kit.best(havens.in_reach(unit), function(place)
            local threat = scan.threat(place) * (unit.canrecruit and 2 or 1)
            return threat < unit.hitpoints and -threat
        end)
        if self.haven then return self.score end
    end
    return 0
end

function healing:execution()
    kit.settle(self.unit, self.haven)
end

return healing
