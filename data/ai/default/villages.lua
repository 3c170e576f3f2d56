-- Takes as many villages as can be had this turn, each with a unit that should survive there.
local kit = wesnoth.require "ai/hexmarch/kit.lua"
local leaders = wesnoth.require "ai/default/leaders.lua"
local targets = wesnoth.require "ai/default/targets.lua"
local scan = ai.analysis
local villages = {}

--- A leader with gold to spend stays within a turn of a keep.
local function can_return(leader, village)
    local keep = leaders.keep_for(leader)
    return not keep or kit.aspect_covers("leader_ignores_keep", leader)
        or (scan.way_to(leader, keep)(village) or math.huge) <= leader.max_moves
        or not leaders.can_afford_recruit(leader, wesnoth.sides[ai.side].net_income)
end

local function choices_of(unit, is_wanted)
    return kit.where(scan.destinations(unit, ai.avoided(), "village"), function(village)
        local wariness = unit.canrecruit and 4 or 2
        return is_wanted(village) and not kit.same_hex(unit, village)
            and scan.threat(village) * village.exposure * wariness <= unit.hitpoints
            and (not unit.canrecruit or can_return(unit, village))
    end)
end

--- Finds the claimant a village, moving earlier ones on to others if need be: a largest matching.
local function assign(claimant, holders, tried)
    for pass = 1, 2 do
        for _, village in ipairs(claimant.choices) do
            local holder = holders[village.key]
            if not tried[village.key] and (not holder or pass == 2) then
                tried[village.key] = true
                if not holder or assign(holder, holders, tried) then
                    holders[village.key], claimant.village = claimant, village
                    return true
                end
            end
        end
    end
end

function villages:evaluation(_, _, filter_own)
    local is_wanted, holders = targets.village_test(), {}
    local movers = scan.units("movers", filter_own)
    self.claims = {}
    for _, leading in ipairs { false, true } do
        for _, unit in ipairs(movers) do
            if unit.canrecruit == leading and not scan.status(unit, "guardian")
                and not kit.is_passive(unit) then
                local claimant = { unit = unit, choices = choices_of(unit, is_wanted) }
                self.claims[#self.claims + 1] = assign(claimant, holders, {}) and claimant or nil
            end
        end
    end
    return self.claims[1] and self.score or 0
end

function villages:execution()
    for _, claim in ipairs(self.claims) do
        -- The leader goes last and alone, since it may first recruit on the hexes that were left.
        if claim.unit.valid == "map" and claim.unit.canrecruit and claim ~= self.claims[1] then
            return
        end
        kit.settle(claim.unit, claim.village)
    end
end

return villages
