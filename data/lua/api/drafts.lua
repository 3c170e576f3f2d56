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

--- From a map's text, or from a width, a height and a terrain. Sizes count the border.
---@return table
function map.create(text, height, terrain)
    if height then text = (terrain:rep(text, ",") .. "\n"):rep(height) end
    local draft = { rows = {}, special_locations = {}, width = 0, height = 0, border_size = 1 }
    for y, line in ipairs(text:split("\n")) do
        local cells = line:split()
        for x, cell in ipairs(cells) do
            local words = cell:split(" ")
            cells[x] = table.remove(words)
            for _, name in ipairs(words) do
                draft.special_locations[tonumber(name) or name] = map.read_location(x - 1, y - 1)
            end
        end
        draft.rows[y - 1] = table.move(cells, 1, #cells, 0, {})
        draft.width, draft.height = #cells, y
    end
    draft.playable_width, draft.playable_height = draft.width - 2, draft.height - 2
    return setmetatable(draft, Draft)
end

local function in_ranges(ranges, number)
    for _, range in ipairs(stringx.split(ranges)) do
        local low, high = stringx.parse_range(range)
        if number >= low and number <= high then return true end
    end
    return false
end

local clauses = {}

local function holds(filter, draft, hex)
    local clause = clauses[filter[1]] or error("'" .. tostring(filter[1]) .. "' is no filter", 0)
    return draft[hex] ~= nil and clause(filter, draft, hex)
end

local function count_parts(filter, draft, hex)
    local count = 0
    for index = 2, #filter do count = count + (holds(filter[index], draft, hex) and 1 or 0) end
    return count
end

local function count_hexes(filter, draft, hexes)
    local count = 0
    for _, hex in ipairs(hexes) do count = count + (holds(filter, draft, hex) and 1 or 0) end
    return count
end

function clauses.all(filter, ...) return count_parts(filter, ...) == #filter - 1 end
function clauses.notall(filter, ...) return count_parts(filter, ...) < #filter - 1 end
function clauses.any(...) return count_parts(...) > 0 end
function clauses.none(...) return count_parts(...) == 0 end
function clauses.x(filter, _, hex) return in_ranges(filter[2], hex.x) end
function clauses.y(filter, _, hex) return in_ranges(filter[2], hex.y) end
function clauses.cached(filter, ...) return holds(filter[2], ...) end

function clauses.terrain(filter, draft, hex)
    return native.terrain_matches(draft[hex], filter[2])
end

function clauses.onborder(_, draft, hex)
    return hex.x == 0 or hex.y == 0 or hex.x == draft.width - 1 or hex.y == draft.height - 1
end

function clauses.adjacent(filter, draft, hex)
    local around = {}
    for index, direction in ipairs(stringx.split(filter.adjacent or "n,ne,se,s,sw,nw")) do
        around[index] = map.get_direction(hex, direction)
    end
    return in_ranges(filter.count or "1-6", count_hexes(filter[2], draft, around))
end

function clauses.radius(filter, draft, hex)
    return holds(filter[3], draft, hex)
        or count_hexes(filter[3], draft, map.get_hexes_in_radius(hex, filter[2])) > 0
end

---@param description table such as { "all", { "x", "1-3" }, { "terrain", "G*" } }
---@return table
function map.filter(description) return description end

---@param among? table[] hexes; all of them if left out
---@return table[]
function methods.find(draft, filter, among)
    local found = {}
    local function try(hex)
        if holds(filter, draft, hex) then found[#found + 1] = hex end
    end
    for _, hex in ipairs(among or {}) do try(map.read_location(hex)) end
    for x = 0, among and -1 or draft.width - 1 do
        for y = 0, draft.height - 1 do try(map.read_location(x, y)) end
    end
    return found
end
