"""Properties of the default generator's maps, over seeded settings."""
import random
import re

from harness import WESNOTH, Case, needs_wesnoth

IMPASSABLE = re.compile(r"^(Wo|X|Q|_)|\^X")


def neighbours(x, y):
    upper = y - x % 2
    return [(x, y - 1), (x, y + 1), (x - 1, upper), (x - 1, upper + 1), (x + 1, upper), (x + 1, upper + 1)]


def steps_from(start, land):
    steps, front = {start: 0}, [start]
    for place in front:
        for near in neighbours(*place):
            if near in land and near not in steps and ("^B" in land[near] or not IMPASSABLE.search(land[near])):
                steps[near] = steps[place] + 1
                front.append(near)
    return steps


class Mapgen(Case):
    def generate(self, seed, *words, data="builtin", **settings):
        text = self.hexmarch("mapgen", "--seed", seed, *words, *(word for item in settings.items() for word in ("--set", "%s=%s" % item)), data=data).stdout
        rows = [line.split(",") for line in text.splitlines() if "," in line]
        return {(x, y): code.strip() for y, row in enumerate(rows[1:-1], 1) for x, code in enumerate(row[1:-1], 1)}

    def assert_playable(self, land, players, label):
        keeps = [place for place, code in land.items() if code[0].isdigit()]
        self.assertEqual(len(keeps), players, label)
        reaches = [steps_from(keep, land) for keep in keeps]
        self.assertTrue(all(keep in reaches[0] for keep in keeps), label)
        shares = [0] * players
        for village in (place for place, code in land.items() if "^V" in code and place in reaches[0]):
            steps = [reach[village] for reach in reaches]
            shares[steps.index(min(steps))] += steps.count(min(steps)) == 1
        self.assertGreater(min(shares), 0, label)
        self.assertLessEqual(max(shares) - min(shares), 1, (label, shares))

    def test_keeps_reach_each_other_and_villages_are_shared_fairly(self):
        dice = random.Random(6)
        for seed in range(40):
            settings = {"players": dice.randint(2, 6), "map_width": dice.randint(30, 60), "map_height": dice.randint(30, 60),
                        "max_lakes": dice.randint(0, 60), "island_size": dice.choice((0, 0, 3, 7)), "roads": dice.randint(0, 20)}
            self.assert_playable(self.generate(seed, **settings), settings["players"], (seed, settings))

    @needs_wesnoth
    def test_the_same_with_wesnoth_s_generators(self):
        for seed, kind in enumerate(("", "_Desert", "_Marsh", "_Winter") * 2):
            self.assert_playable(self.generate(seed, "--scenario", f"multiplayer_Random_Map{kind}", data=WESNOTH, players=4), 4, (seed, kind))

    def test_the_seed_decides(self):
        self.assertEqual(self.generate("a"), self.generate("a"))
        self.assertNotEqual(self.generate("a"), self.generate("b"))

    def test_a_size_past_the_limit_is_refused(self):
        self.assertIn("250", self.hexmarch("mapgen", "--set", "map_width=100000", status=1).stderr)
