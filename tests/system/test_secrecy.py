"""Nothing that a peer receives in a fogged game tells of a unit that it cannot see.

The scenario itself says who can see what, after every step, by a filter that owes nothing to the
code that cuts messages down."""
import random
import re

from club import Club, message, settle
from harness import END_TURN, MY_TURN, key, tags
from test_mapgen import neighbours
from trial import tag

WITNESS = """
local seen = {}
local function tell(side, unit, hex)
    local line = ("witness %d %d %d %d"):format(side, unit.__cfg.underlying_id, hex.x, hex.y)
    if not seen[line] then seen[line] = true std_print(line) end
end
function witness()
    local event = wesnoth.current.event_context
    local mover = event.name == "enter_hex" and wesnoth.units.get(wml.variables["unit.id"])
    for side = 1, 2 do
        local visible = wml.tag.filter_vision { side = side }
        for _, unit in ipairs(wesnoth.units.find_on_map { visible }) do tell(side, unit, unit) end
        -- One who passes through a friend's hex never stands on it.
        local friend = mover and wesnoth.units.find_on_map { x = event.x1, y = event.y1 }[1]
        if friend and friend ~= mover and wesnoth.map.matches(friend, { visible }) then tell(side, mover, friend) end
    end
end
"""
MODIFICATION = tag("modification", tag("event", tag("lua", code=WITNESS), name="preload", first_time_only=False),
                   tag("event", tag("lua", code="witness()"), tag("allow_undo"), first_time_only=False,
                       name="start,turn refresh,side turn,side turn end,enter hex,exit hex,moveto,recruit,attack,attack end,die,sighted"), id="witness")


def places(heard):
    """Each (unit, x, y) that the messages give away."""
    told = {(key(text, "underlying_id"), key(text, "x"), key(text, "y")) for text in re.findall(r"^\[(?:unit|unit_state)\]\n(.*?)^\[", heard, re.M | re.S)}
    return told | {(key(cue, "unit"), x, y) for cue in tags(heard, "moved") for x, y in zip(key(cue, "x").split(","), key(cue, "y").split(",")) if x}


def own_units(peer, side):
    units = {}
    for kind, text in re.findall(r"^\[(unit|unit_state|gone)\]\n(.*?)^(?=\[)", "".join(peer.transcript), re.M | re.S):
        units[key(text, "underlying_id")] = kind != "gone" and key(text, "side") == str(side) and (int(key(text, "x")), int(key(text, "y")))
    return [place for place in units.values() if place]


class Secrecy(Club):
    def wander(self, peer, side, dice):
        """Everyone but the leader heads for the other side's corner, and attacks whatever may be near."""
        for kind in ("Tracker", "Outrider"):
            peer.order(message("recruit", type=kind))
        for start in own_units(peer, side)[1:5]:
            for _ in range(2):
                path = [start]
                for _ in range(2):
                    path.append(max(neighbours(*path[-1]), key=lambda near: sum(near) * (3 - 2 * side) + dice.uniform(0, 2.5)))
                if "[done]" in peer.order(message("move", x=",".join(str(x) for x, _ in path), y=",".join(str(y) for _, y in path), skip_sighted="all")):
                    start = path[-1]
            x, y = dice.choice(neighbours(*start))
            peer.order(message("attack", message("source", x=start[0], y=start[1]) + message("destination", x=x, y=y)))

    def test_all_that_players_and_an_observer_receive(self):
        self.write("data/add-ons/Witness/_main.cfg", MODIFICATION)
        for seed, veil in enumerate(({"fog": "yes"}, {"fog": "yes", "shroud": "yes"})):
            (self.folder / "server.log").write_text("")
            self.open_server()
            players = self.game(f"Ada{seed}", f"Bo{seed}", setup={"addons": "Witness", "modifications": "witness", **veil})
            olive, dice = self.observer(), random.Random(seed)
            for _ in range(9):
                for side, peer in enumerate(players, 1):
                    self.wander(peer, side, dice)
                    peer.order(END_TURN)
                    players[2 - side].until(MY_TURN)
            heard = [settle(peer) for peer in (*players, olive)]
            log = (self.folder / "server.log").read_text()
            first, second = (set(re.findall(rf"witness {side} (\d+) (\d+) (\d+)", log)) for side in (1, 2))
            self.assertTrue(first - second and second - first and places(heard[2]), "the armies have to meet, and to hide")
            for text, allowed in zip(heard, (first, second, first & second)):
                self.assertEqual(places(text) - allowed, set())
                self.assertNotRegex(text, "seed|random_calls")
            self.assertEqual({key(side, "gold") for side in tags(heard[0], "side") if key(side, "side") == "2"}, {"0"})
            self.server.kill()

    def test_a_refusal_is_the_same_whether_or_not_a_hidden_unit_is_there(self):
        self.open_server()
        ada, bo = self.game("Ada", "Bo", setup={"fog": "yes"})
        (own,), (hidden,) = own_units(ada, 1), own_units(bo, 2)

        def answers(x, y):
            orders = [message(verb, x=x, y=y, text="t") for verb in ("select", "stop_unit", "name_unit")]
            orders += [message("move", x=f"{x},{x}", y=f"{y},{y - 1}"), message("move", x=f"{own[0]},{x}", y=f"{own[1]},{y}")]
            orders += [message("attack", message(a, x=own[0], y=own[1]) + message(b, x=x, y=y)) for a, b in (("source", "destination"), ("destination", "source"))]
            heard = [ada.order(order) for order in orders] + [ada.request(message("ask", message("menu", x=x, y=y)), "[told]")]
            return [re.sub(r"\d+", "N", text) for text in heard]
        self.assertEqual(answers(*hidden), answers(hidden[0] - 1, hidden[1]))
