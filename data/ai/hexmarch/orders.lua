-- ai.move, ai.attack and the other orders, each with its check. The statuses are Wesnoth's.
local native = ...
local T = wml.tag

local NAMES = {
    [0] = "action_result::AI_ACTION_SUCCESS",
    [-1] = "action_result::AI_ACTION_FAILURE",
    [1001] = "attack_result::E_EMPTY_ATTACKER",
    [1002] = "attack_result::E_EMPTY_DEFENDER",
    [1003] = "attack_result::E_INCAPACITATED_ATTACKER",
    [1004] = "attack_result::E_INCAPACITATED_DEFENDER",
    [1005] = "attack_result::E_NOT_OWN_ATTACKER",
    [1006] = "attack_result::E_NOT_ENEMY_DEFENDER",
    [1007] = "attack_result::E_NO_ATTACKS_LEFT",
    [1008] = "attack_result::E_WRONG_ATTACKER_WEAPON",
    [1009] = "attack_result::E_UNABLE_TO_CHOOSE_ATTACKER_WEAPON",
    [1010] = "attack_result::E_ATTACKER_AND_DEFENDER_NOT_ADJACENT",
    [2001] = "move_result::E_EMPTY_MOVE",
    [2002] = "move_result::E_NO_UNIT",
    [2003] = "move_result::E_NOT_OWN_UNIT",
    [2004] = "move_result::E_INCAPACITATED_UNIT",
    [2005] = "move_result::E_AMBUSHED",
    [2007] = "move_result::E_NOT_REACHED_DESTINATION",
    [2008] = "move_result::E_NO_ROUTE",
    [2009] = "move_result::E_OFF_MAP",
    [3001] = "recruit_result::E_NOT_AVAILABLE_FOR_RECRUITING",
    [3002] = "recruit_result::E_UNKNOWN_OR_DUMMY_UNIT_TYPE",
    [3003] = "recruit_result::E_NO_GOLD",
    [3004] = "recruit_result::E_NO_LEADER",
    [3005] = "recruit_result::E_LEADER_NOT_ON_KEEP",
    [3006] = "recruit_result::E_BAD_RECRUIT_LOCATION",
    [4002] = "stopunit_result::E_NO_UNIT",
    [4003] = "stopunit_result::E_NOT_OWN_UNIT",
    [4004] = "stopunit_result::E_INCAPACITATED_UNIT",
    [6001] = "recall_result::E_NOT_AVAILABLE_FOR_RECALLING",
    [6003] = "recall_result::E_NO_GOLD",
    [6004] = "recall_result::E_NO_LEADER",
    [6005] = "recall_result::E_LEADER_NOT_ON_KEEP",
    [6006] = "recall_result::E_BAD_RECALL_LOCATION",
}
local STATUS = {}
for status, name in pairs(NAMES) do STATUS[name:gsub("_result::E_", " ")] = status end

--- Rises with each change to the game, so that what was worked out can be known to be stale.
ai.changes = 0

local function result(status, changed)
    if changed then ai.changes = ai.changes + 1 end
    return {
        ok = status == 0, status = status, result = NAMES[status],
        gamestate_changed = changed or false,
    }
end

local function check_writable()
    if ai.read_only then error("an order cannot be given during an evaluation", 0) end
end

local function send(tag, cfg)
    check_writable()
    local obeyed = native.order(tag, cfg)
    return result(obeyed and 0 or -1, obeyed)
end

--- Takes a unit, a location, or x and y off the front of the arguments.
local function take_hex(first, second, ...)
    if type(first) == "number" then return first, second, ... end
    if not first then error("a unit or a location is missing", 3) end
    return first.x or first[1], first.y or first[2], second, ...
end

local function unit_fault(unit, kind, missing, foreign, petrified)
    local fault = not unit and missing or unit.side ~= ai.side and foreign
        or native.unit_status(unit, "petrified") and petrified
    return fault and STATUS[kind .. " " .. fault]
end

local function mover_fault(unit, kind)
    return unit_fault(unit, kind, "NO_UNIT", "NOT_OWN_UNIT", "INCAPACITATED_UNIT")
end

---@param what { moves: boolean?, attacks: boolean?, goto: boolean? }
---@return table
function ai.stopunit(what, ...)
    local x, y = take_hex(...)
    local unit = native.get_unit(x, y)
    local fault = mover_fault(unit, "stopunit")
    if fault then return result(fault) end
    local changes = (what.moves and unit.moves > 0) or (what.attacks and unit.attacks_left > 0)
        or (what["goto"] and unit["goto"].x > 0)
    check_writable()
    if changes then native.stop(unit, what) end
    return result(0, changes)
end

function ai.stopunit_moves(...) return ai.stopunit({ moves = true }, ...) end
function ai.stopunit_attacks(...) return ai.stopunit({ attacks = true }, ...) end
function ai.stopunit_all(...) return ai.stopunit({ moves = true, attacks = true }, ...) end

function ai.check_stopunit(...)
    local x, y = take_hex(...)
    return result(mover_fault(native.get_unit(x, y), "stopunit") or 0)
end

--- The order for as much of the way as this turn allows; or a fault.
local function plan_move(unit, x, y, is_full)
    local fault = mover_fault(unit, "move")
    if fault then return nil, fault end
    if unit.x == x and unit.y == y then
        return nil, is_full and unit.moves > 0 and 0 or STATUS["move EMPTY_MOVE"]
    end
    local move = native.route(unit, x, y)
    if move then return move, 0 end
    if unit.moves == 0 then return nil, STATUS["move EMPTY_MOVE"] end
    if not wesnoth.current.map:on_board(x, y) then return nil, STATUS["move OFF_MAP"] end
    local path = wesnoth.paths.find_path(unit, x, y)
    for index = #path, 2, -1 do
        move = move or native.route(unit, path[index])
    end
    return move, #path == 0 and STATUS["move NO_ROUTE"] or 0
end

local function read_move(...)
    local from_x, from_y = take_hex(...)
    return native.get_unit(from_x, from_y), take_hex(select(3, take_hex(...)))
end

local function move(is_full, unit, x, y, keeps_goal)
    local order, status = plan_move(unit, x, y, is_full)
    if status ~= 0 then return result(status) end
    local outcome = result(0)
    if order then
        order.skip_sighted, order.stop = "all", is_full or nil
        order[1] = keeps_goal and T["goto"](keeps_goal) or nil
        outcome = send("move", order)
    elseif is_full then
        outcome = ai.stopunit_moves(unit)
    end
    if outcome.ok and unit.valid == "map" and (unit.x ~= x or unit.y ~= y) then
        local ambushed = order and unit.moves == 0 and order.x:match("%d+$") == tostring(x)
        outcome.ok = false
        outcome.status = STATUS[ambushed and "move AMBUSHED" or "move NOT_REACHED_DESTINATION"]
        outcome.result = NAMES[outcome.status]
    end
    return outcome
end

function ai.move(...)
    local unit, x, y = read_move(...)
    return move(false, unit, x, y)
end

function ai.move_full(...)
    local unit, x, y = read_move(...)
    return move(true, unit, x, y)
end

--- A full move that leaves the unit's goto_x and goto_y as they are.
function ai.move_on(unit, hex)
    return move(true, unit, hex.x, hex.y, { x = unit["goto"].x, y = unit["goto"].y })
end

local function is_held_at(unit, hex)
    for _, enemy in ipairs(native.has(unit, "skirmisher") and {} or native.units("enemies")) do
        if enemy.zoc and native.distance(enemy, hex) == 1 then return true end
    end
end

--- Walks these very hexes, from its own on, to the last free one before any zone of control ends.
---@param path table[] no longer than its moves allow
function ai.move_along(unit, path)
    local xs, ys, last = {}, {}, 1
    for index, hex in ipairs(path) do
        local other = native.get_unit(hex.x, hex.y)
        if other and native.sees(other) and native.is_enemy(ai.side, other.side) then break end
        xs[index], ys[index] = hex.x, hex.y
        last = other and native.sees(other) and last or index
        if index > 1 and is_held_at(unit, hex) then break end
    end
    if last == 1 then return result(STATUS["move EMPTY_MOVE"]) end
    return send("move", {
        x = table.concat(xs, ",", 1, last), y = table.concat(ys, ",", 1, last),
            skip_sighted = "all",
    })
end

function ai.check_move(...)
    local unit, x, y = read_move(...)
    return result((select(2, plan_move(unit, x, y, false))))
end

local function plan_attack(...)
    local unit, x, y, weapon, aggression = read_move(...)
    local target = native.get_unit(x, y)
    local fault = unit_fault(unit, "attack", "EMPTY_ATTACKER", "NOT_OWN_ATTACKER",
        "INCAPACITATED_ATTACKER")
    if fault then return nil, fault end
    weapon = weapon and weapon >= 1 and weapon or nil
    fault = not target and "EMPTY_DEFENDER"
        or native.unit_status(target, "petrified") and "INCAPACITATED_DEFENDER"
        or not native.is_enemy(ai.side, target.side) and "NOT_ENEMY_DEFENDER"
        or unit.attacks_left <= 0 and "NO_ATTACKS_LEFT"
        or native.distance(unit, target) ~= 1 and "ATTACKER_AND_DEFENDER_NOT_ADJACENT"
    local duel = not fault
        and native.duel(unit, unit, target, weapon, aggression or ai.aspects.aggression)
    fault = fault or not duel
        and (weapon and "WRONG_ATTACKER_WEAPON" or "UNABLE_TO_CHOOSE_ATTACKER_WEAPON")
    if fault then return nil, STATUS["attack " .. fault] end
    return {
        weapon = duel.weapon - 1,
        T.source { x = unit.x, y = unit.y },
        T.destination { x = x, y = y },
    }, 0
end

function ai.attack(...)
    local order, status = plan_attack(...)
    return order and send("attack", order) or result(status)
end

--- A move and an attack in one journey to the match. If the move falls short, no attack is made.
---@param option table as ai.analysis.duel gives it
function ai.move_and_attack(option)
    local unit, target = option.unit, option.target
    if unit.x ~= option.x or unit.y ~= option.y then
        local route = native.route(unit, option)
        if not route then return result(STATUS["move NO_ROUTE"]) end
        check_writable()
        route.skip_sighted, ai.changes = "all", ai.changes + 1
        native.queue("move", route)
    end
    return send("attack", {
        weapon = option.weapon - 1,
        T.source { x = option.x, y = option.y },
        T.destination { x = target.x, y = target.y },
    })
end

function ai.check_attack(...) return result((select(2, plan_attack(...)))) end

--- The first leader that `can_muster`, with room in its castle; or what is wrong.
local function muster_fault(can_muster, missing, misplaced, x, y)
    local fault = "NO_LEADER"
    for _, leader in ipairs(native.units("leaders")) do
        if not can_muster(leader, native.recruit_types(leader)) then
            fault = fault == "NO_LEADER" and missing or fault
        elseif not native.place(leader, leader).keep then
            fault = fault ~= misplaced and "LEADER_NOT_ON_KEEP" or fault
        else
            fault = misplaced
            for _, place in ipairs(native.recruit_places(leader)) do
                if not x or (place.x == x and place.y == y) then return nil end
            end
        end
    end
    return fault
end

local function wished_hex(...)
    if ... then return take_hex(...) end
end

local function plan_recruit(id, ...)
    local x, y = wished_hex(...)
    local facts = native.recruit_facts(id)
    local function offers(_, types) return ("," .. types .. ","):find("," .. id .. ",", 1, true) end
    local fault = not facts and "UNKNOWN_OR_DUMMY_UNIT_TYPE"
        or facts.cost > math.max(0, native.gold()) and "NO_GOLD"
        or muster_fault(offers, "NOT_AVAILABLE_FOR_RECRUITING", "BAD_RECRUIT_LOCATION", x, y)
    return fault and STATUS["recruit " .. fault] or 0, { type = id, x = x, y = y }
end

---@return integer gold
function ai.recall_cost(veteran)
    return veteran.recall_cost >= 0 and veteran.recall_cost or wesnoth.sides[ai.side].recall_cost
end

local function plan_recall(id, ...)
    local x, y = wished_hex(...)
    local veteran = wesnoth.units.find_on_recall { side = ai.side, id = id }[1]
    local function accepts(leader)
        return veteran:matches(wml.get_child(leader.__cfg, "filter_recall"))
    end
    local fault = not veteran and "NOT_AVAILABLE_FOR_RECALLING"
        or ai.recall_cost(veteran) > math.max(0, native.gold()) and "NO_GOLD"
        or muster_fault(accepts, "NOT_AVAILABLE_FOR_RECALLING", "BAD_RECALL_LOCATION", x, y)
    return fault and STATUS["recall " .. fault] or 0, { value = id, x = x, y = y }
end

for tag, plan in pairs { recruit = plan_recruit, recall = plan_recall } do
    ai["check_" .. tag] = function(...) return result((plan(...))) end
    ai[tag] = function(...)
        local status, order = plan(...)
        return status == 0 and send(tag, order) or result(status)
    end
end
ai.gold = native.gold

--- Runs a function of the scenario's wesnoth.custom_synced_commands.
---@param name string
---@param data table
function ai.invoke_command(name, data)
    local obeyed = native.order("custom_command", { name = name, T.data(data) })
    return result(obeyed and 0 or -1, obeyed)
end

--- Sends one of the tags that an [ai_note] can hold. It is no change to the game.
---@param tag string
---@param cfg table
function ai.note(tag, cfg)
    if not native.may_act() then return end
    local taken, reason = native.order("ai_note", { { tag, cfg } })
    if not taken then error(reason, 0) end
    native.forget_aspects()
end
