-- What the ways of recruiting share: who can recruit what, how good it is, and where it goes.
local kit = wesnoth.require "ai/hexmarch/kit.lua"
local leaders = wesnoth.require "ai/default/leaders.lua"
local scan = ai.analysis
local muster = {}

--- Each leader that has room in its castle, as { leader, places, kinds }.
---@return table[]
function muster.castles(filter)
    local castles = {}
    for _, leader in ipairs(scan.units("leaders", filter)) do
        local places, kinds = scan.recruit_places(leader), leaders.kinds_of(leader)
        if places[1] then
            castles[#castles + 1] = { leader = leader, places = places, kinds = kinds }
        end
    end
    return castles
end

--- The free hex that lies nearest to an enemy.
---@return table
function muster.front_place(castle)
    local enemy = kit.nearest(castle.leader, scan.units("enemies", { canrecruit = true }))
        or kit.nearest(castle.leader, scan.units("enemies"))
    return enemy and kit.nearest(enemy, castle.places) or castle.places[1]
end

--- The enemy's unit types by weight: those on the map, and less so those that it could recruit.
local function opposition()
    local weights, ids = {}, {}
    local function add(id, weight)
        if not weights[id] then weights[id], ids[#ids + 1] = 0, id end
        weights[id] = weights[id] + weight
    end
    local sides = {}
    for _, enemy in ipairs(scan.units("enemies")) do
        add(enemy.type, enemy.hitpoints / enemy.max_hitpoints)
        if enemy.canrecruit and not sides[enemy.side] then
            sides[enemy.side] = true
            for _, kind in ipairs(leaders.kinds_of(enemy)) do add(kind.id, 0.5) end
        end
    end
    return ids, weights
end

local edges = {}

--- The matchups depend on the terrain, and are otherwise kept for the whole game.
function muster.forget_matchups() edges = {} end

local function edge_over(kind, id)
    local known = edges[kind] or {}
    if not known[id] then
        local own, theirs = scan.matchup(kind.id, id)
        edges[kind], known[id] = known, math.log((own + 0.1) / (theirs + 0.1))
    end
    return known[id]
end

--- What each kind is worth for its price against this enemy on this map; the best has 1.
---@param kinds table[] as ai.analysis.recruit_facts gives them
---@return table<table, number>
function muster.merits(kinds)
    local ids, weights = opposition()
    local merits, top = {}, -math.huge
    for _, kind in ipairs(kinds) do
        local sum, total = 0, 0.001
        for _, id in ipairs(ids) do
            sum, total = sum + edge_over(kind, id) * weights[id], total + weights[id]
        end
        merits[kind] = sum / total + 0.5 * math.log(kind.pace + 0.1)
            - 1.2 * math.log(math.max(1, kind.cost))
        top = math.max(top, merits[kind])
    end
    local shares = {}
    for _, kind in ipairs(kinds) do shares[kind] = math.exp(3 * (merits[kind] - top)) end
    return shares
end

--- How many more scouts the unclaimed villages call for.
---@return number
function muster.scouts_wanted(army)
    local per_scout = ai.aspects.villages_per_scout
    if per_scout <= 0 then return 0 end
    local unclaimed = #kit.where(scan.villages(), function(village) return village.owner == 0 end)
    local scouts = #kit.where(army, function(kind) return kind.usage == "scout" end)
    return unclaimed // math.max(2, #wesnoth.sides) // per_scout - scouts
end

--- The facts of the type of each of the side's units, leaders aside.
---@return table[]
function muster.army()
    local army = {}
    for _, unit in ipairs(scan.units("own")) do
        army[#army + 1] = not unit.canrecruit and leaders.facts[unit.type] or nil
    end
    return army
end

return muster
