-- One pack that runs down the nearest prey. The attacks are the default AI's.
local common = wesnoth.require "ai/micro_ais/common.lua"
local scan = ai.analysis
local wolves = { move = {}, wander = {} }

local function prey_of(cfg) return common.enemies(common.tag(cfg, "filter_second")) end

function wolves.restraint(cfg)
    return {
        enemy = function(unit)
            return (not cfg.attack_only_prey or unit:matches(common.tag(cfg, "filter_second")))
                and not (cfg.avoid_type and unit:matches { type = cfg.avoid_type })
        end,
    }
end

--- Moves each wolf to the hex that rates best once what the pack fears is counted.
local function move_pack(cfg, rate)
    for _, wolf in ipairs(common.movers(cfg)) do
        local feared = cfg.avoid_type and common.enemies { type = cfg.avoid_type } or {}
        if common.is_ours(wolf) then
            common.go_to_best(wolf, ai.avoided(), function(place)
                local rating = rate(wolf, place)
                for _, beast in ipairs(feared) do
                    rating = rating - (scan.can_strike(beast, place) and 100 or 0)
                        - 20 / common.distance(beast, place) ^ 2
                end
                return rating
            end)
        end
        common.settle(wolf)
    end
end

function wolves.move:evaluation(cfg)
    return common.movers(cfg)[1] and prey_of(cfg)[1] and self.score or 0
end

function wolves.move:execution(cfg)
    local pack = common.units(cfg, "own")
    local quarry = common.best(prey_of(cfg), function(prey)
        local total = 0
        for _, wolf in ipairs(pack) do total = total + common.distance(wolf, prey) end
        return -total
    end)
    quarry = { x = quarry.x, y = quarry.y }
    move_pack(cfg, function(wolf, place)
        -- They fan out a little, so as to corner it.
        local placed = common.where(pack, function(other)
            return other ~= wolf and other.valid == "map" and other.moves == 0
        end)
        local spacing = placed[1] and math.abs(common.gap(place, placed) - 2.5) or 0
        return -(scan.way_to(wolf, quarry)(place) or common.distance(place, quarry)) - spacing / 3
    end)
end

function wolves.wander:evaluation(cfg)
    return common.movers(cfg)[1] and self.score or 0
end

--- To a hex that as many of them as possible can reach.
function wolves.wander:execution(cfg)
    local votes, places = {}, {}
    for _, wolf in ipairs(common.movers(cfg)) do
        for _, place in ipairs(scan.destinations(wolf, ai.avoided())) do
            places[#places + 1] = not votes[place.key] and place or nil
            votes[place.key] = (votes[place.key] or 0) + 1
        end
    end
    local goal = common.best(places, function(place) return votes[place.key] + math.random() end)
    move_pack(cfg, function(_, place) return goal and -common.distance(place, goal) or 0 end)
end

return wolves
