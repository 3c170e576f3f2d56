-- A turn is the side's [stage]s in order. Most are a loop in which every candidate action scores
-- the position, and the best one acts.
local native = ...
local stages = {}

native.candidates = native.include("ai/hexmarch/candidates.lua")

local current, config_hash, built = {}, nil, {}

--- Events can change the configuration at any order. An action that stays keeps its state.
local function refresh()
    local config, hash = native.config("stage", config_hash)
    if not config then return end
    local before = built
    current, config_hash, built, native.restraints = {}, hash, {}, {}
    for cfg in wml.child_range(config, "stage") do
        local actions = {}
        for action_cfg in wml.child_range(cfg, "candidate_action") do
            local text = wml.tostring(action_cfg)
            local action = before[text]
            if action == nil then action = native.candidates.new(action_cfg) or false end
            built[text], actions[#actions + 1] = action, action or nil
            native.restraints[#native.restraints + 1] = action and action.restraint or nil
        end
        table.sort(actions, function(a, b) return a.max_score > b.max_score end)
        current[#current + 1] = { cfg = cfg, actions = actions }
    end
    native.forget_aspects()
end

local function timed(action, verb, work)
    local start = native.debug_clock()
    local succeeded, score = work()
    if start then
        native.log("debug", ("turn %d, side %d: %s %s in %d us"):format(wesnoth.current.turn,
            ai.side, action.id, verb:format(tostring(score)), native.debug_clock() - start))
    end
    return succeeded, score
end

local function has_lost_its_unit(action)
    return action.bound_unit
        and not native.units("own", { formula = "underlying_id = " .. action.bound_unit })[1]
end

--- They are listed by their top scores, so the search can stop early.
local function best_action(actions, dropped)
    local best, best_score = nil, 0
    for _, action in ipairs(actions) do
        if action.max_score <= best_score then break end
        if not dropped[action] and not has_lost_its_unit(action) then
            ai.read_only = true
            local succeeded, score = timed(action, "scores %s", action.evaluate)
            ai.read_only, dropped[action] = false, not succeeded
            score = succeeded and tonumber(score) or 0
            if score > best_score then best, best_score = action, score end
        end
    end
    return best
end

local function run_loop(index)
    local dropped = {}
    while native.may_act() and current[index] do
        local action = best_action(current[index].actions, dropped)
        if not action then return end
        local changes = ai.changes
        dropped[action] = not timed(action, "acts", action.execute) or changes == ai.changes
        refresh()
    end
end

function stages.play()
    refresh()
    local index = 1
    while native.may_act() and current[index] do
        local cfg = current[index].cfg
        if cfg.engine == "lua" then
            native.scripts.run_code("the stage '" .. (cfg.id or index) .. "'", cfg.code or "", cfg)
            refresh()
        elseif cfg.engine == "fai" then
            native.scripts.run("the stage '" .. (cfg.id or index) .. "'",
                native.include("ai/hexmarch/formulas.lua").stage, cfg)
        else
            run_loop(index)
        end
        index = index + 1
    end
end

return stages
