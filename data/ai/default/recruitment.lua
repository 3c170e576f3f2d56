-- Fills the castles, job by job, so that each type's share of the army follows its score.
local jobs = wesnoth.require "ai/default/recruit_jobs.lua"
local kit = wesnoth.require "ai/hexmarch/kit.lua"
local leaders = wesnoth.require "ai/default/leaders.lua"
local muster = wesnoth.require "ai/default/muster.lua"
local recruitment = {}

local BEST, PER_DIVERSITY, PER_WISH = 100, 25, 25

local function scores_of(kinds)
    local aspects, scores = ai.aspects, muster.merits(kinds)
    for _, kind in ipairs(kinds) do
        local wishes = kit.where(aspects.recruitment_more, function(name)
            return jobs.names_kind({ name }, kind)
        end)
        scores[kind] = math.max(0.01, scores[kind] * BEST + #wishes * PER_WISH
            + aspects.recruitment_diversity * PER_DIVERSITY
            + math.random() * aspects.recruitment_randomness)
    end
    return scores
end

--- The kind that falls furthest short of its share.
local function choose(kinds, scores, army, scouts_wanted)
    local scouts = kit.where(kinds, function(kind) return kind.usage == "scout" end)
    kinds = scouts_wanted > 0 and scouts[1] and scouts or kinds
    local counts = {}
    for _, kind in ipairs(army) do counts[kind] = (counts[kind] or 0) + 1 end
    return (kit.best(kinds, function(kind) return scores[kind] / ((counts[kind] or 0) + 0.5) end))
end

--- The best veteran for the job that is worth its price, and that the leader will have.
local function veteran_for(job, orders, army, place)
    return (kit.best(wesnoth.units.find_on_recall { side = ai.side }, function(veteran)
        local gain = veteran.cost * (1 + veteran.experience / veteran.max_experience)
            - ai.recall_cost(veteran)
        return gain > 0 and jobs.kinds_for(job, orders, army, { leaders.facts[veteran.type] })[1]
            and ai.check_recall(veteran.id, place).ok and gain
    end))
end

--- Returns the kind that was added; nil if the job cannot be done, false if gold has run out.
local function add_unit(job, orders, army, castle, state)
    local place = muster.front_place(castle)
    local veteran = veteran_for(job, orders, army, place)
    if veteran then
        local kind = leaders.facts[veteran.type]
        return ai.recall(veteran.id, place).ok and kind
    end
    local id = castle.leader.id
    state[id] = state[id] or scores_of(castle.kinds)
    local kinds = kit.where(castle.kinds, function(kind) return state[id][kind] end)
    local kind = choose(jobs.kinds_for(job, orders, army, kinds), state[id], army, state.scouts)
    if kind and kind.usage == "scout" then state.scouts = state.scouts - 1 end
    local side = wesnoth.sides[castle.leader.side]
    local gold = side.gold
    -- An event may take the recruit back, and would do so for ever.
    local is_done = kind and ai.recruit(kind.id, place).ok
    state.is_futile = is_done and side.gold == gold and not wesnoth.units.get(place)
    return is_done and not state.is_futile and kind
end

function recruitment:evaluation(_, _, filter_own)
    for _, leader in ipairs(ai.analysis.units("leaders", filter_own)) do
        local can_pay = leaders.can_afford_recruit(leader) or wesnoth.units.find_on_recall()[1]
        if can_pay and ai.analysis.recruit_places(leader)[1] then return self.score end
    end
    return 0
end

function recruitment:execution(_, data, filter_own)
    if self.futile_turn == wesnoth.current.turn or jobs.saves_gold(data) then return end
    if self.turn ~= wesnoth.current.turn then
        self.turn, self.orders = wesnoth.current.turn, jobs.read()
    end
    local army = muster.army()
    local state = { scouts = muster.scouts_wanted(army) }
    for job in function() return jobs.next(self.orders, army) end do
        local castles = muster.castles(filter_own)
        -- Several leaders take turns.
        local castle = kit.best(castles, function(castle)
            return (job.leader_id or castle.leader.id) == castle.leader.id and #castle.places
        end)
        local kind = castle and add_unit(job, self.orders, army, castle, state)
        if kind then
            army[#army + 1], job.number = kind, job.number - (job.is_total and 0 or 1)
        elseif kind == false or job.blocks or not castles[1] then
            self.futile_turn = state.is_futile and wesnoth.current.turn
            return
        else
            job.number = 0
        end
    end
end

return recruitment
