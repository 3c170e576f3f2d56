-- stringx and mathx.
local native = ...

stringx = setmetatable({}, { __index = string })
getmetatable("").__index = stringx

---@param text string
---@return string
function stringx.trim(text)
    return tostring(text):match("^%s*(.*%S)") or ""
end

---@param text string
---@param separator? string one character; a comma if left out
---@param options? { remove_empty: boolean, strip_spaces: boolean }
---@return string[]
function stringx.split(text, separator, options)
    if type(separator) == "table" then separator, options = nil, separator end
    separator, options = separator or ",", options or {}
    local items = {}
    for item in (tostring(text) .. separator):gmatch("(.-)" .. separator:gsub("%p", "%%%0")) do
        if options.strip_spaces ~= false then item = item:trim() end
        if item ~= "" or options.remove_empty == false then items[#items + 1] = item end
    end
    return items
end

---@param separator string|any[] the two may be swapped
---@param list any[]|string
---@return string
function stringx.join(separator, list)
    if type(separator) == "table" then separator, list = list or ",", separator end
    local texts = {}
    for index, item in ipairs(list) do texts[index] = tostring(item) end
    return table.concat(texts, separator)
end
native.join_list = stringx.join

--- "a:1,b:2" as a table.
---@return table<string, string>
function stringx.map_split(text, item_separator, key_separator, options)
    local map = {}
    for _, item in ipairs(stringx.split(text, item_separator, options)) do
        local at = item:find(key_separator or ":", 1, true)
        local key = at and item:sub(1, at - 1) or item
        map[key] = at and item:sub(at + 1) or options and options.default or ""
    end
    return map
end

---@return string
function stringx.join_map(map, item_separator, key_separator)
    if type(map) == "string" then
        map, item_separator, key_separator = key_separator, map, item_separator
    end
    local items = {}
    for key, value in pairs(map) do items[#items + 1] = key .. key_separator .. tostring(value) end
    return table.concat(items, item_separator)
end

--- Splits, except where the separator follows `escape`.
---@return string[]
function stringx.escaped_split(text, separator, escape)
    local hidden = text:gsub((escape .. separator):gsub("%p", "%%%0"), "\0")
    local items = stringx.split(hidden, separator)
    for index, item in ipairs(items) do items[index] = item:gsub("\0", separator) end
    return items
end

--- Splits, except between a character of `left` and one of `right`.
---@return string[]
function stringx.quoted_split(text, separator, left, right)
    local depth = 0
    return stringx.split(text:gsub(".", function(character)
        if depth > 0 and (right or ")"):find(character, 1, true) then
            depth = depth - 1
        elseif (left or "("):find(character, 1, true) then
            depth = depth + 1
        end
        return depth == 0 and character == (separator or ",") and "\1" or nil
    end), "\1")
end

--- Each number of a list such as "1-3,7".
---@return fun(): integer?
function stringx.iter_ranges(text)
    return coroutine.wrap(function()
        for _, range in ipairs(stringx.split(text)) do
            local low, high = stringx.parse_range(range)
            for number = low, high do coroutine.yield(number) end
        end
    end)
end
stringx.iter_range = stringx.iter_ranges

---@param text string such as "3-5"
---@return integer low, integer high
function stringx.parse_range(text)
    local low, high = tostring(text):match("^(%d+)%-?(%d*)")
    return tonumber(low), tonumber(high) or tonumber(low)
end

---@param text string with $names
---@param values table
---@return string
function stringx.vformat(text, values)
    return native.interpolate(text, values)
end

local function list_formatter(word)
    return function(empty, items)
        if #items < 2 then return items[1] or empty end
        local leading = stringx.join(", ", table.move(items, 1, #items - 1, 1, {}))
        return ("%s%s %s %s"):format(leading, #items > 2 and "," or "", word, items[#items])
    end
end
stringx.format_conjunct_list = list_formatter("and")
stringx.format_disjunct_list = list_formatter("or")

native.tstring_methods.vformat = stringx.vformat
function native.tstring_methods.format(text, ...)
    return tostring(text):format(...)
end

mathx = setmetatable({}, { __index = math })

--- As math.random, but with the game's dice where there are any.
---@return number
function mathx.random(low, high)
    local draw = native.draw and native.draw() or math.random(0, 0xffffffff)
    if not low then return draw / 0x100000000 end
    if not high then low, high = 1, low end
    if high < low then error("the interval is empty", 2) end
    return low + draw % (high - low + 1)
end

---@param number number
---@return integer
function mathx.round(number)
    return number < 0 and math.ceil(number - 0.5) or math.floor(number + 0.5)
end

---@param list any[]
---@param random? function
function mathx.shuffle(list, random)
    for last = #list, 2, -1 do
        local other = (random or mathx.random)(1, last)
        list[last], list[other] = list[other], list[last]
    end
end

---@param choices string|any[] as rand= of [set_variable], or a list
---@return any
function mathx.random_choice(choices)
    local options = {}
    for _, choice in ipairs(type(choices) == "table" and choices or stringx.split(choices)) do
        local low, high = tostring(choice):match("^(%-?%d+)%.%.(%-?%d+)$")
        if low then
            low, high = tonumber(low), tonumber(high)
            for n = math.max(low, high), math.min(low, high), -1 do options[#options + 1] = n end
        else
            options[#options + 1] = tonumber(choice) or choice
        end
    end
    return options[mathx.random(#options)]
end
