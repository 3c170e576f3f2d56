-- Takes from the standard library what reaches outside, varies between runs, or runs on in C
-- where the instruction count cannot stop it.
local native = ...
local MAX_ELEMENTS = 1 << 24
local raw_load, raw_next, raw_setmetatable = load, next, setmetatable
local raw_sort, raw_move, raw_rep = table.sort, table.move, string.rep

local function key_before(a, b)
    local kind, other_kind = type(a), type(b)
    if kind ~= other_kind then return kind < other_kind end
    if kind == "boolean" then return b and not a end
    return (kind == "number" or kind == "string") and a < b
end

local function sorted_pairs(subject)
    local meta = getmetatable(subject)
    if type(meta) == "table" and meta.__pairs then return meta.__pairs(subject) end
    local keys, at = {}, 0
    for key in raw_next, subject do keys[#keys + 1] = key end
    raw_sort(keys, key_before)
    return function()
        repeat at = at + 1 until keys[at] == nil or rawget(subject, keys[at]) ~= nil
        if keys[at] ~= nil then return keys[at], rawget(subject, keys[at]) end
    end, subject
end

local successors = setmetatable({}, { __mode = "k" })
local FIRST, LAST = {}, {}

--- A walk fixes its order when it starts, so each step takes constant time.
local function sorted_next(subject, key)
    local following = successors[subject]
    if key == nil or not (following and following[key] ~= nil) then
        local keys, previous = {}, FIRST
        for other in raw_next, subject do keys[#keys + 1] = other end
        if key ~= nil and rawget(subject, key) == nil then keys[#keys + 1] = key end
        raw_sort(keys, key_before)
        following = {}
        for _, other in ipairs(keys) do following[previous], previous = other, other end
        following[previous], successors[subject] = LAST, following
    end
    if key == nil then key = FIRST end
    repeat key = following[key] until key == LAST or rawget(subject, key) ~= nil
    if key == LAST then return nil end
    return key, rawget(subject, key)
end

local function stable_sort(list, before)
    local count, width = #list, 1
    while width < count do
        local from = raw_move(list, 1, count, 1, {})
        for start = 1, count, width * 2 do
            local middle = math.min(start + width, count + 1)
            local left, right, stop = start, middle, math.min(middle + width, count + 1)
            for at = start, stop - 1 do
                if left == middle or (right < stop and before(from[right], from[left])) then
                    list[at], right = from[right], right + 1
                else
                    list[at], left = from[left], left + 1
                end
            end
        end
        width = width * 2
    end
end

--- A quicksort on the median of three, which leaves ties as Wesnoth's Lua does. Lua's own may pick
--- its pivots by the clock.
local function quick_sort(list, before, low, high)
    local function order(first, second)
        local swaps = before(list[second], list[first])
        if swaps then list[first], list[second] = list[second], list[first] end
        return swaps
    end
    if low >= high then return end
    order(low, high)
    if high - low < 2 then return end
    local middle = (low + high) // 2
    if not order(low, middle) then order(middle, high) end
    if high - low < 3 then return end
    local pivot, left, right = list[middle], low, high - 1
    list[middle], list[right] = list[right], pivot
    repeat
        repeat left = left + 1 until left == high or not before(list[left], pivot)
        repeat right = right - 1 until right < low or not before(pivot, list[right])
        if left == high or right < low then error("invalid order function for sorting", 0) end
        if left <= right then list[left], list[right] = list[right], list[left] end
    until right < left
    list[left], list[high - 1] = list[high - 1], list[left]
    quick_sort(list, before, low, left - 1)
    return quick_sort(list, before, left + 1, high)
end

--- A scenario's ties have to fall as in Wesnoth; an AI is better served by a stable order.
local function sort(list, before)
    before = before or function(a, b) return a < b end
    if native.draw then return quick_sort(list, before, 1, #list) end
    return stable_sort(list, before)
end

local function check_size(count)
    if count > MAX_ELEMENTS then error("more than " .. MAX_ELEMENTS .. " elements", 3) end
end

local function with_checked_length(change)
    return function(list, ...)
        check_size(#list)
        return change(list, ...)
    end
end

local function handled(handler, succeeded, ...)
    if succeeded then return true, ... end
    return false, handler(...)
end

local function log_line(...)
    local words = table.pack(...)
    for i = 1, words.n do words[i] = tostring(words[i]) end
    native.log("info", table.concat(words, "\t"))
end

local replacements = {
    [_G] = {
        dofile = false,
        loadfile = false,
        pairs = sorted_pairs,
        next = sorted_next,
        print = log_line,
        std_print = log_line,
        load = function(chunk, name, _, ...) return raw_load(chunk, name, "t", ...) end,
        xpcall = function(work, handler, ...) return handled(handler, pcall(work, ...)) end,
        setmetatable = function(subject, meta)
            if type(meta) == "table" and rawget(meta, "__gc") then error("__gc is barred", 2) end
            return raw_setmetatable(subject, meta)
        end,
    },
    [table] = {
        sort = with_checked_length(sort),
        insert = with_checked_length(table.insert),
        remove = with_checked_length(table.remove),
        move = function(from, first, last, ...)
            check_size(last + 0.0 - first)
            return raw_move(from, first, last, ...)
        end,
    },
    [string] = {
        dump = false,
        rep = function(text, count, separator)
            check_size(count)
            return raw_rep(text, count, separator)
        end,
    },
}
for library, functions in raw_next, replacements do
    for name, replacement in raw_next, functions do library[name] = replacement or nil end
end
math.randomseed(0)
