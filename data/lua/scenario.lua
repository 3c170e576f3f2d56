-- Starts a scenario's Lua: loads the API, and gives the engine its hooks.
local native = ...

for part in ("sandbox base strings wml units board variables play unit_test"):gmatch("%S+") do
    local path = "lua/api/" .. part .. ".lua"
    assert(load(native.read_file(path), "@" .. path))(native)
end

local built_in = {}
wesnoth.wml_actions, wesnoth.wml_conditionals = {}, {}
wesnoth.effects, wesnoth.custom_synced_commands = {}, {}
for _, name in ipairs(native.action_names()) do
    built_in[name] = function(cfg) native.run_action(name, cfg) end
    wesnoth.wml_actions[name] = built_in[name]
end

function native.defines(registry, name)
    local definition = wesnoth[registry][name]
    return definition and definition ~= built_in[name]
end

function native.run(code, tag)
    local chunk = assert(load(code, "=" .. (tag.name or "[lua]")))
    return true, chunk(wml.tovconfig(wml.get_child(tag, "args") or {}))
end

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
    return true, wesnoth.custom_synced_commands[name](cfg)
end

function native.filter(path, _, ...)
    local found = _G
    for _, name in ipairs(path:split(".")) do
        found = found[name] or error("lua_function=" .. path .. " is not defined", 0)
    end
    return true, found(...)
end
