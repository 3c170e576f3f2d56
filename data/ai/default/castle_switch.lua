-- For the experimental AI: once it has recruited, a leader moves up to a safe keep nearer the
-- enemy.
local kit = wesnoth.require "ai/hexmarch/kit.lua"
local leaders = wesnoth.require "ai/default/leaders.lua"
local scan = ai.analysis
local switch = {}

function switch:evaluation(_, _, filter_own)
    local rivals = scan.units("enemies", { canrecruit = true })
    for _, leader in ipairs(rivals[1] and scan.units("leaders", filter_own) or {}) do
        local is_done = not scan.recruit_places(leader)[1] or not leaders.can_afford_recruit(leader)
        if leader.moves > 0 and is_done and not kit.is_passive(leader) then
            self.leader = leader
            self.keep = kit.best(scan.destinations(leader, ai.avoided(), "keep"), function(keep)
                return scan.threat(keep) == 0 and -select(2, kit.nearest(keep, rivals))
            end)
            if self.keep and not kit.same_hex(self.keep, leader) then return self.score end
        end
    end
    return 0
end

function switch:execution()
    ai.move(self.leader, self.keep)
end

return switch
