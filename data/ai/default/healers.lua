-- Where healers do most good.
local kit = wesnoth.require "ai/hexmarch/kit.lua"
local scan = ai.analysis
local healers = {}

local USEFUL_HEALING = 8 -- hit points a turn

---@return boolean
function healers.is_free(unit)
    return scan.has(unit, "heals") and not scan.status(unit, "guardian")
        and not kit.is_passive(unit)
end

--- How much a unit that has finished moving would gain from a healer.
local function need_of(patient, injured_only)
    if patient.moves > 0 or scan.has(patient, "regenerate") or scan.status(patient, "unhealable")
        or scan.place(patient, patient).healing > 0 then
        return 0
    end
    local wounds = math.min(patient.max_hitpoints - patient.hitpoints, USEFUL_HEALING)
        + (scan.status(patient, "poisoned") and USEFUL_HEALING or 0)
    local _, attackers = scan.threat(patient)
    return (wounds > 0 or not injured_only) and wounds + math.min(attackers, 3) or 0
end

--- The best of the free hexes next to units in need, with the healer for it in `unit`.
---@param units userdata[] healers with moves
---@param terms { patients: table?, injured_only: boolean?, max_threats: integer? }
---@return table?
function healers.best_post(units, terms)
    local needs = {}
    for _, patient in ipairs(units[1] and scan.units("own", terms.patients) or {}) do
        local _, distance = kit.nearest(patient, units)
        local need = distance <= 2 * units[1].max_moves and need_of(patient, terms.injured_only)
        needs[#needs + 1] = need and need > 0 and { patient = patient, need = need } or nil
    end
    local posts = {}
    for _, unit in ipairs(units) do
        local by_key = {}
        for _, case in ipairs(needs) do
            for _, place in ipairs { scan.approaches(unit, case.patient, ai.avoided()) } do
                if not by_key[place.key] then
                    by_key[place.key], posts[#posts + 1] = place, place
                    place.unit, place.need = unit, 0
                end
                by_key[place.key].need = by_key[place.key].need + case.need
            end
        end
    end
    return (kit.best(posts, function(post)
        local _, attackers, damage = scan.threat(post)
        local peril = damage * post.exposure / post.unit.hitpoints
        return attackers <= (terms.max_threats or math.huge)
            and (terms.max_threats or peril < 1) and post.need - peril * 10 - post.exposure
    end))
end

return healers
