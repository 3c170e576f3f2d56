import bz2
import gzip
import json
import shutil

from harness import ROOT, WESNOTH, Case, needs_wesnoth

MAIN = """[binary_path]
    path=data/add-ons/Tale
[/binary_path]
[campaign]
    id=tale
    define=TALE
    first_scenario=one
    [difficulty]
        define=EASY
    [/difficulty]
    [difficulty]
        define=HARD
    [/difficulty]
[/campaign]
#ifdef TALE
{~add-ons/Tale/one.cfg}
#endif
"""
SCENARIO = """#define GUARD TYPE
    [unit]
        type={TYPE}
    [/unit]
#enddef
[scenario]
    id=one
    next_scenario=onne
    map_file=missing.map
    turn=3
    [event]
        name=start
        [mesage]
        [/mesage]
        [item]
            image=items/chset.png
        [/item]
        [terrain]
            terrain=Zz
        [/terrain]
        {GUARD}
        {GAURD Mage}
#ifdef HARD
        {GUARD Spearmen}
#endif
        [kill]
    [/event]
[/scenario]
"""


class Check(Case):
    @needs_wesnoth
    def test_all_mistakes_are_reported_in_one_run(self):
        self.write("Tale/one.cfg", SCENARIO)
        addon = self.write("Tale/_main.cfg", MAIN).parent
        plain = self.hexmarch("wml", "check", addon, data=WESNOTH, status=1).stdout
        expected = (
            "3:9: there is no unit type 'Spearmen'; did you mean 'Spearman'?\n"
            "            type={TYPE}\n            ^\n    in the macro GUARD, called at",
            "8:5: there is no scenario 'onne'; did you mean 'one'?",
            "9:5: there is no map file 'missing.map'",
            "10:5: turn= is not a key of [scenario]; did you mean 'turns'?",
            "13:9: [mesage] is not a tag of [event]; did you mean 'message'?",
            "16:13: there is no image 'items/chset.png'; did you mean 'chest.png'?",
            "19:13: there is no terrain 'Zz'",
            "21:9: the macro GUARD takes 1 argument",
            "22:9: there is no macro 'GAURD'; did you mean 'GUARD'?",
            "26:9: [kill] is not closed",
        )
        for message in expected:
            self.assertIn(f"one.cfg:{message}", plain)
        faults = json.loads(self.hexmarch("wml", "check", addon, "--json", data=WESNOTH, status=1).stdout)
        self.assertEqual(len(faults), len(expected))
        self.assertEqual([f["macros"][0]["line"] for f in faults if f["macros"]], [24])

    def test_the_built_in_core_is_clean_and_tidy(self):
        self.assertEqual(self.hexmarch("wml", "check", ROOT / "data/core").stdout, "")
        self.hexmarch("wml", "fmt", "--check", ROOT / "data/core")

    @needs_wesnoth
    def test_wesnoths_factions_raise_no_alarm(self):
        self.hexmarch("wml", "check", WESNOTH / "data/multiplayer/factions", data=WESNOTH)


class Files(Case):
    def test_files_as_people_save_them_load_alike(self):
        clean = '#define M\n[a]\n    k= _ "é\nè"\n[/a]\n#enddef\n{M}\nz=1\n'
        expected = self.hexmarch("wml", "dump", self.write("clean.cfg", clean)).stdout
        self.assertIn('k=_"é\nè"', expected)
        for name, content in {
            "bom.cfg": "\ufeff" + clean,
            "crlf.cfg": clean.replace("\n", "\r\n"),
            "tabs.cfg": clean.replace("    ", "\t"),
            "mon fiché.cfg": clean.rstrip(),
            "a.cfg.gz": gzip.compress(clean.encode()),
            "a.cfg.bz2": bz2.compress(clean.encode()),
        }.items():
            self.assertEqual(self.hexmarch("wml", "dump", self.write(name, content)).stdout, expected, name)
        latin = self.hexmarch("wml", "dump", self.write("latin.cfg", clean.encode("latin-1")))
        self.assertIn("latin.cfg:3:11: this line is not UTF-8", latin.stderr)
        self.assertIn("UTF-16", self.hexmarch("wml", "dump", self.write("wide.cfg", clean.encode("utf-16")), status=1).stderr)

    def test_old_mac_line_ends_are_named(self):
        self.assertIn("CR alone", self.hexmarch("wml", "dump", self.write("mac.cfg", "a=1\rb=2\r"), status=1).stderr)

    def test_a_macro_bomb_is_refused(self):
        bomb = "#define M0\nk=1\n#enddef\n" + "".join(f"#define M{n + 1}\n{{M{n}}}{{M{n}}}\n#enddef\n" for n in range(60))
        self.assertIn("limit", self.hexmarch("wml", "dump", self.write("bomb.cfg", bomb + "{M60}"), status=1).stderr)

    def test_two_processes_may_build_the_cache_at_once(self):
        games = [self.start("sim", "--turns", 1, "--seed", seed, stdout=-1) for seed in (1, 2, 3)]
        self.assertEqual([game.communicate()[0] for game in games], [b"%d\t0\t1\n" % seed for seed in (1, 2, 3)])


class Format(Case):
    def test_it_indents_and_leaves_text_alone(self):
        path = self.write("a.cfg", '[a]\r\nk="x\r\n  y"  \r\n  #ifdef D\r\n\t{M (\r\n[b]\r\n[/b]\r\n)}\r\n#endif\r\n   [/a]\r\n#define T\r\n  text#enddef')
        self.hexmarch("wml", "fmt", "--check", path, status=1)
        self.hexmarch("wml", "fmt", path)
        self.assertEqual(path.read_bytes(), b'[a]\r\n    k="x\r\n  y"\r\n#ifdef D\r\n    {M (\r\n        [b]\r\n        [/b]\r\n    )}\r\n#endif\r\n[/a]\r\n#define T\r\n  text#enddef')

    @needs_wesnoth
    def test_it_never_changes_the_meaning_of_wesnoths_content(self):
        copy = self.folder / "copy"
        shutil.copytree(WESNOTH / "data", copy / "data", ignore=shutil.ignore_patterns("images", "sounds", "music", "test_cve_*"))

        def dumps():
            return [self.hexmarch("wml", "dump", copy / "data/_main.cfg", "-D", defines, data=copy).stdout
                    for defines in ("MULTIPLAYER,TEST", "CAMPAIGN_UNDER_THE_BURNING_SUNS,NORMAL")]
        before = dumps()
        self.assertTrue(self.hexmarch("wml", "fmt", copy).stdout)
        self.assertTrue(dumps() == before)
        self.hexmarch("wml", "fmt", "--check", copy)
