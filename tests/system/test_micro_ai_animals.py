"""Each key of the animal Micro AIs, by the difference that it makes."""
from trial import NO_DEFAULT_AI, Trial, distance, event, foe, micro, only, ours, post, second, tag, without, zone

HOUND = "Mire Hound"


def hounds(*hexes):
    return "".join(ours(f"hound{number}", HOUND, *hex) for number, hex in enumerate(hexes, 1))


class Wolves(Trial):
    def hunt(self, *actions, **keys):
        return self.play(hounds((3, 8)), ours("idler", HOUND, 3, 2), without("move_to_targets", "move_to_any_enemy"),
                         post("prey", 22, 8), micro("wolves", only("hound1"), second("prey"), **keys), *actions)

    def test_filters_choose_hunter_and_prey(self):
        record = self.hunt(post("other", 14, 15))
        self.assert_near(record["hound1"], (22, 8), 12)
        self.assertFalse(record.has_moved("idler"))

    def test_attack_only_prey(self):
        self.assertIn(("hound1", "other"), self.hunt(post("other", 4, 13)).fights)
        self.assertNotIn(("hound1", "other"), self.hunt(post("other", 4, 13), attack_only_prey=True).fights)

    def test_avoid_type(self):
        record = self.hunt(post("bear", 11, 8), avoid_type="Levy")
        self.assertEqual(record.fights, [])
        self.assert_far(record["hound1"], (11, 8), 6)

    def test_ca_score(self):
        self.assertEqual(self.hunt(post("other", 4, 13), ca_score=110000).fights, [])


class Packs(Trial):
    def roam(self, *children, turns=4, **keys):
        return self.play(hounds((2, 2), (3, 2), (22, 14), (23, 14)), ours("idler", "Reedcutter", 12, 8), NO_DEFAULT_AI,
                         micro("wolves_multipacks", *children, type=HOUND, **keys), turns=turns)

    def test_type_and_pack_size(self):
        pairs, one_pack = self.roam(pack_size=2, turns=2), self.roam(pack_size=4, turns=2)
        self.assert_near(pairs["hound1"], pairs["hound2"], 3)
        self.assert_near(one_pack["hound1"], one_pack["hound4"], 5)
        self.assertNotEqual(pairs.track, one_pack.track)
        self.assertFalse(pairs.has_moved("idler"))

    def test_avoid(self):
        record = self.roam(zone("6-24", "1-15", "avoid"), pack_size=2)
        self.assertTrue(record.has_moved("hound1"))
        self.assertLess(max(x for x, _ in record.track["hound1"]), 6)

    def test_show_pack_number(self):
        peer = self.join(hounds((2, 2), (3, 2)), micro("wolves_multipacks", type=HOUND, show_pack_number=True))
        self.assertRegex(peer.pass_turn(), r'\[label\][^[]*text=.*1')


class BigAnimals(Trial):
    def roam(self, *children, others="", turns=6):
        return self.play(hounds((12, 8)), ours("idler", HOUND, 1, 1), others, NO_DEFAULT_AI,
                         micro("big_animals", only("hound1"), *children), turns=turns)

    def test_filter_location(self):
        record = self.roam(zone(24, 15), turns=2)
        self.assert_near(record["hound1"], (24, 15), 1)
        self.assertFalse(record.has_moved("idler"))

    def test_filter_location_wander(self):
        record = self.roam(zone("1-24", 8, "filter_location_wander"))
        self.assertTrue(record.has_moved("hound1"))
        self.assertEqual({y for _, y in record.track["hound1"]}, {8})

    def test_avoid_unit(self):
        self.assertTrue(self.roam(others=post("bear", 14, 8), turns=1).fights)
        self.assertFalse(self.roam(tag("avoid_unit", id="bear"), others=post("bear", 14, 8)).fights)


class ForestAnimals(Trial):
    def graze(self, *actions, inside="", turns=1, **keys):
        return self.play(*actions, NO_DEFAULT_AI, micro("forest_animals", inside, **keys), turns=turns)

    def rabbits(self, *actions, **keys):
        holes = tag("item", x=5, y=5, image="hole.png") + tag("item", x=20, y=10, image="other.png")
        record = self.graze(holes, *actions, rabbit_type="Mireling", **keys)
        return [track[-1] for name, track in record.track.items() if name.startswith("Mireling")]

    def test_deer_type(self):
        record = self.graze(hounds((12, 8)), post("man", 9, 8), deer_type=HOUND)
        self.assert_far(record["hound1"], (9, 8), 10)

    def test_filter_location(self):
        record = self.graze(hounds((12, 8)), inside=zone("10-14", "7-9"), deer_type=HOUND, turns=5)
        self.assertTrue(record.has_moved("hound1"))
        self.assertTrue(all(10 <= x <= 14 and 7 <= y <= 9 for x, y in record.track["hound1"]))

    def test_tusker_type_and_tusklet_type(self):
        family = ours("sow", "Mossback", 12, 8) + ours("piglet", "Mireling", 10, 8)
        keys = {"tusker_type": "Mossback", "tusklet_type": "Mireling"}
        self.assertEqual(self.graze(family, post("man", 9, 8), **keys).fights, [("sow", "man")])
        record = self.graze(family, **keys)
        self.assert_near(record["piglet"], record["sow"], 2)

    def test_rabbit_type_and_rabbit_number(self):
        self.assertEqual(len(self.rabbits()), 6)
        self.assertEqual(len(self.rabbits(rabbit_number=2)), 2)

    def test_rabbit_hole_img(self):
        rabbits = self.rabbits(rabbit_hole_img="hole.png")
        self.assertLess(max(distance(rabbit, (5, 5)) for rabbit in rabbits), 8)

    def test_rabbit_enemy_distance(self):
        self.assertTrue(self.rabbits(post("man", 12, 8)))
        self.assertFalse(self.rabbits(post("man", 12, 8), rabbit_enemy_distance=10))


class Herding(Trial):
    FENCE = zone("8-16,8-16,8,16", "4,12,4-12,4-12")

    def herd(self, *actions, sheep=(12, 8), turns=1, **keys):
        keys = keys if "herd_loc" in keys else {"herd_x": 12, "herd_y": 8, **keys}
        return self.play(ours("dog", HOUND, 16, 8), ours("sheep", "Mireling", *sheep), *actions, NO_DEFAULT_AI,
                         micro("herding", only("dog"), second("sheep"), self.FENCE, **keys), turns=turns, places={"pen": (12, 8)})

    def test_the_dog_walks_the_filter_location(self):
        self.assertTrue(all(x in (8, 16) or y in (4, 12) for x, y in self.herd(turns=3).track["dog"]))

    def test_a_stray_is_driven_toward_the_herd_hex(self):
        for keys in ({}, {"herd_loc": "pen"}):
            self.assert_near(self.herd(sheep=(20, 8), turns=3, **keys)["sheep"], (12, 8), 5)

    def test_attack_distance(self):
        self.assertFalse(self.herd(post("wolf", 18, 8)).fights)
        self.assertTrue(self.herd(post("wolf", 18, 8), attack_distance=6).fights)

    def test_attention_distance(self):
        self.assert_far(self.herd(post("wolf", 5, 8))["sheep"], (12, 8), 3)
        self.assert_near(self.herd(post("wolf", 5, 8), attention_distance=5)["sheep"], (12, 8), 1)


class Hunter(Trial):
    BEAST = ours("beast", "Barrow Hound", 12, 8, tag("modifications", tag("object", tag("effect", apply_to="attack", increase_attacks=20))))

    def hunt(self, *children, prey=foe("prey", 14, 8, hitpoints=1), turns=7, **keys):
        keys = keys if "home_loc" in keys else {"home_x": 7, "home_y": 8, **keys}
        return self.play(self.BEAST, prey, NO_DEFAULT_AI,
                         event("die", tag("heal_unit", only("beast"))), micro("hunter", *children, id="beast", **keys),
                         turns=turns, places={"den": (7, 8)})

    def test_home_and_rest_turns(self):
        self.assertEqual(self.hunt().track["beast"][2:6], [(7, 8)] * 4)
        track = self.hunt(home_loc="den", rest_turns=1).track["beast"]
        self.assertEqual(track[2], (7, 8))
        self.assertNotEqual(track[4], (7, 8))

    def test_filter_location(self):
        self.assertIn((24, 1), self.hunt(zone(24, 1), prey="", turns=3).track["beast"])

    def test_show_messages(self):
        peer = self.join(self.BEAST, foe("prey", 14, 8, hitpoints=1), micro("hunter", id="beast", home_x=7, home_y=8, show_messages=True))
        self.assertIn("going home", peer.pass_turn())


class Swarm(Trial):
    def swarm(self, *actions, inside="", turns=1, **keys):
        return self.play(hounds((12, 8), (12, 7), (13, 8)), *actions, NO_DEFAULT_AI, micro("swarm", inside, **keys), turns=turns)

    def test_filter(self):
        record = self.swarm(inside=only("hound1"), turns=2)
        self.assertEqual([record.has_moved(f"hound{number}") for number in (1, 2, 3)], [True, False, False])

    def test_avoid(self):
        record = self.swarm(inside=zone("1-10,15-24", "1-15,1-15", "avoid"), turns=5)
        self.assertTrue(all(10 < x < 15 for x, _ in record.track["hound1"]))

    def test_scatter_distance(self):
        self.assert_far(self.swarm(post("bird", 6, 8), scatter_distance=7)["hound1"], (6, 8), 14)
        self.assert_near(self.swarm(post("bird", 6, 8))["hound1"], (6, 8), 13)

    def test_enemy_distance(self):
        self.assert_far(self.swarm(post("bird", 6, 8), enemy_distance=12)["hound1"], (6, 8), 12)

    def test_vision_distance(self):
        joined = self.swarm(ours("late", HOUND, 1, 1), vision_distance=30, turns=3)
        alone = self.swarm(ours("late", HOUND, 1, 1), vision_distance=1, turns=3)
        self.assert_near(joined["late"], joined["hound1"], 3)
        self.assert_far(alone["late"], alone["hound1"], 4)
