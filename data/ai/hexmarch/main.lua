-- Starts an AI: loads the read-only API, defines `ai`, and runs the candidate-action loop.
local native = ...

for part in ("sandbox base strings wml units board"):gmatch("%S+") do
    local path = "lua/api/" .. part .. ".lua"
    assert(load(native.read_file(path), "@" .. path))(native)
end

local T = wml.tag
local orders_obeyed = 0

local function order(tag, cfg)
    local obeyed, reason = native.order(tag, cfg)
    if obeyed then orders_obeyed = orders_obeyed + 1 end
    return { ok = obeyed, gamestate_changed = obeyed, result = reason }
end

ai = {
    attack_options = native.attack_options,
    destinations = native.destinations,
    matchup = native.matchup,
    threats = native.threats,
    travel_costs = native.travel_costs,
}

--- Takes a way that fits into this turn.
---@return { ok: boolean, result: string? }
function ai.move(unit, x, y)
    if unit.x == x and unit.y == y then return { ok = true } end
    local xs, ys = {}, {}
    for index, hex in ipairs((wesnoth.paths.find_path(unit, x, y, { max_cost = unit.moves }))) do
        xs[index], ys[index] = hex.x, hex.y
    end
    return order("move", { x = xs, y = ys, skip_sighted = "all" })
end

---@param weapon integer counted from 1
---@return { ok: boolean, result: string? }
function ai.attack(unit, target, weapon)
    return order("attack", {
        weapon = weapon - 1,
        T.source { x = unit.x, y = unit.y },
        T.destination { x = target.x, y = target.y },
    })
end

---@return { ok: boolean, result: string? }
function ai.recruit(type_id, x, y)
    return order("recruit", { type = type_id, x = x, y = y })
end

local default_actions = { "recruit", "lead", "fight", "recover", "claim", "advance" }
local algorithms = {
    [""] = default_actions,
    default = default_actions,
    ai_default_rca = default_actions,
    idle = {},
    idle_ai = {},
}

--- The action that scores highest. They are listed by their top scores, so the search can stop.
local function best_action(actions, data)
    local best, best_score = nil, 0
    for _, action in ipairs(actions) do
        if action.max_score <= best_score then break end
        local score = not data.spent[action] and action:evaluation({}, data) or 0
        if score > best_score then best, best_score = action, score end
    end
    return best
end

function native.play_turn(algorithm, seed)
    local actions = {}
    for index, name in ipairs(algorithms[algorithm] or default_actions) do
        actions[index] = wesnoth.require("ai/hexmarch/" .. name .. ".lua")
    end
    math.randomseed(seed)
    ai.side = wesnoth.current.side
    -- Nothing lasts from turn to turn, so a resumed game goes on as it would have.
    local data = { spent = {}, settled = {}, settled_count = 0 }
    while native.may_act() do
        local action = best_action(actions, data)
        if not action then break end
        local progress = orders_obeyed + data.settled_count
        action:execution({}, data)
        data.spent[action] = progress == orders_obeyed + data.settled_count
    end
    if native.may_act() then order("end_turn", {}) end
end
