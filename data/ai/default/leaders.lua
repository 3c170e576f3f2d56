-- Leaders and their keeps.
local kit = wesnoth.require "ai/hexmarch/kit.lua"
local scan = ai.analysis
local leaders = {}

---@return boolean
function leaders.is_on_keep(leader) return scan.place(leader, leader).keep or false end

--- The keep that the leader can get to soonest. One that is taken counts as two turns further.
---@return table?, number moves
function leaders.keep_for(leader)
    local avoid, least = ai.avoided(), math.huge
    local keep = kit.best(scan.keeps(), function(keep)
        if kit.distance(leader, keep) >= least or (avoid and avoid[keep.key]) then return nil end
        local moves, occupant = scan.way_to(leader, keep)(leader), wesnoth.units.get(keep)
        if not moves or leader:movement_on(wesnoth.current.map[keep]) > leader.max_moves then
            return nil
        end
        moves = moves + (occupant and occupant ~= leader and 2 * leader.max_moves or 0)
        least = math.min(least, moves)
        return -moves
    end)
    return keep, least
end

--- Whether the side can afford any recruit of this leader's.
---@return boolean
function leaders.can_afford_recruit(leader, extra_gold)
    local _, rating = kit.best(leaders.kinds_of(leader), function(kind) return -kind.cost end)
    return -rating <= math.max(0, ai.gold() + (extra_gold or 0))
end

local rosters = {}

--- The facts of each type that the leader can recruit.
---@return table[]
function leaders.kinds_of(leader)
    local types = scan.recruit_types(leader)
    if not rosters[types] then
        local kinds = {}
        for id in types:gmatch("[^,]+") do kinds[#kinds + 1] = leaders.facts[id] or nil end
        rosters[types] = kinds
    end
    return rosters[types]
end

--- ai.analysis.recruit_facts by type id.
leaders.facts = setmetatable({}, {
    __index = function(known, id)
        known[id] = scan.recruit_facts(id) or false
        return known[id]
    end,
})

return leaders
