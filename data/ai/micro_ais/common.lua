-- What Micro AIs share. Unlike the default AI, they know only the enemies that their side sees.
local kit = wesnoth.require "ai/hexmarch/kit.lua"
local scan = ai.analysis
local common = setmetatable({}, { __index = kit })

local ZONE_TOLL = 2 -- the moves that a zone of control commonly wastes

---@return table?
function common.tag(cfg, name) return (wml.get_child(cfg, name)) end

--- The side's units of a group of ai.analysis.units that [filter], or else id=, picks.
---@return userdata[]
function common.units(cfg, group)
    return scan.units(group, common.tag(cfg, "filter") or cfg.id and { id = cfg.id })
end

---@return userdata[]
function common.enemies(filter) return kit.where(scan.units("enemies", filter), scan.sees) end

--- Those of the units that are no further than `radius` from the place.
---@return userdata[]
function common.within(radius, place, units)
    return kit.where(units, function(unit) return kit.distance(place, unit) <= radius end)
end

---@return number hexes to the nearest of the places; infinite if there is none
function common.gap(from, places) return (select(2, kit.nearest(from, places))) end

--- The hexes of NAME_loc=, or of NAME_x= and NAME_y=. Without a name, of location_id= or x= and y=.
---@return table[]
function common.hexes(cfg, name)
    local stem, hexes = name and name .. "_" or "", {}
    for index, id in ipairs(tostring(cfg[name and stem .. "loc" or "location_id"] or ""):split()) do
        hexes[index] = wesnoth.current.map.special_locations[id]
    end
    local ys = tostring(cfg[stem .. "y"] or ""):split()
    for index, x in ipairs(not hexes[1] and ys[1] and tostring(cfg[stem .. "x"] or ""):split()
        or {})
    do
        hexes[index] = { x = tonumber(x), y = tonumber(ys[index]) }
    end
    return hexes
end

--- The hexes of the map, border aside, that a location filter picks.
---@return table[]
function common.find(filter)
    return wesnoth.map.find { include_borders = false, wml.tag["and"](filter or {}) }
end

--- The Micro AI's own [avoid], or else the aspect.
---@return userdata|false
function common.avoid(cfg)
    return common.tag(cfg, "avoid") and scan.hex_set(common.tag(cfg, "avoid")) or ai.avoided()
end

--- All the hexes but those that the filter picks: as an `avoid`, it keeps a unit inside them.
---@return userdata|nil
function common.outside(filter) return filter and scan.hex_set { wml.tag["not"](filter) } end

---@generic T
---@param items T[]
---@return T?
function common.any(items) return items[1] and items[math.random(#items)] end

--- What a Micro AI remembers of one unit.
---@return table
function common.notes(memory, unit)
    memory.units = memory.units or {}
    memory.units[unit.id] = memory.units[unit.id] or {}
    return memory.units[unit.id]
end

--- Leaves the unit nothing for the default AI to use.
function common.finish(unit)
    if kit.is_ours(unit) then ai.stopunit_all(unit) end
end

--- A candidate action that plays the first unit that `choose` lists, and then ends its moves.
---@param choose fun(cfg: table, memory: table): userdata[]
---@param play fun(unit: userdata, cfg: table, memory: table)
---@param may_attack? boolean whether the unit's attack is left for other actions
---@return table
function common.action(choose, play, may_attack)
    local action = {}
    function action:evaluation(cfg, memory)
        self.unit = choose(cfg, memory)[1]
        return self.unit and self.score or 0
    end
    function action:execution(cfg, memory)
        play(self.unit, cfg, memory);
        (may_attack and kit.settle or common.finish)(self.unit)
    end
    return action
end

--- The picked units that can still move or attack.
---@return userdata[]
function common.active(cfg)
    return kit.where(common.units(cfg, "own"), function(unit)
        return unit.moves > 0 or unit.attacks_left > 0
    end)
end

---@return userdata[]
function common.movers(cfg) return common.units(cfg, "movers") end

--- Tolls for a travel field, by which the enemies block their hexes and slow those around them.
---@return table<integer, number>
function common.blockade(unit, enemies)
    local tolls, is_held = {}, not scan.has(unit, "skirmisher")
    for _, enemy in ipairs(is_held and enemies or {}) do
        for _, hex in ipairs { wesnoth.map.get_adjacent_hexes(enemy) } do
            tolls[kit.key(hex)] = enemy.level > 0 and ZONE_TOLL or tolls[kit.key(hex)]
        end
    end
    for _, enemy in ipairs(enemies) do tolls[kit.key(enemy)] = math.huge end
    return tolls
end

--- Tolls that are worked out for each hex as it is needed.
---@param toll_of fun(hex: table): number
---@return table<integer, number>
function common.tolls(toll_of)
    return setmetatable({}, {
        __index = function(known, key)
            known[key] = toll_of { x = key // 1024, y = key % 1024, key = key }
            return known[key]
        end,
    })
end

--- The way to the nearest goal around the enemies; through them if there is no other.
---@return userdata field, boolean is_open
function common.way(unit, goals)
    local tolls = common.blockade(unit, common.enemies())
    for _, goal in ipairs(goals) do tolls[kit.key(goal)] = nil end
    local around = scan.travel_field(unit, goals, tolls)
    if around(unit) then return around, true end
    return scan.travel_field(unit, goals), false
end

--- Moves as far toward the nearest goal as it can. False if there is no way.
---@return boolean
function common.head_for(unit, goals, avoid)
    local step = scan.step_along(unit, (common.way(unit, goals)), avoid)
    if step and not kit.same_hex(step, unit) then ai.move(unit, step) end
    return step ~= nil
end

--- Moves to the hex in reach that rates highest.
---@param rate fun(place: table): number|false|nil
function common.go_to_best(unit, avoid, rate)
    local place = kit.best(scan.destinations(unit, avoid), rate)
    if place and not kit.same_hex(place, unit) then ai.move(unit, place) end
end

--- How far a hex is from all of the threats: the nearest counts most.
---@return number
function common.clearance(place, threats)
    local total = 0
    for _, threat in ipairs(threats) do total = total + kit.distance(place, threat) end
    return common.gap(place, threats) + total / #threats / 10
end

---@param threats userdata[] at least one
function common.flee(unit, threats, avoid)
    common.go_to_best(unit, avoid, function(place)
        return common.clearance(place, threats) + math.random() / 1000
    end)
end

--- Moves to any hex in reach that the filter picks, or else toward the nearest such hex.
function common.roam(unit, filter)
    local place = common.any(scan.destinations(unit, common.outside(filter)))
    if not place then return common.head_for(unit, common.find(filter)) end
    ai.move(unit, place)
end

--- Has one of the side's units leave its hex, to the least harm for its own moves.
---@param keep_off? table<integer, any> hexes by key
---@return boolean
function common.clear_hex(hex, keep_off)
    local occupant = wesnoth.units.get(hex.x, hex.y)
    if occupant and occupant.side == ai.side then
        common.go_to_best(occupant, nil, function(place)
            return not kit.same_hex(place, hex)
                and place.moves_left - (keep_off and keep_off[place.key] and 100 or 0)
        end)
    end
    return not wesnoth.units.get(hex.x, hex.y)
end

--- Attacks the enemy with the fewest hit points that it can reach, from the best cover.
---@return boolean attacked, userdata? target
function common.attack_weakest(unit, enemies, avoid)
    local can_attack = kit.is_ours(unit) and unit.attacks_left > 0
    local option = can_attack
        and kit.best(kit.attack_options(unit, enemies, avoid), function(option)
        return -option.target.hitpoints - option.exposure / 2
    end)
    return option and kit.attack(option) or false, option and option.target
end

--- The same, without moving.
---@return boolean attacked
function common.attack_adjacent(unit, enemies)
    kit.settle(unit)
    return (common.attack_weakest(unit, enemies))
end

--- The attack that gains most gold, however bad that is.
---@return table? option
function common.best_attack(units, targets, avoid, weapon)
    local options = {}
    local function rate(option) return kit.profit(option, 0.5) - option.exposure end
    for _, unit in ipairs(targets[1] and units or {}) do
        options[#options + 1] = kit.best(kit.attack_options(unit, targets, avoid, weapon), rate)
    end
    return (kit.best(options, rate))
end

--- A candidate action that makes the attack which `plan` gives.
---@param plan fun(cfg: table, memory: table): table?
---@return table
function common.attack_action(plan)
    local action = {}
    function action:evaluation(cfg, memory)
        self.option = plan(cfg, memory)
        return self.option and self.score or 0
    end
    function action:execution() kit.attack(self.option) end
    return action
end

--- The hexes by which a field leads on from the unit, as far as its moves could last.
---@return table[] path that starts on the unit's hex
function common.trace(unit, field, tolls)
    local path, left = { { x = unit.x, y = unit.y } }, unit.moves
    while field(path[#path]) > 0 do
        local here = path[#path]
        local following = kit.best({ wesnoth.map.get_adjacent_hexes(here) }, function(hex)
            local remaining = field(hex)
            return remaining and remaining < field(here)
                and -remaining - unit:movement_on(hex) - (tolls and tolls[kit.key(hex)] or 0)
        end)
        left = following and left - unit:movement_on(following)
        if not following or left < 0 then break end
        path[#path + 1] = following
    end
    return path
end

return common
