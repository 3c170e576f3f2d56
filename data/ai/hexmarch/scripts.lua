-- Running the content's own Lua. The match is told which script runs, so that it can name the one
-- that stalls or ends this process.
local native = ...
local scripts = {}

local announced, has_api, engine, engine_hash

---@param text string
function scripts.report(text)
    if not native.tell("mistake", { text = text }) then native.log("error", text) end
end

--- Loads the rest of the API, which the default AI does without.
function scripts.open_api()
    if has_api then return end
    has_api = true
    native.include("ai/hexmarch/content_api.lua")
end

local function announce(name)
    if name ~= announced then native.tell("running", { script = name }) end
    announced = name
end

local function finish(name, outer, succeeded, ...)
    if not succeeded then scripts.report(name .. ": " .. tostring((...))) end
    announce(outer)
    return succeeded, ...
end

--- As pcall, but an error is reported to the author.
---@param name string
---@return boolean, any ...
function scripts.run(name, work, ...)
    local outer = announced
    scripts.open_api()
    native.count_instructions()
    announce(name)
    return finish(name, outer, pcall(work, ...))
end

local function evaluate(name, code, ...)
    return assert(load(tostring(code), "=" .. name))(...)
end

--- What the code of the side's Lua [engine] gave, which other code gets as `self`.
---@return table
function scripts.engine()
    local engines, hash = native.config("engine", engine_hash)
    if not engines then return engine end
    engine, engine_hash = {}, hash
    for cfg in wml.child_range(engines, "engine") do
        if cfg.name == "lua" and cfg.code then
            local _, made = scripts.run("the [engine]", evaluate, "[engine]", cfg.code,
                wml.get_child(cfg, "args") or {}, ai.data)
            engine = type(made) == "table" and made or engine
        end
    end
    engine.data = ai.data
    return engine
end

--- Runs the code of a stage, goal or facet, whose `...` are self, its [args] and the AI's data.
---@return boolean, any ...
function scripts.run_code(name, code, cfg)
    local args, filter_own = wml.get_child(cfg, "args") or {}, wml.get_child(cfg, "filter_own")
    return scripts.run(name, evaluate, name, code, scripts.engine(), args, ai.data, filter_own)
end

return scripts
