-- unit_test.*: verdicts for [test] scenarios. The first one counts.

unit_test = {}

---@param verdict boolean|"pass"|"fail"|"victory"|"defeat"
function unit_test.finish(verdict)
    if type(verdict) ~= "string" then verdict = verdict and "pass" or "fail" end
    wml.fire("endlevel", { test_result = verdict, linger_mode = true })
end

---@return boolean
function unit_test.fire_wml_menu_item(id, ...)
    wesnoth.fire_event("menu item " .. id, ...)
    return true
end

function unit_test.succeed() unit_test.finish(true) end

function unit_test.fail() unit_test.finish(false) end

---@param value any
---@return string
function unit_test.tostring(value)
    return wml.valid(value) and wml.tostring(value) or tostring(value)
end

---@param prefix string
---@param message? string
function unit_test.log(prefix, message)
    wesnoth.log("warning", message and ("%s: %s"):format(prefix, message) or prefix)
end

---@param holds any
---@param message? string
function unit_test.assert(holds, message)
    if holds then return end
    unit_test.log("assertion failed", message)
    unit_test.fail()
end

local function same(a, b)
    if type(a) ~= "table" or type(b) ~= "table" or a == b then return a == b end
    for key in pairs(b) do
        if a[key] == nil then return false end
    end
    for key, value in pairs(a) do
        if not same(value, b[key]) then return false end
    end
    return true
end

local relations = {
    equal = same,
    not_equal = function(a, b) return not same(a, b) end,
    greater = function(a, b) return a > b end,
    less = function(a, b) return a < b end,
    greater_equal = function(a, b) return a >= b end,
    less_equal = function(a, b) return a <= b end,
    contains = function(text, part) return tostring(text):find(part, 1, true) end,
}
for name, holds in pairs(relations) do
    unit_test["assert_" .. name] = function(a, b, message)
        unit_test.assert(holds(a, b), ("%s (%s, %s, %s)"):format(message, a, name, b))
    end
end

function unit_test.assert_in_range(value, low, high, message)
    unit_test.assert(value >= low and value <= high, message)
end

function unit_test.assert_approx_equal(a, b, tolerance, message)
    unit_test.assert(math.abs(a - b) <= tolerance, message)
end

function unit_test.assert_throws(work, message)
    unit_test.assert(not pcall(work), message)
end

function unit_test.assert_nothrow(work, message)
    unit_test.assert(pcall(work), message)
end

function unit_test.assert_throws_with(expected, work, message)
    local succeeded, thrown = pcall(work)
    if type(expected) == "string" and type(thrown) == "string" then
        thrown = thrown:sub(-#expected)
    end
    unit_test.assert(not succeeded and same(thrown, expected), message)
end

---@param condition table WML
function unit_test.fire_wml_assert(condition, message)
    unit_test.assert(wml.eval_conditional(condition), message)
end
