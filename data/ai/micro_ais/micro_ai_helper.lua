-- For the set-up functions of custom Micro AIs.
local helper = {}

---@param side integer
---@param aspects { aspect: string, facet: table }[]
function helper.add_aspects(side, aspects)
    for _, entry in ipairs(aspects) do
        wesnoth.sides.add_ai_component(side, "aspect[" .. entry.aspect .. "].facet", entry.facet)
    end
end

---@param side integer
---@param aspects { aspect: string, facet: table }[] each facet with its id
function helper.delete_aspects(side, aspects)
    for _, entry in ipairs(aspects) do
        local path = ("aspect[%s].facet[%s]"):format(entry.aspect, entry.facet.id)
        wesnoth.sides.delete_ai_component(side, path)
    end
end

return helper
