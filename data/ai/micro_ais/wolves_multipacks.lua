-- Packs that keep together, wander far, and fall on whatever they can all get at.
local common = wesnoth.require "ai/micro_ais/common.lua"
local scan = ai.analysis
local packs = { attack = {}, wander = {} }

local TOGETHER, CHANGE_OF_MIND = 3, 0.1

local function recruit_nearest(pack, loners, size)
    while #pack < size and loners[1] do
        local nearest = common.best(loners, function(wolf) return -common.gap(wolf, pack) end)
        pack[#pack + 1] = nearest
        for index, wolf in ipairs(loners) do
            if wolf == nearest then table.remove(loners, index) end
        end
    end
end

--- The packs, each a list of wolves with a `number`. Lone wolves fill the gaps, then form new ones.
local function packs_of(cfg, memory)
    local size, by_number, all, loners = math.max(1, cfg.pack_size or 3), {}, {}, {}
    local wolves = scan.units("own", { type = cfg.type or "Wolf" })
    for _, wolf in ipairs(wolves) do
        local number = common.notes(memory, wolf).pack
        if number then
            by_number[number] = by_number[number] or { number = number }
            table.insert(by_number[number], wolf)
        end
    end
    for _, wolf in ipairs(wolves) do
        local pack = by_number[common.notes(memory, wolf).pack or 0]
        local stands = pack and (#pack > 1 or size == 1 or #wolves == 1)
        all[#all + 1] = stands and pack[1] == wolf and pack or nil
        loners[#loners + 1] = not stands and wolf or nil
    end
    for _, pack in ipairs(all) do recruit_nearest(pack, loners, size) end
    while loners[1] do
        local first = table.remove(loners, 1)
        local number = common.notes(memory, first).pack
        if not number then memory.packs = (memory.packs or 0) + 1 end
        all[#all + 1] = { first, number = number or memory.packs }
        recruit_nearest(all[#all], loners, size)
    end
    for _, pack in ipairs(all) do
        for _, wolf in ipairs(pack) do common.notes(memory, wolf).pack = pack.number end
    end
    return all
end

local function can_act(wolf) return common.is_ours(wolf) and wolf.moves > 0 end

--- Runs `play`, with the wolf's label following it.
local function lead(wolf, pack, cfg, play)
    if cfg.show_pack_number then ai.note("label", { x = wolf.x, y = wolf.y, text = "" }) end
    local last = { x = wolf.x, y = wolf.y }
    play(last)
    if common.is_ours(wolf) then last = wolf end
    if cfg.show_pack_number then
        ai.note("label", { x = last.x, y = last.y, text = pack.number })
    end
    common.finish(wolf)
end

--- Whether every wolf that is yet to move can get near the place.
local function can_follow(pack, place, avoid, radius)
    return not common.best(pack, function(wolf)
        return can_act(wolf) and common.gap(place, scan.destinations(wolf, avoid)) > radius and 1
    end)
end

function packs.attack:evaluation(cfg, memory)
    local avoid, enemies = common.avoid(cfg), common.enemies()
    for _, pack in ipairs(packs_of(cfg, memory)) do
        self.pack, self.prey = pack, common.best(enemies, function(enemy)
            local biters = common.where(pack, function(wolf)
                return can_act(wolf) and wolf.attacks_left > 0
                    and scan.approaches(wolf, enemy, avoid)
            end)
            return biters[1] and can_follow(pack, enemy, avoid, TOGETHER)
                and #biters * 1000 - enemy.hitpoints
        end)
        if self.prey then return self.score end
    end
    return 0
end

function packs.attack:execution(cfg)
    local avoid, scene = common.avoid(cfg), { x = self.prey.x, y = self.prey.y }
    for _, wolf in ipairs(self.pack) do
        if can_act(wolf) then
            lead(wolf, self.pack, cfg, function(last)
                local prey = self.prey.valid == "map" and { self.prey }
                    or common.within(TOGETHER - 1, scene, common.enemies())
                local option = wolf.attacks_left > 0 and common.best_attack({ wolf }, prey, avoid)
                if not option then return common.head_for(wolf, { scene }, avoid) end
                last.x, last.y = option.x, option.y
                common.attack(option)
            end)
        end
    end
end

function packs.wander:evaluation(cfg, memory)
    self.pack = common.where(packs_of(cfg, memory), function(pack)
        return common.where(pack, can_act)[1]
    end)[1]
    return self.pack and self.score or 0
end

local function goal_of(pack, scout, memory, avoid)
    memory.goals = memory.goals or {}
    local goal = memory.goals[pack.number]
    if not goal or common.distance(scout, goal) <= 1 or math.random() < CHANGE_OF_MIND
        or not scan.way_to(scout, goal)(scout) then
        goal = common.any(common.where(common.find(), function(hex)
            return scout:movement_on(hex) <= scout.max_moves
                and not (avoid and avoid[common.key(hex)])
        end)) or scout
        memory.goals[pack.number] = { x = goal.x, y = goal.y }
    end
    return memory.goals[pack.number]
end

--- The first wolf goes only where the others can follow, or else toward the furthest of them.
function packs.wander:execution(cfg, memory)
    local pack, avoid = self.pack, common.avoid(cfg)
    local first = common.where(pack, can_act)[1]
    local way = scan.way_to(first, goal_of(pack, first, memory, avoid))
    local places = scan.destinations(first, avoid)
    table.sort(places, function(a, b) return (way(a) or math.huge) < (way(b) or math.huge) end)
    local meeting
    for _, place in ipairs(places) do
        meeting = meeting or can_follow(pack, place, avoid, 1) and place
    end
    meeting = meeting or common.best(places, function(place)
        return -select(2, common.best(pack, function(wolf)
            return wolf ~= first and common.distance(place, wolf)
        end))
    end) or { x = first.x, y = first.y }
    for _, wolf in ipairs(pack) do
        if can_act(wolf) then
            lead(wolf, pack, cfg, function() common.head_for(wolf, { meeting }, avoid) end)
        end
    end
end

return packs
