-- Deer that flee, rabbits that hide in holes, and tuskers that defend their young.
local common = wesnoth.require "ai/micro_ais/common.lua"
local scan = ai.analysis
local forest = { new_rabbit = {} }

local function animals(cfg, kind, group)
    local types = cfg[kind .. "_type"]
    return types and scan.units(group or "own", { type = types }) or {}
end

local function holes(cfg)
    local items = wml.child_array(scan.scenery(), "item")
    return common.where(items, function(item)
        return wesnoth.current.map:on_board(item) and (not cfg.rabbit_hole_img
            or item.image == cfg.rabbit_hole_img or item.halo == cfg.rabbit_hole_img)
    end)
end

local function do_deed(deed, cfg, hex, type_id)
    ai.invoke_command("micro_ai",
        { deed = deed, ai_id = cfg.ai_id, x = hex.x, y = hex.y, type = type_id })
end

function forest.new_rabbit:evaluation(cfg, memory)
    return cfg.rabbit_type and memory.stocked_on ~= wesnoth.current.turn and self.score or 0
end

function forest.new_rabbit:execution(cfg, memory)
    memory.stocked_on = wesnoth.current.turn
    for _ = #animals(cfg, "rabbit") + 1, cfg.rabbit_number or 6 do
        local enemies = common.enemies()
        local hole = common.any(common.where(holes(cfg), function(hole)
            return common.gap(hole, enemies) > (cfg.rabbit_enemy_distance or 3)
                and not wesnoth.units.get(hole.x, hole.y)
        end))
        if not hole then return end
        do_deed("rabbit_appears", cfg, hole, common.any(cfg.rabbit_type:split()))
        -- It makes room for the next.
        local rabbit = wesnoth.units.get(hole.x, hole.y)
        if rabbit and common.is_ours(rabbit) then common.clear_hex(hole) end
    end
end

local function molesters(cfg)
    local young = animals(cfg, "tusklet")
    return common.where(young[1] and common.enemies() or {}, function(enemy)
        return common.gap(enemy, young) == 1
    end)
end

local function angry_tuskers(cfg)
    return molesters(cfg)[1] and animals(cfg, "tusker", "attackers") or {}
end

forest.tusker_attack = common.action(angry_tuskers, function(unit, cfg)
    if not common.attack_weakest(unit, molesters(cfg)) then
        common.head_for(unit, molesters(cfg))
    end
end)

local function grazers(cfg)
    local found = {}
    for _, kind in ipairs { "deer", "rabbit", "tusker", not animals(cfg, "tusker")[1] and "tusklet"
        or nil } do
        for _, unit in ipairs(animals(cfg, kind, "movers")) do found[#found + 1] = unit end
    end
    return found
end

forest.move = common.action(grazers, function(unit, cfg)
    local threats = common.within(unit.max_moves + 1, unit, common.enemies())
    if not threats[1] then return common.roam(unit, common.tag(cfg, "filter_location")) end
    local burrows = cfg.rabbit_type and unit:matches { type = cfg.rabbit_type } and holes(cfg) or {}
    local hole = common.best(scan.destinations(unit), function(place)
        return common.gap(place, burrows) == 0 and common.clearance(place, threats)
    end)
    if not hole then return common.flee(unit, threats) end
    common.settle(unit, hole)
    if common.is_ours(unit) and common.same_hex(unit, hole) then
        do_deed("rabbit_hides", cfg, hole)
    end
end)

local function followers(cfg)
    return animals(cfg, "tusker")[1] and animals(cfg, "tusklet", "movers") or {}
end

forest.tusklet_move = common.action(followers, function(unit, cfg)
    common.head_for(unit, { (common.nearest(unit, animals(cfg, "tusker"))) })
end)

return forest
