-- WML variables, and vconfigs: WML whose variables are put in as it is read.
local native = ...

function native.variables_of(owner)
    return setmetatable({}, {
        __index = function(_, path)
            return native.get_variable(owner, path == "__cfg" and "" or path)
        end,
        __newindex = function(_, path, value) native.set_variable(owner, path, value) end,
    })
end
wml.variables = native.variables_of(nil)
setmetatable(wml, {
    __index = function(_, key) return key == "all_variables" and wml.variables.__cfg or nil end,
})

wml.array_access = {}

---@return table[]
function wml.array_access.get(path, variables)
    variables = variables and variables.variables or wml.variables
    local elements = {}
    for index = 1, variables[path .. ".length"] or 0 do
        elements[index] = variables[("%s[%d]"):format(path, index - 1)]
    end
    return elements
end

---@param elements table[]
function wml.array_access.set(path, elements, variables)
    variables = variables and variables.variables or wml.variables
    variables[path] = nil
    for index, element in ipairs(elements) do
        variables[("%s[%d]"):format(path, index - 1)] = element
    end
end

wml.array_variables = setmetatable({}, {
    __index = function(_, path) return wml.array_access.get(path) end,
    __newindex = function(_, path, elements) wml.array_access.set(path, elements) end,
})

--- Reads and writes the variables under `path` as if they were a table's fields.
local function proxy_for(path)
    local function child(key)
        if type(key) == "number" then return ("%s[%d]"):format(path, key) end
        return path == "" and key or path .. "." .. key
    end
    return setmetatable({}, {
        __index = function(_, key)
            local value = wml.variables[child(key)]
            return type(value) == "table" and proxy_for(child(key)) or value
        end,
        __newindex = function(_, key, value) wml.variables[child(key)] = value end,
    })
end
wml.variables_proxy = proxy_for("")
wml.variable = { proxy = wml.variables_proxy }

---@return table[]
function wml.array_access.get_proxy(path)
    local elements = {}
    for index = 1, wml.variables[path .. ".length"] do
        elements[index] = proxy_for(path)[index - 1]
    end
    return elements
end

local written = setmetatable({}, { __mode = "k" })

local function with_vconfig_children(cfg)
    local copy = {}
    for key, value in next, cfg do
        copy[key] = type(key) == "number" and { value[1], wml.tovconfig(value[2]) } or value
    end
    return copy
end

local views = {
    __literal = wml.clone,
    __parsed = function(cfg) return native.substitute(cfg, true) end,
    __shallow_literal = with_vconfig_children,
    __shallow_parsed = function(cfg) return with_vconfig_children(native.substitute(cfg)) end,
}

local function children_of(cfg)
    return wml.get_child(cfg, "insert_tag") and native.substitute(cfg, false) or cfg
end

local VConfig = {}
function VConfig.__written(self) return written[self] end
function VConfig.__len(self) return #children_of(written[self]) end
function VConfig.__pairs(self) return pairs(self.__shallow_parsed) end
function VConfig.__newindex() error("a vconfig cannot be changed: use wml.parsed first", 2) end
function VConfig.__index(self, key)
    local cfg = written[self]
    if views[key] then return views[key](cfg) end
    if type(key) == "number" then
        local child = children_of(cfg)[key]
        return child and { child[1], wml.tovconfig(child[2]) }
    end
    if cfg[key] == nil or not tostring(cfg[key]):find("$", 1, true) then return cfg[key] end
    return native.substitute({ value = cfg[key] }, false).value
end

---@param cfg table
---@return table
function wml.tovconfig(cfg)
    if written[cfg] then return cfg end
    local vconfig = setmetatable({}, VConfig)
    written[vconfig] = cfg
    return vconfig
end

for name in pairs(views) do
    wml[name:sub(3)] = function(cfg) return written[cfg] and cfg[name] or cfg or {} end
end
