"""What AI authors are given: the match's advice, the example bot, and the guide's Lua AI."""
import random
import re
import subprocess
from pathlib import Path

from club import Club, free_port, message
from harness import END_TURN, HEXMARCH, MY_TURN, ROOT, key, tags
from trial import Trial, foe, ours, tag

BOT = Path(HEXMARCH).with_name("example-bot")


def legal(peer, **keys):
    told = peer.request(message("ask", message("legal", **keys)), "[told]")
    return [found[0] for found in re.finditer(r"^\[(move|attack|recruit|recall|end_turn)\]\n.*?^\[/\1\]", told, re.M | re.S)]


def odds(peer, source, target, via=None):
    places = {"source": source, "destination": target, **({"from": via} if via else {})}
    return peer.request(message("ask", message("odds", "".join(message(name, x=x, y=y) for name, (x, y) in places.items()))), "[told]")


class Advice(Trial):
    def test_every_legal_order_is_obeyed(self):
        peer, dice, kinds = self.serve(), random.Random(1), set()
        peer.request(message("create_game", message("setup", message("side", side=2, controller="ai"), seed=1, fog="yes")), MY_TURN)
        for _ in range(150):
            orders = legal(peer)
            kind = min({order.split("]")[0] for order in orders}, key=["[attack", "[recruit", "[move", "[end_turn"].index)
            peer.send(f"[command]{dice.choice([order for order in orders if order.startswith(kind)])}[/command]")
            heard = peer.until("[done]", "[refused]", "[question]")
            self.assertNotIn("[refused]", heard)
            kinds.add(kind)
            if "[question]" in heard or kind == "[end_turn" and MY_TURN not in peer.until(MY_TURN, "[game_over]", "[question]"):
                break
        self.assertEqual(len(kinds), 4)

    def test_the_moves_of_one_unit_are_all_there(self):
        peer = self.join(foe("slow", 10, 7, max_moves=2, moves=2))
        self.assertEqual(len(legal(peer, x=10, y=7)), 6 + 12)

    def test_odds_are_those_of_the_dice(self):
        peer = self.join(foe("mine", 10, 5), ours("theirs", "Levy", 10, 8, hitpoints=1))
        attacker, defender = (tags(odds(peer, (10, 5), (10, 8), via=(10, 7)), role)[0] for role in ("attacker", "defender"))
        miss = 1 - int(key(attacker, "chance_to_hit")) / 100
        self.assertAlmostEqual(float(key(defender, "dies")), 1 - miss ** int(key(attacker, "strikes")), 4)
        self.assertAlmostEqual(sum(map(float, key(attacker, "hitpoints").split(","))), 1, 4)
        self.assertIn("next to [destination]", odds(peer, (10, 5), (10, 8)))

    def test_odds_tell_nothing_of_the_unseen(self):
        hides = tag("modifications", tag("object", tag("effect", tag("abilities", tag("hides", id="hides")), apply_to="new_ability")))
        peer = self.join(foe("mine", 10, 5), ours("theirs", "Levy", 10, 8), ours("captain", "Banneret", 10, 9, hides))
        self.assertEqual(odds(peer, (10, 5), (10, 9), via=(9, 9)), odds(peer, (10, 5), (10, 10), via=(9, 10)))
        unled = odds(peer, (10, 5), (10, 8), via=(10, 7))
        self.assertEqual(*(key(tags(unled, role)[0], "damage") for role in ("attacker", "defender")))


class Examples(Club):
    def test_the_bot_plays_a_game_to_its_end(self):
        self.serve()
        said = subprocess.check_output([BOT, f"ipc://{self.folder}/socket"], text=True, timeout=120)
        self.assertRegex(said, r"side \d won after \d+ turns; I was side 1")

    def test_the_bot_takes_a_seat_on_a_server(self):
        self.open_server("--listen", "tls+tcp://127.0.0.1:0", url=f"tcp://127.0.0.1:{(port := free_port())}")
        self.port = port
        ada = self.person("Ada")
        self.host(ada, setup={"turns": 1})
        bot = subprocess.Popen([BOT, self.invitation, "Robin", self.room], stdout=subprocess.PIPE, text=True)
        self.addCleanup(bot.kill)
        ada.until('player="Robin"')
        ada.request(message("start_game"), MY_TURN)
        self.assertIn("[mustered]", ada.order(END_TURN) + ada.until("[game_over]"))
        self.assertIn("I was side 2", bot.communicate(timeout=60)[0])

    def test_a_room_can_seat_marshal(self):
        self.open_server()
        ada = self.person("Ada")
        self.host(ada)
        ada.request(message("set_seat", side=2, controller="ai", ai_algorithm="marshal_easy"), "marshal_easy")
        game = key(ada.request(message("start_game"), MY_TURN), "game")
        self.assertIn("[mustered]", ada.pass_turn())
        ada.order("[surrender][/surrender]")
        self.assertIn('ai_algorithm="marshal_easy"', ada.request(message("export_game", game=game), "[exported]"))

    def test_the_guide_s_lua_ai_plays(self):
        guide = (ROOT / "docs/writing-an-ai.md").read_text()
        for name, text in re.findall(r"^`(\S+)`:\n\n```\w+\n(.*?)^```", guide, re.M | re.S):
            self.write(f"data/add-ons/Settler/{name}", text)
        done = self.hexmarch("sim", "--addons", "Settler", "--ai", "1:settler", "--ai", "2:idle", "--turns", 4, "--format", "csv")
        self.assertEqual(done.stderr, "")
        self.assertRegex(done.stdout, r'1,"settler","\w+","draw",[2-9],')
