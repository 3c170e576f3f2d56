-- wml.*: reading and building WML tables.
local native = ...

wml = {
    clone = native.wml_clone,
    literal = native.wml_clone,
    merge = native.wml_merge,
    tostring = native.wml_text,
    parse = native.wml_parse,
    tag = setmetatable({}, {
        __index = function(_, name) return function(cfg) return { name, cfg } end end,
    }),
}

---@param path string
---@param defines? string[]|boolean
---@return table
function wml.load(path, defines)
    defines = type(defines) == "table" and table.concat(defines, ",") or ""
    return native.wml_load(native.resolve(path), defines)
end

---@return boolean
function wml.equal(a, b) return native.wml_compare(a, b, false) end

---@return boolean
function wml.matches_filter(cfg, filter) return native.wml_compare(cfg, filter, true) end

---@return boolean
function wml.valid(cfg) return type(cfg) == "table" and (pcall(wml.clone, cfg)) end

---@param message string
function wml.error(message) error(tostring(message), 0) end

---@param cfg table
---@param name string
---@return fun(): table?, integer?
function wml.child_range(cfg, name)
    local index = 0
    return function()
        repeat index = index + 1 until not cfg[index] or cfg[index][1] == name
        if cfg[index] then return cfg[index][2], index end
    end
end

---@return table? child, integer? index
function wml.get_child(cfg, name, id)
    for child, index in wml.child_range(cfg, name) do
        if id == nil or child.id == id then return child, index end
    end
end

---@return table? child, integer? index
function wml.find_child(cfg, name, filter)
    for child, index in wml.child_range(cfg, name) do
        if wml.matches_filter(child, filter) then return child, index end
    end
end

---@return table[]
function wml.child_array(cfg, name)
    local children = {}
    for child in wml.child_range(cfg, name) do children[#children + 1] = child end
    return children
end

---@return table?
function wml.get_nth_child(cfg, name, n) return wml.child_array(cfg, name)[n] end

---@return integer
function wml.child_count(cfg, name) return #wml.child_array(cfg, name) end

---@return integer
function wml.attribute_count(cfg)
    local count = 0
    for key in pairs(cfg) do count = count + (type(key) == "string" and 1 or 0) end
    return count
end

---@return table? removed
function wml.remove_child(cfg, name)
    local child, index = wml.get_child(cfg, name)
    if child then table.remove(cfg, index) end
    return child
end

---@param ... string tags
function wml.remove_children(cfg, ...)
    for _, name in ipairs { ... } do
        repeat until not wml.remove_child(cfg, name)
    end
end
