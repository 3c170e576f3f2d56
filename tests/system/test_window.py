"""Plays through the real window, with the mouse and the keys."""
import os
import subprocess
import time

from harness import Case, wait_for

HEX, COLUMN = 72, 54


class Window(Case):
    def setUp(self):
        super().setUp()
        server = subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.addCleanup(server.communicate)
        self.addCleanup(server.terminate)
        self.env = {**os.environ, "DISPLAY": f":{int(server.stdout.readline())}", "HEXMARCH_LOG": "info"}
        self.log = self.folder / "log"

    def open(self):
        with self.log.open("w") as log:
            window = self.start("--no-cache", env=self.env, stderr=log)
        wait_for(lambda: subprocess.run(["xdotool", "search", "--onlyvisible", "--name", "Hexmarch"], env=self.env, capture_output=True).stdout, "the window")
        self.xdotool("mousemove", 640, 20)
        return window

    def xdotool(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self.env, check=True)
        time.sleep(0.15)

    def click(self, x, y, button=1):
        self.xdotool("mousemove", x, y, "click", button)

    def click_hex(self, x, y, button=1):
        """With the view in the map's top left corner, where side 1 starts."""
        self.click(x * COLUMN + HEX // 4, y * HEX + (0 if x % 2 else HEX // 2) + 36, button)

    def then_my_move(self, turn, action, *arguments):
        def count():
            return self.log.read_text().count(f"turn {turn}: waiting for the orders of side 1")
        before = count()
        action(*arguments)
        wait_for(lambda: count() > before, f"my move on turn {turn}")

    def press(self, turn, *keys):
        self.then_my_move(turn, self.xdotool, "key", "--delay", 100, *keys)

    def board_after(self, turn):
        self.hexmarch("replay", "export", 1, self.folder / "game.cfg")
        trace = self.hexmarch("replay", "trace", self.folder / "game.cfg").stdout
        return trace.split(f"turn\t{turn}\t1\n")[1].split("turn")[0]

    def test_several_turns_with_mouse_and_keys(self):
        window = self.open()
        self.click(250, 327)  # Skirmish
        self.click(780, 422)  # side 1's faction: from Random to Wardens
        self.press(1, "Return")
        self.click_hex(6, 3, button=3)
        self.press(1, "Return")
        self.press(1, "r", "Down", "Return")
        self.press(2, "e")

        self.click_hex(6, 3)
        self.then_my_move(2, self.click_hex, 7, 5)
        self.press(2, "u")
        self.xdotool("key", "Escape")
        self.click_hex(6, 3)
        self.then_my_move(2, self.click_hex, 9, 2)
        self.then_my_move(3, self.click, 1144, 770)  # End turn
        self.press(4, "e")
        self.assertEqual(sorted(self.processes()), ["hexmarch-aid", "hexmarch-gamed", "hexmarch-match", "hexmarch-renderd"])

        window.terminate()  # as closing the window does
        self.assertEqual(window.wait(), 0)
        wait_for(lambda: not self.processes(), "every process to end")
        self.assertRegex(self.board_after(1), r"unit\t6\t3\t1\tLevy")
        self.assertRegex(self.board_after(1), r"\t1\tFletcher")
        self.assertRegex(self.board_after(2), r"side\t1\t\d+\t1\n(?s:.*)unit\t9\t2\t1\tLevy")

        window = self.open()
        self.xdotool("key", "l")
        time.sleep(1)
        self.press(4, "Return")
        window.kill()
        wait_for(lambda: not self.processes(), "every process to end")
