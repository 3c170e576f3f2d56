-- Holds a line of hexes with the fittest units, with healers and leaders right behind it.
local leaders = wesnoth.require "ai/default/leaders.lua"
local common = wesnoth.require "ai/micro_ais/common.lua"
local scan = ai.analysis
local defense = {}

local LIKELY = 0.67

local function defenders(cfg, group)
    return common.where(common.units(cfg, group), function(unit)
        return not unit.canrecruit or (cfg.active_side_leader
            and not (leaders.is_on_keep(unit) and leaders.can_afford_recruit(unit)))
    end)
end

local function set_of(hexes)
    local set = {}
    for _, hex in ipairs(hexes) do set[common.key(hex)] = true end
    return set
end

--- The hexes that touch the line on our side, and the set of those on the enemy's.
local function sides_of(line, hostile, unit)
    local seen, ring = set_of(line), {}
    for _, post in ipairs(line) do
        for _, hex in ipairs { wesnoth.map.get_adjacent_hexes(post) } do
            local is_open = wesnoth.current.map:on_board(hex) and not seen[common.key(hex)]
                and unit:movement_on(hex) <= unit.max_moves
            seen[common.key(hex)], ring[#ring + 1] = true, is_open and hex or nil
        end
    end
    local front, theirs = table.move(hostile, 1, #hostile, 1, {}), set_of(hostile)
    for _, known in ipairs(front) do -- grows as it is walked
        for _, hex in ipairs(common.within(1, known, ring)) do
            if not theirs[common.key(hex)] then
                theirs[common.key(hex)], front[#front + 1] = true, hex
            end
        end
    end
    local rear = common.where(ring, function(hex) return not theirs[common.key(hex)] end)
    if rear[1] then return rear, theirs end
    -- The flanks are open, so only the distance tells the sides apart.
    return common.where(ring, function(hex) return common.gap(hex, hostile) > 1 end),
        set_of(hostile)
end

local function role_of(unit)
    return scan.has(unit, "heals") and "healer" or scan.has(unit, "leadership") and "leadership"
end

--- The posts in the order in which they are filled. Each rates the units that could take it.
local function posts_of(cfg, line, rear)
    local posts, on_line = {}, set_of(line)
    local named = { healer = common.hexes(cfg, "healer"),
        leadership = common.hexes(cfg, "leadership") }
    local function add(hex, rate) posts[#posts + 1] = { x = hex.x, y = hex.y, rate = rate } end
    for _, hex in ipairs(line) do
        add(hex, function(unit)
            local role = role_of(unit)
            return (not role or not named[role][1] or common.gap(hex, named[role]) == 0)
                and unit.hitpoints + unit.level * 5
        end)
    end
    table.sort(rear, function(a, b)
        return #common.within(1, a, line) > #common.within(1, b, line)
    end)
    for _, role in ipairs { "healer", "leadership" } do
        for _, hex in ipairs(named[role][1] and named[role] or rear) do
            if not on_line[common.key(hex)] then
                add(hex, function(unit) return role_of(unit) == role and unit.level end)
            end
        end
    end
    return posts
end

local function man(post, units, keep_off)
    local occupant = wesnoth.units.get(post.x, post.y)
    local unit = common.best(units, function(unit)
        local rating = common.is_ours(unit) and post.rate(unit)
        local can_come = rating
            and common.gap(post, scan.destinations(unit, nil, "occupied too")) == 0
        return can_come and rating + (unit == occupant and 0.5 or 0)
    end)
    if unit and (unit == occupant or common.clear_hex(post, keep_off)) then
        common.settle(unit, post)
        return unit
    end
end

--- Reserves wait behind the line, and the wounded among them beside a healer.
local function stand_by(unit, rear, keep_off)
    local healers = common.where(scan.units("own"), function(other)
        return other ~= unit and scan.has(other, "heals")
    end)
    local way = scan.travel_field(unit, rear)
    common.go_to_best(unit, nil, function(place)
        local is_nursed = unit.hitpoints < unit.max_hitpoints and common.gap(place, healers) == 1
        return way(place)
            and -way(place) + (is_nursed and 10 or 0) - (keep_off[place.key] and 99 or 0)
    end)
    common.settle(unit)
end

defense.move = {}

function defense.move:evaluation(cfg)
    return defenders(cfg, "movers")[1] and self.score or 0
end

function defense.move:execution(cfg)
    local units, line = defenders(cfg, "movers"), common.hexes(cfg)
    local rear, keep_off = sides_of(line, common.hexes(cfg, "enemy"), units[1])
    for _, post in ipairs(posts_of(cfg, line, rear)) do
        local placed = man(post, units, keep_off)
        units = common.where(units, function(unit) return unit ~= placed end)
    end
    for _, unit in ipairs(units) do
        if common.is_ours(unit) then stand_by(unit, rear[1] and rear or line, keep_off) end
    end
end

local function is_safe(option)
    local unit, level = option.unit, option.target.level
    local due = unit.max_experience - unit.experience
    return not option.answered or (option.dies == 0 and (option.kills >= LIKELY or due <= level))
        or (option.dies < 0.1 and option.kills >= 0.5 and due <= math.max(4, 8 * level))
end

local function attackers(cfg) return defenders(cfg, "attackers") end

defense.attack = common.action(attackers, function(unit)
    local options, enemies = {}, common.within(1, unit, common.enemies())
    for weapon = 1, #unit.attacks do
        for _, enemy in ipairs(enemies) do
            options[#options + 1] = scan.duel(unit, unit, enemy, weapon)
        end
    end
    local option = common.best(options, function(option)
        return is_safe(option) and common.profit(option, 1)
    end)
    if option then common.attack(option) end
end)

return defense
