"""Each key of the Micro AIs that hold a place, by the difference that it makes."""
from trial import NO_DEFAULT_AI, Trial, event, foe, land, micro, only, ours, post, second, tag, without, zone

GUARD = ours("guard", "Reedcutter", 12, 8)


class ReturnGuardian(Trial):
    def test_it_strikes_and_returns(self):
        for keys in ({"return_x": 12, "return_y": 8}, {"return_loc": "gate"}):
            record = self.play(GUARD, post("man", 16, 8), micro("return_guardian", id="guard", **keys), turns=2, places={"gate": (12, 8)})
            self.assertEqual((record.fights, record["guard"]), ([("guard", "man")], (12, 8)))

    def test_filter_outranks_id(self):
        record = self.play(GUARD, ours("other", "Reedcutter", 2, 2), NO_DEFAULT_AI,
                           micro("return_guardian", only("guard"), id="other", return_x=10, return_y=8))
        self.assertEqual((record["guard"], record["other"]), ((10, 8), (2, 2)))


class StationedGuardian(Trial):
    def watch(self, enemy, **keys):
        keys = keys if "station_loc" in keys else {"station_x": 10, "station_y": 8, **keys}
        return self.play(GUARD, post("man", *enemy), micro("stationed_guardian", id="guard", **keys), places={"tower": (10, 8), "gold": (3, 8)})

    def test_distance(self):
        self.assertFalse(self.watch((8, 8), distance=3).has_moved("guard"))
        self.assertTrue(self.watch((8, 8), distance=4).fights)

    def test_station(self):
        for keys in ({}, {"station_loc": "tower"}):
            self.assertEqual(self.watch((16, 8), distance=4, **keys)["guard"], (10, 8))

    def test_guard(self):
        for keys in ({"guard_x": 3, "guard_y": 8}, {"guard_loc": "gold"}):
            self.assertFalse(self.watch((8, 8), distance=4, **keys).fights)


class Coward(Trial):
    def scare(self, *children, others=post("man", 9, 8), distance=4, **keys):
        return self.play(GUARD, others, micro("coward", *children, id="guard", distance=distance, **keys), places={"north": (16, 1)})

    def test_distance(self):
        self.assert_far(self.scare()["guard"], (9, 8), 8)
        self.assertFalse(self.scare(distance=2).has_moved("guard"))

    def test_seek(self):
        for keys in ({"seek_x": 16, "seek_y": 1}, {"seek_y": 1}, {"seek_loc": "north"}):
            self.assertLess(self.scare(**keys)["guard"][1], 7)

    def test_avoid(self):
        for keys in ({"avoid_x": 16, "avoid_y": 1}, {"avoid_y": 1}, {"avoid_loc": "north"}):
            self.assertGreater(self.scare(**keys)["guard"][1], 9)

    def test_filter_second(self):
        self.assertFalse(self.scare(second("nobody")).has_moved("guard"))
        self.assertGreater(self.scare(second("friend"), others=ours("friend", "Levy", 9, 8) + NO_DEFAULT_AI)["guard"][0], 12)

    def test_attack_if_trapped(self):
        trap = land("Xu", "11-13", "7-9") + land("Gg", 12, "7-8") + post("man", 12, 7)
        self.assertFalse(self.scare(others=trap).fights)
        self.assertTrue(self.scare(others=trap, attack_if_trapped=True).fights)


class ZoneGuardian(Trial):
    def watch(self, *children, others="", turns=1, **keys):
        return self.play(GUARD, others, micro("zone_guardian", zone("10-14", "6-10"), *children, id="guard", **keys),
                         turns=turns, places={"tower": (8, 8)})

    def test_filter_location(self):
        record = self.watch(others=post("man", 17, 8), turns=4)
        self.assertTrue(record.has_moved("guard") and all(10 <= x <= 14 for x, _ in record.track["guard"]))
        self.assertTrue(self.watch(others=post("man", 14, 8)).fights)

    def test_filter_location_enemy(self):
        self.assertTrue(self.watch(zone(17, 8, "filter_location_enemy"), others=post("man", 17, 8)).fights)

    def test_station(self):
        for keys in ({"station_x": 8, "station_y": 8}, {"station_loc": "tower"}):
            self.assertEqual(self.watch(**keys)["guard"], (8, 8))


class Lurkers(Trial):
    def lurk(self, *children, others="", turns=3, **keys):
        return self.play(GUARD, ours("idler", "Reedcutter", 1, 1), others, NO_DEFAULT_AI,
                         micro("lurkers", only("guard"), zone("10-14", 8), *children, **keys), turns=turns)

    def test_filter_and_filter_location(self):
        self.assertEqual({attack.hex for attack in self.lurk(others=post("man", 14, 9)).attacks}, {(14, 8)})
        record = self.lurk(others=post("man", 12, 11))
        self.assertEqual((record.fights, record.has_moved("idler")), ([], False))

    def test_filter_location_wander(self):
        self.assertEqual(self.lurk(zone(12, 5, "filter_location_wander"))["guard"], (12, 5))

    def test_stationary(self):
        self.assertTrue(self.lurk().has_moved("guard"))
        self.assertFalse(self.lurk(stationary=True).has_moved("guard"))


class HangOut(Trial):
    def wait(self, *children, others="", **keys):
        return self.play(GUARD, ours("chief", "Fen Chief", 20, 8, canrecruit=True), land("Kh", 20, 8), post("man", 1, 8, canrecruit=True), others,
                         micro("hang_out", *children, **keys), turns=3, side="gold=50")

    def test_it_stays_by_the_leader_but_off_the_castle(self):
        self.assert_near(self.wait()["guard"], (20, 8), 1)
        self.assert_far(self.wait(others=land("Ch", "19-21", "7-9") + land("Kh", 20, 8))["guard"], (20, 8), 2)

    def test_avoid(self):
        self.assertEqual(self.wait(only("guard"), zone("16-24", "1-15", "avoid"))["guard"][0], 15)

    def test_filter(self):
        self.assertLess(self.wait(only("chief"))["guard"][0], 12)

    def test_filter_location(self):
        self.assert_near(self.wait(only("guard"), zone(12, 1))["guard"], (12, 1), 1)

    def test_mobilize_condition_lasts(self):
        condition = tag("mobilize_condition", tag("variable", name="turn_number", equals=2))
        self.assertEqual([x for x, _ in self.wait(condition).track["guard"]], [12, 17, 12, 7])

    def test_mobilize_on_gold_less_than(self):
        self.assertGreater(self.wait(mobilize_on_gold_less_than=40)["guard"][0], 12)
        self.assertLess(self.wait(mobilize_on_gold_less_than=51)["guard"][0], 12)


class Bottleneck(Trial):
    WALL = land("Xu", 10, "1-7,9-15")
    PLACES = {"gap": (10, 8), "north": (9, 8), "south": (9, 9), "back": (13, 6)}

    def hold(self, *units, inside="", **keys):
        keys = keys if "location_id" in keys else {"x": 10, "y": 8, "enemy_x": "9,9", "enemy_y": "8,9", **keys}
        return self.play(self.WALL, GUARD, *units, NO_DEFAULT_AI, micro("bottleneck_defense", inside, **keys), places=self.PLACES)

    def test_the_line_is_manned_with_the_healer_behind_it(self):
        for keys in ({}, {"location_id": "gap", "enemy_loc": "north,south"}):
            record = self.hold(ours("nurse", "Hexer", 14, 8), **keys)
            self.assertEqual((record["guard"], record["nurse"][0]), ((10, 8), 11))

    def test_healer_and_leadership_posts(self):
        for role, kind in (("healer", "Hexer"), ("leadership", "Fen Chief")):
            for keys in ({f"{role}_x": 13, f"{role}_y": 6}, {f"{role}_loc": "back"}):
                self.assertEqual(self.hold(ours("aide", kind, 14, 8), **keys)["aide"], (13, 6))

    def test_active_side_leader(self):
        chief = ours("chief", "Fen Chief", 14, 8, canrecruit=True)
        self.assertFalse(self.hold(chief).has_moved("chief"))
        self.assertEqual(self.hold(chief, active_side_leader=True)["chief"], (10, 8))

    def test_filter(self):
        self.assertEqual(self.hold(ours("weak", "Mireling", 12, 9), inside=only("weak"))["weak"], (10, 8))


class HealerSupport(Trial):
    def nurse(self, *actions, inside="", **keys):
        return self.play(ours("nurse", "Hexer", 12, 8), *actions, without("move_to_targets", "move_to_any_enemy", "retreat_injured"),
                         micro("healer_support", inside, **keys))

    def patient(self, name, x, hitpoints=5):
        return ours(name, "Reedcutter", x, 8, hitpoints=hitpoints) + event("side 2 turn refresh", tag("modify_unit", only(name), moves=0, attacks_left=0))

    def test_filter(self):
        self.assert_near(self.nurse(self.patient("sick", 16))["nurse"], (16, 8), 1)
        self.assertFalse(self.nurse(self.patient("sick", 16), without("place_healers"), inside=only("nobody")).has_moved("nurse"))

    def test_filter_second(self):
        for name, x in (("east", 16), ("west", 8)):
            self.assert_near(self.nurse(self.patient("east", 16), self.patient("west", 8), inside=second(name))["nurse"], (x, 8), 1)

    def test_aggression(self):
        self.assertTrue(self.nurse(post("man", 15, 8)).fights)
        self.assertFalse(self.nurse(post("man", 15, 8), aggression=0).fights)

    def test_injured_units_only(self):
        front = self.patient("fit", 16, 35) + foe("man", 22, 8) + without("place_healers")
        self.assertTrue(self.nurse(front).has_moved("nurse"))
        self.assertFalse(self.nurse(front, injured_units_only=True).has_moved("nurse"))

    def test_max_threats(self):
        front = self.patient("sick", 16) + foe("man", 20, 8, "Outrider") + without("place_healers")
        self.assertTrue(self.nurse(front, aggression=0).has_moved("nurse"))
        self.assertFalse(self.nurse(front, aggression=0, max_threats=0).has_moved("nurse"))


class Regroup(Trial):
    CHIEF = ours("chief", "Fen Chief", 23, 8, canrecruit=True) + land("Kh", 23, 8)
    HOST = "".join(foe(f"man{y}", 8, y) for y in range(6, 11))

    def stand(self, *actions, inside="", turns=1, **keys):
        return self.play(*actions, micro("regroup", inside, **keys), turns=turns)

    def test_the_outnumbered_fall_back_on_the_retreat_target(self):
        self.assertGreater(self.stand(GUARD, self.CHIEF, self.HOST)["guard"][0], 15)
        record = self.stand(GUARD, self.CHIEF, self.HOST, ours("flag", "Mireling", 16, 1), inside=tag("filter_retreat_target", id="flag"))
        self.assertLess(record["guard"][1], 7)

    def test_retreat_tod(self):
        day = tag("replace_schedule", tag("time", id="noon", lawful_bonus=25))
        for time, is_fleeing in (("none", False), ("nighttime", False), ("daytime", True)):
            self.assertEqual(self.stand(GUARD, self.CHIEF, foe("man", 8, 8), day, retreat_tod=time)["guard"][0] > 15, is_fleeing)

    def test_filter_guards(self):
        far = post("man", 1, 1, canrecruit=True)
        self.assertTrue(self.stand(GUARD, self.CHIEF, far).has_moved("guard"))
        self.assertFalse(self.stand(GUARD, self.CHIEF, far, inside=tag("filter_guards", id="guard")).has_moved("guard"))

    def test_leader_protect_radius(self):
        self.assertLess(self.stand(GUARD, self.CHIEF, self.HOST, leader_protect_radius=20)["guard"][0], 13)

    def test_leader_prudence(self):
        self.assertFalse(self.stand(self.CHIEF, post("man", 17, 8)).fights)
        self.assertTrue(self.stand(self.CHIEF, post("man", 17, 8), leader_prudence=False).fights)

    def test_leader_frustration(self):
        host = "".join(foe(f"man{y}", 19, y, "Pikewarden") for y in range(6, 11))
        sign = event("leader_frustrated", ours("sign", "Mireling", 1, 1))
        record = self.stand(self.CHIEF, host, sign, turns=3)
        self.assertEqual(([attack.turn for attack in record.attacks], "sign" in record.track), ([3], True))
        self.assertFalse(self.stand(self.CHIEF, host, turns=3, leader_frustration=False).fights)

    def test_always_attack_at_turn_end(self):
        duel = ours("guard", "Reedcutter", 12, 8, hitpoints=2) + foe("man", 12, 7) + NO_DEFAULT_AI
        self.assertTrue(self.stand(duel, self.CHIEF, leader_protect_radius=20).fights)
        self.assertFalse(self.stand(duel, self.CHIEF, leader_protect_radius=20, always_attack_at_turn_end=False).fights)
