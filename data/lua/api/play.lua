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

--- The same for each side of a list, which comes last.
---@return table<integer, table>
function wesnoth.sync.evaluate_multiple(...)
    local arguments, choices = { ... }, {}
    if type(arguments[1]) ~= "function" then table.remove(arguments, 1) end
    for _, side in ipairs(arguments[#arguments]) do
        choices[side] = native.decide(function() return arguments[1](side) end, side)
    end
    return choices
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

---@param filter table
---@param changes table keys to set on each unit
function units.modify(filter, changes)
    wml.fire("modify_unit", wml.merge(changes, { T.filter(filter) }, "append"))
end

---@param name string a key of wesnoth.custom_synced_commands
---@param data table
function wesnoth.sync.invoke_command(name, data)
    wml.fire("do_command", { T.custom_command { name = name, T.data(data) } })
end

---@param kind "cfg"|"markov"
---@param definition string|table
---@return fun(): string
function wesnoth.name_generator(kind, definition, chain_size, max_length)
    if kind == "markov" then
        local samples = (","):join(type(definition) == "table" and definition or { definition })
        return function() return native.make_name(samples, chain_size or 2, max_length or 12) end
    end
    local grammar = type(definition) == "table" and "" or tostring(definition)
    for symbol, choices in pairs(type(definition) == "table" and definition or {}) do
        choices = type(choices) == "table" and ("|"):join(choices) or choices
        grammar = ("%s%s=%s\n"):format(grammar, symbol, choices)
    end
    return function() return native.make_name(grammar) end
end

wesnoth.sides.create = native.add_side

local function number_of(side) return type(side) == "table" and side.side or side end

local function ai_changer(action)
    return function(side, path, component)
        local tag = path:gsub("%b[]", ""):match("[^.]*$")
        native.run_action("modify_ai", {
            side = number_of(side), action = action, path = path, component and { tag, component },
        })
    end
end
wesnoth.sides.add_ai_component = ai_changer("add")
wesnoth.sides.change_ai_component = ai_changer("change")
wesnoth.sides.delete_ai_component = ai_changer("delete")

---@param cfg table the contents of an [ai], or several such tags
function wesnoth.sides.append_ai(side, cfg)
    cfg = wml.get_child(cfg, "ai") and wml.clone(cfg) or { T.ai(cfg) }
    cfg.side = number_of(side)
    native.run_action("modify_side", cfg)
end

---@param source string|table a file, or as for append_ai
function wesnoth.sides.switch_ai(side, source)
    if type(source) == "string" then
        return native.run_action("modify_side", { side = number_of(side), switch_ai = source })
    end
    source = wml.clone(source)
    local first = wml.get_child(source, "ai") or source
    first.ai_algorithm = first.ai_algorithm or ""
    wesnoth.sides.append_ai(side, source)
end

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

--- Every [item], [label] and the like.
interface.scenery = native.scenery

---@return table[] items
function interface.get_items(...)
    local hex, items = wesnoth.map.read_location(...), {}
    for item in wml.child_range(native.scenery(), "item") do
        if item.x == hex.x and item.y == hex.y then items[#items + 1] = item end
    end
    return items
end

function interface.scroll_to_hex(...)
    local hex = wesnoth.map.read_location(...)
    wml.fire("scroll_to", { x = hex.x, y = hex.y })
end

-- The match shows nothing itself, so it has one answer for every viewer, and no theme to change.
function interface.get_viewing_side() return wesnoth.current.side, false end
function interface.is_skipping_messages() return false end
interface.game_display = {}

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

--- Asks the side that is to move.
---@param message table the keys of a [message]
---@param options string[]
---@return integer choice
function gui.get_user_choice(message, options)
    local cfg = wml.merge({ speaker = "narrator" }, message)
    cfg.variable = "user_choice__"
    for _, label in ipairs(options) do cfg[#cfg + 1] = T.option { label = label } end
    wml.fire("message", cfg)
    local choice = wml.variables[cfg.variable]
    wml.variables[cfg.variable] = nil
    return choice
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
wesnoth.add_modification, wesnoth.transform_unit = units.add_modification, units.transform
wesnoth.unit_defense, wesnoth.unit_movement_cost = units.chance_to_be_hit, units.movement_on
wesnoth.unit_ability, wesnoth.advance_unit = units.ability, units.advance
wesnoth.get_village_owner, wesnoth.set_village_owner = wesnoth.map.get_owner, wesnoth.map.set_owner
wesnoth.find_vacant_tile, wesnoth.match_side = wesnoth.paths.find_vacant_hex, wesnoth.sides.matches
wesnoth.float_label, wesnoth.delay = interface.float_label, interface.delay
wesnoth.scroll_to_tile, wesnoth.play_sound = interface.scroll_to_hex, wesnoth.audio.play
wesnoth.format, wesnoth.debug = stringx.vformat, wml.tostring
wesnoth.format_conjunct_list = stringx.format_conjunct_list
wesnoth.map.get_adjacent_tiles = wesnoth.map.get_adjacent_hexes
function wesnoth.get_terrain(x, y) return wesnoth.current.map[{ x, y }] end
function wesnoth.redraw(cfg) wml.fire("redraw", cfg) end
function wesnoth.get_map_size()
    return wesnoth.current.map.playable_width, wesnoth.current.map.playable_height, 1
end
wesnoth.have_file, wesnoth.read_file = filesystem.have_file, filesystem.read_file
function wesnoth.add_known_unit(id) assert(wesnoth.unit_types[id], "no such unit type") end
function wesnoth.get_variable(path) return wml.variables[path] end
function wesnoth.set_variable(path, value) wml.variables[path] = value end
