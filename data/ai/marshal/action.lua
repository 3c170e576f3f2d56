-- marshal as a candidate action, which plays all that higher ones have left of the turn. Its [args]
-- are a level= and any weights that are to differ.
local native = ...
local marshal = {}

local WEIGHTS = native.include("ai/marshal/weights.lua")
--- `effort` is a turn's budget of work; `blunder` is noise, in gold, on what each hex is worth.
local LEVELS = {
    full = { effort = 60, blunder = 0 },
    medium = { effort = 2, blunder = 9, caution = 0.3 },
    easy = { effort = 1, blunder = 16, caution = 0.1 },
}

function marshal:evaluation()
    return self.played_on ~= wesnoth.current.turn and 100000 or 0
end

function marshal:execution(args)
    self.played_on = wesnoth.current.turn
    local level = LEVELS[args.level or "full"] or error("there is no level " .. args.level, 0)
    local weights = {}
    for _, source in ipairs { WEIGHTS, level } do
        for name, value in pairs(source) do weights[name] = value end
    end
    for name, value in pairs(args) do
        if name ~= "level" and not weights[name] then error("there is no weight " .. name, 0) end
        weights[name] = value
    end
    native.marshal(weights, math.random(0, 0x7fffffff))
    ai.changes = ai.changes + 1
end

return marshal
