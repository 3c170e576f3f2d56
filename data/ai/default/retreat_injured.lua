-- The badly wounded leave for a safe place to heal before they can be spent on attacks.
local havens = wesnoth.require "ai/default/havens.lua"
local kit = wesnoth.require "ai/hexmarch/kit.lua"
local scan = ai.analysis
local retreat = {}

local POISON = 8

local function is_badly_hurt(unit, factor)
    if unit.hitpoints - POISON >= unit.max_hitpoints / 2 then return false end
    local health = unit.hitpoints - (scan.status(unit, "poisoned") and POISON or 0)
    local value = 1 + unit.experience / unit.max_experience + (unit.canrecruit and 1 or 0)
    return health < math.min(unit.max_hitpoints * factor * value, unit.max_hitpoints / 2)
end

function retreat:evaluation(_, _, filter_own)
    local factor, weight = ai.aspects.retreat_factor, ai.aspects.retreat_enemy_weight
    for _, unit in ipairs(scan.units("movers", filter_own)) do
        if is_badly_hurt(unit, factor) and not kit.is_passive(unit)
            and not scan.status(unit, "guardian") then
            self.unit = unit
            self.haven = kit.best(havens.in_reach(unit, true), function(place)
                local peril = havens.peril(place) * math.abs(weight)
                return peril < unit.hitpoints and place.healing - peril - place.exposure
            end)
            if self.haven then return self.score end
        end
    end
    return 0
end

function retreat:execution()
    kit.settle(self.unit, self.haven)
end

return retreat
