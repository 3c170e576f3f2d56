#!/usr/bin/env python3
"""The add-on server: its memory under a large add-on, the size of an update, and search under load."""
import random
import re
import socket
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parents[1] / "system"))
from club import message
from harness import HEXMARCH, Peer

DICE = random.Random(9)
WORDS = ["".join(DICE.choices("bdfgklmnprstvaeiou", k=DICE.randint(4, 9))) for _ in range(5000)]
WEIGHTS = [1 / rank for rank in range(1, len(WORDS) + 1)]


class Meter:
    """Passes connections on to a port, and counts the bytes both ways."""

    def __init__(self, port: int):
        self.door, self.bytes = socket.create_server(("127.0.0.1", 0)), [0, 0]
        self.url = f"tcp://127.0.0.1:{self.door.getsockname()[1]}"
        threading.Thread(target=self.accept, args=(port,), daemon=True).start()

    def accept(self, port: int) -> None:
        while True:
            ends = self.door.accept()[0], socket.create_connection(("127.0.0.1", port))
            for way in (0, 1):
                threading.Thread(target=self.carry, args=(ends[way], ends[1 - way], way), daemon=True).start()

    def carry(self, source: socket.socket, sink: socket.socket, way: int) -> None:
        while data := source.recv(1 << 16):
            self.bytes[way] += len(data)
            sink.sendall(data)

    def take(self) -> int:
        total, self.bytes = sum(self.bytes), [0, 0]
        return total


def command(folder: Path, *words: object) -> list[str]:
    return [HEXMARCH, "addon", *map(str, words), "--data", "builtin", "--userdata", str(folder)]


def run(folder: Path, *words: object) -> None:
    subprocess.run(command(folder, *words), check=True, capture_output=True)


def fill_catalogue(database: Path) -> None:
    """Straight into the tables that a search reads, with words as unevenly common as a language's."""
    def words(count: int) -> str:
        return " ".join(DICE.choices(WORDS, WEIGHTS, k=count))
    with sqlite3.connect(database) as db:
        db.executemany("INSERT INTO addons VALUES (NULL, ?, '', '', 0, ?, 1, ?, ?, 'campaign', ?, '1.0', 1, 0, '', ?, '')",
                       [(f"Addon{i}", DICE.randrange(10**5), words(3), words(1), words(1), words(80)) for i in range(10_000)])
        db.execute("INSERT OR REPLACE INTO search (rowid, name, title, author, tags, description) SELECT id, name, title, author, tags, description FROM addons")


def main(folder: Path, server: subprocess.Popen) -> None:
    url = server.stdout.readline().strip()
    port, draft = int(url.split(":")[-1]), folder / "Big"
    draft.mkdir()
    (draft / "_main.cfg").write_text("")
    for number, size in enumerate([50 << 20] + [(50 << 20) // 1000] * 1000):
        (draft / f"{number}.ogg").write_bytes(DICE.randbytes(size))
    meter, sent = Meter(port), []
    for version, verb in ((1, ("install", "Big")), (2, ("update",))):
        (draft / "_server.pbl").write_text(f"title,author,version=Big,Ada,{version}\n")
        (draft / "500.ogg").write_bytes(DICE.randbytes((50 << 20) // 1000))
        for who, words in (("ada", ("publish", draft)), ("bo", verb)):
            run(folder / who, *words, "--server", meter.url)
            sent.append(meter.take())
    peak = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[1]) / 1024
    print(f"100 MB up and down: the server's peak is {peak:.0f} MB")
    print(f"A one-file update sends {sent[2] / 2**20:.2f}% of it up, and {sent[3] / 2**20:.2f}% down")

    fill_catalogue(folder / "addons.db")
    peer, times = Peer(socket.create_connection(("127.0.0.1", port))), []
    peer.request(message("hello", protocol=1), "[welcome]")
    downloads = [subprocess.Popen(command(folder / f"p{i}", "install", "Big", "--server", url), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) for i in range(2)]
    time.sleep(0.3)
    while all(download.poll() is None for download in downloads) and len(times) < 200:
        began = time.perf_counter()
        peer.request(message("search", text=" ".join(DICE.choices(WORDS, WEIGHTS, k=DICE.randint(1, 2)))), "[addons]")
        times.append((time.perf_counter() - began) * 1000)
    for download in downloads:
        download.kill()
        download.wait()
    times.sort()
    print(f"{len(times)} searches of 10,000 add-ons during two downloads: median {statistics.median(times):.1f} ms, "
          f"95th percentile {times[len(times) * 95 // 100]:.1f} ms, longest {times[-1]:.1f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name, subprocess.Popen(command(Path(name), "serve", "--listen", "tcp://127.0.0.1:0"), stdout=subprocess.PIPE, text=True) as process:
        try:
            main(Path(name), process)
        finally:
            process.kill()
