"""Every screen, through the real window, with the mouse and the keys."""
import wave

import tale
from harness import WESNOTH, Case, needs_wesnoth, wait_for
from trial import event, ours, tag
from window import Window, my_move

GAME = "showing the game"


class Screens(Case):
    def setUp(self):
        super().setUp()
        self.window = Window(self, self.folder)

    def begin_tale(self, *more):
        tale.install(self, *more)
        self.window.open("--campaign", "tale", then="showing a story")
        self.window.press("Escape", then="showing a message")
        self.window.press("Escape", then="showing Objectives")
        self.window.press("Return", then=my_move(1))

    def test_a_campaign_from_the_title_to_its_end(self):
        tale.install(self)
        self.window.open()
        self.window.press("c", then="showing Campaigns")
        self.window.type("a tale")
        self.window.press("Return", then="showing a story")
        self.window.press("Right", "Left", "space", "space", then="said: Telling 1.")
        self.window.press("space", then="showing Objectives")
        self.window.press("Return", then=my_move(1))
        self.window.click_hex(2, 2)
        self.window.click_hex(5, 3, then="showing a question")
        self.window.press("Down", "Return", then="showing Victory")
        self.window.press("Escape", then=GAME)
        self.window.press("ctrl+space", then="notice: We took the low road.")
        self.window.expect(my_move(1))
        self.window.press("alt+r", then="showing Recall")
        self.window.type("fletch")
        self.window.press("Return", then=my_move(1))
        self.window.click_hex(2, 2)
        self.window.click_hex(5, 3, then="showing Victory")
        self.window.press("Return", then="showing a story")
        self.window.press("Return", then="showing the title")
        self.assertRegex(self.window.journal(2), r'\[recall\][^/]*value="?Cy')
        self.window.close()

    def test_a_skirmish_is_played_saved_continued_and_watched(self):
        self.window.open()
        self.window.press("s", then="showing Skirmish")
        self.window.type("twin")
        self.window.press("Return", then=my_move(1))
        self.window.press("ctrl+r", then="showing Recruit")
        self.window.press("Return", then=my_move(1))
        self.window.press("ctrl+s", then="showing Save Game")
        self.window.type(" <b>&")
        self.window.press("Return", then="notice: Saved")
        self.window.press("ctrl+space", "Escape", then=my_move(2))
        self.window.press("ctrl+space", then="showing End Turn")
        self.window.press("Return", then=my_move(3))
        self.assertEqual(sorted(self.processes()), ["hexmarch-aid", "hexmarch-gamed", "hexmarch-match", "hexmarch-renderd"])
        self.window.close()

        self.window.open()
        wait_for(lambda: "hexmarch-gamed" in self.processes(), "the list of games")
        self.window.press("l", then="showing Load Game")
        self.window.press("Down", "Down", "Return", then=my_move(1))
        self.window.press("ctrl+o", then="showing Load Game")
        self.window.press("ctrl+e")
        wait_for(lambda: list(self.folder.glob("exports/*.gz")), "the export")
        self.window.press("Down", "Down", "ctrl+r", then=GAME)
        self.window.press("Next")
        self.window.press("ctrl+Return", then=my_move(2))
        self.window.press("ctrl+w", then="showing the title")
        self.window.press("Return", then=my_move(2))
        self.window.process.kill()
        wait_for(lambda: not self.processes(), "every process to end")

    def test_moving_undoing_attacking_and_advancing(self):
        self.begin_tale(event("prestart", ours("Rat", "Mireling", 4, 6, hitpoints=1), tag("modify_unit", tag("filter", id="Bo"), hitpoints=30, experience=30, max_experience=31)))
        self.window.click_hex(2, 2)
        self.window.click_hex(4, 1, then=my_move(1))
        self.window.press("u", then=my_move(1))
        self.assertNotIn("[move]", self.window.journal().split("[undo]")[-1])
        self.window.press("r", then=my_move(1))
        self.window.click_hex(2, 5)
        self.window.click_hex(4, 6, then="showing Attack Enemy")
        self.window.press("Return", then="showing Advance")
        self.window.press("Down", "Return", then=my_move(1))
        self.assertRegex(self.window.journal(), r"(?s)\[move\].*\[attack\].*\[choose\][^/]*value=1")

    def test_an_order_spans_turns(self):
        self.begin_tale()
        self.window.click_hex(2, 2)
        self.window.click_hex(11, 1, then=my_move(1))
        self.window.press("ctrl+space", then=my_move(2))
        self.assertEqual(self.window.journal().count("[move]"), 2)

    def test_tables_labels_and_the_menus(self):
        self.begin_tale()
        for keys, title in (("s", "Statistics"), ("alt+s", "Status Table"), ("alt+u", "Unit List"), ("alt+c", "Log"), ("ctrl+j", "Objectives"), ("F1", "Help")):
            self.window.press(keys, then=f"showing {title}")
            self.window.press("Escape", then=GAME)
        self.window.press("colon", then="showing Type a Command")
        self.window.type("find")
        self.window.press("Return", then="showing Find Label or Unit")
        self.window.type("nobody")
        self.window.press("Return", then="notice: Nothing is called")
        self.window.click_hex(7, 4, button=3)
        self.window.press("Down", "Return", then="showing Set Label")
        self.window.type("<i>here")
        self.window.press("Return", then=my_move(1))
        self.assertIn('text="<i>here"', self.window.journal())
        self.window.press("Escape", "End", "Up", "Up", "Return", then="showing Surrender")
        self.window.press("Return", then="showing Defeat")
        self.window.press("Return", then="showing Load Game")

    def test_a_scenario_s_own_dialog(self):
        self.begin_tale()
        self.window.click_hex(6, 2, button=3)
        self.window.press("Return", then="showing a dialog")
        self.window.press("Down")
        self.window.type("onward")
        self.window.press("Return", then="notice: bought 2onward")

    def test_a_key_is_bound_and_kept(self):
        self.window.open()
        self.window.press("p", then="showing Preferences")
        self.window.click(880, 205)
        self.window.type("end turn")
        self.window.press("Return", "F7", "Escape", then="showing the title")
        self.window.close()
        self.window.open("--scenario", "twin_fords", then=my_move(1))
        self.window.press("F7", then="showing End Turn")

    def test_help_is_searched_and_leads_back(self):
        self.window.open()
        self.window.press("h", then="showing Help")
        self.window.type("fletcher")
        self.window.expect("the help shows unit_Fletcher")
        self.window.press("alt+Left", then="the help shows")

    def test_a_random_map_is_previewed_and_a_demo_runs(self):
        self.window.open()
        self.window.press("s", then="showing Skirmish")
        self.window.type("uncharted")
        self.window.press("Return", then=my_move(1))
        self.window.press("ctrl+w", then="showing the title")
        self.window.press("d", then="showing AI Demos")
        self.window.press("Return", then="showing Objectives")

    def test_sounds_play_and_what_is_missing_or_broken_is_said_once(self):
        with wave.open(str(self.write("data/add-ons/Tale/sounds/horn.wav", b"")), "wb") as sound:
            sound.setparams((1, 2, 22050, 0, "NONE", ""))
            sound.writeframes(bytes(4000))
        self.write("data/add-ons/Tale/images/broken.png", "not a picture")
        self.begin_tale(*(event("side 1 turn 2", tag("sound", name="horn.wav"), tag("sound", name="absent.ogg"),
                                tag("item", x=x, y=2, image="absent.png"), tag("item", x=x, y=4, image="broken.png")) for x in (6, 7)))
        self.window.press("alt+d", then=my_move(2))
        self.assertIn("playing the sound horn.wav", self.window.logged().replace("'", ""))
        for name in ("absent.ogg", "absent.png", "broken.png"):
            self.assertEqual(sum("warning" in line and name in line for line in self.window.logged().splitlines()), 1, name)

    def test_it_runs_without_a_sound_device(self):
        self.window.env["SDL_AUDIODRIVER"] = "none at all"
        self.begin_tale(event("start", tag("sound", name="horn.wav")))
        self.window.close()

    def test_a_file_that_is_no_save_is_named(self):
        self.window.open("play", "--load", self.write("notes.cfg", "[unit][/unit]"), then="this is no saved game")
        self.window.press("Return", then="showing the title")

    @needs_wesnoth
    def test_a_line_is_translated_before_its_variables_are_filled_in(self):
        self.window.env["LANGUAGE"] = "de"
        self.write("data/add-ons/Words/_main.cfg", "\n".join([
            tag("campaign", id="words", name="Words", first_scenario="words"),
            tag("scenario", tag("side", side=1, controller="human", type="Spearman"),
                event("start", tag("store_unit", tag("filter", side=1), variable="unit"), tag("set_variable", name="name", to_variable="unit.language_name"),
                      '#textdomain wesnoth\n[message]\nspeaker=narrator\nmessage= _ "It is now $name|’s turn"\n[/message]'),
                id="words", map_data=tale.MAP)]))
        self.window.open("--campaign", "words", data=WESNOTH, then="said: Speerträger ist an der Reihe")
