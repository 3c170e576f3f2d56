-- ai.data, kept in saved games as the text of a Lua table. What cannot be written is left out.
local native = ...
local memory = {}

local FORMAT, MAX_BYTES, MAX_DEPTH = 1, 1 << 20, 50
local SPELLABLE = { boolean = true, number = true, string = true }
local stored = "{}"

local function spell(value, open, pieces, depth)
    if SPELLABLE[type(value)] then
        -- As escapes, so that the text stays valid WML whatever the bytes.
        pieces[#pieces + 1] = ("%q"):format(value):gsub("[\128-\255]", function(byte)
            return "\\" .. byte:byte()
        end)
        return
    end
    open[value], pieces[#pieces + 1] = true, "{"
    for key, field in pairs(value) do
        local is_plain = type(field) == "table" and not open[field] and not getmetatable(field)
        if SPELLABLE[type(key)] and (SPELLABLE[type(field)] or is_plain and depth < MAX_DEPTH) then
            pieces[#pieces + 1] = "["
            spell(key, open, pieces, depth)
            pieces[#pieces + 1] = "]="
            spell(field, open, pieces, depth + 1)
            pieces[#pieces + 1] = ","
        end
    end
    open[value], pieces[#pieces + 1] = nil, "}"
end

--- What was last stored, or else the [data] of the side's Lua [engine].
---@return table
function memory.recall()
    local kept = wml.get_child(native.config("memory"), "memory")
    if kept and kept.format == FORMAT then
        stored = kept.table
        return assert(load("return " .. stored, "=the AI's memory", "t", {}))()
    end
    return wml.get_child(wml.get_child(native.config("engine"), "engine") or {}, "data") or {}
end

---@param data table
function memory.store(data)
    local pieces = {}
    spell(data, {}, pieces, 0)
    local text = table.concat(pieces)
    if #text > MAX_BYTES then
        native.scripts.report("its data is over 1 MB, and will not be in saved games")
    elseif text ~= stored and native.may_act() then
        stored = text
        ai.note("memory", { format = FORMAT, table = text })
    end
end

return memory
