-- The aspects `recruitment_instructions`, `recruitment_pattern` and `recruitment_save_gold`.
local kit = wesnoth.require "ai/hexmarch/kit.lua"
local scan = ai.analysis
local jobs = {}

--- A name may be a unit type, a usage or a level.
---@param names string[] empty for any
---@return boolean
function jobs.names_kind(names, kind)
    for _, name in ipairs(names) do
        if name == kind.id or name == kind.usage or name == tostring(kind.level) then
            return true
        end
    end
    return not names[1]
end

local function count(army, names)
    return #kit.where(army, function(kind) return jobs.names_kind(names, kind) end)
end

--- The jobs and the limits of this turn.
---@return table
function jobs.read()
    local orders = { limits = {} }
    local function add(list, cfg, tag)
        list[#list + 1] = {
            names = tostring(cfg.type or ""):split(),
            number = cfg.number or math.huge,
            max = cfg.max or 0,
            importance = cfg.importance or 1,
            leader_id = cfg.leader_id ~= "" and cfg.leader_id or nil,
            blocks = cfg.blocker ~= false,
            is_total = cfg.total or tag == "total",
            is_pattern = cfg.pattern or tag == "pattern",
        }
    end
    for _, child in ipairs(ai.aspects.recruitment_instructions) do
        add(child[1] == "limit" and orders.limits or orders, child[2], child[1])
    end
    local pattern = ai.aspects.recruitment_pattern
    if pattern[1] then add(orders, { type = table.concat(pattern, ",") }, "pattern") end
    return orders
end

--- The most important job that is not done.
---@return table?
function jobs.next(orders, army)
    return (kit.best(orders, function(job)
        return job.number - (job.is_total and count(army, job.names) or 0) > 0 and job.importance
    end))
end

--- Those of the kinds that the job can take now. A pattern draws one of its names each time.
---@return table[]
function jobs.kinds_for(job, orders, army, kinds)
    kinds = kit.where(kinds, function(kind)
        return not kit.best(orders.limits, function(limit)
            return jobs.names_kind(limit.names, kind) and count(army, limit.names) >= limit.max
                and 1
        end)
    end)
    local function named(names)
        return kit.where(kinds, function(kind) return jobs.names_kind(names, kind) end)
    end
    if not (job.is_pattern and job.names[1]) then return named(job.names) end
    local possible = kit.where(job.names, function(name) return named({ name })[1] end)
    return possible[1] and named { possible[math.random(#possible)] } or {}
end

local function worth(units)
    local total = 0
    for _, unit in ipairs(units) do
        total = total + (unit.canrecruit and 0 or unit.cost * unit.hitpoints / unit.max_hitpoints)
    end
    return total
end

--- Whether the side is so far ahead that it keeps its gold.
---@return boolean
function jobs.saves_gold(data)
    local terms = ai.aspects.recruitment_save_gold
    local from_turn = terms.active or 2
    if from_turn == 0 or wesnoth.current.turn < from_turn then return false end
    local side, limit = wesnoth.sides[ai.side], terms.spend_all_gold or -1
    local team = wesnoth.units.find_on_map { wml.tag.filter_side {
        wml.tag.allied_with { side = ai.side },
    } }
    local lead = worth(team) / math.max(1, worth(scan.units("enemies")))
    data.saves_gold = lead > (data.saves_gold and (terms["end"] or 1.1) or terms.begin or 1.5)
    return data.saves_gold and side.gold < (limit >= 0 and limit or side.start_gold + 1)
        and (side.net_income > 0 or terms.save_on_negative_income or false)
        and scan.threat(scan.units("leaders")[1]) == 0
end

return jobs
