"""Each key of the Micro AIs that fight or recruit, and the [micro_ai] tag itself."""
import re

from harness import MY_TURN, ROOT, Case
from trial import MARK_FIRST_MOVER, NO_DEFAULT_AI, Trial, event, foe, land, micro, only, ours, post, second, tag, zone

STRONG, WEAK = ours("strong", "Fen Reaver", 12, 8), ours("weak", "Reedcutter", 12, 9)


class SimpleAttack(Trial):
    def test_filter_and_filter_second(self):
        record = self.play(STRONG, WEAK, post("a", 10, 8), post("b", 14, 8), NO_DEFAULT_AI, micro("simple_attack", only("weak"), second("b")))
        self.assertEqual(record.fights, [("weak", "b")])

    def test_weapon(self):
        used = {self.play(ours("archer", "Fletcher", 12, 8), post("man", 10, 8), micro("simple_attack", weapon=number)).attacks[0].weapon
                for number in (1, 2)}
        self.assertEqual(used, {"melee", "ranged"})


class Fast(Trial):
    def rush(self, *actions, inside="", turns=1, **keys):
        return self.play(*actions, micro("fast_ai", inside, **keys), turns=turns)

    def lead(self, *enemies, **keys):
        bold = tag("modify_side", tag("ai", aggression=1), side=2)
        return self.rush(ours("chief", "Fen Chief", 12, 8, canrecruit=True), bold, *enemies, **keys).fights

    def test_weak_units_first(self):
        for is_set, first in ((False, "strong"), (True, "weak")):
            self.assertEqual(self.rush(STRONG, WEAK, post("man", 10, 8), weak_units_first=is_set).attacks[0].attacker, first)

    def test_filter_and_filter_second(self):
        record = self.rush(STRONG, WEAK, post("a", 10, 8), post("b", 14, 8), inside=only("weak") + second("b"))
        self.assertEqual(record.fights, [("weak", "b")])

    def test_avoid(self):
        self.assertFalse(self.rush(STRONG, post("man", 8, 8), inside=zone("1-10", "1-15", "avoid")).fights)

    def test_attack_hidden_enemies(self):
        ambush = land("Gg^Fp", 9, 8) + foe("man", 9, 8, "Pathfinder", hitpoints=3)
        self.assertFalse(self.rush(STRONG, ambush).fights)
        self.assertTrue(self.rush(STRONG, ambush, attack_hidden_enemies=True).fights)

    def test_include_occupied_attack_hexes(self):
        gate = land("Xu", "9-11", "1-15") + land("Gg", "10,11", "8,8") + post("man", 10, 8) + ours("weak", "Reedcutter", 11, 8)
        self.assertEqual(self.rush(STRONG, gate).attacks[0].attacker, "weak")
        self.assertEqual(self.rush(STRONG, gate, include_occupied_attack_hexes=True).attacks[0].attacker, "strong")

    def test_dungeon_mode_is_not_needed_in_a_maze(self):
        maze = land("Xu", 8, "2-15") + post("king", 2, 14, canrecruit=True)
        for is_set in (False, True):
            self.assertTrue(self.rush(STRONG, maze, turns=6, dungeon_mode=is_set).fights)

    def test_move_cost_factor(self):
        race = (land("Xu", 6, "3-13"), land("Gg^Vh", 5, 8), ours("near", "Reedcutter", 7, 8), ours("far", "Reedcutter", 1, 15),
                ours("chief", "Fen Chief", 24, 1, canrecruit=True))
        self.assertTrue(self.rush(*race).has_moved("far"))
        self.assertTrue(self.rush(*race, move_cost_factor=10).has_moved("near"))
        self.assertIn("first_far", self.rush(*race, MARK_FIRST_MOVER).track)
        self.assertIn("first_near", self.rush(*race, MARK_FIRST_MOVER, move_cost_factor=10).track)

    def test_skip_combat_ca(self):
        self.assertTrue(self.rush(STRONG, post("man", 10, 8), inside=only("nobody"), skip_combat_ca=True).fights)
        self.assertFalse(self.rush(STRONG, post("man", 10, 8), inside=only("nobody")).fights)

    def test_skip_move_ca(self):
        goal = tag("modify_side", tag("ai", tag("goal", zone(24, 8, "criteria"), name="target_location", value=9)), side=2)
        self.assertFalse(self.rush(STRONG, goal).has_moved("strong"))
        self.assertTrue(self.rush(STRONG, goal, skip_move_ca=True).has_moved("strong"))

    def test_leader_weight(self):
        pair = foe("a", 10, 8) + foe("b", 7, 8)
        self.assertFalse(self.lead(pair))
        self.assertTrue(self.lead(pair, leader_weight=1))

    def test_leader_attack_max_units(self):
        self.assertTrue(self.lead(foe("man", 10, 8)))
        self.assertFalse(self.lead(foe("man", 10, 8), leader_attack_max_units=0))

    def test_threatened_leader_fights_and_leader_additional_threat(self):
        self.assertTrue(self.lead(foe("a", 10, 8), foe("b", 8, 8), threatened_leader_fights=True))
        pair = foe("a", 9, 8) + foe("b", 5, 8) + land("Xu", "1-9", "1-6,10-15")
        self.assertFalse(self.lead(pair, threatened_leader_fights=True))
        self.assertTrue(self.lead(pair, threatened_leader_fights=True, leader_additional_threat=2))


class Recruiting(Trial):
    def recruit(self, ai, *actions, kinds="Reedcutter,Mossback,Mireling", gold=200, turns=1):
        castle = land("Ch", "10-14", "6-10") + land("Kh", 12, 8) + ours("chief", "Fen Chief", 12, 8, canrecruit=True)
        return self.play(castle, foe("man", 1, 1, canrecruit=True), ai, *actions, side=f"recruit={kinds}\ngold={gold}", turns=turns)

    def test_probability(self):
        self.assertEqual(len(set(self.recruit(micro("recruit_random")).recruited)), 3)
        never = tag("probability", type="Reedcutter,Mireling", probability=0)
        self.assertEqual(set(self.recruit(micro("recruit_random", never)).recruited), {"Mossback"})

    def test_skip_low_gold_recruiting(self):
        dear = tag("probability", type="Mossback", probability=1000)
        self.assertEqual(self.recruit(micro("recruit_random", dear), gold=10).recruited, ["Mireling"])
        self.assertEqual(self.recruit(micro("recruit_random", dear, skip_low_gold_recruiting=True), gold=10).recruited, [])

    def test_high_level_fraction(self):
        for fraction, has_others in ((1, False), (0, True)):
            record = self.recruit(micro("recruit_rushers", high_level_fraction=fraction), kinds="Reedcutter,Bog Witch", gold=36 * 6)
            self.assertEqual("Reedcutter" in record.recruited, has_others)

    def test_randomness(self):
        def choices(randomness):
            return {tuple(self.recruit(micro("recruit_rushers", randomness=randomness), tag("modify_turns", current=turn), turns=turn).recruited)
                    for turn in (1, 7, 13)}
        self.assertEqual(len(choices(0)), 1)
        self.assertGreater(len(choices(100)), 1)

    def test_reset_cache_each_turn(self):
        change = event("turn 2", tag("set_recruit", side=2, recruit="Hexer"), tag("gold", side=2, amount=20))
        record = self.recruit(micro("recruit_rushers", reset_cache_each_turn=True), change, kinds="Mireling", gold=8, turns=2)
        self.assertEqual(record.recruited, ["Mireling", "Hexer"])
        flood = event("turn 2", land("Ss", "1-9,15-24", "1-15,1-15"), tag("kill", side=2, canrecruit=False), tag("modify_side", side=2, gold=19))
        for is_set, after_flood in ((False, "Levy"), (True, "Reedcutter")):
            record = self.recruit(micro("recruit_rushers", reset_cache_each_turn=is_set, randomness=0), flood, kinds="Reedcutter,Levy", gold=19, turns=2)
            self.assertEqual(record.recruited, ["Levy", after_flood])


class Tag(Trial):
    def test_change_and_delete_go_by_ca_id(self):
        record = self.play(STRONG, WEAK, NO_DEFAULT_AI, micro("goto", only("strong"), zone(12, 1), ca_id="one"),
                           micro("goto", only("weak"), zone(24, 9), ca_id="two"),
                           event("turn 2", micro("goto", only("strong"), zone(12, 7), ca_id="one", action="change")),
                           event("turn 2", micro("goto", ca_id="two", action="delete")), turns=3)
        self.assertEqual((record["strong"], record["weak"][0]), ((12, 7), 17))

    def test_deleting_gives_back_the_default_actions(self):
        self.assertTrue(self.play(STRONG, post("man", 10, 8), micro("fast_ai", only("nobody")), micro("fast_ai", action="delete")).fights)

    def test_a_list_of_sides(self):
        wake = tag("modify_side", tag("ai", ai_algorithm="ai_default_rca"), side=1)
        record = self.play(STRONG, foe("man", 1, 8), wake, tag("micro_ai", zone("1-24", 4), side="1,2", ai_type="goto", action="add"))
        self.assertEqual((record["strong"][1], record["man"][1]), (4, 4))

    def test_shorthands(self):
        errand = tag("ai", tag("micro_ai", zone(12, 4), ai_type="goto"))
        self.assertEqual(self.play(STRONG, side=errand)["strong"], (12, 4))
        record = self.play(WEAK, ours("strong", "Fen Reaver", 12, 8, errand))
        self.assertEqual((record["strong"], record["weak"]), ((12, 4), (12, 9)))

    def test_mistakes_are_named(self):
        for wrong, words in ((micro("coward", id="a"), "needs distance"), (micro("swarm", speed=3), "no speed="),
                             (micro("swarm", vision_distance="far"), "whole number"), (micro("dragons"), "dragons"),
                             (micro("return_guardian", id="a", return_loc="nowhere"), "no location")):
            self.assertIn(words, self.play(wrong, may_complain=True).log)

    def test_the_petrified_and_the_hidden_scare_nobody(self):
        for enemy in (ours("man", "Levy", 10, 8, tag("status", petrified=True), side=1), land("Gg^Fp", 10, 8) + foe("man", 10, 8, "Pathfinder")):
            self.assertFalse(self.play(STRONG, enemy, micro("coward", id="strong", distance=5)).has_moved("strong"))

    def test_shroud_does_not_bar_the_way(self):
        self.assertEqual(self.play(STRONG, micro("goto", zone(24, 1)), side="shroud=yes", turns=4)["strong"], (24, 1))

    def test_memory_outlasts_a_save(self):
        peer = self.join(STRONG, micro("patrol", id="strong", waypoint_x="12,17,22", waypoint_y="3,3,3"))
        peer.pass_turn()
        peer.pass_turn()
        peer.send("[save_game]\nname=halfway\n[/save_game]")
        peer.until("[saved]")
        peer.send("[resume_game]\nsave=1\n[/resume_game]")
        peer.until(MY_TURN)
        self.assertIn("x=22", peer.pass_turn())

    def test_a_custom_micro_ai_with_either_kind_of_key_list(self):
        self.write("data/add-ons/Trial/north.lua", """return {
            evaluation = function(_, cfg) return cfg.ca_score end,
            execution = function(_, cfg) ai.move_full(wesnoth.units.get "strong", 12, cfg.row) end }""")
        for keys in ('{ "row" }', '{ row = "integer" }'):
            define = tag("lua", code=f"""function wesnoth.micro_ais.north()
                return {keys}, {{}}, {{ ai_id = "north", {{ ca_id = "go", location = "~add-ons/Trial/north.lua", score = 300000 }} }} end""")
            self.assertEqual(self.play(STRONG, define, micro("north", row=5))["strong"], (12, 5))


class Demos(Case):
    def test_there_is_one_for_each_and_it_plays(self):
        kinds = re.findall(r'^    \[?"?(\w+)"?\]? = \{', (ROOT / "data/lua/micro_ai/definitions.lua").read_text(), re.M)
        self.assertEqual(len(kinds), 25)
        peer = self.serve()
        for kind in kinds:
            with self.subTest(kind):
                peer.send(f"[create_game][setup]\nkind=scenario\nscenario=demo_{kind}\n[/setup][/create_game]")
                heard = peer.until(MY_TURN) + "".join(peer.pass_turn() for _ in range(3))
                self.assertIn("turn=4", heard)
                self.assertNotIn("[error]", heard)
