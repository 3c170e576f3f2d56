-- wesnoth.units and wesnoth.unit_types, as far as they only read.
local native = ...
local ON_MAP, ON_RECALL = 1, 2

local units = {
    get = native.get_unit,
    matches = native.unit_matches,
    clone = native.clone_unit,
    ability = native.has_ability,
    transform = native.transform,
    add_modification = native.add_modification,
    remove_modifications = native.remove_modifications,
}
wesnoth.units = units

local function finder(scope)
    return function(filter, other) return native.find_units(filter, scope, other) end
end
units.find_on_map, units.find_on_recall = finder(ON_MAP), finder(ON_RECALL)
units.find = finder(ON_MAP | ON_RECALL)

local function on_terrain(aspect)
    return function(unit, ...) return native.unit_on_terrain(unit, aspect, ...) end
end
units.movement_on, units.vision_on = on_terrain("movement"), on_terrain("vision")
units.jamming_on, units.chance_to_be_hit = on_terrain("jamming"), on_terrain("defense")

---@return integer percent
function units.defense_on(unit, ...) return 100 - units.chance_to_be_hit(unit, ...) end

---@return integer percent
function units.resistance_against(...) return 100 - native.damage_taken(...) end

-- Their names before 1.16. `defense` and `resistance` give what gets through.
units.defense, units.resistance = units.chance_to_be_hit, native.damage_taken
units.movement, units.vision, units.jamming = units.movement_on, units.vision_on, units.jamming_on

local function weapons_of(cfg)
    local weapons = wml.child_array(cfg, "attack")
    for _, weapon in ipairs(table.move(weapons, 1, #weapons, 1, {})) do
        weapon.__cfg = wml.clone(weapon)
        weapon.specials = wml.get_child(weapon, "specials") or {}
        weapons[weapon.name] = weapons[weapon.name] or weapon
    end
    return weapons
end

--- Rewrites the unit with its weapons as `change` leaves them.
local function rearm(unit, change)
    local cfg = unit.__cfg
    local weapons = wml.child_array(cfg, "attack")
    change(weapons)
    wml.remove_children(cfg, "attack")
    for _, weapon in ipairs(weapons) do cfg[#cfg + 1] = wml.tag.attack(weapon) end
    native.unit_rewrite(unit, cfg)
end

local armaments = {}

local function attacks_of(unit)
    local function current()
        local key = native.armament(unit)
        armaments[key] = armaments[key] or weapons_of(native.unit_cfg(unit, "attacks"))
        return armaments[key]
    end
    local function index_of(key)
        for index, weapon in ipairs(current()) do
            if key == index or key == weapon.name then return index end
        end
    end
    local function weapon_at(index)
        return setmetatable({}, {
            __index = function(_, key)
                local value = current()[index][key]
                if type(value) == "table" then return wml.clone(value) end
                if key ~= "matches" then return value end
                return function(self, filter) return native.weapon_matches(self.__cfg, filter) end
            end,
            __newindex = function(_, key, value)
                rearm(unit, function(weapons)
                    if key ~= "specials" then
                        weapons[index][key] = value
                    else
                        weapons[index] = wml.merge(weapons[index], { { key, value } }, "replace")
                    end
                end)
            end,
        })
    end
    return setmetatable({}, {
        __len = function() return #current() end,
        __index = function(_, key) return index_of(key) and weapon_at(index_of(key)) end,
        __newindex = function(_, key, weapon)
            local index, cfg = index_of(key), weapon and (weapon.__cfg or weapon)
            rearm(unit, function(weapons)
                if index then table.remove(weapons, index) end
                if cfg then table.insert(weapons, index or #weapons + 1, cfg) end
            end)
        end,
    })
end

---@return table? weapon the first that matches
function units.find_attack(unit, filter)
    for _, weapon in ipairs(unit.attacks) do
        if weapon:matches(filter) then return weapon end
    end
end

local function ids_in(parent, tag)
    local ids = {}
    for _, child in ipairs(parent) do
        if not tag or child[1] == tag then ids[#ids + 1] = child[2].id end
    end
    return ids
end

local getters = {
    __cfg = native.unit_cfg,
    loc = function(unit) return { unit.x, unit.y, x = unit.x, y = unit.y } end,
    attacks = attacks_of,
    abilities = function(unit) return ids_in(wml.get_child(unit.__cfg, "abilities")) end,
    traits = function(unit) return ids_in(wml.get_child(unit.__cfg, "modifications"), "trait") end,
    advancements = function(unit) return wml.child_array(unit.__cfg, "advancement") end,
    portrait = function(unit) return unit.__cfg.profile or unit.__cfg.image end,
    petrified = function(unit) return native.unit_status(unit, "petrified") end,
    status = function(unit)
        return setmetatable({}, {
            __index = function(_, name) return native.unit_status(unit, name) end,
            __newindex = function(_, name, on) native.unit_status(unit, name, on) end,
        })
    end,
    variables = function(unit)
        return native.variables_of and native.variables_of(unit)
            or native.unit_cfg(unit, "variables")
    end,
}
for _, key in ipairs { "advances_to", "extra_recruit", "overlays" } do
    getters[key] = function(unit) return stringx.split(unit.__cfg[key] or "") end
end

function native.unit_get(unit, key)
    if getters[key] then return getters[key](unit) end
    return units[key] or native.unit_cfg(unit)[key]
end

function native.unit_set(unit, key, value)
    if key == "x" or key == "y" or key == "loc" then
        local to = key == "loc" and value or { x = unit.x, y = unit.y, [key] = value }
        if unit.valid == "map" then return native.put_unit(unit, to) end
        unit.x, unit.y = to.x or to[1], to.y or to[2]
        return
    end
    local cfg = unit.__cfg
    if key == "goto" then
        cfg.goto_x, cfg.goto_y = value.x or value[1], value.y or value[2]
    else
        cfg[key == "portrait" and "profile" or key] = value
    end
    native.unit_rewrite(unit, cfg)
end

wesnoth.unit_types = setmetatable({}, {
    __index = function(known, id)
        local kind = id ~= nil and native.unit_type(id)
        if not kind then return nil end
        kind.max_hitpoints, kind.max_moves = kind.hitpoints, kind.movement
        kind.max_experience, kind.attacks = kind.experience, weapons_of(kind)
        kind.advances_to = stringx.split(kind.advances_to ~= "null" and kind.advances_to or "")
        known[id] = setmetatable(kind, {
            __index = function(_, key)
                if key == "__cfg" then return native.unit_type(id, true) end
                if key == "icon" then return kind.image_icon or "" end
                return (key == "image" or key == "profile" or key == "image_icon")
                    and kind.__cfg[key] or nil
            end,
        })
        return kind
    end,
})

wesnoth.simulate_combat = native.simulate_combat
