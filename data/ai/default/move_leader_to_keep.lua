-- A leader that is off its keep goes back.
local kit = wesnoth.require "ai/hexmarch/kit.lua"
local leaders = wesnoth.require "ai/default/leaders.lua"
local scan = ai.analysis
local homing = {}

local function is_bound_to_keep(leader)
    return not kit.aspect_covers("leader_ignores_keep", leader)
        and (not kit.is_passive(leader) or kit.aspect_covers("passive_leader_shares_keep", leader))
end

function homing:evaluation(_, _, filter_own)
    for _, leader in ipairs(scan.units("leaders", filter_own)) do
        local keep = leader.moves > 0 and not leaders.is_on_keep(leader)
            and is_bound_to_keep(leader) and leaders.keep_for(leader)
        local step = keep and scan.step_along(leader, scan.way_to(leader, keep), ai.avoided())
        if step and not kit.same_hex(step, leader) then
            self.leader, self.step = leader, step
            return self.score
        end
    end
    return 0
end

function homing:execution()
    -- On a keep it may yet recruit and then go on.
    (self.step.keep and ai.move or ai.move_full)(self.leader, self.step)
end

return homing
