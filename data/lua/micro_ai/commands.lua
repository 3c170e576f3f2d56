-- What Micro AIs do to the game beyond orders. Any peer can send such a command, so each is held
-- against the Micro AI that the side really has.
local native = ...
local commands = {}

local function is_rabbit(args, type_id)
    for _, id in ipairs(tostring(args.rabbit_type or ""):split()) do
        if id == type_id then return true end
    end
end

local deeds = {}

function deeds.rabbit_appears(cfg, args, side)
    if is_rabbit(args, cfg.type) and wesnoth.interface.get_items(cfg)[1]
        and not wesnoth.units.get(cfg) then
        wesnoth.units.to_map({ type = cfg.type, side = side }, cfg.x, cfg.y)
    end
end

function deeds.rabbit_hides(cfg, args, side)
    local unit = wesnoth.units.get(cfg)
    if unit and unit.side == side and is_rabbit(args, unit.type) then unit:erase() end
end

function deeds.leader_frustrated(cfg)
    wesnoth.fire_event("leader_frustrated", cfg.x, cfg.y)
end

---@param cfg table deed=, ai_id=, x= and y=
function commands.run(cfg)
    local side = wesnoth.current.side
    local stage = wml.get_child(native.ai_config(side), "stage", "main_loop") or {}
    for action in wml.child_range(stage, "candidate_action") do
        local args = wml.get_child(action, "args") or {}
        if args.ai_id == cfg.ai_id and deeds[cfg.deed]
            and wesnoth.sides[side].controller == "ai" then
            return deeds[cfg.deed](cfg, args, side)
        end
    end
end

return commands
