std = "lua54"
max_line_length = 100
self = false
exclude_files = { "build*/" }
globals = { "wesnoth", "wml", "gui", "mathx", "stringx", "filesystem", "unit_test", "ai" }
read_globals = { "std_print" }
