-- wesnoth.sides, wesnoth.map, wesnoth.paths and wesnoth.schedule, as far as they only read.
local native = ...
local DIRECTIONS = { "n", "ne", "se", "s", "sw", "nw" }

local sides = {}
local function number_of(side) return type(side) == "table" and side.side or side end

local Side = {}
function Side.__index(side, key)
    if key == "starting_location" then return native.named_hex(side.side) end
    if key == "variables" and native.variables_of then return native.variables_of(side.side) end
    local cfg = native.side_cfg(side.side)
    if key == "recruit" then return stringx.split(cfg.recruit) end
    if key == "is_local" then return true end
    if key == "color" then return tostring(cfg.color or side.side) end
    if cfg[key] ~= nil then return cfg[key] end
    return key == "__cfg" and cfg or rawget(sides, key)
end
function Side.__newindex(side, key, value)
    if key == "base_income" then key, value = "income", value - wesnoth.game_config.base_income end
    wml.fire("modify_side", { side = side.side, [key] = value })
end
function Side.__eq(a, b) return a.side == b.side end

wesnoth.sides = setmetatable(sides, {
    __len = function() return native.board_facts().sides end,
    __index = function(_, number)
        if math.type(number) == "integer" and number >= 1 and number <= #sides then
            return setmetatable({ side = number }, Side)
        end
    end,
})

---@return table?
function sides.get(number) return sides[number] end

---@return boolean
function sides.matches(side, filter) return native.side_matches(number_of(side), filter) end

---@return boolean
function sides.is_enemy(a, b) return native.is_enemy(number_of(a), number_of(b)) end

---@return table[]
function sides.find(filter)
    local found = {}
    for _, side in ipairs(sides) do
        if side:matches(filter) then found[#found + 1] = side end
    end
    return found
end

local map = {
    matches = native.hex_matches,
    distance_between = native.distance,
    get_direction = native.step,
    get_relative_dir = native.direction_to,
}
wesnoth.map = map

--- Takes x and y, or a table that has them, and says how many arguments that was.
---@return table? location, integer used
function map.read_location(first, second)
    if type(first) == "number" then return native.step(first, second, "n", 0), 2 end
    if first and (first.x or tonumber(first[1])) then return native.step(first, "n", 0), 1 end
    return nil, 0
end

local function sight_test(fact)
    return function(side, ...)
        return native.hex_facts(map.read_location(...), number_of(side))[fact]
    end
end
sides.is_fogged, sides.is_shrouded = sight_test("fogged"), sight_test("shrouded")

---@return integer? side
function map.get_owner(...)
    local owner = native.hex_facts(...).owner
    return owner > 0 and owner or nil
end

local hex_fields = {
    base_terrain = function(hex) return (map.split_terrain_code(hex.terrain)) end,
    overlay_terrain = function(hex) return select(2, map.split_terrain_code(hex.terrain)) end,
    info = function(hex) return wesnoth.terrain_types[hex.terrain] end,
    fogged = function(hex) return sides.is_fogged(wesnoth.current.side, hex) end,
    shrouded = function(hex) return sides.is_shrouded(wesnoth.current.side, hex) end,
    time_of_day = function(hex) return wesnoth.schedule.get_time_of_day(hex) end,
    illuminated_time = function(hex) return wesnoth.schedule.get_illumination(hex) end,
    matches = function() return map.matches end,
}
local LAYERS = { terrain = "both", base_terrain = "base", overlay_terrain = "overlay" }

local Hex = {}

function Hex.__index(hex, key)
    if hex_fields[key] then return hex_fields[key](hex) end
    return native.hex_facts(hex)[key]
end

function Hex.__newindex(hex, key, value)
    if not LAYERS[key] then return rawset(hex, key, value) end
    wesnoth.current.map[hex] = map["replace_" .. LAYERS[key]](value)
end

---@return table hex with its place, terrain, owner, and whether it is a village, castle or keep
function map.get(...) return setmetatable((map.read_location(...)), Hex) end

---@return table[] hexes as map.get gives them
function map.find(...)
    local hexes = native.find_hexes(...)
    for _, hex in ipairs(hexes) do setmetatable(hex, Hex) end
    return hexes
end

---@return table ... six locations, from north clockwise
function map.get_adjacent_hexes(...)
    local centre, around = map.read_location(...), {}
    for index, direction in ipairs(DIRECTIONS) do around[index] = native.step(centre, direction) end
    return table.unpack(around)
end

---@return boolean
function map.are_hexes_adjacent(...) return native.distance(...) == 1 end

---@return table[]
function map.get_hexes_in_radius(...)
    local centre, used = map.read_location(...)
    local radius, hexes = select(used + 1, ...), {}
    for x = centre.x - radius, centre.x + radius do
        for y = centre.y - radius, centre.y + radius do
            local distance = native.distance(centre, x, y)
            if distance > 0 and distance <= radius then
                hexes[#hexes + 1] = map.read_location(x, y)
            end
        end
    end
    return hexes
end

-- These spell a terrain so that assigning it to a hex changes only that layer.
function map.replace_base(code) return code:match("^[^^]*") .. "^" end
function map.replace_overlay(code) return "^" .. (code:match("%^(.*)") or "") end
function map.replace_both(code) return (code:gsub("%^$", "")) end

---@return string base, string? overlay
function map.split_terrain_code(code) return code:match("^[^^]*"), code:match("%^(.*)") end

local board_map = {
    border_size = 1,
    special_locations = setmetatable({}, {
        __index = function(_, name) return native.named_hex(name) end,
        __newindex = function(_, name, hex) native.name_hex(name, hex) end,
    }),
}

---@param ... any a place, and whether the border counts
---@return boolean
function map.on_board(subject, ...)
    local hex, used = map.read_location(...)
    local margin = select(used + 1, ...) and 0 or 1
    return hex.x >= margin and hex.x < subject.width - margin
        and hex.y >= margin and hex.y < subject.height - margin
end

---@return boolean
function map.on_border(subject, ...)
    local hex = map.read_location(...)
    return subject:on_board(hex, true) and not subject:on_board(hex)
end

---@return fun(): integer?, integer?, string? x, y and terrain, row by row
function map.iter(subject, with_border)
    local first = with_border and 0 or 1
    local x, y = first - 1, first
    local last_x, last_y = subject.width - 1 - first, subject.height - 1 - first
    return function()
        x, y = x < last_x and x + 1 or first, x < last_x and y or y + 1
        if y <= last_y then return x, y, subject[{ x, y }] end
    end
end

setmetatable(board_map, {
    __index = function(_, key)
        if type(key) ~= "string" then return native.hex_facts(key).terrain end
        local size = native.board_facts()[key:gsub("^playable_", "")]
        return size and size + (key:find("^playable_") and 0 or 2) or map[key]
    end,
    __newindex = function(_, where, code)
        local hex = map.read_location(where)
        local layer = code:find("^%^") and "overlay" or code:find("%^$") and "base" or "both"
        if layer == "base" then code = code:sub(1, -2) end
        wml.fire("terrain", { x = hex.x, y = hex.y, terrain = code, layer = layer })
    end,
})

native.current = {
    map = function() return board_map end,
    side = function() return math.max(1, native.board_facts().side) end,
    turn = function() return native.board_facts().turn end,
    schedule = function()
        local now = native.time_of_day()
        return { time_of_day = now.id, lawful_bonus = now.lawful_bonus }
    end,
}
wesnoth.current = native.computed(native.current)

local function traveller(...)
    if getmetatable((...)) == "unit" then return ... end
    local hex, used = map.read_location(...)
    return native.get_unit(hex) or error("there is no unit there", 3), select(used + 1, ...)
end

wesnoth.paths = { find_vacant_hex = native.vacant_hex }

---@return table[] hexes each { x, y, moves left }
function wesnoth.paths.find_reach(...) return native.find_reach(traveller(...)) end

---@return table[] hexes, integer cost
function wesnoth.paths.find_path(...)
    local from, used = map.read_location(...)
    local goal, more = map.read_location(select(used + 1, ...))
    local options, columns, rows, with_border = select(used + more + 1, ...)
    if type(options) == "function" then
        options = { calculate = options, width = columns, height = rows }
        options.include_borders = with_border
    end
    if not (options and options.calculate) then
        return native.find_path((traveller(...)), goal, options)
    end
    local size, border = native.board_facts(), options.include_borders and 1 or 0
    local low = { 1 - border, 1 - border }
    local width, height = options.width or size.width, options.height or size.height
    local high = { width + border, height + border }
    return native.cheapest_path(from, goal, options.calculate, low, high, options.max_cost or 1e4)
end

---@param where? table a hex; nil for the whole map
---@param turn? integer
---@return table
function wesnoth.schedule.get_time_of_day(where, turn) return native.time_of_day(where, turn) end

---@return table
function wesnoth.schedule.get_illumination(where, turn)
    return native.time_of_day(where, turn, true)
end
