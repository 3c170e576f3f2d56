-- The action [micro_ai]: it adds candidate actions to a side's main loop, or takes them out.
local native = ...
local definitions = wesnoth.require "lua/micro_ai/definitions.lua"
local keys = wesnoth.require "lua/micro_ai/keys.lua"
local T = wml.tag
local tag = {}

local LOOP = "stage[main_loop].candidate_action"
local USUAL_SCORE = 300000
local OWN_KEYS = { side = true, ai_type = true, action = true, ca_id = true }

local function failure(ai_type)
    return function(reason) wml.error(("[micro_ai] ai_type=%s: %s"):format(ai_type, reason)) end
end

local function value_of(field, cfg) return type(field) == "function" and field(cfg) or field end

--- The set-up function of one of our Micro AIs, in the form that wesnoth.micro_ais has.
---@return function?
function tag.built_in(ai_type)
    local definition = definitions[ai_type]
    return definition and function(cfg)
        local optional = { ca_score = not definition.has_fixed_score and "integer" or nil }
        for name, kind in (definition.keys or ""):gmatch("([^%s:]+):?(%S*)") do
            optional[name] = kind
        end
        for _, child in ipairs(cfg.action ~= "delete" and cfg or {}) do
            keys.require(child[2], definition["required_in_" .. child[1]], function(reason)
                failure(ai_type)(("in [%s], %s"):format(child[1], reason))
            end)
        end
        local score = optional.ca_score and tonumber(cfg.ca_score) or definition.score
        local actions = { ai_id = definition.id or "mai_" .. ai_type }
        actions.replaces = value_of(definition.replaces, cfg)
        for part, offset in pairs(value_of(definition.actions, cfg) or { move = 0 }) do
            actions[#actions + 1] = {
                ca_id = part, part = part, location = "ai/micro_ais/" .. ai_type .. ".lua",
                score = (score or USUAL_SCORE) + offset,
            }
        end
        return definition.required or {}, optional, actions
    end
end

local function main_loop(side)
    local stage = wml.get_child(native.ai_config(side), "stage", "main_loop")
    return wml.child_array(stage or {}, "candidate_action"), stage
end

local function args_of(action) return wml.get_child(action, "args") or {} end

--- The default actions that it replaced come back as they were.
local function delete(side, ai_id)
    for _, action in ipairs((main_loop(side))) do
        if args_of(action).ai_id == ai_id then
            wesnoth.sides.delete_ai_component(side, LOOP .. "[" .. action.id .. "]")
            for replaced in wml.child_range(action, "replaced") do
                wesnoth.sides.add_ai_component(side, LOOP, replaced)
            end
        end
    end
end

local function unused_id(side, wanted)
    local taken = {}
    for _, action in ipairs((main_loop(side))) do taken[args_of(action).ai_id or ""] = true end
    local ai_id, count = wanted, 0
    while taken[ai_id] do ai_id, count = wanted .. count + 1, count + 1 end
    return ai_id
end

local function add(side, ai_id, actions, args)
    local present, stage = main_loop(side)
    if not stage then
        return native.log("warning", ("side %d has no main_loop for a Micro AI"):format(side))
    end
    args.ai_id, args.added = unused_id(side, ai_id), native.ai_config(side).edits
    local replaced = {}
    for _, id in ipairs((actions.replaces or ""):split()) do
        for _, action in ipairs(present) do
            replaced[#replaced + 1] = action.id == id and T.replaced(action) or nil
        end
        wesnoth.sides.delete_ai_component(side, LOOP .. "[" .. id .. "]")
    end
    for index, action in ipairs(actions) do
        local id = args.ai_id .. "_" .. action.ca_id
        args.ca_score = action.score
        wesnoth.sides.add_ai_component(side, LOOP, {
            engine = "lua", id = id, name = id, max_score = action.score,
            location = action.location, part = action.part,
            T.args(args), table.unpack(index == 1 and replaced or {}),
        })
    end
end

local function run_for(side, cfg, set_up, fail)
    cfg.side = side
    local required, optional, actions = set_up(cfg)
    local ai_id = actions.ai_id .. (cfg.ca_id and "_" .. cfg.ca_id or "")
    if cfg.action == "delete" then return delete(side, ai_id) end
    keys.require(cfg, required, fail)
    local args, unknown = keys.select(cfg, required, optional, fail)
    for _, name in ipairs(unknown) do
        if not OWN_KEYS[name] and not (name == "ca_score" and not definitions[cfg.ai_type]) then
            native.report(("[micro_ai] ai_type=%s has no %s: it is ignored"):format(cfg.ai_type,
                name:find("^%[") and name or name .. "="))
        end
    end
    if cfg.action == "change" then delete(side, ai_id) end
    add(side, ai_id, actions, args)
end

--- Variables in its own keys are put in now, and those in its filters each time that they are used.
function tag.run(written)
    local cfg = wml.clone(written)
    keys.require(cfg, { "side", "ai_type", "action" }, function(reason)
        wml.error("[micro_ai]: " .. reason)
    end)
    local fail = failure(cfg.ai_type)
    local set_up = wesnoth.micro_ais[cfg.ai_type] or fail("there is no such Micro AI")
    if cfg.action ~= "add" and cfg.action ~= "change" and cfg.action ~= "delete" then
        fail(("action= is add, change or delete, not '%s'"):format(cfg.action))
    end
    local sides = wesnoth.sides.find { side = cfg.side }
    if not sides[1] then fail("there is no side " .. cfg.side) end
    for _, side in ipairs(sides) do run_for(side.side, cfg, set_up, fail) end
end

return tag
