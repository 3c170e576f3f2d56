"""The default AI, how WML steers it, and the Lua that content adds to it."""
from trial import NO_DEFAULT_AI, Trial, action, event, foe, land, ours, post, tag, without, zone

SOLDIER = ours("soldier", "Reedcutter", 12, 8)
CASTLE = land("Ch", "19-21", "7-9") + land("Kh", 20, 8)
CHIEF = ours("chief", "Fen Chief", 20, 8, canrecruit=True)
KING = post("king", 1, 8, canrecruit=True)


def ai(*children, **keys):
    return tag("ai", *children, **keys)


class Actions(Trial):
    def test_goto(self):
        self.assertEqual(self.play(ours("soldier", "Reedcutter", 12, 8, goto_x=22, goto_y=8), KING, turns=2)["soldier"], (22, 8))

    def test_the_leader_finds_a_keep_and_recruits(self):
        record = self.play(CASTLE, ours("chief", "Fen Chief", 16, 8, canrecruit=True), KING, side="recruit=Reedcutter\ngold=30")
        self.assertEqual((record["chief"], record.recruited), ((20, 8), ["Reedcutter"] * 2))

    def test_villages_are_taken(self):
        self.assertEqual(self.play(SOLDIER, CASTLE, CHIEF, KING, land("Gg^Vh", 14, 5))["soldier"], (14, 5))

    def test_the_wounded_go_to_be_healed(self):
        village = land("Gg^Vh", 16, 8) + tag("capture_village", side=2, x=16, y=8)
        self.assertEqual(self.play(ours("soldier", "Reedcutter", 12, 8, hitpoints=3), village, foe("man", 9, 8))["soldier"], (16, 8))

    def test_poison_is_spread(self):
        darts = ours("one", "Dartblower", 12, 8) + ours("two", "Dartblower", 12, 9)
        record = self.play(darts, ours("sick", "Levy", 10, 8, tag("status", poisoned=True), side=1), foe("well", 15, 8))
        self.assertEqual(record.attacks[0].defender, "well")

    def test_a_kill_is_preferred(self):
        self.assertEqual(self.play(SOLDIER, foe("fit", 10, 8), foe("frail", 15, 8, hitpoints=2)).fights, [("soldier", "frail")])

    def test_it_attacks_from_cover(self):
        self.assertEqual(self.play(SOLDIER, foe("man", 9, 8), land("Ch", 9, 7)).attacks[0].hex, (9, 7))

    def test_a_guardian_waits_for_an_enemy_in_reach(self):
        guard = ours("soldier", "Reedcutter", 12, 8, ai_special="guardian")
        self.assertFalse(self.play(guard, KING).has_moved("soldier"))
        self.assertTrue(self.play(guard, post("man", 8, 8)).fights)

    def test_an_action_can_be_removed(self):
        self.assertFalse(self.play(SOLDIER, post("man", 10, 8), without("combat")).fights)

    def test_idle_ai(self):
        self.assertFalse(self.play(SOLDIER, KING, side=ai(ai_algorithm="idle_ai")).has_moved("soldier"))

    def test_the_debug_log_has_scores_and_times(self):
        log = self.play(SOLDIER, post("man", 10, 8), log="debug", may_complain=True).log
        self.assertRegex(log, r"turn 1, side 2: combat scores 100000 in \d+ us")


class Aspects(Trial):
    def recruits(self, *children, **keys):
        return self.play(CASTLE, CHIEF, KING, side="recruit=Reedcutter,Mire Hound,Hexer\ngold=100\n" + ai(*children, **keys)).recruited

    def test_aggression(self):
        duel = ours("soldier", "Mireling", 12, 8) + foe("man", 10, 8, "Pikewarden")
        self.assertTrue(self.play(duel, side=ai(aggression=1)).fights)
        self.assertFalse(self.play(duel, side=ai(aggression=-2)).fights)

    def test_avoid(self):
        self.assertGreaterEqual(self.play(SOLDIER, KING, side=ai(zone("1-9", "1-15", "avoid")), turns=2)["soldier"][0], 10)

    def test_attacks(self):
        facet = tag("aspect", tag("facet", tag("filter_enemy", id="b"), invalidate_on_gamestate_change=True), id="attacks")
        self.assertEqual(self.play(SOLDIER, foe("a", 10, 8, hitpoints=1), post("b", 15, 8), side=ai(facet)).fights, [("soldier", "b")])

    def test_passive_leader(self):
        self.assertTrue(self.play(CASTLE, CHIEF, post("man", 18, 8)).fights)
        self.assertFalse(self.play(CASTLE, CHIEF, post("man", 18, 8), side=ai(passive_leader=True)).fights)

    def test_leader_goal(self):
        self.assertEqual(self.play(CASTLE, CHIEF, side=ai(zone(10, 2, "leader_goal")), turns=3)["chief"], (10, 2))

    def test_recruitment_pattern(self):
        self.assertEqual(set(self.recruits(recruitment_pattern="scout")), {"Mire Hound"})

    def test_recruitment_instructions(self):
        jobs = tag("value", tag("recruit", type="Hexer", number=2, importance=2), tag("recruit", type="Reedcutter", number=1))
        self.assertEqual(self.recruits(tag("aspect", tag("facet", jobs), id="recruitment_instructions")), ["Hexer", "Hexer", "Reedcutter"])

    def test_a_facet_holds_on_its_turns_or_times(self):
        everywhere = zone("1-24", "1-15", "avoid")
        for keys, fought in (({"turns": "1,3"}, [2]), ({"time_of_day": "noon"}, [1, 3])):
            day = tag("replace_schedule", tag("time", id="night"), tag("time", id="noon"))
            record = self.play(SOLDIER, post("man", 12, 7), day, side=ai(everywhere, **keys), turns=3)
            self.assertEqual([attack.turn for attack in record.attacks], fought)

    def test_modify_side(self):
        truce = event("turn 2", tag("modify_side", ai(zone("1-24", "1-15", "avoid")), side=2))
        self.assertEqual(len(self.play(SOLDIER, post("man", 10, 8), truce, turns=2).attacks), 1)

    def test_goals(self):
        for goal in (tag("goal", zone(24, 8, "criteria"), name="target_location", value=20),
                     tag("goal", tag("criteria", id="man"), name="target", value=20),
                     tag("goal", zone(24, 8, "criteria"), name="protect_location", protect_radius=5, value=20)):
            self.assertGreater(self.play(SOLDIER, KING, post("man", 23, 8), side=ai(goal))["soldier"][0], 12)
        self.assertLess(self.play(SOLDIER, KING, post("man", 23, 8))["soldier"][0], 12)


class Lua(Trial):
    def test_an_action_in_a_file_gets_its_args_and_keeps_its_data(self):
        self.write("data/add-ons/Trial/step.lua", """local step = {}
            function step:evaluation() return wesnoth.units.get("soldier").moves > 0 and 500000 or 0 end
            function step:execution(cfg, data)
                data.steps = (data.steps or 0) + 1
                local unit = wesnoth.units.get "soldier"
                assert(not ai.check_move(unit, 99, 99).ok)
                assert(ai.move_full(unit, unit.x + data.steps * cfg.stride, 8).ok)
            end
            return step""")
        record = self.play(SOLDIER, action(tag("args", stride=2), location="~add-ons/Trial/step.lua"), turns=2)
        self.assertEqual(record.track["soldier"], [(12, 8), (14, 8), (18, 8)])

    def test_attack_and_aspects(self):
        code = """local unit = wesnoth.units.get "soldier"
            if ai.aspects.aggression == 0.75 and ai.check_attack(unit, 12, 7).ok then ai.attack(unit, 12, 7) end"""
        record = self.play(SOLDIER, post("man", 12, 7), NO_DEFAULT_AI, action(evaluation="return 1", execution=code), side=ai(aggression=0.75))
        self.assertEqual(record.fights, [("soldier", "man")])

    def test_an_action_that_changes_nothing_is_dropped(self):
        self.assertTrue(self.play(SOLDIER, post("man", 10, 8), action(evaluation="return 500000", execution="")).fights)

    def test_an_evaluation_may_not_give_orders(self):
        record = self.play(SOLDIER, NO_DEFAULT_AI, action(evaluation="ai.move(12, 8, 14, 8)"), may_complain=True)
        self.assertEqual(("'mine'" in record.log, record.has_moved("soldier")), (True, False))

    def test_an_engine_and_a_stage(self):
        engine = tag("engine", name="lua", code="return { march = function(self) ai.move(12, 8, 14, 8) end }")
        stage = tag("stage", engine="lua", code="(...):march()")
        self.assertEqual(self.play(SOLDIER, side=ai(engine, stage))["soldier"], (14, 8))

    def test_a_movement_written_as_a_formula(self):
        walk = tag("candidate_action", tag("filter", me="filter(input, id = 'soldier')"), engine="fai", id="walk", type="movement",
                   evaluation="if(me.loc.x < 14, 99999, 0)", action="move(me.loc, loc(14, 8))")
        loop = tag("stage", walk, name="ai_default_rca::candidate_action_evaluation_loop")
        record = self.play(SOLDIER, ours("other", "Levy", 12, 3), side=ai(loop))
        self.assertEqual((record["soldier"], record["other"]), ((14, 8), (12, 3)))

    def test_an_attack_written_as_a_formula(self):
        strike = tag("candidate_action", engine="fai", id="strike", type="attack",
                     evaluation="if(target.id = 'far', 99999, 0)", action="attack(me.loc, loc(14, 8), target.loc)")
        loop = tag("stage", strike, name="ai_default_rca::candidate_action_evaluation_loop")
        self.assertEqual(self.play(SOLDIER, post("near", 10, 8), post("far", 15, 8), side=ai(loop)).fights, [("soldier", "far")])

    def test_the_old_name_of_a_unit_s_defense(self):
        code = """local unit = wesnoth.units.get "soldier"
            ai.move(unit, unit:defense("Gg") + unit:defense_on("Gg") - 86, 8)"""
        self.assertEqual(self.play(SOLDIER, NO_DEFAULT_AI, action(evaluation="return 1", execution=code))["soldier"], (14, 8))
