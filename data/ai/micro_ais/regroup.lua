-- Outnumbered units fall back on their leader, and the leader takes no needless risk.
local targets = wesnoth.require "ai/default/targets.lua"
local common = wesnoth.require "ai/micro_ais/common.lua"
local scan = ai.analysis
local regroup = {}

local HOPELESS, UNTIMELY = 3, 0.5 -- the odds against it at which a unit retreats
local NEIGHBOURHOOD, PATIENCE = 6, 3 -- hexes; turns

local function strength(units)
    local total = 0
    for _, unit in ipairs(units) do
        total = total + math.max(1, unit.cost) * unit.hitpoints / unit.max_hitpoints
    end
    return total
end

local function friends(filter)
    return wesnoth.units.find_on_map {
        wml.tag.filter_side { wml.tag.allied_with { side = ai.side } },
            wml.tag["and"](filter or {}),
    }
end

local function anchors(cfg)
    local filter = common.tag(cfg, "filter_retreat_target")
    return filter and wesnoth.units.find_on_map(filter) or scan.units("leaders")
end

--- The odds against our side in a fight around the enemy.
local function odds_around(enemy, enemies, team)
    local ours = common.where(team, function(unit)
        return common.distance(unit, enemy) <= math.max(NEIGHBOURHOOD, unit.max_moves + 1)
    end)
    return strength(common.within(NEIGHBOURHOOD, enemy, enemies)) / math.max(1, strength(ours))
end

local function is_bad_time(cfg)
    local light = wesnoth.schedule.get_time_of_day().lawful_bonus
    return (cfg.retreat_tod == "daytime" and light > 0)
        or (cfg.retreat_tod == "nighttime" and light < 0)
end

local function guards(cfg, memory, group)
    local filter = common.tag(cfg, "filter_guards")
    local units = filter and scan.units(group, filter) or {}
    for _, unit in ipairs(units) do
        local notes, goal = common.notes(memory, unit), unit["goto"]
        notes.station = notes.station or goal.x > 0 and { x = goal.x, y = goal.y }
            or { x = unit.x, y = unit.y }
    end
    return units
end

local function retreating(cfg, memory)
    guards(cfg, memory, "own") -- their stations are noted before anything moves
    local enemies, team, wards = common.enemies(), friends(), friends { canrecruit = true }
    table.move(anchors(cfg), 1, #anchors(cfg), #wards + 1, wards)
    local limit = is_bad_time(cfg) and UNTIMELY or HOPELESS
    for _, unit in ipairs(scan.units("movers", { canrecruit = false })) do
        local near = common.where(enemies, function(enemy)
            return scan.can_strike(enemy, unit) or scan.can_strike(unit, enemy)
        end)
        local must_stand = common.best(near, function(enemy)
            return common.gap(enemy, wards) <= (cfg.leader_protect_radius or 3) and 1
        end)
        if near[1] and not must_stand
            and odds_around(common.nearest(unit, near), enemies, team) >= limit then
            return { unit }
        end
    end
    return {}
end

regroup.retreat = common.action(retreating, function(unit, cfg, memory)
    local station = common.notes(memory, unit).station
    if station then return common.head_for(unit, { station }, ai.avoided()) end
    local home = anchors(cfg)
    local way = scan.travel_field(unit, home)
    common.go_to_best(unit, ai.avoided(), function(place)
        local _, _, damage = scan.threat(place)
        local is_home = common.gap(place, home) <= (cfg.leader_protect_radius or 3)
        -- At home there is nowhere further to run, so cover is what counts.
        local danger = is_home and place.exposure * 10 or damage * place.exposure
        return -danger - (way(place) or 0) - (place.keep and 10 or 0)
    end)
end, true)

--- The share of its health that a leader will stake: less, the more it has to lose.
local function boldness(leader)
    local side = wesnoth.sides[ai.side]
    local means = math.max(0, side.gold) + 5 * math.max(0, side.net_income)
        + strength(common.within(NEIGHBOURHOOD, leader, scan.units("own", { canrecruit = false })))
    return 0.3 + 0.7 / (1 + means / 50)
end

local function is_prudent(leader, place, cfg)
    local _, _, damage = scan.threat(place)
    return damage * place.exposure <= leader.hitpoints * boldness(leader)
        and common.distance(leader, place) <= math.max(1, cfg.leader_protect_radius or 3)
end

function regroup.restraint(cfg)
    return {
        own = function(unit)
            if not unit.canrecruit or cfg.leader_prudence == false or unit.moves == 0 then
                return true
            end
            local options = common.attack_options(unit, common.enemies(), ai.avoided())
            return not common.best(options, function(option)
                return not is_prudent(unit, option, cfg) and 1
            end)
        end,
    }
end

local function is_frustrated(leader, memory)
    local notes, turn = common.notes(memory, leader), wesnoth.current.turn
    if notes.counted_on ~= turn then
        local enemies = common.enemies()
        local enemy, distance = common.nearest(leader, enemies)
        local is_beset = distance <= NEIGHBOURHOOD
            and odds_around(enemy, enemies, friends()) >= HOPELESS
        notes.counted_on, notes.turns_beset = turn, is_beset and (notes.turns_beset or 0) + 1 or 0
    end
    return notes.turns_beset >= PATIENCE
end

local function frustrated(cfg, memory)
    return common.where(cfg.leader_frustration ~= false and scan.units("leaders") or {},
        function(leader)
            return is_frustrated(leader, memory) and leader.attacks_left > 0
                and common.best_attack({ leader }, common.enemies(), ai.avoided())
        end)
end

regroup.frustrated_attack = common.action(frustrated, function(leader, cfg, memory)
    local notes = common.notes(memory, leader)
    if not notes.has_said_so then
        notes.has_said_so = true
        ai.invoke_command("micro_ai",
            { deed = "leader_frustrated", ai_id = cfg.ai_id, x = leader.x, y = leader.y })
    end
    local option = common.is_ours(leader)
        and common.best_attack({ leader }, common.enemies(), ai.avoided())
    if option then common.attack(option) end
end)

--- Guards that found no fight, and leaders that are safer where they are.
local function holding(cfg, memory)
    local units = guards(cfg, memory, "movers")
    for _, leader in ipairs(cfg.leader_prudence ~= false and scan.units("leaders") or {}) do
        local is_pressed = leader.moves > 0 and scan.place(leader, leader).keep
            and common.gap(leader, common.enemies()) <= 2 * NEIGHBOURHOOD
        units[#units + 1] = is_pressed and leader or nil
    end
    return units
end

regroup.hold = common.action(holding, function(unit, _, memory)
    local station, is_wanted = common.notes(memory, unit).station, targets.village_test()
    if not station then return end
    local village = common.best(scan.destinations(unit, ai.avoided(), "village"), function(village)
        return is_wanted(village) and select(2, scan.threat(village)) == 0
            and common.distance(village, station) <= unit.max_moves
            and -common.distance(village, station)
    end)
    common.head_for(unit, { village or station }, ai.avoided())
end, true)

regroup.last_attack = common.attack_action(function(cfg)
    local options = {}
    for _, unit in ipairs(cfg.always_attack_at_turn_end ~= false and scan.units("attackers")
        or {}) do
        local is_exempt = unit.canrecruit or scan.place(unit, unit).owner
        for _, enemy in ipairs(is_exempt and {} or common.within(1, unit, common.enemies())) do
            options[#options + 1] = scan.duel(unit, unit, enemy)
        end
    end
    return (common.best(options, function(option) return common.profit(option, 0.5) end))
end)

return regroup
