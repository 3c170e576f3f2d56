-- The places that draw the side's units: each is { x, y, kind, value }.
local kit = wesnoth.require "ai/hexmarch/kit.lua"
local scan = ai.analysis
local targets = {}

local PROTECT_RADIUS = 20

--- Whether taking a village would gain anything. Without a leader, only denying it to an enemy
--- does.
---@return fun(village: table): boolean
function targets.village_test()
    local wanted = { [0] = scan.units("leaders")[1] ~= nil }
    return function(village)
        local owner = village.owner
        if wanted[owner] == nil then wanted[owner] = wesnoth.sides.is_enemy(ai.side, owner) end
        return wanted[owner]
    end
end

local function add_threats(add, leader, enemies)
    local power, count = scan.threat(leader)
    for _, enemy in ipairs(power > 0 and enemies or {}) do
        if scan.can_strike(enemy, leader) then add(enemy, "threat", power / count) end
    end
end

local function add_villages(add, leader)
    local value, supports = ai.aspects.village_value, ai.aspects.support_villages
    local is_wanted, map = targets.village_test(), wesnoth.current.map
    local span = kit.distance(0, 0, map.playable_width, map.playable_height)
    local x, y = leader.x, leader.y
    for _, village in ipairs(value > 0 and scan.villages() or {}) do
        if is_wanted(village) then
            add(village, "village", value * (1 - kit.distance(x, y, village.x, village.y) / span))
        elseif supports then
            local threat = scan.threat(village)
            add(village, "support", threat * 1.7 / math.max(1, scan.support(village)))
        end
    end
end

local function add_intruders(add, goal, wards, enemies)
    local radius = tonumber(goal.protect_radius) or 0
    radius = radius >= 1 and radius or PROTECT_RADIUS
    for _, enemy in ipairs(enemies) do
        local _, distance = kit.nearest(enemy, wards)
        add(enemy, "threat", (goal.value or 1) * math.max(0, radius - distance) / radius)
    end
end

local function add_goal(add, goal, enemies)
    local criteria, name = wml.get_child(goal, "criteria"), goal.name or "target"
    for _, target in ipairs(goal.targets or {}) do
        add(wesnoth.map.read_location(target.loc or target), target.type, target.value)
    end
    if goal.targets or not criteria then return end
    local found = name:find("_location$") and wesnoth.map.find(criteria)
        or wesnoth.units.find_on_map(criteria)
    if name == "protect_my_unit" then
        found = kit.where(found, function(unit) return unit.side == ai.side end)
    end
    if name:find("^protect") then return add_intruders(add, goal, found, enemies) end
    for _, place in ipairs(found) do add(place, "explicit", goal.value or 0) end
end

---@return table[]
function targets.find()
    local found, avoid, enemies = {}, ai.avoided(), scan.units("enemies")
    local function add(place, kind, value)
        if value > 0 and not (avoid and avoid[kit.key(place)]) then
            found[#found + 1] = { x = place.x, y = place.y, kind = kind, value = value }
        end
    end
    local leader = scan.units("leaders")[1]
    if leader then
        add_threats(add, leader, enemies)
        add_villages(add, leader)
    end
    for _, enemy in ipairs(scan.units("enemies", { canrecruit = true })) do
        add(enemy, "leader", ai.aspects.leader_value)
    end
    for _, goal in ipairs(ai.goals()) do add_goal(add, goal, enemies) end
    return found
end

return targets
