#!/usr/bin/env python3
"""Loading beside Wesnoth 1.16, how it grows with the content, and what unused add-ons cost."""
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

HEXMARCH = Path(__file__).resolve().parents[2] / "build/bin/hexmarch"
WESNOTH = "/usr/games/wesnoth-1.16"
MAIN = "/usr/share/games/wesnoth/1.16/data/_main.cfg"
HEADLESS = {**os.environ, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}


def run(command: tuple) -> tuple[float, float]:
    """Milliseconds, and peak megabytes."""
    start = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=HEADLESS)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"failed: {command}")
    return (time.perf_counter() - start) * 1000, usage.ru_maxrss / 1024


def medians(*commands: tuple) -> list[float]:
    """The commands take turns, and the first round only warms up."""
    rounds = [[run(command)[0] for command in commands] for _ in range(6)]
    return [statistics.median(times) for times in zip(*rounds[1:])]


def measure(*words: object) -> str:
    command = (HEXMARCH, *words)
    return f"{medians(command)[0]:.0f} ms, {run(command)[1]:.0f} MB"


def compare(folder: Path) -> None:
    stock = (WESNOTH, "--userdata-dir", folder / "stock", "--userconfig-dir", folder / "stock")
    defines = "CAMPAIGN_UNDER_THE_BURNING_SUNS,NORMAL"
    for name, theirs, ours in (
        ("Launch to a finished scenario, no cache", ("--nocache", "-u", "two_plus_two"), ("test", "two_plus_two", "--no-cache")),
        ("The same, cached", ("-u", "two_plus_two"), ("test", "two_plus_two")),
        ("Dump the core and one campaign", ("-p", MAIN, folder / "out", f"--preprocess-defines=SKIP_CORE,{defines}"), ("wml", "dump", MAIN, "-D", defines)),
    ):
        a, b = medians((*stock, *theirs), (HEXMARCH, *ours, "--userdata", folder))
        print(f"| {name} | {a:.0f} ms | {b:.0f} ms | {a / b:.1f}x |")


def main(folder: Path) -> None:
    compare(folder)
    for copies in (1, 10):
        (folder / "many.cfg").write_text("{core}\n" * copies)
        print(f"dump of {copies} x core: {measure('wml', 'dump', folder / 'many.cfg')}")
    game = ("sim", "--turns", 1, "--userdata", folder)
    print(f"one-turn game, no add-ons: {measure(*game)}")
    for number in range(50):
        addon = folder / f"data/add-ons/addon{number}"
        addon.mkdir(parents=True)
        (addon / "_main.cfg").write_text("{core/units.cfg}\n")
    print(f"one-turn game, 50 unused add-ons: {measure(*game)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
