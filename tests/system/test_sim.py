import csv
import json
import os
import pty
import subprocess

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

    def test_a_study_can_be_split_and_joined(self):
        words = ("sim", "--scenario", "twin_fords,blackmere", "--ai", "1:idle", "--swap", "--format")
        whole = self.hexmarch(*words, "csv", "--seed", 0, "--games", 6).stdout
        parts = [self.hexmarch(*words, "csv", "--seed", seed, "--games", 3).stdout for seed in (0, 3)]
        rows = list(csv.DictReader(whole.splitlines()))
        self.assertEqual(rows, [row for part in parts for row in csv.DictReader(part.splitlines())])
        self.assertEqual([(row["scenario"], row["side"]) for row in rows if row["ai"] == "idle"][:4],
                         [("twin_fords", "1"), ("twin_fords", "2"), ("blackmere", "1"), ("blackmere", "2")])
        objects = map(json.loads, self.hexmarch(*words, "json", "--seed", 0, "--games", 6).stdout.splitlines())
        self.assertEqual([{name: str(value) for name, value in row.items()} for row in objects], rows)
        summary = self.hexmarch(*words, "summary", "--seed", 0, "--games", 6).stdout
        self.assertRegex(summary, r"default .*\n  all +6 +0 +0 +100.0% +61.0 to 100.0\n")
        self.assertRegex(summary, r"map blackmere +0 +2 +0 +0.0% +0.0 to +65.8\n")
        joined = self.write("joined.csv", "\ufeff" + "".join(parts).replace("\n", "\r\n"))
        self.assertEqual(self.hexmarch("sim", "--summarize", joined).stdout, summary)

    def test_an_id_stays_text_in_csv_and_json(self):
        name = '=SUM("a\\b")'
        self.write("data/add-ons/Odd/_main.cfg", f"[ai]\nid=<<{name}>>\n[/ai]\n")
        words = ("sim", "--addons", "Odd", "--ai", f"1:{name}", "--turns", 1, "--format")
        self.assertEqual(next(csv.DictReader(self.hexmarch(*words, "csv").stdout.splitlines()))["ai"], "'" + name)
        self.assertEqual(json.loads(self.hexmarch(*words, "json").stdout.splitlines()[0])["ai"], name)

    def test_a_terminal_shows_progress(self):
        screen, terminal = pty.openpty()
        subprocess.run(self.command("sim", "--games", 3, "--turns", 1), stdout=subprocess.DEVNULL, stderr=terminal, check=True)
        self.assertIn(b"2 of 3 games", os.read(screen, 4096))
        os.close(screen)
        os.close(terminal)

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
            (["sim", "--ai", "1:general"], "there is no AI 'general'"),
            (["sim", "--summarize", self.write("odd.csv", "1;2;3\n")], "odd.csv:1: expected the columns"),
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
