#!/usr/bin/env python3
"""Many games on one server over loopback: how soon it answers, what it holds, and that it loses nothing."""
import argparse
import heapq
import random
import re
import resource
import selectors
import socket
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
import zlib
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parents[1] / "system"))
from club import message
from harness import END_TURN, HEXMARCH, MY_TURN, WESNOTH, Peer, key, tags

ORDERS_A_TURN = 10


def person(port: int, name: str) -> Peer:
    link = socket.create_connection(("127.0.0.1", port))
    link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    peer = Peer(link)
    peer.request(message("hello", protocol=1), "[welcome]")
    peer.request(message("login", name=name), "[logged_in]")
    return peer


def leader_of(peer: Peer, side: int) -> tuple[int, int]:
    unit = next(text for text in tags("".join(peer.transcript), "unit") if key(text, "side") == str(side) and "canrecruit=yes" in text)
    return int(key(unit, "x")), int(key(unit, "y"))


class Game:
    """Each side recruits, then walks its leader out of the keep and back by turns, then ends its turn."""

    def __init__(self, port: int, number: int, observers: int, scenario: str, recruit: tuple[str, str]):
        self.players = [person(port, f"p{number}{letter}") for letter in "ab"]
        seats = "".join(message("side", side=side, faction=recruit[0]) for side in (1, 2))
        self.room = key(self.players[0].request(message("host_game", message("setup", seats, scenario=scenario, fog="yes", turns=-1)), "[in_room]"), "id")
        self.players[1].request(message("join_game", room=self.room), "[in_room]")
        self.id = key(tags(self.players[0].request(message("start_game"), MY_TURN), "joined")[0], "game")
        self.players[1].until("[status]")
        self.keeps = [leader_of(peer, side) for side, peer in enumerate(self.players, 1)]
        self.peers = self.players + [self.observe(port, f"o{number}x{i}") for i in range(observers)]
        self.recruit, self.given, self.acknowledged, self.sent_at = recruit[1], number % ORDERS_A_TURN, 0, 0.0
        self.side, self.is_out = 0, [False, False]

    def observe(self, port: int, name: str) -> Peer:
        peer = person(port, name)
        peer.request(message("join_game", room=self.room), "[status]")
        return peer

    def give_order(self) -> None:
        step, side = self.given % ORDERS_A_TURN, self.side
        x, y = self.keeps[side]
        if step == ORDERS_A_TURN - 1:
            order, self.side = END_TURN, 1 - side
        elif step in (1, 3, 5, 7):
            order = message("move", x=f"{x},{x}", y=f"{y + 1},{y}" if self.is_out[side] else f"{y},{y + 1}", skip_sighted="all")
            self.is_out[side] ^= True
        elif step == 0 and not self.is_out[side] and self.given < 2 * ORDERS_A_TURN + 1:
            order = message("recruit", type=self.recruit, x=x, y=y - 1)
        else:
            order = message("write_label", x=x, y=y, text=f"order {self.given}")
        self.given += 1
        self.sent_at = time.perf_counter()
        self.players[side].send(message("command", order))


def play(games: list[Game], seconds: int) -> tuple[list[float], int]:
    """The milliseconds until each answer, and how many were refusals."""
    waiting, times, refusals = selectors.DefaultSelector(), [], 0
    for game in games:
        for peer in game.peers:
            peer.request(message("list_games"), "[games]")  # so that nothing is left unread
            waiting.register(peer.socket, selectors.EVENT_READ, (game, bytearray()))
    dice, began = random.Random(8), time.perf_counter()
    due = [(began + dice.random(), number) for number in range(len(games))]
    heapq.heapify(due)
    while (now := time.perf_counter()) < began + seconds + 2:
        while due and due[0][0] <= now:
            moment, number = heapq.heappop(due)
            if games[number].sent_at:
                raise SystemExit(f"game {number} has not answered within a second")
            games[number].give_order()
            if moment + 1 < began + seconds:
                heapq.heappush(due, (moment + 1, number))
        for entry, _ in waiting.select(max(0.0, due[0][0] - time.perf_counter()) if due else 0.1):
            game, inbox = entry.data
            inbox += entry.fileobj.recv(1 << 18)
            while len(inbox) >= 8 and len(inbox) >= (end := 8 + int.from_bytes(inbox[:8], "big")):
                if inbox.startswith((b"[done]", b"[refused]"), 8):
                    times.append((time.perf_counter() - game.sent_at) * 1000)
                    game.sent_at = 0.0
                    game.acknowledged += inbox[9] == ord("d")
                    refusals += inbox[9] == ord("r")
                del inbox[:end]
    return times, refusals + sum(game.sent_at > 0 for game in games)


def private_megabytes(pid: int) -> float:
    return sum(map(int, re.findall(r"Private_\w+:\s*(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text()))) / 1024


def stored_orders(database: Path, game: Game) -> int:
    rows = sqlite3.connect(database).execute("SELECT wml FROM entries WHERE game = ?", (game.id,))
    text = b"".join(zlib.decompress(row) if row.startswith(b"x") else row for row, in rows)
    return len(re.findall(rb"^\[(?:move|recruit|write_label|end_turn)\]", text, re.M))


def main(folder: Path, options: argparse.Namespace) -> None:
    scenario, recruit = ("twin_fords", ("Wardens", "Levy")) if options.data == "builtin" else ("multiplayer_The_Freelands", ("Loyalists", "Spearman"))
    subprocess.run([HEXMARCH, "sim", "--scenario", scenario, "--turns", "1", "--data", options.data, "--userdata", folder], check=True, capture_output=True)  # fills the cache
    server = subprocess.Popen([HEXMARCH, "serve", "--listen", "tcp://127.0.0.1:0", "--data", options.data, "--userdata", folder], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    try:
        port, spare = int(server.stdout.readline().split(":")[-1]), options.connections - 2 * options.games
        games = [Game(port, number, (spare + number) // options.games, scenario, recruit) for number in range(options.games)]
        times, failures = play(games, options.seconds)
        matches = [private_megabytes(int(pid)) for pid in Path(f"/proc/{server.pid}/task/{server.pid}/children").read_text().split()]
        own, joins = private_megabytes(server.pid), []
        for number, game in enumerate(games[:20]):
            began = time.perf_counter()
            game.observe(port, f"late{number}")
            joins.append((time.perf_counter() - began) * 1000)
    finally:
        server.kill()
        server.wait()
    times.sort()
    print(f"{len(matches)} games, {sum(len(game.peers) for game in games)} connections, {len(times)} answers, {failures} refused or unanswered")
    print(f"Answer: median {statistics.median(times):.1f} ms, 99th percentile {times[len(times) * 99 // 100]:.1f} ms, longest {times[-1]:.1f} ms")
    print(f"Private memory: {statistics.mean(matches):.1f} MB a match, {max(matches):.1f} MB at most; gamed {own:.0f} MB")
    print(f"An observer connects and has the board in {max(joins):.0f} ms at most")
    print(f"Acknowledged commands missing after kill -9: {sum(game.acknowledged - stored_orders(folder / 'games.db', game) for game in games)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", default=str(WESNOTH))
    for option, usual in (("--games", 300), ("--connections", 1000), ("--seconds", 60)):
        parser.add_argument(option, type=int, default=usual)
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with tempfile.TemporaryDirectory() as name:
        main(Path(name), parser.parse_args())
