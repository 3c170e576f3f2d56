-- A leader steps off its keep for an allied leader that needs it.
local kit = wesnoth.require "ai/hexmarch/kit.lua"
local leaders = wesnoth.require "ai/default/leaders.lua"
local scan = ai.analysis
local share = {}

local function is_wanted(leader)
    for _, ally in ipairs(wesnoth.units.find_on_map { canrecruit = true }) do
        if ally.side ~= ai.side and not wesnoth.sides.is_enemy(ai.side, ally.side)
            and not leaders.is_on_keep(ally)
            and (scan.way_to(ally, leader)(ally) or math.huge) <= ally.max_moves then
            return true
        end
    end
end

function share:evaluation(_, _, filter_own)
    for _, leader in ipairs(scan.units("leaders", filter_own)) do
        local may_move = leader.moves > 0 and (not kit.is_passive(leader)
            or kit.aspect_covers("passive_leader_shares_keep", leader))
        if may_move and leaders.is_on_keep(leader) and is_wanted(leader) then
            self.leader = leader
            self.place = kit.best(scan.destinations(leader, ai.avoided()), function(place)
                return kit.distance(place, leader) == 1 and -place.exposure
            end)
            if self.place then return self.score end
        end
    end
    return 0
end

function share:execution()
    kit.settle(self.leader, self.place)
end

return share
