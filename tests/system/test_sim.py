import os

from harness import WESNOTH, Case, needs_wesnoth


class Sim(Case):
    def results(self, *words, **options):
        lines = self.hexmarch("sim", *words, **options).stdout.splitlines()
        return [tuple(map(int, line.split("\t"))) for line in lines]

    def assert_repeats_and_ends(self, *words, **options):
        games = self.results(*words, "--games", 10, **options)
        self.assertEqual([seed for seed, _, _ in games], list(range(1, 11)))
        self.assertEqual({winner for _, winner, _ in games}, {1, 2})
        self.assertEqual(self.results(*words, "--seed", 8, "--games", 3, "--jobs", 1, **options), games[7:])

    def test_built_in_games_end_and_repeat(self):
        self.assert_repeats_and_ends()

    @needs_wesnoth
    def test_wesnoth_games_end_and_repeat(self):
        self.assert_repeats_and_ends("--scenario", "multiplayer_The_Freelands", data=WESNOTH)

    def test_the_ai_beats_an_idle_player_on_every_map(self):
        for scenario in ("twin_fords", "blackmere", "frostgate_pass"):
            games = self.results("--scenario", scenario, "--ai", "1:idle", "--games", 2)
            self.assertEqual([winner for _, winner, _ in games], [2, 2], scenario)
        games = self.results("--scenario", "four_banners", "--ai", "1:idle", "--ai", "2:idle")
        self.assertIn(games[0][1], (3, 4))

    def test_a_replay_survives_export_and_import(self):
        first, second = self.folder / "first.gz", self.folder / "second.cfg"
        self.assertEqual(self.results("--turns", 6, "--replay", first), [(1, 0, 6)])
        trace = self.hexmarch("replay", "trace", first).stdout
        self.assertIn("turn\t6\t2\n", trace)
        game = self.hexmarch("replay", "import", first).stdout.strip()
        self.assertIn("twin_fords", self.hexmarch("replay", "list").stdout)
        self.hexmarch("replay", "export", game, second)
        self.assertEqual(self.hexmarch("replay", "trace", second).stdout, trace)

    def test_bad_input_is_named(self):
        for words, message in (
            (["sim", "--scenario", "twin_ford"], "no scenario 'twin_ford'; did you mean 'twin_fords'?"),
            (["sim", "--side", "1:Elves"], "no faction 'Elves'"),
            (["sim", "--side", "5:Wardens"], "has no side 5"),
            (["replay", "trace", self.write("cut.gz", b"\x1f\x8b\x08\0")], "damaged or cut short"),
            (["replay", "export", 9, self.folder / "out"], "there is no game 9"),
        ):
            self.assertIn(message, self.hexmarch(*words, status=1).stderr)

    def test_broken_content_is_named(self):
        self.write("mine/data/_main.cfg", "[era]\n  [side]\n[/era]\n")
        self.assertIn("_main.cfg:2:3: [side] is not closed", self.hexmarch("sim", data=self.folder / "mine", status=1).stderr)

    def test_without_a_display_it_points_to_sim(self):
        env = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and "SDL" not in key}
        self.assertIn("hexmarch sim", self.hexmarch("play", status=1, env=env).stderr)
