"""marshal: each thing that it is meant to understand, in a small position, and then whole games."""
import json
import os
import subprocess
import sys
import unittest

from harness import ROOT, Case
from trial import Trial, event, foe, land, ours, post, tag

MARSHAL = tag("ai", ai_algorithm="marshal:effort=20")


def fog(on):
    return tag("modify_side", side=2, fog=on)


class Positions(Trial):
    def play(self, *actions, side=MARSHAL, **options):
        return super().play(*actions, side=side, **options)

    def test_it_gangs_up_on_one_and_not_on_each(self):
        record = self.play(foe("weak", 10, 5, hitpoints=12), foe("hale", 10, 9),
                           *(ours(f"u{y}", "Levy", 13, y) for y in (6, 7, 8)))
        self.assertEqual({target for _, target in record.fights[:2]}, {"weak"})
        self.assertEqual(len(record.track["weak"]), 1, "it is dead after one turn")

    def test_it_attacks_from_cover(self):
        record = self.play(land("Mm", 10, 6), land("Ww", "9,11", "6-9"), foe("weak", 10, 7, hitpoints=8), ours("u", "Levy", 10, 4))
        self.assertEqual([attack.hex for attack in record.attacks], [(10, 6)])

    def test_its_leader_keeps_out_of_a_gang_s_reach(self):
        gang = [foe(f"f{y}", 5, y) for y in range(5, 10)]
        record = self.play(*gang, foe("bait", 8, 7, hitpoints=1), ours("king", "Banneret", 10, 7, canrecruit=True, hitpoints=15))
        self.assertEqual(record.attacks, [])
        self.assert_far(record["king"], (5, 7), 7)

    def test_it_plugs_a_pass_to_shield_its_leader(self):
        walls = land("Xu", 10, "1-6,8-15") + land("Xu", "13-24", "1-15") + land("Xu", "11-12", "1-5,9-15")
        record = self.play(walls, *(foe(f"f{y}", 8, y) for y in (6, 7, 8)), ours("guard", "Levy", 11, 6),
                           ours("king", "Banneret", 12, 7, canrecruit=True, hitpoints=9, max_moves=0))
        self.assertIn(record["guard"], [(10, 7), (9, 7), (9, 8)])

    def test_the_wounded_go_back_to_heal(self):
        record = self.play(land("Gg^Vh", 17, 7), tag("capture_village", side=2, x=17, y=7), foe("f", 8, 7),
                           ours("hurt", "Levy", 10, 7, hitpoints=5), turns=2)
        self.assertEqual((record["hurt"], record.attacks), ((17, 7), []))

    def test_villages_are_shared_out(self):
        villages = [(6, 7), (14, 7), (10, 3)]
        record = self.play(*(land("Gg^Vh", *hex) for hex in villages), *(ours(f"u{x}", "Levy", x, 7) for x in (9, 10, 11)))
        self.assertEqual({record[f"u{x}"] for x in (9, 10, 11)}, set(villages))

    def test_it_recruits_what_hurts_the_enemy_that_it_faces(self):
        def kind(name, damage):
            return tag("unit_type", tag("base_unit", id="Levy"), tag("attack", type=damage), id=name)
        types = tag("units", kind("Cutter", "blade"), kind("Clubber", "impact"))
        for weakness, counter in (("blade", "Cutter"), ("impact", "Clubber")):
            self.write("data/add-ons/Types/_main.cfg", types + tag("units", tag(
                "unit_type", tag("base_unit", id="Levy"), tag("resistance", **{weakness: 200}), id="Frail")))
            record = self.play(land("Ch", "19-21", "6-8"), land("Kh", 20, 7), ours("king", "Banneret", 20, 7, canrecruit=True),
                               tag("modify_side", side=2, gold=20, recruit="Cutter,Clubber"), foe("f", 3, 7, "Frail"))
            self.assertEqual(record.recruited, [counter])

    def test_what_is_under_fog_makes_no_difference_to_it(self):
        def tracks(has_fog, x, y):
            return self.play(fog(has_fog), foe("far", x, y, hitpoints=1), ours("u", "Levy", 12, 8)).track["u"]
        self.assertEqual(tracks(True, 1, 1), tracks(True, 24, 15))
        self.assertNotEqual(tracks(False, 1, 1), tracks(False, 24, 15))

    def test_it_finds_a_leader_under_shroud(self):
        record = self.play(tag("modify_side", side=2, fog=True, shroud=True), post("king", 22, 13, canrecruit=True),
                           ours("u", "Outrider", 2, 2), turns=25)
        self.assertIn(("u", "king"), record.fights)

    def test_a_leader_passes_over_a_keep_that_it_cannot_enter(self):
        ground = land("Kh^Xo", 8, 7) + land("Ch", "7,17", 7) + land("Kh", 16, 7) + tag("modify_side", side=2, gold=20, recruit="Levy")
        for side in (MARSHAL, ""):
            self.assertEqual(self.play(ground, ours("king", "Banneret", 10, 7, canrecruit=True), turns=3, side=side).recruited, ["Levy"])

    def test_an_event_may_replace_the_map_in_its_turn(self):
        larger = tag("replace_map", map_data="\n".join([", ".join(["Gg"] * 60)] * 60), expand=True)
        record = self.play(event("moveto", larger), post("p", 9, 14), *(ours(f"u{x}", "Levy", x, 12) for x in (10, 11, 12)))
        self.assertEqual(len(record.attacks), 3)

    def test_a_wrong_weight_is_named(self):
        for weights, complaint in (("valour=3", "there is no weight valour"), ("caution=-1", "caution has to be a number")):
            record = self.play(ours("u", "Levy", 5, 5), side=tag("ai", ai_algorithm=f"marshal:{weights}"), may_complain=True)
            self.assertIn(complaint, record.log)


class Games(Case):
    def wins(self, first, second, games, *words, **options):
        lines = self.hexmarch("sim", "--ai", f"1:{first}", "--ai", f"2:{second}", "--swap", "--seed", 0, "--games", games,
                              "--turns", 40, "--format", "json", *words, **options)
        self.assertEqual(lines.stderr, "")
        return sum(row["ai"] == first and row["result"] == "win" for row in map(json.loads, lines.stdout.splitlines()))

    def test_it_beats_the_default_ai_in_an_era_that_it_was_not_tuned_on(self):
        self.assertGreaterEqual(self.wins("marshal:effort=5", "default", 12, "--scenario", "twin_fords,blackmere,frostgate_pass", "--fog", "yes"), 9)

    def test_the_levels_are_in_order(self):
        self.assertGreaterEqual(self.wins("marshal:effort=10", "marshal_medium", 10), 7)
        self.assertGreaterEqual(self.wins("marshal_medium", "marshal_easy", 10), 7)

    def test_a_seed_repeats_with_four_sides(self):
        def trace():
            self.hexmarch("sim", "--scenario", "four_banners", "--ai", "1:marshal", "--ai", "3:marshal_medium", "--fog", "yes",
                          "--turns", 7, "--replay", self.folder / "game.gz")
            return self.hexmarch("replay", "trace", self.folder / "game.gz").stdout
        self.assertEqual(trace(), trace())

    @unittest.skipUnless(os.path.exists("/usr/games/wesnoth-1.16"), "stock Wesnoth is not installed")
    def test_stock_referees(self):
        def outcome(ai, games):
            return subprocess.check_output([sys.executable, ROOT / "tests/arena/vs-stock", "--ai", ai, "--games", str(games),
                                            "--maps", "multiplayer_Den_of_Onis"], text=True, timeout=600).splitlines()[-1]
        # Stock's dice cannot be seeded, so any one game may be lost.
        self.assertRegex(outcome("marshal:effort=5", 4), r"^[1-4] wins, \d losses, \d draws$")
        self.assertEqual(outcome("idle", 1), "0 wins, 1 losses, 0 draws")
