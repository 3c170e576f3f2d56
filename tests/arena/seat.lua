-- Runs inside stock Wesnoth, as the one candidate action of the side that our AI plays. It tells
-- what has changed as an [update] of our protocol, waits for a file of orders, and has Wesnoth's
-- `ai` table carry them out, so that every rule and every die is Wesnoth's.
local seat = {}
local FOLDER = "~add-ons/Arena/"
local told, known_units, areas, exchanges, played_on = {}, {}, nil, 0, nil

local function tell_if_new(update, key, tag, cfg)
    local text = wml.tostring { { tag, cfg } }
    if told[key] ~= text then update[#update + 1] = text end
    told[key] = text
end

--- Wesnoth's Lua cannot list time areas, so hexes are grouped by their run of light.
local function find_time_areas(length)
    local function light_of(hex)
        local run = {}
        for turn = 1, length do
            run[turn] = wesnoth.schedule.get_time_of_day(hex, turn).lawful_bonus
        end
        return table.concat(run, ",")
    end
    local usual, groups = light_of(nil), {}
    for _, hex in ipairs(wesnoth.map.find { include_borders = false }) do
        local light = light_of(hex)
        if light ~= usual and not groups[light] then
            groups[light] = { x = hex[1], y = hex[2] }
            groups[#groups + 1] = groups[light]
            for bonus in light:gmatch("[^,]+") do
                table.insert(groups[light], { "time", { lawful_bonus = bonus } })
            end
        elseif light ~= usual then
            local area = groups[light]
            area.x, area.y = area.x .. "," .. hex[1], area.y .. "," .. hex[2]
        end
    end
    return groups
end

local function tell_world(update)
    local turn, length = wesnoth.current.turn, #wesnoth.current.schedule
    local world = { turn = turn, current_time = (turn - 1) % length }
    for early = 1, length do
        local time = wesnoth.schedule.get_time_of_day(nil, early)
        world[#world + 1] = { "time", { id = time.id, lawful_bonus = time.lawful_bonus } }
    end
    areas = areas or find_time_areas(length)
    for _, area in ipairs(areas) do
        area.current_time = world.current_time
        world[#world + 1] = { "time_area", area }
    end
    tell_if_new(update, "map", "map", { data = wesnoth.current.map.data })
    tell_if_new(update, "world", "world", world)
end

local function tell_sides(update, own, is_fair)
    for number, side in ipairs(wesnoth.sides) do
        local is_secret = is_fair and number ~= own and wesnoth.sides[own].fog
        tell_if_new(update, "side" .. number, "side", {
            side = number, gold = is_secret and 0 or side.gold, team_name = side.team_name,
            income = side.base_income - wesnoth.game_config.base_income,
            village_gold = side.village_gold, village_support = side.village_support,
            recruit = table.concat(side.recruit, ","), controller = side.controller,
            fog = is_fair and side.fog,
        })
    end
    if is_fair then
        local in_view = wesnoth.sides[own].__cfg.fog_data
        tell_if_new(update, "sight", "sight", { side = own, in_view = in_view })
    end
end

--- As in a match, a village under fog keeps the flag that it had when last seen.
local function tell_villages(update, own, is_fair)
    for _, hex in ipairs(wesnoth.map.find { gives_income = true, include_borders = false }) do
        local key, owner = hex[1] .. "," .. hex[2], wesnoth.map.get_owner(hex) or 0
        if is_fair and owner ~= own and wesnoth.sides.is_fogged(own, hex) then
            owner = told[key] ~= own and told[key] or 0
        end
        if owner ~= (told[key] or 0) then
            local village = { x = hex[1], y = hex[2], side = owner }
            update[#update + 1] = wml.tostring { { "village", village } }
        end
        told[key] = owner
    end
end

local function tell_units(update, own, is_fair)
    local seen = {}
    local visible = { { "filter_vision", { side = own } }, { "or", { side = own } } }
    for _, unit in ipairs(wesnoth.units.find_on_map(is_fair and visible or {})) do
        local status, before = unit.status, known_units[unit.id]
        local state = table.concat({ unit.x, unit.y, unit.type, unit.hitpoints, unit.experience,
            unit.moves, unit.attacks_left, tostring(status.poisoned), tostring(status.slowed),
            tostring(status.uncovered), tostring(unit.resting) }, " ")
        seen[unit.id] = before
        if not before or before.state ~= state then
            local cfg = unit.__cfg
            seen[unit.id] = { state = state, number = cfg.underlying_id }
            update[#update + 1] = wml.tostring { { "unit", cfg } }
        end
    end
    for id, unit in pairs(known_units) do
        if not seen[id] then
            table.insert(update, 1, wml.tostring { { "gone", { underlying_id = unit.number } } })
        end
    end
    known_units = seen
end

local function tell(outcome, is_fair, is_waiting)
    local update, own = {}, wesnoth.current.side
    if outcome == "play" then tell_world(update) end
    tell_sides(update, own, is_fair)
    tell_villages(update, own, is_fair)
    tell_units(update, own, is_fair)
    tell_if_new(update, "status", "status", {
        turn_limit = wesnoth.scenario.turns, current_side = own, viewer = own, waiting = is_waiting,
    })
    std_print(("%s\nARENA %s"):format(table.concat(update), outcome))
end

local function await_orders()
    exchanges = exchanges + 1
    local name = FOLDER .. exchanges .. ".cfg"
    repeat until filesystem.have_file(name)
    return wml.get_child(wml.parse(filesystem.read_file(name)), "command")
end

local ORDERS = {}

function ORDERS.move(order)
    local xs, ys = tostring(order.x), tostring(order.y)
    local result = (order.stop and ai.move_full or ai.move)(
        tonumber(xs:match("%d+")), tonumber(ys:match("%d+")),
        tonumber(xs:match("%d+$")), tonumber(ys:match("%d+$")))
    return result.ok or result.gamestate_changed -- an ambush is no refusal
end

function ORDERS.attack(order)
    local from, to = wml.get_child(order, "source"), wml.get_child(order, "destination")
    return ai.attack(from.x, from.y, to.x, to.y, order.weapon + 1).ok
end

function ORDERS.recruit(order) return ai.recruit(order.type, order.x, order.y).ok end

function ORDERS.stop_unit(order)
    if order.moves then ai.stopunit_moves(order.x, order.y) end
    if order.attacks then ai.stopunit_attacks(order.x, order.y) end
    return true
end

function ORDERS.ai_note() return true end
function ORDERS.end_turn() return true end

function seat:evaluation()
    return played_on ~= wesnoth.current.turn and 1 or 0
end

function seat:execution(args)
    played_on = wesnoth.current.turn
    tell("play", args.fair, true)
    repeat
        local obeyed, is_over = false, false
        for _, order in ipairs(await_orders()) do
            obeyed, is_over = ORDERS[order[1]](order[2]), order[1] == "end_turn"
        end
        tell(obeyed and "done" or "refused", args.fair, not is_over)
    until is_over
end

return seat
