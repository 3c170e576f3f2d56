"""Drives the real window under Xvfb, and follows what it shows through its log."""
import os
import re
import subprocess
import time

from harness import wait_for

HEX, COLUMN, TOP_BAR = 72, 54, 36


class Window:
    """A screen of its own, and a client on it whose user data is `folder`."""

    def __init__(self, case, folder):
        self.case, self.folder = case, folder
        folder.mkdir(exist_ok=True)
        server = subprocess.Popen(["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x800x24"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        case.addCleanup(server.communicate)
        case.addCleanup(server.terminate)
        self.env = {**os.environ, "DISPLAY": f":{int(server.stdout.readline())}", "HEXMARCH_LOG": "debug", "SDL_AUDIODRIVER": "dummy", "LANGUAGE": ""}
        self.runs = 0

    def open(self, *words, then="showing the title", data="builtin"):
        self.runs += 1
        self.log, self.seen = self.folder / f"log{self.runs}", 0
        with self.log.open("w") as log:
            self.process = self.case.start(*words, "--size", "1280x800", data=data, userdata=self.folder, env=self.env, stderr=log)
        self.expect(then)
        self.xdotool("search", "--sync", "--onlyvisible", "--name", "Hexmarch", "mousemove", 640, 20)

    def close(self):
        self.process.terminate()  # as closing the window does
        self.case.assertEqual(self.process.wait(), 0)
        wait_for(lambda: not self.case.processes(), "every process to end")

    def logged(self):
        return self.log.read_text(errors="replace")

    def expect(self, text):
        """Waits for the log to say that, and for the frame in which it did to end."""
        pattern = re.compile(re.escape(text) + r"(?s:.*?)a frame took")
        self.seen = wait_for(lambda: pattern.search(self.logged(), self.seen), f"'{text}' in the log").start() + len(text)

    def xdotool(self, *words, then=None):
        subprocess.run(["xdotool", *map(str, words)], env=self.env, check=True, stdout=subprocess.DEVNULL)
        if then:
            self.expect(then)
        else:
            time.sleep(0.1)

    def press(self, *keys, then=None):
        self.xdotool("key", "--delay", 80, *keys, then=then)

    def type(self, text):
        self.xdotool("type", text)

    def click(self, x, y, button=1, then=None):
        self.xdotool("mousemove", x, y, "click", button, then=then)

    def click_hex(self, x, y, button=1, then=None):
        left, top = map(int, re.findall(r"the view's corner is at (-?\d+),(-?\d+)", self.logged())[-1])
        self.click(x * COLUMN + HEX // 2 - left, y * HEX + (HEX // 2 if x % 2 else HEX) + TOP_BAR - top, button, then)

    def journal(self, game=1):
        self.case.hexmarch("replay", "export", game, self.folder / "game.cfg")
        return (self.folder / "game.cfg").read_text().split("[replay]")[1].split("[/replay]")[0].replace("\t", "")


def my_move(turn):
    return f"turn {turn}: waiting for the orders of side 1"
