-- Recruits by lot.
local muster = wesnoth.require "ai/default/muster.lua"
local common = wesnoth.require "ai/micro_ais/common.lua"
local lottery = {}

local function weight_of(kind, cfg)
    local weight = 1
    for entry in wml.child_range(cfg, "probability") do
        for _, id in ipairs(tostring(entry.type):split()) do
            weight = id == kind.id and math.max(0, tonumber(entry.probability) or 0) or weight
        end
    end
    return weight
end

local function draw(kinds, cfg)
    local total, drawn = 0, nil
    for _, kind in ipairs(kinds) do
        local weight = weight_of(kind, cfg)
        total = total + weight
        if math.random() * total < weight then drawn = kind end
    end
    return drawn
end

function lottery:evaluation(cfg)
    for _, castle in ipairs(muster.castles()) do
        self.castle, self.kind = castle, draw(common.where(castle.kinds, function(kind)
            return cfg.skip_low_gold_recruiting or kind.cost <= ai.gold()
        end), cfg)
        if self.kind then return self.score end
    end
    return 0
end

--- A lot that the side cannot pay for changes nothing, which ends recruiting for this turn.
function lottery:execution()
    ai.recruit(self.kind.id, muster.front_place(self.castle))
end

return { move = lottery }
