-- Units that are outnumbered fall back. The 1.14 AI has this action; the default AI does not.
local kit = wesnoth.require "ai/hexmarch/kit.lua"
local scan = ai.analysis
local retreat = {}

local function excess(place)
    return scan.threat(place) * ai.aspects.caution * (0.5 + place.exposure) - scan.support(place)
end

function retreat:evaluation(_, _, filter_own)
    for _, unit in ipairs(kit.troops(filter_own)) do
        if excess(scan.place(unit, unit)) > 0 then
            self.unit = unit
            self.place = kit.best(scan.destinations(unit, ai.avoided()), function(place)
                return -excess(place)
            end)
            return self.score
        end
    end
    return 0
end

function retreat:execution()
    kit.settle(self.unit, self.place)
end

return retreat
