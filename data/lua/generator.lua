-- Starts a map generator's Lua: there is no game yet, only the maps that the script makes.
local native = ...

for part in ("sandbox base strings wml board drafts"):gmatch("%S+") do
    local path = "lua/api/" .. part .. ".lua"
    assert(load(native.read_file(path), "@" .. path))(native)
end

---@return string
function wesnoth.kernel_type() return "Mapgen Lua Kernel" end

wesnoth.map.generate = native.generate_landscape
wesnoth.generate_default_map, wesnoth.random = wesnoth.map.generate, mathx.random

local function read_variable(variables, path)
    for _, step in ipairs(path:split(".")) do
        if type(variables) ~= "table" then return nil end
        local name, index = step:match("^(.*)%[(%d+)%]$")
        local plain = variables[step]
        if plain ~= nil then
            variables = plain
        else
            variables = wml.get_nth_child(variables, name or step, (tonumber(index) or 0) + 1)
        end
    end
    return variables
end

function native.generate(key, generator, seed, variables)
    math.randomseed(seed)
    wml.variables = setmetatable({}, {
        __index = function(_, path) return read_variable(variables, path) end,
    })
    local code = generator[key] or error("[generator] has no " .. key .. "=", 0)
    return assert(load(code, "=" .. key))(generator)
        or error(key .. "= gave nothing; HEXMARCH_LOG=info shows what it printed", 0)
end
