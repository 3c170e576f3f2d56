-- Starts a map generator's Lua: there is no game yet, only the maps that the script makes.
local native = ...

for part in ("sandbox base strings wml board drafts"):gmatch("%S+") do
    local path = "lua/api/" .. part .. ".lua"
    assert(load(native.read_file(path), "@" .. path))(native)
end

---@return string
function wesnoth.kernel_type() return "Mapgen Lua Kernel" end

function native.generate(key, generator, seed)
    math.randomseed(seed)
    local code = generator[key] or error("[generator] has no " .. key .. "=", 0)
    return assert(load(code, "=" .. key))(generator)
end
