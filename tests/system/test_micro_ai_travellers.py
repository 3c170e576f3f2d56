"""Each key of the Micro AIs that go somewhere, by the difference that it makes."""
from trial import MARK_FIRST_MOVER, NO_DEFAULT_AI, Trial, distance, foe, land, micro, only, ours, post, second, tag, zone

WALKER = ours("walker", "Reedcutter", 4, 8)
MATE = ours("mate", "Reedcutter", 4, 10)


class Goto(Trial):
    def go(self, *actions, goal=(14, 8), inside="", turns=2, **keys):
        return self.play(WALKER, NO_DEFAULT_AI, micro("goto", zone(*goal), inside, **keys), *actions, turns=turns)

    RECALL = micro("goto", zone(1, 1), ca_score=100, ca_id="recall")

    def test_filter_and_filter_location(self):
        record = self.go(MATE, inside=only("walker"))
        self.assertEqual((record["walker"], record["mate"]), ((14, 8), (4, 10)))

    def test_avoid_is_not_even_crossed(self):
        record = self.go(goal=(8, 8), inside=zone(6, "3-15", "avoid"), turns=4)
        self.assertLess(record.track["walker"][1][1], 5)
        self.assertEqual(record["walker"], (8, 8))

    def test_avoid_enemies(self):
        sentry = foe("man", 12, 10, "Shieldhand")
        for keys, is_exposed in (({}, True), ({"avoid_enemies": 10}, False)):
            track = self.go(sentry, goal=(22, 12), turns=6, **keys).track["walker"]
            self.assertEqual((min(distance(hex, (12, 10)) for hex in track) <= 5, track[-1]), (is_exposed, (22, 12)))

    def test_ignore_enemy_at_goal(self):
        self.assertFalse(self.go(post("man", 14, 8)).has_moved("walker"))
        self.assert_near(self.go(post("man", 14, 8), ignore_enemy_at_goal=True)["walker"], (14, 8), 1)

    def test_ignore_units(self):
        gate = land("Xu", 10, "1-7,9-15") + post("man", 10, 8)
        self.assertFalse(self.go(gate).has_moved("walker"))
        self.assert_near(self.go(gate, ignore_units=True)["walker"], (10, 8), 1)

    def test_release_unit_at_goal(self):
        self.assertEqual(self.go(self.RECALL, turns=3)["walker"], (14, 8))
        self.assertNotEqual(self.go(self.RECALL, turns=3, release_unit_at_goal=True)["walker"], (14, 8))

    def test_release_all_units_at_goal(self):
        late = ours("late", "Reedcutter", 24, 15)
        self.assert_near(self.go(late, goal=(6, 8), turns=4, release_unit_at_goal=True)["late"], (6, 8), 1)
        self.assert_far(self.go(late, goal=(6, 8), turns=4, release_all_units_at_goal=True)["late"], (6, 8), 10)

    def test_remove_movement(self):
        self.assertFalse(self.go(post("man", 14, 8), self.RECALL).has_moved("walker"))
        self.assertEqual(self.go(post("man", 14, 8), self.RECALL, remove_movement=False)["walker"], (1, 1))

    def test_unique_goals(self):
        self.assertLess(self.go(MATE, goal=("12,24", "8,8"), turns=1)["mate"][0], 13)
        record = self.go(MATE, goal=("12,24", "8,8"), turns=5, unique_goals=True)
        self.assertEqual({record["walker"], record["mate"]}, {(12, 8), (24, 8)})

    def test_use_straight_line(self):
        wall = land("Xu", "8-10", "2-15")
        self.assertEqual(self.go(wall, turns=6)["walker"], (14, 8))
        self.assertEqual(self.go(wall, turns=6, use_straight_line=True)["walker"][0], 7)


class Patrol(Trial):
    def patrol(self, *actions, turns=5, **keys):
        keys = keys if "waypoint_loc" in keys else {"waypoint_x": "9,14,14", "waypoint_y": "8,8,3", **keys}
        return self.play(WALKER, *actions, micro("patrol", id="walker", **keys), turns=turns, places={"a": (9, 8), "b": (14, 8), "c": (14, 3)})

    def test_waypoints_are_a_loop(self):
        for keys in ({}, {"waypoint_loc": "a,b,c"}):
            track = self.patrol(**keys).track["walker"]
            self.assertEqual(track[1:4], [(9, 8), (14, 8), (14, 3)])
            self.assert_near(track[4], (9, 8), 3)

    def test_one_time_only(self):
        self.assertEqual(self.patrol(one_time_only=True)["walker"], (14, 3))

    def test_out_and_back(self):
        self.assertEqual(self.patrol(out_and_back=True).track["walker"][4:], [(14, 8), (9, 8)])

    def test_attack(self):
        self.assertTrue(self.patrol(post("man", 10, 8), turns=1).fights)
        self.assertFalse(self.patrol(post("man", 10, 8), turns=1, attack="nobody").fights)

    def test_attack_range(self):
        self.assertFalse(self.patrol(post("man", 5, 11), turns=1).fights)
        self.assertTrue(self.patrol(post("man", 5, 11), turns=1, attack_range=4).fights)

    def test_attack_invisible_enemies(self):
        ambush = land("Gg^Fp", 5, 11) + foe("man", 5, 11, "Pathfinder")
        self.assertFalse(self.patrol(ambush, turns=1, attack_range=4).fights)
        self.assertTrue(self.patrol(ambush, turns=1, attack_range=4, attack_invisible_enemies=True).fights)


class Messenger(Trial):
    def send(self, *actions, inside="", turns=1, **keys):
        keys = keys if "waypoint_loc" in keys else {"waypoint_x": 19, "waypoint_y": 8, **keys}
        return self.play(WALKER, *actions, NO_DEFAULT_AI, micro("messenger_escort", inside, id="walker", **keys),
                         turns=turns, places={"a": (9, 1), "b": (19, 8)})

    def test_waypoints(self):
        self.assertEqual(self.send(turns=3)["walker"], (19, 8))
        track = self.send(turns=5, waypoint_loc="a,b").track["walker"]
        self.assertLess(track[1][1], 6)
        self.assertEqual(track[-1], (19, 8))

    def test_avoid(self):
        self.assertLess(self.send(inside=zone("7-24", "1-15", "avoid"))["walker"][0], 7)

    def test_filter_second(self):
        record = self.send(MATE)
        self.assert_near(record["mate"], record["walker"], 2)
        self.assertFalse(self.send(MATE, inside=second("nobody")).has_moved("mate"))

    def test_enemy_death_chance_and_messenger_death_chance(self):
        gate = land("Xu", 10, "1-7,9-15") + foe("man", 10, 8)
        hurt = tag("modify_unit", only("walker"), hitpoints=5)
        self.assertFalse(self.send(gate).fights)
        self.assertTrue(self.send(gate, enemy_death_chance=0).fights)
        self.assertFalse(self.send(gate, hurt, enemy_death_chance=0).fights)
        self.assertTrue(self.send(gate, hurt, enemy_death_chance=0, messenger_death_chance=1).fights)

    def test_invert_order(self):
        for is_inverted, first in ((False, "ahead"), (True, "walker")):
            record = self.send(ours("ahead", "Reedcutter", 8, 8), MARK_FIRST_MOVER, inside=only("walker,ahead"), invert_order=is_inverted)
            self.assertIn("first_" + first, record.track)


class ProtectUnit(Trial):
    def test_the_unit_goes_to_its_goal_around_danger(self):
        for keys in ({"goal_x": 22, "goal_y": 8}, {"goal_loc": "haven"}):
            record = self.play(WALKER, foe("man", 13, 10, "Shieldhand"), micro("protect_unit", tag("unit", id="walker", **keys)),
                               turns=6, places={"haven": (22, 8)})
            self.assertEqual((record["walker"], record.fights), ((22, 8), []))
            for hex in record.track["walker"]:
                self.assert_far(hex, (13, 10), 6)

    def test_disable_move_leader_to_keep(self):
        for is_disabled in (False, True):
            record = self.play(ours("chief", "Fen Chief", 6, 8, canrecruit=True), land("Kh", 2, 8),
                               micro("protect_unit", tag("unit", id="chief", goal_x=22, goal_y=8), disable_move_leader_to_keep=is_disabled),
                               side="recruit=Mireling")
            self.assertEqual(record["chief"][0] > 6, is_disabled)


class Assassin(Trial):
    def stalk(self, *children, turns):
        return self.play(WALKER, MATE, post("king", 20, 8), post("decoy", 2, 8), NO_DEFAULT_AI,
                         micro("assassin", only("walker"), second("king"), *children), turns=turns)

    def test_filters_choose_killer_and_target(self):
        record = self.stalk(turns=5)
        self.assertEqual((set(record.fights), record.has_moved("mate")), ({("walker", "king")}, False))

    def test_prefer(self):
        self.assertGreater(self.stalk(turns=2)["walker"][1], 3)
        self.assertLessEqual(self.stalk(zone("1-24", "1-3", "prefer"), turns=2)["walker"][1], 3)
