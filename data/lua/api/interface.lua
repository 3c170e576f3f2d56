-- wesnoth.interface and wesnoth.audio. The match shows nothing itself: it sends cues.
local native = ...

local T, interface, map, units = wml.tag, wesnoth.interface, wesnoth.map, wesnoth.units

local function at_hex(action, key)
    return function(...)
        local hex, used = map.read_location(...)
        local value = select(used + 1, ...)
        local cfg = type(value) == "table" and wml.clone(value) or { [key] = value }
        cfg.x, cfg.y = hex.x, hex.y
        wml.fire(action, cfg)
    end
end

interface.add_item_image, interface.add_item_halo = at_hex("item", "image"), at_hex("item", "halo")
interface.add_hex_overlay = at_hex("item", "image")
interface.remove_item = at_hex("remove_item", "image")
interface.remove_hex_overlay = interface.remove_item
interface.float_label = at_hex("floating_text", "text")
interface.scroll_to_hex = at_hex("scroll_to", "check_fogged")
interface.select_unit = at_hex("select_unit", "highlight")
interface.highlight_hex = at_hex("scroll_to", "highlight")

--- A function that runs the action with its arguments as these keys.
local function as_action(action, ...)
    local keys = { ... }
    return function(...)
        local cfg = {}
        for index, key in ipairs(keys) do cfg[key] = select(index, ...) end
        wml.fire(action, cfg)
    end
end

interface.delay, interface.end_turn = as_action("delay", "time"), as_action("end_turn")
interface.scroll = as_action("scroll", "x", "y")
interface.zoom = as_action("zoom", "factor", "relative")
interface.color_adjust = as_action("color_adjust", "red", "green", "blue")
interface.clear_chat_messages = as_action("clear_chat")
interface.clear_menu_item = as_action("clear_menu_item", "id")
wesnoth.audio.play = as_action("sound", "name", "repeat")

---@param speaker string or, alone, the message
---@param message? string
function interface.add_chat_message(speaker, message)
    wml.fire("chat", { speaker = message and speaker, message = message or speaker })
end

---@param allowed boolean|string a string forbids it, and gives the reason
function interface.allow_end_turn(allowed)
    wml.fire(allowed == true and "allow_end_turn" or "disallow_end_turn",
        { reason = type(allowed) ~= "boolean" and allowed or nil })
end

---@param id string
---@param cfg table as for [set_menu_item]
function interface.set_menu_item(id, cfg)
    native.run_action("set_menu_item", wml.merge(cfg, { id = id }))
end

local is_locked = false

function interface.lock(locks)
    is_locked = locks
    wml.fire(locks and "lock_view" or "unlock_view")
end

---@return boolean
function interface.is_locked() return is_locked end

--- Every [item], [label] and the like.
interface.scenery = native.scenery

---@return table[] items
function interface.get_items(...)
    local hex, items = map.read_location(...), {}
    for item in wml.child_range(native.scenery(), "item") do
        item.variables = wml.get_child(item, "variables") or {}
        if item.x == hex.x and item.y == hex.y then items[#items + 1] = item end
    end
    return items
end

-- There is one answer for every viewer: the match knows no pointer, and has no theme to change.
local function nothing() end
function interface.get_viewing_side() return wesnoth.current.side, false end
function interface.is_skipping_messages() return false end
interface.get_displayed_unit, interface.get_hovered_hex = nothing, nothing
interface.get_selected_hex, interface.deselect_hex = nothing, nothing
interface.skip_messages, units.get_hovered = nothing, nothing
interface.game_display = setmetatable({}, {
    __index = function() return function() return {} end end,
})

function units.scroll_to(unit) interface.scroll_to_hex(unit) end
function units.select(unit) interface.select_unit(unit) end

---@return table animator with add(unit, flag, hits, options), run() and clear()
function units.create_animator()
    local queued, animator = {}, {}
    function animator.add(_, unit, flag, hits, options)
        local text = options and options.text
        queued[#queued + 1] = { flag = flag, hits = hits, text = text, T.filter { id = unit.id } }
    end
    function animator.clear() queued = {} end
    function animator.run()
        for _, cfg in ipairs(queued) do native.run_action("animate_unit", cfg) end
        queued = {}
    end
    return animator
end

local function playlist() return wml.child_array(native.scenery(), "music") end

local music = {
    play = function(name)
        wml.fire("music", { name = name, play_once = true, immediate = true })
    end,
    add = function(name, immediate)
        wml.fire("music", { name = name, append = true, immediate = immediate == true })
    end,
    clear = function() wml.fire("music", {}) end,
    force_refresh = nothing,
    next = nothing,
}

wesnoth.audio.music_list = setmetatable(music, {
    __len = function() return #playlist() end,
    __index = function(_, key) return key == "all" and playlist() or playlist()[key] end,
})

wesnoth.audio.sources = setmetatable({}, {
    __index = function(_, id) return (wml.get_child(native.scenery(), "sound_source", id)) end,
    __newindex = function(_, id, cfg)
        wml.fire(cfg and "sound_source" or "remove_sound_source", wml.merge(cfg or {}, { id = id }))
    end,
})
