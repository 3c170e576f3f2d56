-- Where a wounded unit can recover.
local kit = wesnoth.require "ai/hexmarch/kit.lua"
local scan = ai.analysis
local havens = {}

local HEALER, REGENERATION = 4, 8 -- the hit points that each commonly gives

--- The hexes in reach where the unit would be healed, with the amount in `healing`.
---@return table[]
function havens.in_reach(unit, beside_healers)
    local regenerates = scan.has(unit, "regenerate")
    local healers = beside_healers and kit.where(scan.units("own"), function(other)
        return other.moves == 0 and other ~= unit and scan.has(other, "heals")
    end) or {}
    local kind = (regenerates or healers[1]) and "any" or "healing"
    return kit.where(scan.destinations(unit, ai.avoided(), kind), function(place)
        local _, distance = kit.nearest(place, healers)
        place.healing = math.max(place.healing, regenerates and REGENERATION or 0,
            distance == 1 and HEALER or 0)
        return place.healing > 0
    end)
end

--- The damage that the unit can expect there on the enemies' turn.
---@return number
function havens.peril(place)
    return select(3, scan.threat(place)) * place.exposure
end

return havens
