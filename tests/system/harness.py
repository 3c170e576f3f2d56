"""What the system tests share: running hexmarch, talking to gamed, and finding processes."""
import os
import re
import socket
import struct
import subprocess
import tempfile
import time
import unittest
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HEXMARCH = os.environ.get("HEXMARCH", str(ROOT / "build/bin/hexmarch"))
WESNOTH = Path("/usr/share/games/wesnoth/1.16")
SANITIZED = "HEXMARCH_SANITIZED" in os.environ
END_TURN = "[end_turn][/end_turn]"
MY_TURN = "waiting=yes"
needs_wesnoth = unittest.skipUnless(WESNOTH.is_dir(), "Wesnoth's content is not installed")


def wait_for(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.05)
    return result


def key(text, name, indent="\t*"):
    """The first value of that key in a message."""
    found = re.search(rf'^{indent}{name}=_?"?([^"\n]*)', text, re.M)
    return found[1] if found else ""


def tags(text, name, indent=""):
    return re.findall(rf"^{indent}\[{name}\]\n(.*?)^{indent}\[/{name}\]", text, re.M | re.S)


class Case(unittest.TestCase):
    """Each test has its own user data, which also marks the processes that it started."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="hexmarch é ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def command(self, *words, data="builtin", userdata=None):
        return [HEXMARCH, *map(str, words), "--data", str(data), "--userdata", str(userdata or self.folder)]

    def hexmarch(self, *words, data="builtin", status=0, env=None):
        done = subprocess.run(self.command(*words, data=data), capture_output=True, text=True,
                              errors="replace", timeout=300, env=env)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def start(self, *words, data="builtin", userdata=None, **options):
        process = subprocess.Popen(self.command(*words, data=data, userdata=userdata), **options)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def connect(self):
        peer = Peer(self.folder / "socket")
        self.addCleanup(peer.close)
        peer.send("[hello]\nprotocol=1\n[/hello]")
        peer.until("[welcome]")
        return peer

    def serve(self, **options):
        self.server = self.start("serve", "--listen", f"ipc://{self.folder}/socket", stderr=subprocess.DEVNULL, **options)
        return self.connect()

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def processes(self):
        """Maps each of this test's programs to its process id."""
        found = {}
        for entry in Path("/proc").glob("[0-9]*"):
            try:
                words = (entry / "cmdline").read_bytes().split(b"\0")
            except OSError:
                continue
            if bytes(self.folder) in words:
                found[Path(words[0].decode()).name] = int(entry.name)
        return found


class Peer:
    """A client that speaks pair0's framing by hand."""

    def __init__(self, place):
        """`place` is an ipc socket's path, or a connected socket."""
        is_connected = isinstance(place, socket.socket)
        self.socket = place if is_connected else socket.socket(socket.AF_UNIX)
        self.kind = b"\1" if self.socket.family == socket.AF_UNIX else b""
        self.socket.settimeout(60)
        self.transcript = []
        wait_for(lambda: is_connected or self.socket.connect_ex(str(place)) == 0, "gamed to listen")
        self.stream = self.socket.makefile("rb")
        self.socket.sendall(b"\0SP\0\0\x10\0\0")
        self.stream.read(8)

    def close(self):
        self.stream.close()
        self.socket.close()

    def send(self, text):
        body = text if isinstance(text, bytes) else text.encode()
        self.socket.sendall(self.kind + struct.pack(">Q", len(body)) + body)

    def receive(self):
        header = self.stream.read(len(self.kind) + 8)
        if not header:
            raise ConnectionResetError("the server has hung up")
        body = self.stream.read(int.from_bytes(header[-8:], "big"))
        self.transcript.append((body if body.startswith(b"[") else zlib.decompress(body)).decode())
        return self.transcript[-1]

    def until(self, *marks):
        """All that comes, up to the message that holds one of the marks."""
        heard = ""
        while not any(mark in heard for mark in marks):
            heard += self.receive()
        return heard

    def request(self, text, *marks):
        self.send(text)
        return self.until(*marks, "[refused]")

    def order(self, text):
        self.send(f"[command]{text}[/command]")
        return self.until("[done]", "[refused]")

    def pass_turn(self):
        """What comes until it is this client's turn again."""
        return self.order(END_TURN) + self.until(MY_TURN, "[game_over]")
