-- The maps that a generator draws on, and the filters that search them.
local native = ...
local map = wesnoth.map

local methods, Draft = {}, {}

function Draft.__index(draft, key)
    if key == "data" then return tostring(draft) end
    if type(key) == "string" then return methods[key] end
    local hex = map.read_location(key)
    return draft.rows[hex.y] and draft.rows[hex.y][hex.x]
end

function Draft.__newindex(draft, where, code)
    local hex = map.read_location(where)
    local old = draft[hex] or error("that hex is not on the map", 2)
    if code:find("^%^") then code = old:match("^[^^]*") .. code:gsub("%^$", "") end
    if code:find("%^$") then code = code:sub(1, -2) .. (old:match("%^.*") or "") end
    draft.rows[hex.y][hex.x] = code
end

function Draft.__tostring(draft)
    local lines = {}
    for y = 0, draft.height - 1 do
        local cells = table.move(draft.rows[y], 0, draft.width - 1, 1, {})
        for name, place in pairs(draft.special_locations) do
            local hex = map.read_location(place)
            if hex.y == y then cells[hex.x + 1] = name .. " " .. cells[hex.x + 1] end
        end
        lines[y + 1] = table.concat(cells, ", ") .. "\n"
    end
    return table.concat(lines)
end

--- A side's number and the same as text name one place.
local Names = {
    __index = function(names, name) return rawget(names, tostring(name)) end,
    __newindex = function(names, name, place) rawset(names, tostring(name), place) end,
}

--- From a map's text, or from a width, a height and a terrain. Sizes count the border.
---@return table
function map.create(text, height, terrain)
    if height then text = (terrain:rep(text, ",") .. "\n"):rep(height) end
    local draft = { rows = {}, width = 0, height = 0, border_size = 1 }
    draft.special_locations = setmetatable({}, Names)
    for y, line in ipairs(text:split("\n")) do
        local cells = line:split()
        for x, cell in ipairs(cells) do
            local words = cell:split(" ")
            cells[x] = table.remove(words)
            for _, name in ipairs(words) do
                draft.special_locations[name] = map.read_location(x - 1, y - 1)
            end
        end
        draft.rows[y - 1] = table.move(cells, 1, #cells, 0, {})
        draft.width, draft.height = #cells, y
    end
    draft.playable_width, draft.playable_height = draft.width - 2, draft.height - 2
    return setmetatable(draft, Draft)
end

local function range_test(ranges)
    local bounds = {}
    for _, range in ipairs(tostring(ranges):split()) do
        bounds[#bounds + 1] = { stringx.parse_range(range) }
    end
    return function(number)
        for _, bound in ipairs(bounds) do
            if number >= bound[1] and number <= bound[2] then return true end
        end
        return false
    end
end

local STEPS = {
    n = { 0, -1, -1 }, ne = { 1, 0, -1 }, se = { 1, 1, 0 },
    s = { 0, 1, 1 }, sw = { -1, 1, 0 }, nw = { -1, 0, -1 },
}
local ALL_STEPS = { STEPS.n, STEPS.ne, STEPS.se, STEPS.s, STEPS.sw, STEPS.nw }

local function neighbour(draft, x, y, step)
    x, y = x + step[1], y + step[2 + x % 2]
    if draft.rows[y] and draft.rows[y][x] then return x, y end
end

--- The hexes within `radius` steps of those in `ring`, which are { x, y } and are used up. Only
--- through one that `passes` does the way lead on. Keys are x + y * width.
local function spread(draft, ring, radius, passes)
    local reached = {}
    for _, hex in ipairs(ring) do reached[hex[1] + hex[2] * draft.width] = hex end
    for _ = 1, radius do
        local outer = {}
        for _, from in ipairs(ring) do
            for _, step in ipairs(ALL_STEPS) do
                local x, y = neighbour(draft, from[1], from[2], step)
                if x and not reached[x + y * draft.width] then
                    reached[x + y * draft.width] = { x, y }
                    outer[#outer + 1] = passes(x, y) and { x, y } or nil
                end
            end
        end
        if not outer[1] then break end
        ring = outer
    end
    return reached
end

local function anywhere() return true end

-- Each clause turns its part of a filter into a test of x and y, good until the map changes.
local clauses = {}

local function compile(filter, draft, known)
    local clause = clauses[filter[1]] or error("'" .. tostring(filter[1]) .. "' is no filter", 0)
    return clause(filter, draft, filter.known or known)
end

local function combination(stops_at, result)
    return function(filter, ...)
        local parts = {}
        for index = 2, #filter do parts[index - 1] = compile(filter[index], ...) end
        return function(x, y)
            for _, part in ipairs(parts) do
                if part(x, y) == stops_at then return result end
            end
            return not result
        end
    end
end

clauses.all, clauses.notall = combination(false, false), combination(false, true)
clauses.any, clauses.none = combination(true, true), combination(true, false)
clauses.x = function(filter) return range_test(filter[2]) end

function clauses.y(filter)
    local holds = range_test(filter[2])
    return function(_, y) return holds(y) end
end

function clauses.cached(filter, ...) return compile(filter[2], ...) end

local verdicts = {}

function clauses.terrain(filter, draft)
    local pattern, rows = filter[2], draft.rows
    local known = verdicts[pattern] or {}
    verdicts[pattern] = known
    return function(x, y)
        local code = rows[y][x]
        if known[code] == nil then known[code] = native.terrain_matches(code, pattern) end
        return known[code]
    end
end

function clauses.onborder(_, draft)
    return function(x, y)
        return x == 0 or y == 0 or x == draft.width - 1 or y == draft.height - 1
    end
end

function clauses.formula(filter)
    return function(x, y)
        local value = wesnoth.eval_formula(filter[2], { x = x, y = y })
        return value ~= nil and value ~= 0
    end
end

function clauses.find_in(filter, draft, known)
    local listed = {}
    for _, place in ipairs(type(filter[2]) == "table" and filter[2] or known[filter[2]] or {}) do
        listed[(place.x or place[1]) + (place.y or place[2]) * draft.width] = true
    end
    return function(x, y) return listed[x + y * draft.width] or false end
end

function clauses.adjacent(filter, draft, known)
    local holds, enough = compile(filter[2], draft, known), range_test(filter.count or "1-6")
    local steps = {}
    for index, name in ipairs((filter.adjacent or "n,ne,se,s,sw,nw"):split()) do
        steps[index] = STEPS[name] or error("'" .. name .. "' is no direction", 0)
    end
    return function(x, y)
        local count = 0
        for _, step in ipairs(steps) do
            local near_x, near_y = neighbour(draft, x, y, step)
            if near_x and holds(near_x, near_y) then count = count + 1 end
        end
        return enough(count)
    end
end

function clauses.radius(filter, draft, known)
    local holds, reached = compile(filter[3], draft, known), nil
    local passes = filter.filter_radius and compile(filter.filter_radius, draft, known) or anywhere
    return function(x, y)
        if not reached then
            local sources = { "all", filter[3], filter.filter_radius, known = known }
            reached = spread(draft, methods.find(draft, sources), filter[2], passes)
        end
        return reached[x + y * draft.width] ~= nil or holds(x, y)
    end
end

---@param description table such as { "all", { "x", "1-3" }, { "terrain", "G*" } }
---@param known? table<string, table[]> the lists of hexes that find_in names
---@return table
function map.filter(description, known) return { "all", description, known = known } end

---@param among? table[] hexes; all of them if left out
---@return table[]
function methods.find(draft, filter, among)
    local found, holds = {}, compile(filter, draft, {})
    local function try(x, y)
        if holds(x, y) then found[#found + 1] = { x, y, x = x, y = y } end
    end
    for _, place in ipairs(among or {}) do
        if draft[place] then try(place.x or place[1], place.y or place[2]) end
    end
    for x = 0, among and -1 or draft.width - 1 do
        for y = 0, draft.height - 1 do try(x, y) end
    end
    return found
end

--- The centres, and the hexes that can be reached from them by way of those that match.
---@return table[]
function methods.find_in_radius(draft, centres, radius, filter)
    local ring, is_centre, found = {}, {}, {}
    for index, place in ipairs(centres) do
        ring[index] = { place.x or place[1], place.y or place[2] }
        is_centre[ring[index]] = true
    end
    local passes = compile(filter, draft, {})
    for _, hex in pairs(spread(draft, ring, radius, passes)) do
        hex.x, hex.y = hex[1], hex[2]
        found[#found + 1] = (is_centre[hex] or passes(hex.x, hex.y)) and hex or nil
    end
    return found
end

methods.on_board, methods.on_border, methods.iter = map.on_board, map.on_border, map.iter
