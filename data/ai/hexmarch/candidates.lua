-- Turns a [candidate_action] into { id, max_score, evaluate, execute }, whoever wrote it.
local native = ...
local scripts = native.scripts
local candidates = {}

local UNLIMITED = 10000000

--- The default AI's actions, in ai/default under these names.
local SCORES = {
    ["goto"] = 200000,
    recruit_rushers = 196000,
    castle_switch = 195000,
    retreat_injured = 192000,
    grab_villages = 191000,
    spread_poison = 190000,
    recruitment = 180000,
    move_leader_to_goals = 140000,
    move_leader_to_keep = 120000,
    high_xp_attack = 100010,
    combat = 100000,
    place_healers = 96000,
    healing = 80000,
    villages = 60000,
    retreat = 40000,
    village_hunt = 30000,
    move_to_targets = 20000,
    leader_shares_keep = 10000,
    move_to_any_enemy = 1000,
}
local SAME_AS = {
    get_healing = "healing",
    get_villages = "villages",
    grab_villages = "villages",
    passive_leader_shares_keep = "leader_shares_keep",
    simple_move_to_targets = "move_to_targets",
}

--- Content names a default action by Wesnoth's class or script for it, and we by its id.
local function default_name(cfg)
    local name = cfg.location and cfg.location:match("^ai/lua/ca_(.*)%.lua$")
    if not cfg.location and cfg.engine ~= "lua" then
        name = cfg.name and cfg.name:gsub("^.*::", ""):gsub("_phase$", "") or cfg.id
    end
    return (SCORES[name] or SAME_AS[name]) and name
end

---@param name string
---@param score? integer
---@return table? action
function candidates.default(name, score)
    if not (SCORES[name] or SAME_AS[name]) then return nil end
    local module = wesnoth.require("ai/default/" .. (SAME_AS[name] or name) .. ".lua")
    return setmetatable({ score = score or SCORES[name] or SCORES[SAME_AS[name]] },
        { __index = module })
end

--- Compiles the usual actions while the match is busy with other things.
function candidates.preload()
    for name in pairs(SCORES) do candidates.default(name) end
end

local function guard(name, work, ...)
    local succeeded, value = pcall(work, ...)
    if not succeeded then scripts.report(name .. ": " .. tostring(value)) end
    return succeeded, value
end

local function from_methods(cfg, name, run, action, data)
    local args, filter_own = wml.get_child(cfg, "args") or {}, wml.get_child(cfg, "filter_own")
    local function caller(method)
        return function() return run(name, action[method], action, args, data, filter_own) end
    end
    return { evaluate = caller("evaluation"), execute = caller("execution") }
end

--- A Micro AI's actions share one memory, which starts empty each time that it is added.
local function from_micro_ai(cfg, name)
    scripts.open_api()
    local args, module = wml.get_child(cfg, "args"), wesnoth.require(cfg.location)
    ai.data.micro_ais = ai.data.micro_ais or {}
    local memory = ai.data.micro_ais[args.ai_id]
    if not memory or memory.added ~= args.added then memory = { added = args.added } end
    ai.data.micro_ais[args.ai_id] = memory
    local action = setmetatable({ score = cfg.max_score }, { __index = module[cfg.part] })
    local candidate = from_methods(cfg, name, guard, action, memory)
    candidate.restraint = module.restraint and module.restraint(args)
    return candidate
end

local function from_file(cfg, name)
    local loaded, module = scripts.run(name, wesnoth.require, cfg.location)
    if loaded and not (type(module) == "table" and module.evaluation and module.execution) then
        scripts.report(name .. ": it must return a table with `evaluation` and `execution`")
    elseif loaded then
        local action = setmetatable({}, {
            __index = function(_, key) return module[key] or scripts.engine()[key] end,
        })
        return from_methods(cfg, name, scripts.run, action, ai.data)
    end
end

local function build(cfg, name)
    local default = default_name(cfg)
    if default then
        local action = candidates.default(default, cfg.score or cfg.max_score)
        local candidate = from_methods(cfg, name, guard, action, ai.data)
        candidate.max_score = action.score
        return candidate
    elseif cfg.name == "marshal" then
        return from_methods(cfg, name, guard, native.include("ai/marshal/action.lua"), ai.data)
    elseif cfg.engine == "fai" then
        local action = native.include("ai/hexmarch/formulas.lua").action(cfg)
        return from_methods(cfg, name, guard, action, ai.data)
    elseif cfg.engine ~= "lua" then
        scripts.report(name .. ": there is no such built-in action")
    elseif cfg.location then
        return (cfg.part and from_micro_ai or from_file)(cfg, name)
    else
        return {
            evaluate = function() return scripts.run_code(name, cfg.evaluation or "", cfg) end,
            execute = function() return scripts.run_code(name, cfg.execution or "", cfg) end,
        }
    end
end

--- `evaluate` and `execute` return as pcall does, and have reported their errors.
---@param cfg table
---@return table? candidate nil after a mistake
function candidates.new(cfg)
    local id = tostring(cfg.id or cfg.name or cfg.location or "")
    local where = cfg.location and not cfg.part and " (" .. cfg.location .. ")" or ""
    local candidate = build(cfg, "the candidate action '" .. id .. "'" .. where)
    if candidate then
        candidate.id, candidate.bound_unit = id, cfg.bound_unit
        candidate.max_score = cfg.max_score or candidate.max_score or UNLIMITED
    end
    return candidate
end

return candidates
