"""A bad script costs its own side at most a turn, and its author is told which script it was."""
import os
import signal

from harness import END_TURN, MY_TURN, wait_for
from trial import Trial, action, event, ours, post, without

ARMY = ours("soldier", "Reedcutter", 12, 8) + post("man", 10, 8)
STALL = "local _ = ('a'):rep(100):find(('a-'):rep(30) .. 'b')"


def culprit(code):
    return action(name="culprit", score=999999, evaluation="return 999999", execution=code)


class Sandbox(Trial):
    def survive(self, code, words, turns_fought, **keys):
        record = self.play(ARMY, culprit(code), event("turn 2", without("culprit")), turns=2, may_complain=True, **keys)
        self.assertRegex(record.log, f"(?s)side 2.*'culprit'.*{words}")
        self.assertEqual([attack.turn for attack in record.attacks], turns_fought)

    def test_an_endless_loop(self):
        self.survive("while true do pcall(function() while true do end end) end", "instructions", [2])

    def test_endless_recursion(self):
        self.survive("local function down() return 1 + down() end down()", "stack overflow", [1, 2])

    def test_hoarding(self):
        self.survive("local hoard = {} for i = 1, 1e9 do hoard[i] = ('x'):rep(1e6) .. i end", "memory", [1, 2])

    def test_bytecode(self):
        self.survive(r"assert(load('\27Lua'))", "binary chunk", [1, 2])

    def test_files(self):
        secret = self.write("secret.lua", "return 1")
        for code in (f"io.open('{secret}')", f"dofile('{secret}')", f"os.remove('{secret}')", f"wesnoth.dofile('{secret}')",
                     "wesnoth.dofile('~add-ons/../../secret.lua')", "require('io')"):
            with self.subTest(code):
                self.survive(code, "", [1, 2])
        self.assertTrue(secret.exists())

    def test_an_action_that_is_not_an_order(self):
        self.survive("wesnoth.wml_actions.gold { side = 2, amount = 1000 }", "gold", [1, 2])

    def test_a_pattern_that_backtracks(self):
        self.survive(STALL, "more than 1 s", [2], ai_time_limit=1)

    def test_orders_without_end(self):
        self.survive("for i = 1, 1e9 do wml.variables.count = i end", "without end", [2])

    def test_aid_killed_while_it_thinks(self):
        peer = self.join(ARMY, culprit("wesnoth.wml_actions.chat { message = 'thinking' } " + STALL),
                         event("turn 2", without("culprit")))
        peer.send(f"[command]{END_TURN}[/command]")
        peer.until("thinking")
        peer.send("[list_games][/list_games]")
        peer.until("[games]")
        os.kill(wait_for(lambda: self.processes().get("hexmarch-aid"), "aid"), signal.SIGKILL)
        self.assertRegex(peer.until(MY_TURN), "'culprit'.*its process has ended")
        self.assertIn("[moved]", peer.pass_turn())
