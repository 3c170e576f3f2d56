-- Loading scripts, versions, translation and the rest of wesnoth.* that needs no board.
local native = ...

wesnoth = { interface = {}, audio = {}, game_events = {}, sync = {}, schedule = {} }
filesystem = {}
gui = { widget = {} } -- only a scenario can open dialogs, but libraries look in here

local function resolve(path)
    local relative = path:match("^%./(.*)")
    path = relative and ((native.caller() or ""):match("^.*/") or "") .. relative or path
    local steps = {}
    for step in path:gmatch("[^/]+") do
        if step == ".." and steps[1] and steps[#steps] ~= ".." then
            steps[#steps] = nil
        elseif step ~= "." then
            steps[#steps + 1] = step
        end
    end
    return path:match("^/?") .. table.concat(steps, "/")
end
native.resolve, filesystem.canonical_path = resolve, resolve

---@param path string
---@param only_files? boolean
---@return boolean
function filesystem.have_file(path, only_files)
    return native.have_file(resolve(path), only_files)
end

local function listing(path)
    local names, folders, files = native.list_folder(path), {}, {}
    if not names then return nil end
    for name in names:gmatch("[^/]+") do
        table.insert(native.have_file(path .. "/" .. name, true) and files or folders, name)
    end
    folders.ndirs = #folders
    return table.move(files, 1, #files, #folders + 1, folders)
end

---@param path string
---@return string|table text or, of a folder, its `ndirs` folders and then its files
function filesystem.read_file(path)
    path = resolve(path)
    return native.read_file(path) or listing(path) or error("there is no file '" .. path .. "'", 2)
end

---@param path string
---@return any ...
function wesnoth.dofile(path, ...)
    return assert(load(filesystem.read_file(path), "@" .. resolve(path)))(...)
end

wesnoth.package = {}

---@param name string a path, with or without "lua/" and ".lua"
---@return any
function wesnoth.require(name)
    for _, form in ipairs { "%s", "%s.lua", "lua/%s", "lua/%s.lua", "./%s", "./%s.lua" } do
        local path = resolve(form:format(name))
        if wesnoth.package[path] == nil and native.have_file(path, true) then
            wesnoth.package[path] = wesnoth.dofile(path) or {}
        end
        if wesnoth.package[path] ~= nil then return wesnoth.package[path] end
    end
    local files, modules = listing(resolve(name)), {}
    for index = files and files.ndirs + 1 or 1, files and #files or 0 do
        local stem = files[index]:match("^(.*)%.lua$")
        if stem then modules[stem] = wesnoth.require(resolve(name) .. "/" .. files[index]) end
    end
    return files and modules or error("there is no module '" .. name .. "'", 2)
end

---@param domain string
---@return fun(singular: string, plural?: string, count?: integer): userdata
function wesnoth.textdomain(domain)
    return function(singular, plural, count)
        return native.translatable(domain, plural and count ~= 1 and plural or singular)
    end
end

---@param logger string a level, or the message itself
---@param message? string
function wesnoth.log(logger, message)
    local levels = { err = "error", error = "error", warn = "warning", warning = "warning" }
    native.log(message and levels[logger] or "info", tostring(message or logger))
end

---@return string
function wesnoth.kernel_type() return "Game Lua Kernel" end

local function text_of(value, open)
    if type(value) == "string" then return '"' .. value .. '"' end
    if type(value) ~= "table" or open[value] then return tostring(value) end
    local fields = {}
    open[value] = true
    for key, field in pairs(value) do
        fields[#fields + 1] = ('"%s":%s'):format(key, text_of(field, open))
    end
    open[value] = nil
    return "{" .. table.concat(fields, ",") .. "}"
end

--- Any values, tables too, as text for a person to read.
---@return string
function wesnoth.as_text(...)
    local texts = table.pack(...)
    for index = 1, texts.n do texts[index] = text_of(texts[index], {}) end
    return table.concat(texts, "\t")
end

--- There is no clock, since a game has to repeat.
---@return integer
function wesnoth.ms_since_init() return 0 end

--- Errors carry their own place, so a traceback is only its message.
_G.debug = { traceback = function(message) return message or "" end }

---@param name string
function wesnoth.deprecated_message(name)
    native.log("info", tostring(name) .. " is deprecated")
end

---@return any element what it was given, unchanged
function wesnoth.deprecate_api(_, _, _, _, element)
    return element
end

local function order(a, b) return native.compare_versions(tostring(a), tostring(b)) end
local Version = {
    __tostring = function(self) return self.text end,
    __eq = function(a, b) return order(a, b) == 0 end,
    __lt = function(a, b) return order(a, b) < 0 end,
    __le = function(a, b) return order(a, b) <= 0 end,
}

---@param major string|integer a whole version as text, or its first number
---@return table
function wesnoth.version(major, minor, revision, suffix)
    local text = tostring(major)
    if type(major) == "number" then
        text = ("%d.%d.%d%s"):format(major, minor or 0, revision or 0, suffix or "")
    end
    local numbers, separator, special = text:match("^([%d.]*)(%p?)(.*)")
    local version = { 0, 0, 0, text = text, sep = separator, special = special }
    for index, number in ipairs(numbers:split(".")) do version[index] = tonumber(number) end
    version.major, version.minor, version.revision = table.unpack(version)
    version.is_canonical = #version == 3
    return setmetatable(version, Version)
end

---@return table
function wesnoth.current_version()
    return wesnoth.version("1.16.9")
end

--- A table whose fields are worked out when they are read.
---@param getters table<string, function>
---@param setters? table<string, function>
---@return table
function native.computed(getters, setters)
    return setmetatable({}, {
        __index = function(_, key) return getters[key] and getters[key]() end,
        __newindex = function(_, key, value)
            local setter = setters and setters[key] or error(key .. " cannot be set", 2)
            setter(value)
        end,
    })
end

local known_config
local function game_config()
    known_config = known_config or wml.get_child(native.content_tags("game_config"), "game_config")
    return known_config or {}
end

local UNLESS_SET = { combat_experience = 1, kill_experience = 8, village_support = 1 }

wesnoth.game_config = setmetatable({ debug = false, mp_debug = false, version = "1.16.9" }, {
    __index = function(_, key) return game_config()[key] or UNLESS_SET[key] end,
})

--- The content's tags of one kind, by a key of theirs, gathered on first use.
local function catalogue(key, gather)
    local known
    local function all()
        known = {}
        for _, cfg in ipairs(gather()) do
            cfg.__cfg = wml.clone(cfg)
            known[cfg[key]] = cfg
        end
        return known
    end
    return setmetatable({}, {
        __index = function(_, id) return (known or all())[id] end,
        __pairs = function() return pairs(known or all()) end,
    })
end

wesnoth.races = catalogue("id", function()
    local races = {}
    for units in wml.child_range(native.content_tags("units", "race"), "units") do
        for race in wml.child_range(units, "race") do races[#races + 1] = race end
    end
    return races
end)

wesnoth.terrain_types = catalogue("string", function()
    local terrains = wml.child_array(native.content_tags("terrain_type"), "terrain_type")
    for _, terrain in ipairs(terrains) do
        terrain.village, terrain.healing = terrain.gives_income or false, terrain.heals or 0
        terrain.castle, terrain.keep = terrain.recruit_onto or false, terrain.recruit_from or false
    end
    return terrains
end)

wesnoth.eval_formula = native.eval_formula

---@param source string
---@return fun(context: table|userdata|nil): any
function wesnoth.compile_formula(source)
    return function(context) return native.eval_formula(source, context) end
end

local function color_of(digits)
    local r, g, b = digits:match("(%x%x)(%x%x)(%x%x)")
    return { r = tonumber(r, 16), g = tonumber(g, 16), b = tonumber(b, 16), a = 255 }
end

wesnoth.colors = setmetatable({}, {
    __index = function(_, id)
        for range in wml.child_range(game_config(), "color_range") do
            if tostring(range.id) == tostring(id) then
                local shades = range.rgb:split()
                return {
                    mid = color_of(shades[1]), max = color_of(shades[2]),
                    min = color_of(shades[3]), minimap = color_of(shades[4]),
                    pango_color = "#" .. shades[1]:lower(),
                }
            end
        end
    end,
})
