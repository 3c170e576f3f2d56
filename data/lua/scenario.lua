-- Starts a scenario's Lua: loads the API, and gives the engine its hooks.
local native = ...

for part in ([[sandbox base strings wml units board variables play interface dialogs old_names
    unit_test]]):gmatch("%S+") do
    local path = "lua/api/" .. part .. ".lua"
    assert(load(native.read_file(path), "@" .. path))(native)
end

-- The engine does natively whatever content has not replaced, so it has to tell the two apart.
local built_in = {}
local function offer(registry, names, run)
    wesnoth[registry] = {}
    for _, name in ipairs(names) do
        wesnoth[registry][name] = function(...) return run(name, ...) end
        built_in[registry .. name] = wesnoth[registry][name]
    end
end
offer("wml_actions", native.action_names(), native.run_action)
offer("wml_conditionals", { "variable", "have_unit", "have_location", "have_side", "found_item" },
    native.built_in_condition)
offer("effects", native.effect_names(), function(name, unit, cfg)
    native.apply_effect(unit, name, cfg)
end)

function wesnoth.wml_conditionals.proceed_to_next_scenario()
    local ending = wesnoth.scenario.end_level_data
    return ending ~= nil and ending.result ~= "defeat"
end

function native.defines(registry, name)
    local definition = wesnoth[registry][name]
    return definition and definition ~= built_in[registry .. name]
end

wesnoth.custom_synced_commands = {}

-- Wesnoth's Micro AIs keep notes in units this way, and its replays record it.
function wesnoth.custom_synced_commands.MAI_set_unit_variable(cfg)
    local unit = wesnoth.units.get(cfg.id)
    if unit then unit.variables[cfg.ai_id] = wml.get_child(cfg, "value") end
end

local function micro_ai_part(name)
    local path = "lua/micro_ai/" .. name .. ".lua"
    wesnoth.package[path] = wesnoth.package[path] or wesnoth.dofile(path, native)
    return wesnoth.package[path]
end

wesnoth.micro_ais = setmetatable({}, {
    __index = function(_, ai_type) return micro_ai_part("tag").built_in(ai_type) end,
})

function native.micro_ai(_, cfg)
    return true, micro_ai_part("tag").run(cfg)
end

function wesnoth.custom_synced_commands.micro_ai(cfg)
    micro_ai_part("commands").run(cfg)
end

wesnoth.persistent_tags = setmetatable({}, {
    __index = function(tags, name)
        tags[name] = {}
        return tags[name]
    end,
})

function native.save()
    local kept = wesnoth.game_events.on_save and wesnoth.game_events.on_save() or {}
    for name, tag in pairs(wesnoth.persistent_tags) do
        if tag.write then tag.write(function(cfg) kept[#kept + 1] = { name, cfg } end) end
    end
    native.lua_memory(kept)
end

function native.load()
    local unclaimed = {}
    for _, kept in ipairs(native.lua_memory()) do
        local tag = rawget(wesnoth.persistent_tags, kept[1])
        if tag and tag.read then tag.read(kept[2]) else unclaimed[#unclaimed + 1] = kept end
    end
    if wesnoth.game_events.on_load then wesnoth.game_events.on_load(unclaimed) end
end

local function runner(wrap)
    return function(code, tag)
        local chunk = assert(load(code, "=" .. (tag.name or "[lua]")))
        return true, chunk(wrap(wml.get_child(tag, "args") or {}))
    end
end

-- Outside an event, [args] is a plain table.
native.run, native.run_at_load = runner(wml.tovconfig), runner(wml.clone)

function native.action(name, cfg)
    return true, wesnoth.wml_actions[name](wml.tovconfig(cfg))
end

function native.conditional(name, cfg)
    return true, wesnoth.wml_conditionals[name](wml.tovconfig(cfg))
end

function native.event(name)
    return true, wesnoth.game_events.on_event(name)
end

function native.effect(name, cfg, unit)
    return true, wesnoth.effects[name](unit, cfg)
end

function native.custom_command(name, cfg)
    local command = wesnoth.custom_synced_commands[name]
    return command, command and command(cfg)
end

--- The subject is a unit, or x and y, or the number of a side and -1.
function native.filter(path, _, subject, y)
    local found = _G
    for _, name in ipairs(path:split(".")) do
        found = found[name] or error("lua_function=" .. path .. " is not defined", 0)
    end
    if y == -1 then return true, found(wesnoth.sides[subject]) end
    return true, found(subject, y)
end
