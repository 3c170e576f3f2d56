-- Candidate actions and stages with engine=fai, which are written as formulas.
local native = ...

local evaluate, scan = native.eval_ai_formula, ai.analysis
local formulas = {}

local orders = {
    move = function(from, to) ai.move_full(from.x, from.y, to.x, to.y) end,
    move_partial = function(from, to) ai.move(from.x, from.y, to.x, to.y) end,
    recruit = function(unit_type, hex) ai.recruit(unit_type, hex and hex.x, hex and hex.y) end,
}

function orders.attack(from, by, target, weapon)
    if from.x ~= by.x or from.y ~= by.y then orders.move_partial(from, by) end
    ai.attack(by.x, by.y, target.x, target.y, weapon and weapon >= 0 and weapon + 1 or nil)
end

local function carry_out(result)
    if type(result) ~= "table" then return end
    if result.order then return orders[result.order](table.unpack(result.with)) end
    for _, step in ipairs(result) do carry_out(step) end
end

local function chosen_by(formula, units)
    local chosen = {}
    for _, unit in ipairs(units) do
        chosen[#chosen + 1] = (not formula or evaluate(formula, unit)[1]) and unit or nil
    end
    return chosen
end

local function can_attack(unit, target)
    for _, hex in ipairs(unit.attacks_left > 0 and wesnoth.paths.find_reach(unit) or {}) do
        local occupant = wesnoth.units.get(hex)
        if wesnoth.map.are_hexes_adjacent(hex, target) and (not occupant or occupant == unit) then
            return true
        end
    end
    return false
end

--- type=movement scores each unit that can move, and type=attack each unit with each target.
---@param cfg table a [candidate_action]
---@return table action with `evaluation` and `execution`
function formulas.action(cfg)
    local filter, action, best = wml.get_child(cfg, "filter") or {}, {}, nil
    local function consider(unit, target)
        local score = tonumber(evaluate(cfg.evaluation or "0", unit, target)) or 0
        if score > best.score then best = { score = score, unit = unit, target = target } end
    end
    function action.evaluation()
        best = { score = 0 }
        local targets = cfg.type == "attack" and chosen_by(filter.target, scan.units("enemies"))
        for _, unit in ipairs(chosen_by(filter.me, scan.units("own"))) do
            if not targets and unit.moves > 0 then consider(unit) end
            for _, target in ipairs(targets or {}) do
                if can_attack(unit, target) then consider(unit, target) end
            end
        end
        return best.score
    end
    function action.execution() carry_out(evaluate(cfg.action or "0", best.unit, best.target)) end
    return action
end

--- Its move= is followed for as long as that changes anything.
---@param cfg table a [stage]
function formulas.stage(cfg)
    repeat
        local changes = ai.changes
        carry_out(evaluate(cfg.move or "0"))
    until changes == ai.changes or not native.may_act()
end

return formulas
