-- Units with goto_x and goto_y walk there before anything else happens.
local kit = wesnoth.require "ai/hexmarch/kit.lua"
local scan = ai.analysis
local travel = {}

function travel:evaluation(_, _, filter_own)
    for _, unit in ipairs(scan.units("travellers", filter_own)) do
        local goal = unit["goto"]
        self.unit, self.step = unit, scan.step_along(unit, scan.way_to(unit, goal))
        if self.step and not kit.is_passive(unit) then return self.score end
    end
    return 0
end

function travel:execution()
    local unit, goal = self.unit, self.unit["goto"]
    if kit.same_hex(unit, goal) then
        ai.stopunit({ ["goto"] = true }, unit)
    elseif kit.same_hex(self.step, goal) then
        ai.move(unit, goal)
    else
        ai.move_on(unit, self.step)
    end
end

return travel
