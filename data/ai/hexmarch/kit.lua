-- Small things that most candidate actions need.
local kit = {}
local scan = ai.analysis

kit.distance = wesnoth.map.distance_between

--- The first of the highest rated. An item rated nil or false does not count.
---@generic T
---@param items T[]
---@param rate fun(item: T): number|false|nil
---@return T?, number
function kit.best(items, rate)
    local best, best_rating = nil, -math.huge
    for index = 1, #items do
        local rating = rate(items[index])
        if rating and (not best or rating > best_rating) then
            best, best_rating = items[index], rating
        end
    end
    return best, best_rating
end

---@generic T
---@param items T[]
---@param test fun(item: T): any
---@return T[]
function kit.where(items, test)
    local kept = {}
    for index = 1, #items do
        if test(items[index]) then kept[#kept + 1] = items[index] end
    end
    return kept
end

---@generic T
---@param places T[] units or hexes
---@return T?, number distance infinite if there is none
function kit.nearest(from, places)
    local nearest, rating = kit.best(places, function(place) return -kit.distance(from, place) end)
    return nearest, -rating
end

---@return integer key by which sets of hexes are indexed
function kit.key(hex) return hex.x * 1024 + hex.y end

---@return boolean
function kit.same_hex(a, b) return a.x == b.x and a.y == b.y end

--- Whether the unit can still be given orders: any order may set off an event that removes it.
---@return boolean
function kit.is_ours(unit) return unit.valid == "map" and unit.side == ai.side end

--- Whether an aspect that is yes, no or a list of ids holds for the unit.
---@return boolean
function kit.aspect_covers(id, unit)
    local value = ai.aspects[id]
    if type(value) ~= "table" then return value end
    return #kit.where(value, function(listed) return listed == unit.id end) > 0
end

---@return boolean
function kit.is_passive(unit)
    return unit.canrecruit and kit.aspect_covers("passive_leader", unit)
end

--- Units with moves that go where they are needed: no guardians, and no leaders tied to a keep.
---@return userdata[]
function kit.troops(filter)
    return kit.where(scan.units("movers", filter), function(unit)
        return not scan.status(unit, "guardian") and (not unit.canrecruit
            or (kit.aspect_covers("leader_ignores_keep", unit) and not kit.is_passive(unit)))
    end)
end

--- The units that the `attacks` aspect lets attack, and their possible targets.
---@return userdata[] attackers, userdata[] targets
function kit.combatants(filter)
    local sides = ai.combatants()
    if not sides.enemy[1] then return {}, {} end
    return kit.where(sides.own, function(unit)
        return not kit.is_passive(unit) and (not filter or unit:matches(filter))
    end), sides.enemy
end

--- The odds of each attack that the unit can make on the targets in this turn.
---@param weapon? integer the best if nil
---@return table[]
function kit.attack_options(unit, targets, avoid, weapon)
    local options = {}
    for _, target in ipairs(targets) do
        for _, place in ipairs { scan.approaches(unit, target, avoid) } do
            options[#options + 1] = scan.duel(unit, place, target, weapon)
        end
    end
    return options
end

--- The gold that an attack is expected to gain, with the attacker's own harm weighed by `care`.
---@return number
function kit.profit(option, care)
    local unit, target = option.unit, option.target
    return (option.dealt / target.max_hitpoints + option.kills) * target.cost
        - (option.taken / unit.max_hitpoints + option.dies) * unit.cost * care
end

--- Moves to the option's hex and attacks from there, unless something intervenes.
---@param option table as ai.analysis.duel gives it
---@return boolean attacked
function kit.attack(option)
    local unit = option.unit
    local was_there, moves = kit.same_hex(unit, option), unit.moves
    if ai.move_and_attack(option).ok then return true end
    if kit.is_ours(unit) and (was_there or unit.moves == moves) then
        ai.stopunit_attacks(unit) -- or it would be tried for ever
    end
    return false
end

--- Ends the unit's moves on that hex, or where it is for nil.
function kit.settle(unit, hex)
    if not kit.is_ours(unit) then return end
    if hex and not kit.same_hex(unit, hex) then ai.move_full(unit, hex) end
    if kit.is_ours(unit) and unit.moves > 0 then ai.stopunit_moves(unit) end
end

return kit
