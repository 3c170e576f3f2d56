-- gui.*: the dialogs that a script can open. They are put to the side that is to move.
local native = ...

local T = wml.tag
local OK, CANCEL = -1, -2

local function widgets()
    native.widgets = native.widgets or wesnoth.dofile("lua/api/widgets.lua")
    return native.widgets
end

--- Each thing that the player does comes back here, so the callbacks run in the match.
---@param definition table a [resolution]
---@param preshow? fun(window: table)
---@param postshow? fun(window: table)
---@return integer result a button's return_value; -1 for OK, -2 for Cancel
function gui.show_dialog(definition, preshow, postshow)
    local window = widgets().window(wml.literal(definition))
    if preshow then preshow(window) end
    while not widgets().result(window) do
        local shown, numbered = widgets().describe(window)
        local answer = native.ask("dialog", shown)
        for typed in wml.child_range(answer, "typed") do
            widgets().act(window, numbered[typed.widget], nil, tostring(typed.text or ""))
        end
        if numbered[answer.widget] then
            widgets().act(window, numbered[answer.widget], answer.value)
        else
            window:close(answer.value == CANCEL and CANCEL or OK)
        end
    end
    native.show("dialog_closed")
    if postshow then postshow(window) end
    return widgets().result(window)
end

--- Widgets are drawn in Hexmarch's own style, so a definition changes nothing.
function gui.add_widget_definition() end

local function as_option(option)
    if type(option) ~= "table" then return T.option { label = option } end
    return T.option {
        label = option.label or option[1], description = option.description or option.details,
        image = option.image or option.icon, default = option.default,
    }
end

---@param message table with title, message, portrait, second_portrait, left_side and mirror
---@param options? (string|table)[]
---@param text_input? table
---@return integer choice, string text
function gui.show_narration(message, options, text_input)
    local cfg = {
        caption = message.title, message = message.message, image = message.portrait,
        second_image = message.second_portrait, mirror = message.mirror,
        image_pos = message.left_side == false and "right" or nil,
    }
    for index, option in ipairs(options or {}) do cfg[index] = as_option(option) end
    cfg[#cfg + 1] = text_input and T.text_input(text_input)
    if not cfg[1] then
        native.show("message", cfg)
        return OK, ""
    end
    local answer = native.ask("input", { T.message(cfg) })
    local count = wml.child_count(cfg, "option")
    return count > 0 and math.max(1, math.min(count, math.tointeger(answer.value) or 1)) or OK,
        tostring(answer.text or text_input and text_input.text or "")
end

---@param title string
---@param message string
---@param image? string
function gui.show_popup(title, message, image)
    gui.show_narration { title = title, message = message, portrait = image }
end

---@param buttons? string "ok_cancel", "yes_no", or anything else for one that closes it
---@return boolean accepted
function gui.show_prompt(title, message, buttons)
    local options = buttons == "yes_no" and { "Yes", "No" }
        or buttons == "ok_cancel" and { "OK", "Cancel" } or nil
    return gui.show_narration({ title = title, message = message }, options) ~= 2
end

function gui.alert(title, message) gui.show_prompt(message and title, message or title) end

---@return boolean
function gui.confirm(title, message)
    return gui.show_prompt(message and title, message or title, "yes_no")
end

---@param items (string|table)[]
---@return integer choice
function gui.show_menu(items) return (gui.show_narration({}, items)) end

---@param cfg table a [story]
function gui.show_story(cfg) native.run_action("story", cfg) end

---@param topic? string
function gui.show_help(topic) wml.fire("open_help", { topic = topic }) end

---@param message table the keys of a [message]
---@param options (string|table)[]
---@return integer choice
function gui.get_user_choice(message, options)
    local cfg = wml.merge({ speaker = "narrator" }, message)
    cfg.variable = "user_choice__"
    for _, option in ipairs(options) do cfg[#cfg + 1] = as_option(option) end
    wml.fire("message", cfg)
    local choice = wml.variables[cfg.variable]
    wml.variables[cfg.variable] = nil
    return choice
end
