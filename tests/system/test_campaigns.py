import os
import re
import subprocess
import sys

import tale
from harness import HEXMARCH, MY_TURN, ROOT, Case, key, tags
from trial import event, tag


class Campaigns(Case):
    def begin(self, *more, difficulty="EASY"):
        tale.install(self, *more)
        self.peer = self.serve()
        return tale.begin(self.peer, difficulty)

    def win_and_go_on(self, option):
        self.peer.request(f"[command]{tale.GOAL}[/command]", "[question]")
        ending = self.peer.request(f"[answer][input]\nvalue={option}\n[/input][/answer]", "[done]")
        return ending, self.peer.request(f"[resume_game]\ngame={key(tags(ending, 'sequel')[0], 'game')}\n[/resume_game]", MY_TURN)

    def test_story_then_talk_then_objectives(self):
        heard = self.begin()
        self.assertRegex(heard, r"(?s)Once upon a time.*And then.*Telling 1\..*Walk east")
        self.assertIn("Walk east", self.peer.request("[ask][objectives][/objectives][/ask]", "[told]"))

    def test_the_difficulty_is_defined(self):
        self.assertEqual(key(tags(self.begin(difficulty="HARD"), "side")[-1], "gold"), "40")
        self.assertIn("one of EASY, HARD, not 'TOUGH'", tale.begin(self.peer, "TOUGH"))

    def test_gold_units_and_variables_carry_over_into_the_chosen_branch(self):
        self.begin()
        ending, sequel = self.win_and_go_on(2)
        carried = (100 + 9 * (2 + 2)) // 2  # nine turns early, each worth the base income and the one village
        self.assertEqual(key(tags(ending, "purse")[0], "carryover_gold"), str(carried))
        self.assertEqual(key([side for side in tags(sequel, "side") if key(side, "side") == "1"][-1], "gold"), str(100 + carried))
        self.assertIn("We took the low road.", sequel)
        veteran = tags(self.peer.order("[recall]\nvalue=Bo\n[/recall]"), "unit_state")[0]
        self.assertEqual((key(veteran, "experience"), key(veteran, "hitpoints")), ("7", "34"))
        self.assertIn("[done]", self.peer.order("[recall]\nvalue=Cy\n[/recall]"))

    def test_the_last_scenario_marks_the_campaign_and_statistics_span_it(self):
        self.begin()
        self.peer.order("[recruit]\ntype,x,y=Fletcher,2,3\n[/recruit]")
        self.win_and_go_on(1)
        self.assertRegex(self.peer.request("[ask][statistics][/statistics][/ask]", "[told]"), r'(?s)recruits=1\n.*Fletcher|Fletcher.*recruits=1\n')
        self.assertNotIn("[completed]", self.peer.request("[list_games][/list_games]", "[games]"))
        ending = self.peer.order(tale.GOAL)
        self.assertEqual((key(ending, "ends_campaign"), key(ending, "end_text")), ("yes", "So it ended."))
        self.assertEqual(key(tags(self.peer.request("[list_games][/list_games]", "[games]"), "completed")[0], "difficulties"), "EASY")

    def test_a_global_variable_outlasts_the_campaign(self):
        self.begin()
        self.assertIn("Telling 2.", tale.begin(self.peer))

    def test_a_menu_item_opens_a_dialog_whose_callbacks_run_in_the_match(self):
        self.begin()
        self.assertNotIn("pedlar", self.peer.request("[ask][menu]\nx,y=1,1\n[/menu][/ask]", "[told]"))
        item = key(self.peer.request("[ask][menu]\nx,y=6,2\n[/menu][/ask]", "[told]"), "raise")
        dialog = self.peer.request(f"[command][fire_event]\nraise={item}\n[source]\nx,y=6,2\n[/source][/fire_event][/command]", "[question]")
        _, lamp, motto, buy = re.findall(r"^number=(\d+)", dialog, re.M)
        self.assertIn("costs 2", self.peer.request(f"[answer][dialog]\nwidget={lamp}\n[/dialog][/answer]", "[question]"))
        self.assertIn("bought 2hi", self.peer.request(f"[answer][dialog]\nwidget={buy}\n[typed]\nwidget,text={motto},hi\n[/typed][/dialog][/answer]", "[done]"))
        self.assertNotIn("[question]", self.peer.request("[resume_game]\ngame=1\n[/resume_game]", MY_TURN, "[question]"))

    def test_the_ai_plays_one_turn_for_the_player(self):
        self.begin()
        heard = self.peer.request("[delegate_turn][/delegate_turn]", "[done]") + self.peer.until(MY_TURN)
        self.assertIn("[mustered]", heard)
        self.assertEqual(key(tags(heard, "turn_began")[-1], "turn"), "2")
        self.assertIn("[done]", self.peer.order("[end_turn][/end_turn]"))

    def test_the_ai_stops_recruiting_what_an_event_takes_back(self):
        self.begin(tag("event", tag("kill", id="$unit.id"), tag("gold", side=1, amount="$unit.cost"), name="recruit", first_time_only=False))
        self.assertNotIn("[error]", self.peer.request("[delegate_turn][/delegate_turn]", "[done]") + self.peer.until(MY_TURN))

    def test_joining_translatable_text_at_any_depth_of_calls(self):
        code = """local _ = wesnoth.textdomain "tale"
            local function dive(depth) return depth > 0 and 1 + dive(depth - 1) or #("<" .. _"a" .. ">" .. _"b") end
            for depth = 1, 400 do collectgarbage() assert(dive(depth) == depth + 4) end
            wesnoth.interface.add_chat_message("all joined")"""
        self.assertIn("all joined", self.begin(event("start", tag("lua", code=code))))

    def test_the_built_in_campaign_survives_the_soak(self):
        done = subprocess.run([sys.executable, ROOT / "tests/soak/campaigns.py", "--data", "builtin"], capture_output=True, text=True,
                              env={**os.environ, "HEXMARCH": HEXMARCH})
        self.assertEqual(done.stdout.splitlines()[1:], ["lantern_road\tEASY\t3\t0\t0", "lantern_road\tHARD\t3\t0\t0"], done.stderr)
