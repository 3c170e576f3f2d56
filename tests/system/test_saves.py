import bz2
import gzip
import random
import re
import resource
import signal
import sqlite3
import time
from contextlib import closing

import tale
from harness import END_TURN, MY_TURN, Case, key, tags, wait_for
from trial import tag

SKIRMISH = "[create_game][setup]\ncontroller,seed,fog=ai,{},yes\n[side]\nside,controller=1,human\n[/side][/setup][/create_game]"


def units(heard):
    """Where each unit was last said to be."""
    places = {}
    for kind, text in re.findall(r"^\[(unit|unit_state|gone)\]\n(.*?)^\[", heard, re.M | re.S):
        places[key(text, "underlying_id")] = kind != "gone" and (key(text, "x"), key(text, "y"), key(text, "hitpoints"))
    return {name: place for name, place in places.items() if place}


def let_ai_play(peer, turns):
    return [peer.request("[delegate_turn][/delegate_turn]", "[done]") + peer.until(MY_TURN, "[game_over]", "[lost]") for _ in range(turns)]


class Saves(Case):
    def play(self, turns, seed=1, **options):
        """What was heard up to each of the player's turns."""
        self.peer = self.serve(**options)
        heard = [self.peer.request(SKIRMISH.format(seed), MY_TURN), *let_ai_play(self.peer, turns)]
        return ["".join(heard[:count + 1]) for count in range(len(heard))]

    def resume(self, keys):
        return self.peer.request(f"[resume_game]\n{keys}\n[/resume_game]", MY_TURN)

    def test_saving_and_loading_at_every_turn_changes_nothing_that_follows(self):
        for seed, scenario in enumerate(("twin_fords", "blackmere", "four_banners", "frostgate_pass", "uncharted_march")):
            self.hexmarch("sim", "--scenario", scenario, "--seed", seed, "--turns", 14, "--replay", self.folder / "game.gz")
            straight = self.hexmarch("replay", "trace", self.folder / "game.gz").stdout
            self.assertIn("turn\t6\t2", straight)
            self.assertEqual(self.hexmarch("replay", "trace", "--reload", self.folder / "game.gz").stdout, straight, scenario)

    def test_any_earlier_turn_comes_back_as_it_was_and_the_game_stays(self):
        history = self.play(4)
        for turn in (3, 1, 4, 2):
            self.assertEqual(units(self.resume(f"game,turn=1,{turn}")), units(history[turn - 1]), turn)
        self.assertEqual(units(self.resume("game=1")), units(history[-1]))

    def test_a_game_is_exported_and_imported_in_either_compression(self):
        history = self.play(3)
        self.hexmarch("replay", "export", 1, self.folder / "game.gz")
        self.write("game.bz2", bz2.compress(gzip.decompress((self.folder / "game.gz").read_bytes())))
        for number, name in enumerate(("game.gz", "game.bz2"), 2):
            self.hexmarch("replay", "import", self.folder / name)
            self.assertEqual(units(self.resume(f"game={number}")), units(history[-1]))

    def test_a_kill_at_any_moment_leaves_earlier_saves_whole(self):
        history, dice = self.play(2), random.Random(6)
        self.peer.request("[save_game]\nname=kept\n[/save_game]", "[saved]")
        for _ in range(8):
            self.peer.send("[save_game]\nname=another\n[/save_game]")
            self.peer.send("[delegate_turn][/delegate_turn]")
            time.sleep(dice.uniform(0, 0.05))
            self.server.kill()
            self.server.wait()  # a dying process leaves the list of processes before it closes its socket
            wait_for(lambda: not self.processes(), "the workers to end")
            self.peer = self.serve()
            self.assertEqual(units(self.resume("save=1")), units(history[-1]))

    def test_a_full_disk_is_reported_and_harms_no_earlier_save(self):
        history = self.play(1, preexec_fn=lambda: signal.signal(signal.SIGXFSZ, signal.SIG_IGN), restore_signals=False)
        self.peer.request("[save_game]\nname=kept\n[/save_game]", "[saved]")
        resource.prlimit(self.server.pid, resource.RLIMIT_FSIZE, ((self.folder / "games.db-wal").stat().st_size + 2000,) * 2)
        self.assertRegex(self.peer.request("[save_game]\nname=too much\n[/save_game]", "[saved]"), r"(?s)refused.*games\.db")
        self.assertRegex(self.peer.request(f"[command]{END_TURN}[/command]", "[lost]", MY_TURN), r"(?s)\[lost\].*games\.db")
        self.server.kill()
        self.server.wait()
        self.peer = self.serve()
        self.assertEqual(units(self.resume("save=1")), units(history[-1]))

    def test_damage_is_named(self):
        self.play(1)
        self.hexmarch("replay", "export", 1, self.folder / "game.gz")
        cut = self.write("cut.gz", (self.folder / "game.gz").read_bytes()[:500])
        self.assertRegex(self.hexmarch("replay", "import", cut, status=1).stderr, r"cut\.gz.*(damaged|cut short)")
        self.assertIn("no saved game", self.hexmarch("replay", "import", self.write("other.cfg", "[unit][/unit]"), status=1).stderr)
        with closing(sqlite3.connect(self.folder / "games.db")) as db, db:
            db.execute("UPDATE checkpoints SET snapshot = substr(snapshot, 1, 99)")
        self.assertIn("damaged", self.resume("game=1"))

    def test_a_database_of_the_first_version_is_brought_up_to_date(self):
        history = self.play(2)
        self.server.kill()
        self.server.wait()
        with closing(sqlite3.connect(self.folder / "games.db")) as db:
            db.executescript("""DROP INDEX games_of_owner; ALTER TABLE games DROP owner; DROP TABLE people; DROP TABLE bans; DROP TABLE rooms;
                ALTER TABLE games DROP campaign; ALTER TABLE games DROP difficulty; ALTER TABLE games DROP sequel;
                ALTER TABLE checkpoints DROP turn; DROP INDEX saves_of_game; DROP TABLE completed; PRAGMA user_version = 1""")
        self.peer = self.serve()
        self.assertEqual(units(self.resume("game=1")), units(history[-1]))

    def test_a_newer_database_is_left_alone(self):
        with closing(sqlite3.connect(self.folder / "games.db")) as db:
            db.execute("PRAGMA user_version = 99")
        self.assertIn("newer version", self.hexmarch("replay", "list", status=1).stderr)


class WesnothSaves(Case):
    """Saves laid out as Wesnoth 1.16 writes them."""

    def load(self, name, module, *children, version="1.16.9", status=0):
        tale.install(self)
        head = f'version="{version}"\ncampaign,campaign_define,campaign_type,difficulty=tale,TALE,scenario,EASY\n'
        path = self.write(name, module.compress((head + "".join(children)).encode()))
        done = self.hexmarch("replay", "import", path, status=status)
        self.peer = self.serve()
        return done.stderr if status else self.peer.request("[resume_game]\ngame=1\n[/resume_game]", MY_TURN)

    def test_from_the_start_of_a_scenario(self):
        side = tag("side", tag("unit", id="Old", type="Fletcher", experience=9), save_id="heroes", gold=30, add=True)
        heard = self.load("start.bz2", bz2, tag("carryover_sides_start", tag("variables", way="stony"), side, next_scenario="low"))
        self.assertIn("We took the stony road.", heard)
        self.assertIn("gold=130\n", heard)
        self.assertIn("experience=9\n", self.peer.order("[recall]\nvalue=Old\n[/recall]"))

    def test_from_the_middle_of_a_turn(self):
        sides = [tag("side", tag("unit", id=f"u{side}", type="Levy", canrecruit=True, x=side * 4, y=2, hitpoints=11, underlying_id=side),
                     side=side, controller="human", gold=7) for side in (1, 2)]
        heard = self.load("middle.gz", gzip, tag("snapshot", *sides, tag("time", id="day"), id="outset", map_data=tale.MAP, turn_at=4, turns=9,
                                                 playing_team=1, init_side_done=True))
        self.assertEqual(units(heard), {"1": ("4", "2", "11"), "2": ("8", "2", "11")})
        self.assertEqual((key(tags(heard, "world")[0], "turn"), key(tags(heard, "status")[-1], "current_side")), ("4", "2"))

    def test_another_version_is_named(self):
        self.assertIn("Wesnoth 1.18.0", self.load("new.gz", gzip, tag("carryover_sides_start", next_scenario="low"), version="1.18.0", status=1))


class Replays(Case):
    def watch(self):
        self.hexmarch("sim", "--scenario", "twin_fords", "--turns", 8, "--replay", self.folder / "game.gz")
        self.hexmarch("replay", "import", self.folder / "game.gz")
        self.peer = self.serve()
        self.heard = self.peer.request("[watch_replay]\ngame=1\n[/watch_replay]", "[status]")

    def steer(self, verb, keys):
        heard = self.peer.request(f"[{verb}]\n{keys}\n[/{verb}]", "[done]")
        self.heard += heard
        return units(self.heard)

    def test_seeking_shows_the_board_of_that_turn(self):
        self.watch()
        trace = self.hexmarch("replay", "trace", self.folder / "game.gz").stdout
        for turn in (6, 2, 8, 3):
            rows = [line.split("\t") for line in trace.split(f"turn\t{turn - 1}\t2\n")[1].split("turn")[0].splitlines()]
            self.assertEqual({place[:2] for place in self.steer("seek", f"turn={turn}").values()}, {(row[1], row[2]) for row in rows if row[0] == "unit"})

    def test_a_step_back_undoes_a_step(self):
        self.watch()
        before = self.steer("seek", "turn=4")
        self.assertNotEqual(self.steer("step", "orders=3"), before)
        self.assertEqual(self.steer("step", "orders=-3"), before)

    def test_a_side_s_view_keeps_its_fog(self):
        self.peer = self.serve()
        self.peer.request(SKIRMISH.format(1), MY_TURN)
        let_ai_play(self.peer, 1)
        self.heard = self.peer.request("[watch_replay]\ngame=1\n[/watch_replay]", "[status]")
        everything = self.steer("seek", "turn=2")
        self.assertLess(self.steer("view", "side=1").items(), everything.items())
        self.assertEqual(self.steer("view", "side=0"), everything)

    def test_the_player_takes_over_in_a_new_game(self):
        self.watch()
        board = self.steer("seek", "turn=4")
        position = key(tags(self.heard, "done")[-1], "position")
        heard = self.peer.request(f"[resume_game]\ngame,position,take_side=1,{position},1\n[/resume_game]", MY_TURN)
        self.assertEqual((key(tags(heard, "joined")[0], "game"), units(heard)), ("2", board))
        self.assertIn("[moved]", self.peer.pass_turn())
