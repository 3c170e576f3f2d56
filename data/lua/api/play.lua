-- What a scenario's scripts can do to the game. Most of it goes by way of WML actions.
local native = ...
local T = wml.tag

---@param name string
---@param cfg? table
function wml.fire(name, cfg)
    local action = wesnoth.wml_actions[name] or error("[" .. name .. "] is not an action", 2)
    action(wml.tovconfig(cfg or {}))
end
wml.eval_conditional = native.conditions_hold

local function fire(name, id, ...)
    local first, used = wesnoth.map.read_location(...)
    local second, more = wesnoth.map.read_location(select(used + 1, ...))
    local weapon, second_weapon = select(used + more + 1, ...)
    local data = { T.first(weapon or {}), T.second(second_weapon or {}) }
    return native.fire_event(name, id, first, second, data)
end

---@return boolean blocks_undo
function wesnoth.fire_event(name, ...) return fire(name, nil, ...) end

---@return boolean blocks_undo
function wesnoth.fire_event_by_id(id, ...) return fire(nil, id, ...) end

---@param cfg table an [event]
function wesnoth.add_event_handler(cfg) native.run_action("event", cfg) end

---@param id string
function wesnoth.remove_event_handler(id) native.run_action("remove_event", { id = id }) end

---@param allowed? boolean
function wesnoth.allow_undo(allowed)
    native.run_action(allowed == false and "disallow_undo" or "allow_undo", {})
end

native.current.event_context = native.event_context
function native.current.synced_state() return (select(2, native.settings())) end
function native.current.user_can_invoke_commands() return false end

wesnoth.scenario = native.computed({
    id = function() return native.settings().id end,
    name = function() return native.settings().name end,
    type = function() return native.settings().campaign_type end,
    difficulty = function() return native.settings().difficulty end,
    next = function() return native.settings().next_scenario end,
    turns = function() return native.board_facts().turns end,
    mp_settings = function() return (wml.get_child(native.settings(), "multiplayer")) end,
    end_level_data = function() return (select(4, native.settings())) end,
}, {
    turns = function(limit) native.run_action("modify_turns", { value = limit }) end,
})

--- Has one side's choice recorded, so that every replay gets the same.
---@return table
function wesnoth.sync.evaluate_single(...)
    local arguments = { ... }
    if type(arguments[1]) ~= "function" then table.remove(arguments, 1) end
    local choose, for_ai, side = table.unpack(arguments, 1, 3)
    if type(for_ai) == "number" then for_ai, side = nil, for_ai end
    side = side or wesnoth.current.side
    return native.decide(wesnoth.sides[side].controller == "ai" and for_ai or choose, side)
end

local units = wesnoth.units
units.create, units.extract = native.create_unit, native.extract_unit
units.advance = native.advance_unit

local function as_unit(unit) return type(unit) == "table" and units.create(unit) or unit end

---@param unit userdata|table
function units.to_map(unit, ...)
    unit = as_unit(unit)
    local hex, used = wesnoth.map.read_location(type((...)) ~= "boolean" and (...) or nil,
        select(2, ...))
    native.put_unit(unit, hex or unit.loc)
    if select(used + 1, ...) ~= false then wesnoth.fire_event("unit placed", unit) end
end

---@param unit userdata|table
---@param side? integer
function units.to_recall(unit, side)
    unit = as_unit(unit)
    unit.side = side or unit.side
    native.put_unit(unit)
end

---@param ... any a unit, or its place
function units.erase(...)
    local unit = getmetatable((...)) == "unit" and (...) or units.get(...)
    if unit then units.find({ id = unit.id })[1]:extract() end
end

wesnoth.sides.create = native.add_side

---@param ... any a place, a side, and whether to fire events
function wesnoth.map.set_owner(...)
    local hex, used = wesnoth.map.read_location(...)
    local side, fires = select(used + 1, ...)
    wml.fire("capture_village", { x = hex.x, y = hex.y, side = side or 0, fire_event = fires })
end

local function at_hex(action, key)
    return function(x, y, value) wml.fire(action, { x = x, y = y, [key] = value }) end
end
local interface = wesnoth.interface
interface.add_item_image, interface.add_item_halo = at_hex("item", "image"), at_hex("item", "halo")
interface.remove_item = at_hex("remove_item", "image")
interface.float_label = at_hex("floating_text", "text")

---@param speaker string or, alone, the message
---@param message? string
function interface.add_chat_message(speaker, message)
    wml.fire("chat", { speaker = message and speaker, message = message or speaker })
end

---@param milliseconds integer
function interface.delay(milliseconds) wml.fire("delay", { time = milliseconds }) end

function interface.end_turn() wml.fire("end_turn") end

---@param name string
function wesnoth.audio.play(name) wml.fire("sound", { name = name }) end

gui = {}

---@param title string
---@param message string
---@param image? string
function gui.show_popup(title, message, image)
    wml.fire("message", { speaker = "narrator", caption = title, message = message, image = image })
end

-- Names from before 1.16, which content still uses.
wesnoth.get_units, wesnoth.get_unit = units.find_on_map, units.get
wesnoth.get_recall_units, wesnoth.match_unit = units.find_on_recall, units.matches
wesnoth.create_unit, wesnoth.copy_unit = units.create, units.clone
wesnoth.put_unit, wesnoth.put_recall_unit = units.to_map, units.to_recall
wesnoth.erase_unit, wesnoth.extract_unit = units.erase, units.extract
wesnoth.get_locations, wesnoth.match_location = wesnoth.map.find, wesnoth.map.matches
wesnoth.get_sides, wesnoth.is_enemy = wesnoth.sides.find, wesnoth.sides.is_enemy
wesnoth.find_path, wesnoth.find_reach = wesnoth.paths.find_path, wesnoth.paths.find_reach
wesnoth.fire, wesnoth.eval_conditional = wml.fire, wml.eval_conditional
wesnoth.tovconfig, wesnoth.random = wml.tovconfig, mathx.random
wesnoth.message = interface.add_chat_message
wesnoth.synchronize_choice = wesnoth.sync.evaluate_single
wesnoth.have_file, wesnoth.read_file = filesystem.have_file, filesystem.read_file
function wesnoth.add_known_unit(id) assert(wesnoth.unit_types[id], "no such unit type") end
function wesnoth.get_variable(path) return wml.variables[path] end
function wesnoth.set_variable(path, value) wml.variables[path] = value end
