#!/usr/bin/env python3
"""The window beside Wesnoth 1.16's, under Xvfb: starting, memory, scrolling, idling and seeking."""
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parents[1] / "system"))
from harness import HEXMARCH, WESNOTH, Peer, key

STOCK = "/usr/games/wesnoth-1.16"
ROUNDS = 5
ROWS = ("Launch to the title", "Launch into A Tale of Two Brothers: its first story page", "The same, on to the board and its first line", "Memory there")
AT_TITLE = """return function()
    repeat local _, _, info = coroutine.yield() until info.name == "titlescreen"
    std_print("at the title")
end"""


class Program:
    def __init__(self, words: list):
        self.began = time.perf_counter()
        self.process = subprocess.Popen(list(map(str, words)), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")

    def until(self, *marks: str) -> float:
        """Milliseconds from the launch until each mark has been printed, in turn."""
        for mark in marks:
            if not any(mark in line for line in self.process.stdout):
                raise SystemExit(f"{self.process.args[0]} ended before '{mark}'")
        return (time.perf_counter() - self.began) * 1000

    def frames(self) -> list[float]:
        """Ends it, and returns the milliseconds of each frame that has not been read yet."""
        self.process.terminate()
        return [int(us) / 1000 for us in re.findall(r"a frame took (\d+)", self.process.stdout.read())]


@contextmanager
def running(*words: object) -> Iterator[Program]:
    program = Program(list(words))
    try:
        yield program
    finally:
        program.process.kill()
        program.process.wait()


def megabytes(pid: int) -> float:
    """Resident, with all its descendants; what they share counts for each."""
    children = "".join(path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children")).split()
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024 + sum(megabytes(int(child)) for child in children)


def xdotool(*words: object) -> None:
    subprocess.run(["xdotool", *map(str, words)], check=True)


def starts(stock: tuple, ours: tuple, folder: Path) -> list[float]:
    figures = []
    with running(*stock, "--plugin", folder / "title.lua") as program:
        figures.append(program.until("at the title"))
    with running(*ours, "--size", "1280x720") as program:
        figures.append(program.until("showing the title", "a frame took"))
    with running(*stock, "--campaign", "Two_Brothers", "--campaign-difficulty", 1, "--campaign-skip-story", "--log-info=engine") as program:
        theirs = program.until("starting main loop")
        time.sleep(1)
        their_memory = megabytes(program.process.pid)
    with running(*ours, "--size", "1280x720", "--campaign", "Two_Brothers") as program:
        story = program.until("showing a story", "a frame took")
        xdotool("key", "--delay", 0, "Escape")
        figures += [theirs, story, theirs, program.until("said: ", "a frame took")]
        time.sleep(1)
        return [*figures, their_memory, megabytes(program.process.pid)]


def scrolling(ours: tuple) -> None:
    with running(*ours, "--size", "1920x1080", "--scenario", "multiplayer_Arcanclave_Citadel") as program:
        program.until("waiting for the orders", "a frame took")
        xdotool("key", "--delay", 25, *(["Right"] * 40 + ["Down"] * 40 + ["Left"] * 40 + ["Up"] * 40))
        frames = sorted(program.frames())
    print(f"Scrolling, {len(frames)} frames: median {statistics.median(frames):.1f} ms, "
          f"95th percentile {frames[len(frames) * 95 // 100]:.1f} ms, longest {frames[-1]:.1f} ms")


def idling(ours: tuple) -> None:
    with running(*ours, "--size", "1280x720") as program:
        program.until("showing the title")
        time.sleep(1)
        Path(f"/proc/{program.process.pid}/fd/2").write_text("settled\n")
        program.until("settled")
        time.sleep(3)
        print(f"Frames in three idle seconds: {len(program.frames())}")


def seeking(ours: tuple, folder: Path) -> None:
    subprocess.run([ours[0], "sim", *ours[1:], "--scenario", "multiplayer_Castle_Hopping_Isle", "--turns", "40", "--replay", folder / "long.gz"], check=True, capture_output=True)
    game = subprocess.run([ours[0], "replay", "import", folder / "long.gz", *ours[1:]], check=True, capture_output=True, text=True).stdout.split()[-1]
    with running(ours[0], "serve", *ours[1:], "--listen", f"ipc://{folder}/socket"):
        peer, times = Peer(folder / "socket"), []
        peer.request("[hello]\nprotocol=1\n[/hello]", "[welcome]")
        began = time.perf_counter()
        last = int(key(peer.request(f"[watch_replay]\ngame={game}\n[/watch_replay]", "[status]"), "last_turn"))
        opening = (time.perf_counter() - began) * 1000
        for turn in (*range(last, 0, -2), *range(2, last, 2)):
            began = time.perf_counter()
            peer.request(f"[seek]\nturn={turn}\n[/seek]", "[done]")
            times.append((time.perf_counter() - began) * 1000)
    print(f"A replay of {last} turns opens in {opening:.0f} ms; seeking: median {statistics.median(times):.0f} ms, longest {max(times):.0f} ms")


def main(folder: Path) -> None:
    (folder / "title.lua").write_text(AT_TITLE)
    stock = (STOCK, "--userdata-dir", folder / "stock", "--userconfig-dir", folder / "stock", "--windowed", "--resolution", "1280x720")
    ours = (HEXMARCH, "--data", WESNOTH, "--userdata", folder / "ours")
    xdotool("mousemove", 960, 540)
    medians = [statistics.median(figures) for figures in zip(*[starts(stock, ours, folder) for _ in range(ROUNDS + 1)][1:])]
    for name, unit, theirs, own in zip(ROWS, ("ms", "ms", "ms", "MB"), medians[::2], medians[1::2]):
        print(f"| {name} | {theirs:.0f} {unit} | {own:.0f} {unit} | {own / theirs:.2f} |")
    scrolling(ours)
    idling(ours)
    seeking(ours, folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name, running("Xvfb", "-displayfd", 1, "-noreset", "-screen", 0, "1920x1080x24") as server:
        os.environ.update(DISPLAY=f":{int(server.process.stdout.readline())}", SDL_AUDIODRIVER="dummy", HEXMARCH_LOG="debug")
        main(Path(name))
