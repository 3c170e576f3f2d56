-- The `leader_goal` aspect.
local kit = wesnoth.require "ai/hexmarch/kit.lua"
local scan = ai.analysis
local quest = {}

function quest:evaluation(_, _, filter_own)
    local goal = ai.aspects.leader_goal
    if not (tonumber(goal.x) and tonumber(goal.y)) then return 0 end
    self.leader = kit.where(scan.units("leaders", filter_own), function(leader)
        return leader.moves > 0 and not kit.is_passive(leader)
    end)[1]
    if not self.leader then return 0 end
    local way = scan.way_to(self.leader, goal)
    local bearable = self.leader.hitpoints * (goal.max_risk or 1 - ai.aspects.caution)
    self.step = kit.best(scan.destinations(self.leader), function(place)
        local remaining = way(place)
        local is_safe = remaining and (scan.threat(place) < bearable or place.moves_left ==
            self.leader.moves)
        return is_safe and -remaining - place.exposure / 10
    end)
    return self.step and self.score or 0
end

function quest:execution()
    local goal = ai.aspects.leader_goal
    kit.settle(self.leader, self.step)
    if goal.auto_remove and goal.id and kit.is_ours(self.leader)
        and kit.same_hex(self.leader, goal) then
        local path = "aspect[leader_goal].facet[" .. goal.id .. "]"
        ai.note("modify_ai", { action = "delete", path = path })
    end
end

return quest
