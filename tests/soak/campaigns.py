#!/usr/bin/env python3
"""Starts every scenario of every campaign at each difficulty, and lets the AI play it for three turns.

Each scenario is then declared won, so that the next starts with what it carries over. One that is
never reached that way starts with what a scenario that names it left. A fault is a crash, a hang, a
Lua error, an unknown tag or an AI that fails. Any other mistake that is reported is listed as a note:
most come from skipping what a scenario has to do before it is won.
"""
import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parents[1] / "system"))
from harness import HEXMARCH, ROOT, WESNOTH, Peer, key, tags

FAULT = re.compile(r"in Lua|is not an? (action|condition)|the AI of side|stopped")
SECONDS_OF_SILENCE = 120
MOST_GENERATED = 5  # of a campaign whose one scenario is made anew each time


class Run:
    """One campaign at one difficulty, on a server of its own."""

    def __init__(self, data: str, folder: Path, campaign: str, difficulty: str):
        self.data, self.folder, self.campaign, self.difficulty = data, folder, campaign, difficulty
        self.played: list[str] = []
        self.faults: list[str] = []
        self.notes: list[str] = []

    def request(self, text: str, *marks: str) -> str:
        self.peer.send(text)
        return self.peer.until(*marks, "[refused]")

    def play(self, scenario: str, request: str) -> str:
        """Returns the game that follows as an exported document, or nothing."""
        self.played.append(scenario)
        self.peer.send(request)
        sequel = ""
        while True:
            message = self.peer.until("[")
            for text in re.findall(r'^\[error\]\ntext="((?:[^"]|"")*)"', message, re.M):
                (self.faults if FAULT.search(text) else self.notes).append(f"{scenario}: {text}")
            if message.startswith(("[refused]", "[lost]")):
                self.faults.append(f"{scenario}: {message}")
                return ""
            if message.startswith("[question]"):
                tag = re.findall(r"^\[(\w+)\]", message, re.M)[1]
                self.peer.send(f"[answer][{tag}][/{tag}][/answer]")
            elif message.startswith("[sequel]"):
                sequel = key(message, "game")
            elif "[game_over]" in message:
                return sequel and self.request(f"[export_game]\ngame={sequel}\n[/export_game]", "[exported]")
            elif "waiting=yes" in message:
                self.peer.send("[command][end_turn][/end_turn][/command]")

    def resume(self, scenario: str, saved: str) -> str:
        saved = re.sub(r"^scenario=.*", f'scenario="{scenario}"', saved, count=1, flags=re.M)
        answer = self.request(saved.replace("exported]", "import_game]"), "[imported]")
        return self.play(scenario, f"[resume_game]\ngame={key(answer, 'game')}\n[/resume_game]")

    def create(self, scenario: str) -> str:
        return self.play(scenario, f"""[create_game][setup]
            campaign={key(self.campaign, "id", chr(9))}
            difficulty={self.difficulty}
            scenario={scenario}
            addons,modifications,seed=Soak,soak,{self.difficulty}
            [/setup][/create_game]""")

    def scenarios(self) -> dict[str, str]:
        defines = [key(self.campaign, name, "\t") for name in ("define", "extra_defines")] + [self.difficulty]
        found = {key(text, "id", "\t"): text for text in tags(dump(self.data, self.folder, ",".join(defines)), "scenario")}
        always = {key(text, "id", "\t") for text in tags(dump(self.data, self.folder, self.difficulty), "scenario")}
        return {name: text for name, text in found.items() if name not in always}

    def walk(self) -> None:
        scenarios, left = self.scenarios(), {}
        scenario, saved = key(self.campaign, "first_scenario", "\t"), ""
        is_generated = key(self.campaign, "type", "\t") == "mp"
        while scenario:
            sequel = self.resume(scenario, saved) if saved else self.create(scenario)
            saved = left[scenario] = sequel or saved
            scenario = key(sequel, "scenario")
            if is_generated:
                scenario = len(self.played) < MOST_GENERATED and self.played[0]
            elif scenario in self.played or scenario not in scenarios:
                scenario = next((name for name in scenarios if name not in self.played), "")
                saved = next((left[name] for name in left if f'"{scenario}"' in scenarios.get(name, "")), saved)

    def run(self) -> "Run":
        with tempfile.TemporaryDirectory() as private:
            server = subprocess.Popen([HEXMARCH, "serve", "--listen", f"ipc://{private}/socket", "--db", f"{private}/db",
                                       "--data", self.data, "--userdata", self.folder], stderr=None if "HEXMARCH_LOG" in os.environ else subprocess.DEVNULL)
            try:
                self.peer = Peer(Path(private) / "socket")
                self.peer.socket.settimeout(SECONDS_OF_SILENCE)
                self.request("[hello]\nprotocol=1\n[/hello]", "[welcome]")
                self.walk()
            except TimeoutError:
                self.faults.append(f"{self.played[-1]}: it hangs")
            finally:
                server.kill()
                server.wait()
        return self


def dump(data: str, folder: Path, defines: str) -> str:
    main = ROOT / "data/core/_main.cfg" if data == "builtin" else Path(data) / "data/_main.cfg"
    return subprocess.run([HEXMARCH, "wml", "dump", main, "-D", defines, "--data", data, "--userdata", folder],
                          capture_output=True, text=True, check=True).stdout


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ids", nargs="*", help="campaigns (default: all)")
    parser.add_argument("--data", default=str(WESNOTH))
    parser.add_argument("--difficulty", help="only this one")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    print("campaign\tdifficulty\tscenarios\tfaults\tnotes")
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(options.jobs) as pool:
        folder, faults = Path(name), 0
        shutil.copytree(Path(__file__).parent / "Soak", folder / "data/add-ons/Soak")
        runs = [Run(options.data, folder, campaign, key(level, "define", "\t\t"))
                for campaign in tags(dump(options.data, folder, "MULTIPLAYER"), "campaign")
                if not options.ids or key(campaign, "id", "\t") in options.ids
                for level in tags(campaign, "difficulty", "\t")
                if options.difficulty in (None, key(level, "define", "\t\t"))]
        for run in pool.map(Run.run, runs):
            print(key(run.campaign, "id", "\t"), run.difficulty, len(run.played), len(run.faults), len(set(run.notes)), sep="\t", flush=True)
            for kind, lines in (("fault", run.faults), ("note", run.notes)):
                for line in dict.fromkeys(lines):
                    print(f"{kind}: {line}", file=sys.stderr)
            faults += len(run.faults)
    return 1 if faults or not runs else 0


if __name__ == "__main__":
    sys.exit(main())
