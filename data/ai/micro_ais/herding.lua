-- Dogs keep sheep inside a perimeter, and enemies away from them.
local common = wesnoth.require "ai/micro_ais/common.lua"
local scan = ai.analysis
local herding = {}

local function sheep(cfg, group) return scan.units(group, common.tag(cfg, "filter_second")) end

local function prowlers(cfg, radius)
    local flock = sheep(cfg, "own")
    return common.where(common.enemies(), function(enemy)
        return common.gap(enemy, flock) <= radius
    end)
end

local function attention(cfg) return cfg.attention_distance or 8 end

local pastures = setmetatable({}, { __mode = "k" })

--- The hexes inside the perimeter, by key.
local function pasture(cfg)
    if pastures[cfg] and pastures[cfg].turn == wesnoth.current.turn then return pastures[cfg] end
    local fence, open = scan.hex_set(common.tag(cfg, "filter_location")), common.hexes(cfg, "herd")
    local inside = { [common.key(open[1])] = true, turn = wesnoth.current.turn }
    for _, known in ipairs(open) do -- grows as it is walked
        for _, hex in ipairs { wesnoth.map.get_adjacent_hexes(known) } do
            local key = common.key(hex)
            if not inside[key] and not fence[key] and wesnoth.current.map:on_board(hex) then
                inside[key], open[#open + 1] = true, hex
            end
        end
    end
    pastures[cfg] = inside
    return inside
end

local function alerted_dogs(cfg)
    local radius = math.max(attention(cfg), cfg.attack_distance or 4)
    return prowlers(cfg, radius)[1] and common.movers(cfg) or {}
end

herding.attack_close_enemy = common.action(alerted_dogs, function(dog, cfg)
    local flock, close = sheep(cfg, "own"), prowlers(cfg, cfg.attack_distance or 4)
    local option = dog.attacks_left > 0 and common.best(common.attack_options(dog, close),
        function(option)
            return -common.gap(option.target, flock) * 10 - common.gap(option, flock)
        end)
    if option then return common.attack(option) end
    local enemy = common.best(close[1] and close or prowlers(cfg, attention(cfg)), function(enemy)
        return -common.gap(enemy, flock) * 10 - common.distance(enemy, dog)
    end)
    local ward = common.nearest(enemy, flock)
    common.go_to_best(dog, nil, function(place)
        local to_enemy, to_ward = common.distance(place, enemy), common.distance(place, ward)
        return -(to_enemy + to_ward) * 10 - (close[1] and to_enemy or math.abs(to_enemy - to_ward))
    end)
end)

local function startled_by(threats_of)
    local function startled(cfg)
        return common.where(sheep(cfg, "movers"), function(unit)
            return threats_of(unit, cfg)[1]
        end)
    end
    return common.action(startled, function(unit, cfg) common.flee(unit, threats_of(unit, cfg)) end)
end

herding.sheep_runs_enemy = startled_by(function(unit, cfg)
    return common.within(attention(cfg), unit, common.enemies())
end)

herding.sheep_runs_dog = startled_by(function(unit, cfg)
    return common.within(1, unit, common.units(cfg, "own"))
end)

local function strays(cfg)
    local dogs = common.units(cfg, "own")
    return common.where(sheep(cfg, "own"), function(unit)
        return not pasture(cfg)[common.key(unit)] and common.gap(unit, dogs) > 1
    end)
end

local function herders(cfg)
    local lost = strays(cfg)
    return { (common.best(lost[1] and common.movers(cfg) or {}, function(dog)
        return -common.gap(dog, lost)
    end)) }
end

--- The dog gets on the far side of the stray, which then runs from it toward the pasture.
herding.herd_sheep = common.action(herders, function(dog, cfg)
    local stray, centre = common.nearest(dog, strays(cfg)), common.hexes(cfg, "herd")[1]
    common.go_to_best(dog, nil, function(place)
        local is_outside = common.distance(place, centre) > common.distance(stray, centre)
        local gap = common.distance(place, stray)
        return -gap * 10 + common.distance(place, centre) - (gap == 1 and not is_outside and 25
            or 0)
    end)
end)

herding.sheep_move = common.action(function(cfg) return sheep(cfg, "movers") end,
    function(unit, cfg)
    local dogs = common.units(cfg, "own")
    common.go_to_best(unit, nil, function(place)
        return common.distance(place, unit) <= 1 and math.random()
            - (common.gap(place, dogs) == 1 and 1 or 0)
    end)
end)

herding.dog_move = common.action(common.movers, function(dog, cfg)
    common.roam(dog, common.tag(cfg, "filter_location"))
end)

return herding
