"""A server on loopback, and people to play on it."""
import os
import socket
import subprocess

from harness import MY_TURN, Case, Peer, key, tags

RECRUIT = "[recruit]\ntype=Levy\n[/recruit]"


def message(name, body="", /, **keys):
    return f"[{name}]\n" + "".join(f'{key}="{str(value).replace(chr(34), chr(34) * 2)}"\n' for key, value in keys.items()) + f"{body}[/{name}]\n"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Club(Case):
    def open_server(self, *words, url="tcp://127.0.0.1:0"):
        with (self.folder / "server.log").open("a") as log:
            self.server = self.start("serve", "--listen", url, *words, stdout=subprocess.PIPE, stderr=log, text=True, env={**os.environ, "HEXMARCH_LOG": "info"})
        self.invitation = self.server.stdout.readline().strip()
        self.server.stdout.close()
        self.port = int(self.invitation.split("/")[2].split(":")[1])

    def dial(self):
        link = socket.create_connection(("127.0.0.1", self.port))
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        peer = Peer(link)
        self.addCleanup(peer.close)
        return peer

    def visitor(self):
        peer = self.dial()
        peer.request(message("hello", protocol=1), "[welcome]")
        return peer

    def person(self, name, **keys):
        peer = self.visitor()
        peer.name, peer.token = name, key(peer.request(message("login", name=name, **keys), "[logged_in]"), "token")
        self.assertTrue(peer.token, peer.transcript[-1])
        return peer

    def back(self, gone, *marks):
        """The same person on a new connection, in the same room."""
        gone.close()
        peer = self.person(gone.name, token=gone.token)
        peer.request(message("join_game", room=self.room), *marks)
        return peer

    def host(self, peer, sides=2, setup=None, **keys):
        seats = "".join(message("side", side=side, faction="Wardens") for side in range(1, sides + 1))
        answer = peer.request(message("host_game", message("setup", seats, **{"scenario": "twin_fords", **(setup or {})}), **keys), "[in_room]")
        self.room = key(answer, "id")
        return answer

    def game(self, *names, setup=None, **keys):
        """Under way, with the first to move."""
        players = [self.person(name) for name in names]
        self.host(players[0], len(players), setup, **keys)
        for player in players[1:]:
            player.request(message("join_game", room=self.room), "[in_room]")
        players[0].request(message("start_game"), MY_TURN, "[question]")
        for player in players[1:]:
            player.until("[status]")
        self.game_id = key(tags("".join(players[0].transcript), "joined")[0], "game")
        return players

    def observer(self, name="Olive"):
        peer = self.person(name)
        peer.request(message("join_game", room=self.room), "[status]")
        return peer


def settle(peer):
    """All that has been sent to it so far, by gamed and by its match."""
    peer.request(message("ask", message("nothing")))
    return "".join(peer.transcript)
