-- Checks the keys of a [micro_ai] against the lists of its definition. A list holds names, with
-- tags in brackets, or maps each name to its type.
local keys = {}

local TESTS = {
    boolean = function(value) return type(value) == "boolean" end,
    float = function(value) return type(value) == "number" end,
    integer = function(value) return type(value) == "number" and value % 1 == 0 end,
}
local WORDS = { boolean = "yes or no", float = "a number", integer = "a whole number" }

local function entries(list)
    local names, types = {}, {}
    for key, value in pairs(list or {}) do
        local name = type(key) == "number" and value or value == "tag" and "[" .. key .. "]" or key
        names[#names + 1], types[name] = name, type(key) == "string" and value or nil
    end
    return names, types
end

local function has(cfg, name)
    local tag = name:match("^%[(.*)%]$")
    return tag and wml.get_child(cfg, tag) or cfg[name] ~= nil and cfg[name] ~= ""
end

local function satisfies(cfg, requirement)
    for choice in requirement:gmatch("[^|]+") do
        local has_all = true
        for name in choice:gmatch("[^+]+") do has_all = has_all and has(cfg, name) end
        if has_all then return true end
    end
end

local function check_places(cfg, fail)
    for key, value in pairs(cfg) do
        local is_named = key == "location_id" or tostring(key):find("_loc$")
        for _, name in ipairs(is_named and tostring(value):split() or {}) do
            if not wesnoth.current.map.special_locations[name] then
                fail(("%s=: the map has no location '%s'"):format(key, name))
            end
        end
        local stem = key == "x" and "" or tostring(key):match("^(.*_)x$")
        local ys = stem and cfg[stem .. "y"]
        if ys and #tostring(ys):split() ~= #tostring(value):split() then
            fail(("%sx= and %sy= differ in length"):format(stem, stem))
        end
    end
end

--- Calls `fail` with the first that is missing.
---@param fail fun(reason: string)
function keys.require(cfg, required, fail)
    for _, requirement in ipairs((entries(required))) do
        if not satisfies(cfg, requirement) then
            fail("it needs " .. requirement:gsub("[%w_%[%]]+", function(name)
                return name:find("^%[") and name or name .. "="
            end):gsub("|", " or "):gsub("+", " and "))
        end
    end
    check_places(cfg, fail)
end

local function check_type(key, value, kind, fail)
    if TESTS[kind] and not TESTS[kind](value) then
        fail(("%s= must be %s, not '%s'"):format(key, WORDS[kind], value))
    elseif kind and kind:find(",") and not ("," .. kind .. ","):find("," .. tostring(value) .. ",",
        1, true) then
        fail(("%s= must be one of %s, not '%s'"):format(key, kind, value))
    end
end

--- The keys and tags of `cfg` that the lists know, and the names of the others.
---@return table known, string[] unknown
function keys.select(cfg, required, optional, fail)
    local types = {}
    for _, list in ipairs { required or {}, optional or {} } do
        local names, typed = entries(list)
        for _, entry in ipairs(names) do
            for name in entry:gmatch("[^|+]+") do types[name] = typed[name] or types[name] or "" end
        end
    end
    local known, unknown = {}, {}
    for key, value in pairs(cfg) do
        local name = type(key) == "number" and "[" .. value[1] .. "]" or key
        if not types[name] then
            unknown[#unknown + 1] = name
        elseif type(key) == "number" then
            known[#known + 1] = value
        elseif value ~= "" then
            check_type(key, value, types[name], fail)
            known[key] = value
        end
    end
    return known, unknown
end

return keys
