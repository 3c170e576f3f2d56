-- Recruits whatever does most for its price against the present enemy, and gets there fast.
local kit = wesnoth.require "ai/hexmarch/kit.lua"
local leaders = wesnoth.require "ai/default/leaders.lua"
local muster = wesnoth.require "ai/default/muster.lua"
local rushers = {}

local FATIGUE = 0.85 -- what each unit of a type leaves of the next one's merit

--- The highest level of which the army has less than its share; 1 if there is none.
local function level_wanted(army, kinds, fraction)
    local wanted = 1
    for _, kind in ipairs(kinds) do
        local have = #kit.where(army, function(other) return other.level >= kind.level end)
        if kind.level > wanted and have + 0.5 <= (#army + 1) * fraction ^ (kind.level - 1) then
            wanted = kind.level
        end
    end
    return wanted
end

function rushers:evaluation(_, _, filter_own)
    self.castle = kit.where(muster.castles(filter_own), function(castle)
        return leaders.can_afford_recruit(castle.leader)
    end)[1]
    return self.castle and self.score or 0
end

function rushers:execution(cfg)
    if cfg.reset_cache_each_turn and self.turn ~= wesnoth.current.turn then
        self.turn = wesnoth.current.turn
        muster.forget_matchups()
    end
    local army, gold = muster.army(), math.max(0, ai.gold())
    local kinds = kit.where(self.castle.kinds, function(kind) return kind.cost <= gold end)
    local merits, scouts = muster.merits(kinds), muster.scouts_wanted(army)
    local level = level_wanted(army, kinds, cfg.high_level_fraction or 0)
    local choice = kit.best(kinds, function(kind)
        local same = #kit.where(army, function(other) return other == kind end)
        return (level == 1 or kind.level == level) and merits[kind] * FATIGUE ^ same
            + (scouts > 0 and kind.usage == "scout" and 0.5 or 0)
            + math.random() * (cfg.randomness or 0.1)
    end)
    ai.recruit(choice.id, muster.front_place(self.castle))
end

return rushers
