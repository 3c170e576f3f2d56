-- With no target left, units go after the nearest enemy.
local kit = wesnoth.require "ai/hexmarch/kit.lua"
local scan = ai.analysis
local chase = {}

function chase:evaluation(_, _, filter_own)
    local units = kit.troops(filter_own)
    local enemies = units[1] and scan.units("enemies")
    for _, unit in ipairs(enemies and enemies[1] and units or {}) do
        local step = scan.step_along(unit, scan.travel_field(unit, enemies), ai.avoided(), 0)
        if step then
            self.unit, self.step = unit, step
            return self.score
        end
    end
    return 0
end

function chase:execution()
    kit.settle(self.unit, self.step)
end

return chase
