"""An add-on with a two-scenario campaign that is won by stepping onto 5,3 in each."""
from trial import event, foe, ours, tag

MAP = "\n".join(", ".join({(2, 2): "1 Kh", (2, 3): "Ch", (3, 2): "Ch", (3, 3): "Ch", (4, 5): "Gg^Vh", (11, 6): "2 Kh"}.get((x, y), "Gg")
                          for x in range(13)) for y in range(8))
GOAL = "[move]\nx=2,3,4,5\ny=2,3,3,3\n[/move]"

DIALOG = """
local T = wml.tag
local function row(widget) return T.row { T.column { widget } } end
local layout = { T.grid {
    row(T.label { id = "title", definition = "title", label = "The pedlar" }),
    row(T.listbox { id = "wares", T.list_definition { row(T.toggle_panel { T.grid { row(T.label { id = "name" }) } }) } }),
    row(T.label { id = "price", label = "no price yet" }),
    row(T.text_box { id = "motto" }),
    row(T.button { id = "ok", label = "Buy" }),
} }
wml.variables.bought = wesnoth.sync.evaluate_single(function()
    local ware, motto
    gui.show_dialog(layout, function(dialog)
        for index, name in ipairs { "rope", "lamp" } do dialog.wares[index].name.label = name end
        function dialog.wares.on_modified() dialog.price.label = "costs " .. dialog.wares.selected_index end
    end, function(dialog) ware, motto = dialog.wares.selected_index, dialog.motto.text end)
    return { value = ware .. motto }
end).value
wesnoth.interface.add_chat_message("bought " .. wml.variables.bought)
"""


def say(text, *children, **keys):
    return tag("message", *children, speaker="narrator", message=text, **keys)


def chat(text):
    return tag("chat", speaker="", message=text)


def scenario(name, *children, **keys):
    return tag("scenario",
               tag("side", side=1, controller="human", save_id="heroes", id="Ada", name="Ada", type="Pikewarden", gold=100, recruit="Levy,Fletcher"),
               tag("side", tag("ai", ai_algorithm="idle_ai"), side=2, id="Foe", type="Reedcutter", gold=0),
               tag("time", id="day", name="Day"), *children, id=name, name=name, map_data=MAP, turns=10, **keys)


def won_at_goal(*actions, **ending):
    return event("moveto", tag("filter", x=5, y=3), *actions, tag("endlevel", result="victory", **ending))


def install(case, *more):
    """`more` goes into the first scenario."""
    first = scenario(
        "outset", tag("story", tag("part", story="Once upon a time."), tag("part", story="And then.")),
        event("prestart", ours("Bo", "Levy", 2, 5, side=1, hitpoints=3, experience=7), foe("Cy", "recall", "recall", "Fletcher"),
              tag("objectives", tag("objective", condition="win", description="Walk east")),
              tag("get_global_variable", namespace="tale", from_global="tellings", to_local="tellings"),
              tag("set_variable", name="tellings", add=1),
              tag("set_global_variable", namespace="tale", from_local="tellings", to_global="tellings"),
              tag("set_menu_item", tag("filter_location", x=6, y=2), tag("command", tag("lua", code=DIALOG)), id="pedlar", description="Call the pedlar")),
        event("start", say("Telling $tellings|."), "#ifdef HARD", tag("gold", side=1, amount=-60), "#endif"),
        won_at_goal(say("Which way?", *(tag("option", tag("command", tag("set_variable", name="way", value=way)), label=way) for way in ("high", "low"))),
                    next_scenario="$way", bonus=True, carryover_percentage=50, carryover_add=True),
        *more)
    ends = [scenario(way, event("start", chat("We took the $way road.")), won_at_goal(end_text="So it ended.")) for way in ("high", "low")]
    case.write("data/add-ons/Tale/_main.cfg", "\n".join([
        tag("campaign", tag("difficulty", define="EASY", label="Easy"), tag("difficulty", define="HARD", label="Hard"),
            id="tale", name="A Tale", rank=0, define="TALE", first_scenario="outset"),
"#ifdef TALE", tag("binary_path", path="data/add-ons/Tale"), first, *ends, "#endif\n"]))


def begin(peer, difficulty="EASY"):
    return peer.request(f"[create_game][setup]\ncampaign,difficulty,addons=tale,{difficulty},Tale\n[/setup][/create_game]", "waiting=yes")
