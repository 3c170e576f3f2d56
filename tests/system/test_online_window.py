"""Real windows on a real server."""
import socket
import threading

import tale
from club import Club, message
from harness import MY_TURN, key
from trial import event, tag
from window import Window, my_move

GAME = "showing the game"


class Cable:
    """Passes TCP on to the server, until it is cut."""

    def __init__(self, case, port):
        self.door, self.ends, self.is_cut = socket.create_server(("127.0.0.1", 0)), [], False
        self.port = self.door.getsockname()[1]
        threading.Thread(target=self.accept, args=(port,), daemon=True).start()
        case.addCleanup(self.door.close)
        case.addCleanup(self.door.shutdown, socket.SHUT_RDWR)
        case.addCleanup(self.cut)

    def accept(self, port):
        while True:
            try:
                near = self.door.accept()[0]
            except OSError:
                return
            if self.is_cut:
                near.close()
                continue
            far = socket.create_connection(("127.0.0.1", port))
            self.ends += [near, far]
            for source, sink in ((near, far), (far, near)):
                threading.Thread(target=self.carry, args=(source, sink), daemon=True).start()

    @staticmethod
    def carry(source, sink):
        try:
            while data := source.recv(65536):
                sink.sendall(data)
        except OSError:
            pass

    def cut(self):
        self.is_cut = True
        while self.ends:
            with self.ends.pop() as end:
                try:
                    end.shutdown(socket.SHUT_RDWR)
                except OSError:
                    pass


class OnlineWindows(Club):
    def join(self, name, invitation=None, then="showing Lobby"):
        window = Window(self, self.folder / name)
        window.open("play", "--join", invitation or self.invitation, "--name", name, then=then)
        return window

    def test_two_windows_and_an_observer_play_a_game_with_a_link_cut_and_restored(self):
        self.open_server(url="tls+tcp://127.0.0.1:0")
        cable = Cable(self, self.port)
        ada, bo = self.join("Ada"), self.join("Bo", self.invitation.replace(f":{self.port}/", f":{cable.port}/"))
        bo.type("hello <b>")
        bo.press("Return")
        ada.expect("notice: Bo: hello <b>")
        ada.press("ctrl+n", then="showing New Game")
        ada.press("Return", then="showing Room")
        bo.press("Return", then="showing Room")
        ada.press("ctrl+Return", then=my_move(1))
        ada.press("ctrl+r", then="showing Recruit")
        ada.press("Return", then=my_move(1))
        olive = self.join("Olive")
        olive.press("Return", then=GAME)

        cable.cut()
        bo.expect("showing Reconnecting")
        ada.press("ctrl+space", then="turn 1: side 2 is to move")
        cable.is_cut = False
        bo.expect("turn 1: waiting for the orders of side 2")
        bo.press("ctrl+r", then="showing Recruit")
        bo.press("Return", then="turn 1: waiting for the orders of side 2")
        bo.press("m", then="showing Speak")
        bo.type("back again")
        bo.press("Return", "ctrl+space")
        for window in (ada, olive):
            window.expect("notice: Bo: back again")
        ada.expect(my_move(2))
        ada.press("alt+p", then="showing Seats")
        ada.press("Escape", then=GAME)
        ada.press("colon", then="showing Type a Command")
        ada.type("surrender")
        ada.press("Return", "Return", then="showing Defeat")
        bo.expect("showing Victory")
        olive.expect("showing The game is over")
        bo.press("Return", then="showing Lobby")
        self.hexmarch("replay", "export", 1, self.folder / "game.cfg")
        self.assertEqual((self.folder / "game.cfg").read_text().split("[replay]")[1].count("[recruit]"), 2)

    def test_another_certificate_is_refused(self):
        self.open_server(url="tls+tcp://127.0.0.1:0")
        certificate = self.invitation.split("/")[3]
        self.server.kill()
        self.server.wait()
        (self.folder / "server.pem").unlink()
        self.open_server(url="tls+tcp://127.0.0.1:0")
        self.join("Ada", f"tls+tcp://127.0.0.1:{self.port}/{certificate}", then="certificate is not the one")
        self.assertNotIn("event=login", (self.folder / "server.log").read_text())

    def test_a_player_hosts_and_another_types_the_invitation(self):
        ada, bo = Window(self, self.folder / "Ada"), Window(self, self.folder / "Bo")
        ada.open("play", "--host", "tls+tcp://127.0.0.1:0", "--name", "Ada", then="showing Lobby")
        bo.open()
        bo.press("m", then="showing Play Online")
        bo.xdotool("type", "--delay", 1, ada.logged().split("the invitation is ")[1].split()[0])
        bo.press("Return", then="showing Lobby")
        ada.press("ctrl+k")
        bo.press("ctrl+k", then=GAME)
        ada.expect(my_move(1))

    def test_a_missing_add_on_is_offered_a_password_asked_and_a_question_survives_the_server(self):
        choice = tale.say("Which?", *(tag("option", tag("command", tale.chat(f"took {way}")), label=way) for way in ("left", "right")))
        self.write("data/add-ons/Fork/_main.cfg", tag("modification", event("side 2 turn 1", choice), id="fork"))
        self.open_server()
        ada = self.person("Ada")
        self.host(ada, setup={"addons": "Fork", "modifications": "fork"}, password="sesame")
        bo = self.join("Bo")
        bo.press("Return", then="showing Add-on Needed")
        bo.press("Return", then="showing Password")
        bo.type("sesame")
        bo.press("Return", then="showing Room")
        self.assertEqual((self.folder / "Bo/data/add-ons/Fork/_main.cfg").read_text(), (self.folder / "data/add-ons/Fork/_main.cfg").read_text())
        ada.request(message("start_game"), MY_TURN)
        ada.send(message("command", message("end_turn")))
        bo.expect("showing a question")
        self.server.kill()
        self.server.wait()
        bo.expect("showing Reconnecting")
        self.open_server(url=self.invitation)
        bo.expect("showing a question")
        bo.press("Down", "Return", then="notice: took right")
        self.assertEqual(key(self.back(ada, "[status]").transcript[-1].split("[status]")[-1], "current_side"), "2")
