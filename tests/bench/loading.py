#!/usr/bin/env python3
"""How loading grows with the content, and what unused add-ons cost. Needs Wesnoth's content."""
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

HEXMARCH = Path(__file__).resolve().parents[2] / "build/bin/hexmarch"


def measure(*words: object, runs: int = 5) -> str:
    seconds, peak = [], 0
    for _ in range(runs + 1):
        start = time.perf_counter()
        process = subprocess.Popen([HEXMARCH, *map(str, words)], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0, words
        seconds.append(time.perf_counter() - start)
        peak = usage.ru_maxrss
    return f"{statistics.median(seconds[1:]) * 1000:.0f} ms, {peak / 1024:.0f} MB"


def main(folder: Path) -> None:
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
