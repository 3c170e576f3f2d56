"""A small scenario in which side 2's AI plays against a side that stands still, and what it did."""
import os
from collections import namedtuple

from harness import MY_TURN, Case

WIDTH, HEIGHT = 24, 15
Attack = namedtuple("Attack", "turn attacker defender weapon hex")

RECORDER = """
local function on(name, tell)
    wesnoth.add_event_handler { name = name, id = "trial " .. name, first_time_only = false,
        wml.tag.lua { code = ("trial[%q]()"):format(name) } }
    trial[name] = function() tell(wesnoth.current.event_context) end
end
local function say(...) std_print(table.concat({ "trial", wesnoth.current.turn, ... }, "|")) end
local function positions()
    for _, unit in ipairs(wesnoth.units.find_on_map()) do say("at", unit.id, unit.x, unit.y) end
end
trial = {}
on("start", positions)
on("side 2 turn end", positions)
on("recruit", function(event) say("recruit", wesnoth.units.get(event.x1, event.y1).type) end)
on("attack", function(event)
    say("attack", wesnoth.units.get(event.x1, event.y1).id, wesnoth.units.get(event.x2, event.y2).id,
        wml.get_child(event, "weapon").range, event.x1, event.y1)
end)
"""


def tag(tag_name, *children, **keys):
    def text(value):
        return ("no", "yes")[value] if isinstance(value, bool) else f"<<{value}>>"
    lines = [f"{key}={text(value)}" for key, value in keys.items()]
    return "\n".join([f"[{tag_name}]", *lines, *children, f"[/{tag_name}]\n"])


def ours(name, kind, x, y, *children, side=2, **keys):
    return tag("unit", *children, id=name, type=kind, x=x, y=y, side=side, random_traits=False, **keys)


def foe(name, x, y, kind="Levy", **keys):
    return ours(name, kind, x, y, side=1, **keys)


def post(name, x, y, **keys):
    """An enemy that neither dies nor hits back."""
    disarm = tag("object", tag("effect", apply_to="remove_attacks"), tag("effect", apply_to="hitpoints", increase_total=400, heal_full=True))
    return ours(name, "Levy", x, y, tag("modifications", disarm), side=1, **keys)


def land(terrain, x, y):
    return tag("terrain", terrain=terrain, x=x, y=y)


def event(name, *actions):
    return tag("event", *actions, name=name)


def distance(a, b):
    columns = a[0] - b[0]
    rows = (a[1] - (a[0] + 1) // 2) - (b[1] - (b[0] + 1) // 2)
    return max(abs(columns), abs(rows), abs(columns + rows))


class Record:
    """`track[id]` has a unit's hex at the start, and after each of side 2's turns."""

    def __init__(self, log):
        self.track, self.attacks, self.recruited, self.log = {}, [], [], ""
        for line in log.splitlines():
            if "trial|" not in line:
                self.log += line + "\n"
                continue
            turn, kind, *words = line.split("trial|")[1].split("|")
            if kind == "at":
                self.track.setdefault(words[0], []).append((int(words[1]), int(words[2])))
            elif kind == "attack":
                self.attacks.append(Attack(int(turn), *words[:3], (int(words[3]), int(words[4]))))
            elif kind == "recruit":
                self.recruited.append(words[0])

    def __getitem__(self, name):
        return self.track[name][-1]

    def has_moved(self, name):
        return len(set(self.track[name])) > 1

    @property
    def fights(self):
        return [(attack.attacker, attack.defender) for attack in self.attacks]


class Trial(Case):
    def write_trial(self, *actions, turns=1, side="", places=None, kind="test", **keys):
        """The map is grass. `places` names hexes, and `side` is more WML for side 2."""
        names = {hex: name + " " for name, hex in (places or {}).items()}
        rows = (", ".join(names.get((x, y), "") + "Gg" for x in range(WIDTH + 2)) for y in range(HEIGHT + 2))
        common = {"no_leader": True, "defeat_condition": "never"}
        scenario = tag(
            kind, "{DEFAULT_SCHEDULE}",
            tag("side", tag("ai", ai_algorithm="idle_ai"), side=1, controller="ai" if kind == "test" else "human", **common),
            tag("side", side, side=2, controller="ai", income=-2, village_gold=0, **common),
            event("preload", tag("lua", code=RECORDER)),
            event("prestart", *actions),
            event(f"turn {turns + 1}", tag("endlevel", test_result="pass")),
            id="trial", map_data="\n".join(rows), victory_when_enemies_defeated=False, **keys)
        self.write("data/add-ons/Trial/_main.cfg", scenario)

    def play(self, *actions, may_complain=False, log="info", **options):
        self.write_trial(*actions, **options)
        done = self.hexmarch("test", "trial", env={**os.environ, "HEXMARCH_LOG": log})
        record = Record(done.stderr)
        if not may_complain:
            self.assertEqual(record.log, "")
        return record

    def join(self, *actions, **options):
        """Sits down at side 1, as a client would."""
        self.write_trial(foe("player", 1, 15), *actions, kind="scenario", turns=99, **options)
        peer = self.serve()
        peer.send("[create_game][setup]\nkind=scenario\nscenario=trial\naddons=Trial\n[/setup][/create_game]")
        peer.until(MY_TURN)
        return peer

    def assert_near(self, a, b, hexes):
        self.assertLessEqual(distance(a, b), hexes, f"{a} is far from {b}")

    def assert_far(self, a, b, hexes):
        self.assertGreaterEqual(distance(a, b), hexes, f"{a} is near {b}")


def without(*ids):
    return "".join(tag("modify_ai", side=2, action="delete", path=f"stage[main_loop].candidate_action[{name}]") for name in ids)


NO_DEFAULT_AI = without("*")
MARK_FIRST_MOVER = event("moveto", foe("first_$unit.id", 1, 1, "Mireling"))


def action(*children, name="mine", score=500000, **keys):
    candidate = tag("candidate_action", *children, engine="lua", id=name, max_score=score, **keys)
    return tag("modify_ai", candidate, side=2, action="add", path="stage[main_loop].candidate_action")


def micro(ai_type, *children, action="add", **keys):
    return tag("micro_ai", *children, side=2, ai_type=ai_type, action=action, **keys)


def only(name):
    return tag("filter", id=name)


def second(name):
    return tag("filter_second", id=name)


def zone(x, y, name="filter_location"):
    return tag(name, x=x, y=y)
