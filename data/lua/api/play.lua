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

local function setting(key) return function() return native.settings()[key] end end
local function setter(key) return function(value) native.set_settings { [key] = value } end end

local function tags_named(tag, ids)
    local all, found = native.content_tags(tag), {}
    for _, id in ipairs(tostring(ids or ""):split()) do
        found[#found + 1] = wml.get_child(all, tag, id)
    end
    return found
end

local function chosen(key) return (wml.get_child(native.settings(), "setup") or {})[key] end

wesnoth.scenario = native.computed({
    id = setting "id",
    name = setting "name",
    type = setting "campaign_type",
    difficulty = function() return native.settings().difficulty or "NORMAL" end,
    next = setting "next_scenario",
    end_text = setting "end_text",
    show_credits = setting "end_credits",
    campaign = function() return tags_named("campaign", native.settings().campaign)[1] end,
    era = function() return tags_named("era", native.settings().era_id)[1] end,
    modifications = function() return tags_named("modification", chosen "modifications") end,
    resources = function() return tags_named("resource", native.settings().loaded_resources) end,
    turns = function() return native.board_facts().turns end,
    mp_settings = function() return (wml.get_child(native.settings(), "multiplayer")) end,
    end_level_data = function() return (select(4, native.settings())) end,
}, {
    turns = function(limit) native.run_action("modify_turns", { value = limit }) end,
    next = setter "next_scenario",
    end_text = setter "end_text",
    end_text_duration = setter "end_text_duration",
    show_credits = setter "end_credits",
    victory_music = setter "victory_music",
    defeat_music = setter "defeat_music",
    end_level_data = function(data)
        native.set_settings {
            linger_mode = data.linger_mode,
            carryover_report = data.carryover_report,
            reveal_map = data.reveal_map,
        }
        local goes_on = data.proceed_to_next_level
        if goes_on == nil then goes_on = data.result ~= "defeat" end
        local result = goes_on and "victory" or "defeat"
        native.set_ending { result = result, test_result = data.test_result }
    end,
})

---@param work function runs with dice of no consequence, and records nothing
function wesnoth.sync.run_unsynced(work) native.unsynced(work) end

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

local function on_hexes(action)
    return function(side, hexes, multiturn)
        local xs, ys = {}, {}
        for index, place in ipairs(type(hexes) == "table" and hexes or {}) do
            xs[index], ys[index] = place.x or place[1], place.y or place[2]
        end
        local cfg = { side = number_of(side), multiturn = multiturn }
        if type(hexes) == "table" then
            cfg.x, cfg.y = table.concat(xs, ","), table.concat(ys, ",")
        end
        if type(hexes) ~= "table" or hexes[1] then native.run_action(action, cfg) end
    end
end

local sides, map = wesnoth.sides, wesnoth.map
sides.place_shroud, sides.remove_shroud = on_hexes("place_shroud"), on_hexes("remove_shroud")
sides.place_fog, sides.remove_fog = on_hexes("reset_fog"), on_hexes("lift_fog")

function sides.set_id(side, flag, color)
    native.run_action("modify_side", { side = number_of(side), flag = flag, color = color })
end

---@param cfg table a [label]
function map.add_label(cfg) native.run_action("label", cfg) end

function map.remove_label(place)
    map.add_label { x = place.x or place[1], y = place.y or place[2] }
end

---@return table?
function map.get_label(...)
    local hex = map.read_location(...)
    return (wml.find_child(native.scenery(), "label", { x = hex.x, y = hex.y }))
end

---@param ... any an id, a location filter and the [time]s; or one [time_area]
function map.place_area(...)
    local id, filter, times = ...
    local cfg = filter and wml.merge(filter, times or {}, "append") or wml.clone(id)
    cfg.id = filter and id or cfg.id
    native.run_action("time_area", cfg)
end

function map.remove_area(id) native.run_action("remove_time_area", { id = id }) end

---@param options? table the keys of [terrain_mask], and its [rule]s as `rules`
function map.terrain_mask(_, place, mask, options)
    local cfg = { x = place.x or place[1], y = place.y or place[2], mask = mask }
    cfg.alignment = options and options.is_odd and "odd" or "even"
    for index, rule in ipairs(options and options.rules or {}) do cfg[index] = T.rule(rule) end
    native.run_action("terrain_mask", cfg)
end

function wesnoth.schedule.replace(cfg) native.run_action("replace_schedule", cfg) end

---@param ... any a place, then whether to ignore passability, to clear shroud and to animate
function units.teleport(unit, ...)
    local hex, used = map.read_location(...)
    local anywhere, clears = select(used + 1, ...)
    native.run_action("teleport", {
        x = hex.x, y = hex.y, check_passability = not anywhere, clear_shroud = clears or false,
        T.filter { id = unit.id },
    })
end

local function global_variables(namespace)
    local function exchange(action, cfg, value)
        local before = wml.variables.in_hand__
        wml.variables.in_hand__, cfg.namespace = value, namespace
        native.run_action(action, cfg)
        value, wml.variables.in_hand__ = wml.variables.in_hand__, before
        if value ~= "" then return value end
    end
    return setmetatable({}, {
        __index = function(_, name)
            return exchange("get_global_variable", { from_global = name, to_local = "in_hand__" })
        end,
        __newindex = function(_, name, value)
            exchange("set_global_variable", { to_global = name, from_local = "in_hand__" }, value)
        end,
    })
end

wesnoth.experimental = {
    wml = {
        global_vars = setmetatable({}, {
            __index = function(_, namespace) return global_variables(namespace) end,
        }),
    },
}
