-- The widgets of a custom dialog: built from Wesnoth's GUI WML, changed by scripts, and described
-- to the client in the few kinds that it draws (docs/protocol.md).
local T = wml.tag
local widgets, methods, Widget = {}, gui.widget, {}

--- What each widget really holds: kind, cfg, cell, values, and its `rows` of widgets or `items`.
local states = setmetatable({}, { __mode = "k" })

local build

local function new(kind, cfg, parent)
    local widget = setmetatable({}, Widget)
    states[widget] = { kind = kind, cfg = cfg, parent = parent, cell = {}, rows = {}, items = {},
        values = { label = cfg.label, tooltip = cfg.tooltip, use_markup = cfg.use_markup } }
    return widget
end

local function fill(widget, grid)
    for row in wml.child_range(grid, "row") do
        local cells = {}
        for column in wml.child_range(row, "column") do
            local inner = column[1] or T.spacer {}
            cells[#cells + 1] = build(inner[1], inner[2], widget)
            states[cells[#cells]].cell = column
        end
        table.insert(states[widget].rows, cells)
    end
    return widget
end

local function definition_of(state, type_id)
    if state.kind == "node" then return definition_of(states[state.parent], type_id) end
    for _, child in ipairs(state.cfg) do
        local tag, cfg = child[1], child[2]
        local is_wanted = not type_id or (cfg.id or "") == type_id
        if is_wanted and (tag == "node" or tag == "page_definition") then
            return tag == "node" and wml.get_child(cfg, "node_definition") or cfg
        end
    end
    return wml.get_child(state.cfg, "list_definition")
        or error(("this %s has no items of the type '%s'"):format(state.kind, type_id), 3)
end

local function in_order(widget, visit)
    for _, row in ipairs(states[widget].rows) do
        for _, cell in ipairs(row) do
            local found = visit(cell) or in_order(cell, visit)
            if found then return found end
        end
    end
    for _, item in ipairs(states[widget].items) do
        local found = visit(item) or in_order(item, visit)
        if found then return found end
    end
end

local function with_id(widget, id)
    return in_order(widget, function(other) return states[other].cfg.id == id and other end)
end

local function fill_from_data(list, row)
    local item = list:add_item()
    for column in wml.child_range(row, "column") do
        for data in wml.child_range(column, "widget") do
            local target = with_id(item, data.id)
            if target then target.label = data.label end
        end
        local plain = column.label and in_order(item, function(other)
            return states[other].kind == "label" and not other.label and other
        end)
        if plain then plain.label = column.label end
    end
end

function build(kind, cfg, parent)
    local widget = new(kind:find("listbox$") and "listbox" or kind, cfg, parent)
    local state, wrapped = states[widget], wml.get_child(cfg, "widget")
    if wrapped and wrapped[1] then
        state.rows = { { build(wrapped[1][1], wrapped[1][2], widget) } }
    else
        fill(widget, wml.get_child(cfg, "grid") or wml.get_child(cfg, "definition") or cfg)
    end
    for index, layer in ipairs(wml.child_array(wml.get_child(cfg, "stack") or cfg, "layer")) do
        state.items[index] = fill(new("item", {}, widget), layer)
    end
    for row in wml.child_range(wml.get_child(cfg, "list_data") or {}, "row") do
        fill_from_data(widget, row)
    end
    state.values.value = kind == "slider" and (cfg.value or cfg.minimum_value or 0) or nil
    state.values.min_value, state.values.max_value = cfg.minimum_value, cfg.maximum_value
    return widget
end

---@param type_id? string the id of a [node] or a [page_definition]
---@param position? integer
---@return table item, integer index
function methods.add_item_of_type(widget, type_id, position)
    local state = states[widget]
    local kind = (state.kind == "tree_view" or state.kind == "node") and "node" or "item"
    local item = fill(new(kind, {}, widget), definition_of(state, type_id))
    position = math.min(position or math.maxinteger, #state.items + 1)
    table.insert(state.items, position, item)
    return item, position
end

function methods.add_item(widget, position) return widget:add_item_of_type(nil, position) end

--- A count of 0 removes all from that position on.
function methods.remove_items_at(widget, position, count)
    local items = states[widget].items
    for _ = 1, count == 0 and #items or count or 1 do
        if items[position] then table.remove(items, position) end
    end
end

---@param ... string|integer ids and item numbers
---@return table?
function methods.find(widget, ...)
    for _, step in ipairs { ... } do widget = widget and widget[step] end
    return widget
end

function methods.close(widget, result)
    while states[widget].parent do widget = states[widget].parent end
    states[widget].result = states[widget].result or result or -1
end

function methods.focus(widget) states[widget].values.has_focus = true end
function methods.set_callback(widget, callback) widget.callback = callback end

--- The client draws every widget in its own style.
function methods.set_canvas() end

local function position_of(item)
    for index, other in ipairs(states[states[item].parent].items) do
        if other == item then return index end
    end
end

local function path_of(node)
    if not node or states[node].kind ~= "node" then return {} end
    local path = path_of(states[node].parent)
    path[#path + 1] = position_of(node)
    return path
end

local function can_be_selected(node)
    local LABEL = "tree_view_node_label"
    for _, cell in ipairs(states[node].rows[1] or {}) do
        if states[cell].cfg.id == LABEL or with_id(cell, LABEL) then return true end
    end
end

local function selected_node(tree)
    return states[tree].values.node or in_order(tree, function(other)
        return states[other].kind == "node" and can_be_selected(other) and other
    end)
end

local getters = {
    type = function(_, state) return state.kind end,
    item_count = function(_, state) return #state.items end,
    path = path_of,
    selected_item_path = function(tree) return path_of(selected_node(tree)) end,
    selected = function(_, state) return state.values.selected or false end,
    text = function(_, state) return state.values.text or tostring(state.values.label or "") end,
    selected_index = function(_, state)
        if state.kind == "toggle_button" then return state.values.selected and 2 or 1 end
        local count = #state.items + wml.child_count(state.cfg, "option")
        return math.min(state.values.selected_index or 1, count)
    end,
}

local MAIN_VALUE = {
    toggle_button = "selected", toggle_panel = "selected", text_box = "text", slider = "value",
    progress_bar = "percentage", listbox = "selected_index", multi_page = "selected_index",
    menu_button = "selected_index", stacked_widget = "selected_index",
}

--- A list grows when an item just past its end is asked for.
function Widget.__index(widget, key)
    local state = states[widget]
    if math.type(key) == "integer" then
        while state.kind ~= "node" and #state.items < math.min(key, 10000) do widget:add_item() end
        return state.items[key]
    end
    if key == "value_compat" then key = MAIN_VALUE[state.kind] or "label" end
    if getters[key] then return getters[key](widget, state) end
    if state.values[key] ~= nil then return state.values[key] end
    return methods[key] or with_id(widget, key)
end

function Widget.__newindex(widget, key, value)
    local state = states[widget]
    if key == "value_compat" then key = MAIN_VALUE[state.kind] or "label" end
    if key == "marked_up_text" then key, state.values.use_markup = "label", true end
    state.values[key] = value
end

---@return table window
function widgets.window(definition) return build("window", definition) end

---@return integer? result nil while it is open
function widgets.result(window) return states[window].result end

local function call(widget, ...)
    for _, name in ipairs { ... } do
        if states[widget].values[name] then states[widget].values[name](widget) end
    end
end

local function result_of(state)
    local named = { ok = -1, cancel = -2, quit = -2 }
    return state.cfg.return_value ~= 0 and state.cfg.return_value
        or named[state.cfg.return_value_id or state.cfg.id]
end

local function choose_item(window, item, is_activated)
    local list = states[item].parent
    while states[list].kind == "node" do list = states[list].parent end
    if states[item].kind ~= "node" then
        list.selected_index = position_of(item)
    elseif can_be_selected(item) then
        list.node = item
    end
    if states[item].items[1] and (is_activated or not can_be_selected(item)) then
        item.unfolded = not item.unfolded
    end
    call(list, "on_modified", "callback")
    local panel = is_activated and (states[item].rows[1] or {})[1]
    if panel and result_of(states[panel]) then window:close(result_of(states[panel])) end
end

--- Carries out what the player did. A disabled widget is never numbered, and so is nil here.
function widgets.act(window, widget, value, text)
    local state = states[widget]
    if not state or (text ~= nil) ~= (state.kind == "text_box") then return end
    if text and text == widget.text then return end
    value = math.tointeger(value) or 0
    if state.kind == "item" or state.kind == "node" then
        return choose_item(window, widget, value == 1)
    elseif state.kind == "button" then
        call(widget, "on_button_click", "on_left_click", "callback")
        return result_of(state) and window:close(result_of(state))
    elseif state.kind == "text_box" then
        widget.text = text
    elseif state.kind == "slider" then
        widget.value = math.max(widget.min_value or 0, math.min(widget.max_value or 100, value))
    elseif state.kind == "menu_button" then
        widget.selected_index = math.max(1, value)
    else
        widget.selected = not widget.selected
    end
    call(widget, "on_modified", "on_left_click", "callback")
end

local DRAWN_AS = {
    label = "label", scroll_label = "label", image = "image", button = "button",
    toggle_button = "toggle", text_box = "text", password_box = "text", slider = "slider",
    menu_button = "choice", progress_bar = "progress", unit_preview_pane = "unit",
    listbox = "list", tree_view = "list",
}
local ACTIVE = { button = true, toggle = true, text = true, slider = true, choice = true }

local describe

local function add_rows(shown, widget, numbered)
    for _, row in ipairs(states[widget].rows) do
        local cells = {}
        for index, cell in ipairs(row) do cells[index] = T.widget(describe(cell, numbered)) end
        shown[#shown + 1] = T.row(cells)
    end
    return shown
end

local function add_items(shown, owner, chosen, depth, numbered)
    for _, item in ipairs(states[owner].items) do
        numbered[#numbered + 1] = item
        local entry = { number = #numbered, selected = item == chosen, depth = depth }
        entry.is_heading = states[item].kind == "node" and not can_be_selected(item) or nil
        if states[item].items[1] then entry.unfolded = item.unfolded or false end
        shown[#shown + 1] = T.item(add_rows(entry, item, numbered))
        if item.unfolded then add_items(shown, item, chosen, depth + 1, numbered) end
    end
end

function describe(widget, numbered)
    local state, cfg, cell = states[widget], states[widget].cfg, states[widget].cell
    local values, kind = state.values, DRAWN_AS[state.kind] or "grid"
    if values.visible == false or values.visible == "invisible"
        or values.visible == "hidden" or cfg.id == "tree_view_node_toggle" then
        return { kind = "grid" }
    end
    local shown = {
        kind = kind, label = values.label, markup = values.use_markup, tooltip = values.tooltip,
        style = cfg.definition, padding = cell.border and cell.border_size,
        align = cell.horizontal_grow and "fill" or cell.horizontal_alignment,
        width = kind == "grid" and state.kind == "spacer" and tonumber(cfg.width) or nil,
        height = kind == "grid" and state.kind == "spacer" and tonumber(cfg.height) or nil,
        scrolls = state.kind:find("^scroll") and true, is_default = result_of(state) == -1,
        least = values.min_value, most = values.max_value, step = cfg.step_size,
        type = values.unit and (values.unit.type or values.unit.id),
    }
    shown.value = kind == "choice" and widget.selected_index or kind == "text" and widget.text
        or values.value or values.percentage or values.selected
    if ACTIVE[kind] and values.enabled ~= false then
        numbered[#numbered + 1] = widget
        shown.number = #numbered
    end
    for option in wml.child_range(cfg, "option") do shown[#shown + 1] = T.option(option) end
    if kind == "list" then
        local chosen = state.kind == "listbox" and state.items[widget.selected_index]
        add_items(shown, widget, chosen or selected_node(widget), 0, numbered)
    elseif state.items[1] then
        add_rows(shown, state.items[math.max(1, widget.selected_index)], numbered)
    end
    return add_rows(shown, widget, numbered)
end

---@return table shown the contents of a [dialog], table[] numbered the widgets that it numbers
function widgets.describe(window)
    local numbered = {}
    return { T.widget(describe(window, numbered)) }, numbered
end

return widgets
