-- Names from before 1.16, which content still uses.
local RENAMED = [[
    get_units=units.find_on_map get_unit=units.get get_recall_units=units.find_on_recall
    match_unit=units.matches create_unit=units.create copy_unit=units.clone put_unit=units.to_map
    put_recall_unit=units.to_recall erase_unit=units.erase extract_unit=units.extract
    add_modification=units.add_modification remove_modifications=units.remove_modifications
    transform_unit=units.transform unit_defense=units.chance_to_be_hit teleport=units.teleport
    unit_movement_cost=units.movement_on unit_vision_cost=units.vision_on
    unit_jamming_cost=units.jamming_on unit_ability=units.ability advance_unit=units.advance
    create_animator=units.create_animator
    get_locations=map.find match_location=map.matches get_village_owner=map.get_owner
    set_village_owner=map.set_owner label=map.add_label add_time_area=map.place_area
    remove_time_area=map.remove_area replace_schedule=schedule.replace
    find_path=paths.find_path find_reach=paths.find_reach find_vacant_tile=paths.find_vacant_hex
    get_sides=sides.find is_enemy=sides.is_enemy match_side=sides.matches create_side=sides.create
    set_side_id=sides.set_id is_fogged=sides.is_fogged is_shrouded=sides.is_shrouded
    place_shroud=sides.place_shroud remove_shroud=sides.remove_shroud add_fog=sides.place_fog
    remove_fog=sides.remove_fog append_ai=sides.append_ai switch_ai=sides.switch_ai
    add_ai_component=sides.add_ai_component change_ai_component=sides.change_ai_component
    delete_ai_component=sides.delete_ai_component
    message=interface.add_chat_message clear_messages=interface.clear_chat_messages
    float_label=interface.float_label delay=interface.delay scroll_to_tile=interface.scroll_to_hex
    scroll=interface.scroll zoom=interface.zoom select_unit=interface.select_unit
    highlight_hex=interface.highlight_hex deselect_hex=interface.deselect_hex
    add_tile_overlay=interface.add_hex_overlay remove_tile_overlay=interface.remove_hex_overlay
    color_adjust=interface.color_adjust lock_view=interface.lock view_locked=interface.is_locked
    end_turn=interface.end_turn allow_end_turn=interface.allow_end_turn
    set_menu_item=interface.set_menu_item clear_menu_item=interface.clear_menu_item
    get_viewing_side=interface.get_viewing_side get_displayed_unit=interface.get_displayed_unit
    skip_messages=interface.skip_messages is_skipping_messages=interface.is_skipping_messages
    theme_items=interface.game_display play_sound=audio.play music_list=audio.music_list
    synchronize_choice=sync.evaluate_single synchronize_choices=sync.evaluate_multiple
    unsynced=sync.run_unsynced invoke_synced_command=sync.invoke_command
]]

for old, part, name in RENAMED:gmatch("(%S+)=(%S+)%.(%S+)") do
    wesnoth[old] = assert(wesnoth[part][name], name)
end

wesnoth.fire, wesnoth.eval_conditional = wml.fire, wml.eval_conditional
wesnoth.tovconfig, wesnoth.wml_matches_filter = wml.tovconfig, wml.matches_filter
wesnoth.random, wesnoth.format, wesnoth.debug = mathx.random, stringx.vformat, wml.tostring
wesnoth.format_conjunct_list = stringx.format_conjunct_list
wesnoth.format_disjunct_list = stringx.format_disjunct_list
wesnoth.have_file, wesnoth.read_file = filesystem.have_file, filesystem.read_file
wesnoth.show_dialog, wesnoth.show_message_box = gui.show_dialog, gui.show_prompt
wesnoth.show_message_dialog, wesnoth.show_popup_dialog = gui.show_narration, gui.show_popup
wesnoth.show_menu, wesnoth.show_story = gui.show_menu, gui.show_story
wesnoth.alert, wesnoth.confirm, wesnoth.open_help = gui.alert, gui.confirm, gui.show_help
wesnoth.special_locations = wesnoth.current.map.special_locations
wesnoth.map.get_adjacent_tiles = wesnoth.map.get_adjacent_hexes
wesnoth.map.tiles_adjacent = wesnoth.map.are_hexes_adjacent

function wesnoth.get_terrain(x, y) return wesnoth.current.map[{ x, y }] end
function wesnoth.get_terrain_info(code) return wesnoth.terrain_types[code] end
function wesnoth.get_starting_location(side) return wesnoth.sides[side].starting_location end
function wesnoth.redraw(cfg) wml.fire("redraw", cfg) end
function wesnoth.add_known_unit(id) assert(wesnoth.unit_types[id], "no such unit type") end
function wesnoth.get_variable(path) return wml.variables[path] end
function wesnoth.set_variable(path, value) wml.variables[path] = value end
function wesnoth.get_all_vars() return wml.all_variables end
function wesnoth.get_side_variable(side, path) return wesnoth.sides[side].variables[path] end
function wesnoth.set_next_scenario(id) wesnoth.scenario.next = id end
function wesnoth.set_end_campaign_text(text) wesnoth.scenario.end_text = text end
function wesnoth.set_end_campaign_credits(shown) wesnoth.scenario.show_credits = shown end
function wesnoth.set_music(cfg) wml.fire("music", cfg) end
function wesnoth.cancel_action() wml.fire("cancel_action") end
function wesnoth.unit_resistance(unit, ...) return 100 - unit:resistance_against(...) end

function wesnoth.set_side_variable(side, path, value)
    wesnoth.sides[side].variables[path] = value
end

function wesnoth.get_villages(filter)
    return wesnoth.map.find { gives_income = true, wml.tag["and"](filter or {}) }
end

function wesnoth.get_time_of_day(turn, place)
    if type(turn) == "table" then turn, place = nil, turn end
    local lookup = place and place[3] and "get_illumination" or "get_time_of_day"
    return wesnoth.schedule[lookup](place, turn)
end

function wesnoth.set_terrain(...)
    local hex, used = wesnoth.map.read_location(...)
    local code, layer, replaces = select(used + 1, ...)
    wml.fire("terrain",
        { x = hex.x, y = hex.y, terrain = code, layer = layer, replace_if_failed = replaces })
end

function wesnoth.get_map_size()
    return wesnoth.current.map.playable_width, wesnoth.current.map.playable_height, 1
end

wml.get_variable, wml.set_variable = wesnoth.get_variable, wesnoth.set_variable
wml.get_all_vars, wesnoth.get_time_stamp = wesnoth.get_all_vars, wesnoth.ms_since_init
wesnoth.add_widget_definition = gui.add_widget_definition

function wesnoth.end_level(cfg) wml.fire("endlevel", cfg) end
function wesnoth.modify_ai(cfg) wml.fire("modify_ai", cfg) end
function wesnoth.get_end_level_data() return wesnoth.scenario.end_level_data end

function wesnoth.compare_versions(left, operator, right)
    local a, b = wesnoth.version(left), wesnoth.version(right)
    return ({ ["<"] = a < b, ["<="] = a <= b, ["=="] = a == b, ["!="] = a ~= b, [">="] = a >= b,
        [">"] = a > b })[operator]
end
