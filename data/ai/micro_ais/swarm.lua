-- A swarm drifts about together, and scatters when an enemy gets close to any of it.
local common = wesnoth.require "ai/micro_ais/common.lua"
local swarm = {}

local function vision(cfg) return cfg.vision_distance or 12 end

local function intruders(cfg)
    local members = common.units(cfg, "own")
    return common.where(common.enemies(), function(enemy)
        return common.gap(enemy, members) <= (cfg.scatter_distance or 3)
    end)
end

--- Who is scared is settled before any has fled, or the first to go would calm the rest.
swarm.scatter = {}

function swarm.scatter:evaluation(cfg)
    self.threats = intruders(cfg)
    self.units = common.where(common.movers(cfg), function(unit)
        return common.gap(unit, self.threats) <= vision(cfg)
    end)
    return self.units[1] and self.score or 0
end

function swarm.scatter:execution(cfg)
    for _, unit in ipairs(self.units) do
        local threats = common.where(self.threats, function(enemy) return enemy.valid == "map" end)
        if common.is_ours(unit) and threats[1] then
            common.flee(unit, threats, common.avoid(cfg))
        end
        common.finish(unit)
    end
end

--- The first to move goes anywhere, and those that can see it follow.
swarm.move = common.action(common.movers, function(unit, cfg)
    local fellows = common.where(common.within(vision(cfg), unit, common.units(cfg, "own")),
        function(other) return other ~= unit end)
    local ahead = common.where(fellows, function(other) return other.moves == 0 end)
    local enemies = common.within(vision(cfg), unit, common.enemies())
    common.go_to_best(unit, common.avoid(cfg), function(place)
        local rating = math.random() * 2
            - 10 * math.max(0, (cfg.enemy_distance or 5) - common.gap(place, enemies))
        for _, other in ipairs(ahead[1] and ahead or fellows) do
            local slack = ahead[1] and 0 or other.max_moves
            rating = rating
                - math.max(0, common.distance(place, other) - slack) / math.max(1, #ahead)
        end
        return rating
    end)
end)

return swarm
