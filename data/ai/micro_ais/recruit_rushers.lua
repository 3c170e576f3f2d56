-- The experimental AI's recruiting, as a Micro AI.
return { move = wesnoth.require "ai/default/recruit_rushers.lua" }
