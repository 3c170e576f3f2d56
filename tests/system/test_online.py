"""The lobby, rooms, seats, observers and limits, over the protocol."""
import base64
import re
import socket
import sqlite3
import ssl
import struct
import time
import urllib.request
import zlib
from contextlib import closing

import tale
from club import RECRUIT, Club, free_port, message, settle
from harness import END_TURN, MY_TURN, ROOT, Peer, key, tags
from trial import event, tag


class People(Club):
    def refusal(self, **keys):
        return key(self.visitor().request(message("login", **keys), "[logged_in]"), "reason")

    def test_an_account_needs_its_password_which_is_kept_as_argon2id(self):
        self.open_server()
        self.person("Ada", password="correct horse", register="yes").close()
        self.assertIn("needs its password", self.refusal(name="ADA"))
        self.assertIn("not the password", self.refusal(name="Ada", password="battery staple"))
        self.assertIn("has an account already", self.refusal(name="Ada", password="battery staple", register="yes"))
        token = self.person("ada", password="correct horse").token
        with closing(sqlite3.connect(self.folder / "games.db")) as db:
            stored = "\n".join(db.iterdump())
        self.assertIn("$argon2id$", stored)
        self.assertFalse("correct horse" in stored or token in stored)

    def test_a_guest_s_name_is_its_own_while_it_is_here(self):
        self.open_server()
        first = self.person("Bo")
        self.assertIn("a guest is using", self.refusal(name="bo"))
        self.assertIn("a name is", self.refusal(name="B\u043e"))
        self.person("Bo", token=first.token)
        self.assertIn("somewhere else", first.until("[refused]"))

    def test_the_lobby_is_live_and_whispers_are_private(self):
        self.open_server()
        ada, bo = self.person("Ada"), self.person("Bo")
        for peer in (ada, bo):
            peer.request(message("enter_lobby"), "[lobby]")
        cy = self.person("Cy")
        self.assertIn('name="Cy"', ada.until("[person]"))
        self.host(cy, name="Tuesday")
        self.assertIn('name="Tuesday"', ada.until("[room]"))
        ada.send(message("say", text="psst", to="cy"))
        ada.send(message("say", text='"hello" [b]'))
        self.assertNotIn("psst", bo.until('""hello"" [b]'))
        self.assertIn("psst", cy.until("[said]"))
        cy.close()
        self.assertIn('state="over"', ada.until("online=no"))

    def test_an_operator_mutes_kicks_and_bans(self):
        self.open_server("--operator", "Boss")
        self.assertIn("has to be registered", self.refusal(name="Boss"))
        boss, rude = self.person("Boss", password="the operator", register="yes"), self.person("Rude")
        self.assertIn("only an operator", rude.request(message("moderate", action="kick", name="Boss")))
        boss.request(message("moderate", action="mute", name="Rude"), "[done]")
        self.assertIn("muted", rude.request(message("say", text="hey")))
        boss.request(message("moderate", action="kick", name="Rude"), "[done]")
        self.assertIn("sent you away", rude.until("[refused]"))
        self.assertIn("muted", self.person("Rude").request(message("say", text="hey")))
        boss.request(message("moderate", action="ban", name="Rude"), "[done]")
        self.assertIn("banned", self.refusal(name="rude"))
        boss.request(message("moderate", action="unban", name="Rude"), "[done]")
        self.person("Rude")

    def quick_match(self, *options):
        self.open_server(*options)
        ada, bo = (self.person(name, password="long enough", register="yes") for name in ("Ada", "Bo"))
        ada.request(message("quick_match"), "[queued]")
        bo.send(message("quick_match"))
        ada.until(MY_TURN)
        ada.order("[surrender][/surrender]")
        self.assertEqual(key(bo.until("[game_over]").split("[game_over]")[1], "winners"), "2")
        return [key(self.person(peer.name, token=peer.token).transcript[-1], "rating") for peer in (ada, bo)]

    def test_a_quick_match_is_friendly_unless_ratings_are_on(self):
        self.assertEqual(self.quick_match(), ["", ""])

    def test_with_ratings_the_winner_gains(self):
        self.assertEqual(self.quick_match("--ratings"), ["1484", "1516"])


class Rooms(Club):
    def setUp(self):
        super().setUp()
        self.open_server()

    def test_password_seats_and_start(self):
        ada, bo = self.person("Ada"), self.person("Bo")
        self.assertIn("password=yes", self.host(ada, password="sesame"))
        self.assertIn("nobody has taken side 2", ada.request(message("start_game")))
        self.assertIn("not the game's password", bo.request(message("join_game", room=self.room, password="guess")))
        bo.request(message("join_game", room=self.room, password="sesame"), "[in_room]")
        self.assertIn("only the host", bo.request(message("set_seat", side=1, faction="Fenborn")))
        self.assertIn("only the host", bo.request(message("start_game")))
        bo.request(message("set_seat", side=2, faction="Fenborn", gold=9999), 'faction="Fenborn"')
        bo_side = [side for side in tags(ada.request(message("start_game"), MY_TURN), "side") if key(side, "side") == "2"][-1]
        self.assertEqual((key(bo_side, "faction"), key(bo_side, "current_player")), ("Fenborn", "Bo"))
        self.assertNotIn("gold=9999", bo.until("[status]"))

    def test_a_game_that_cannot_start_says_why_and_the_room_stays(self):
        ada = self.person("Ada")
        self.host(ada, 1, {"scenario": "nowhere"})
        self.assertIn("nowhere", key(ada.request(message("start_game")), "reason"))
        self.assertEqual(key(ada.until("[in_room]"), "state"), "waiting")

    def test_nobody_acts_for_another_side_or_out_of_turn(self):
        ada, bo = self.game("Ada", "Bo")
        for peer in (bo, self.observer()):
            for order in (RECRUIT, END_TURN, "[surrender][/surrender]"):
                self.assertIn("not your turn", peer.order(order))
            self.assertIn("not your turn", peer.request(message("command", END_TURN, peer=1)))
            self.assertIn("not a request", peer.request(message("seats", message("peer", id=2, sides=1))))
            self.assertIn("passed on by its player", peer.request(message("set_seat", side=1, player=peer.name)))
        self.assertIn("passed on by its player", ada.request(message("set_seat", side=2, player="Ada")))
        self.assertIn("[done]", ada.order(END_TURN))
        self.assertIn("not your turn", ada.order(RECRUIT))

    def test_team_chat_stays_in_the_team(self):
        ada, bo, cy, di = self.game("Ada", "Bo", "Cy", "Di", setup={"scenario": "four_banners"})
        teams = [key(seat, "team_name") for seat in tags(self.observer().transcript[2], "seat")]
        ada.request(message("say", text="flank them", team="yes"), "[said]")
        ada.request(message("say", text="good luck"), "[said]")
        self.assertEqual(["flank them" in peer.until("good luck") for peer in (bo, cy, di)], [team == teams[0] for team in teams[1:]])

    def test_a_seat_is_held_and_then_passes_to_the_ai_and_to_an_observer(self):
        ada, bo = self.game("Ada", "Bo")
        bo.close()
        ada.order(END_TURN)
        self.assertIn("not your turn", ada.order(END_TURN))
        self.assertIn("another team", ada.request(message("set_seat", side=2, player="Ada")))
        self.assertEqual(key(tags(ada.request(message("set_seat", side=2, controller="ai"), MY_TURN), "turn_began")[-1], "turn"), "2")
        olive = self.observer()
        ada.request(message("set_seat", side=2, player="Olive"), "[in_room]")
        ada.order(END_TURN)
        self.assertEqual(key(tags(olive.until(MY_TURN), "joined")[-1], "sides"), "2")

    def test_a_question_waits_for_its_player_to_come_back(self):
        choice = tale.say("Which?", *(tag("option", tag("command", tale.chat(f"took {way}")), label=way) for way in ("left", "right")))
        self.write("data/add-ons/Fork/_main.cfg", tag("modification", event("side 1 turn 1", choice), id="fork"))
        ada, bo = self.game("Ada", "Bo", setup={"addons": "Fork", "modifications": "fork"})
        self.assertIn("a question is waiting", bo.request(message("answer", message("input", value=1))))
        ada = self.back(ada, "[question]")
        self.assertIn("took right", ada.request(message("answer", message("input", value=2)), MY_TURN))
        self.assertNotIn("Which?", settle(bo))

    def test_the_timer_ends_a_turn(self):
        ada, bo = self.game("Ada", "Bo", turn_seconds=1)
        self.assertIn("[timer]", bo.until(MY_TURN))

    def test_a_game_is_closed_to_spies_until_it_is_over(self):
        ada, bo = self.game("Ada", "Bo", setup={"fog": "yes", "seed": "known"})
        ada.order(RECRUIT)
        spy = self.person("Spy")
        for verb, keys in (("export_game", {}), ("describe_game", {}), ("resume_game", {}), ("resume_game", {"turn": 1}), ("watch_replay", {"position": 9}), ("delete", {})):
            self.assertRegex(spy.request(message(verb, game=self.game_id, **keys)), "still being played|not yours", verb)
        spy.request(message("watch_replay", game=self.game_id), "[status]")
        self.assertIn("until the game is over", spy.request(message("view", side=1)))
        self.assertIn("when the game is over", spy.request(message("ask", message("statistics", side=1))))
        spy.request(message("seek", turn=9), "[done]")
        self.assertNotIn("[unit]", "".join(spy.transcript))
        self.assertNotIn("known", settle(bo))
        ada.order("[surrender][/surrender]")
        self.assertEqual(key(spy.request(message("list_replays"), "[replays]"), "game"), self.game_id)
        self.assertIn("[recruit]", spy.request(message("export_game", game=self.game_id), "[exported]"))

    def test_one_person_s_own_games_are_not_another_s(self):
        ada, bo = self.person("Ada"), self.person("Bo")
        ada.request(message("create_game", message("setup")), MY_TURN)
        self.assertIn("[game]", ada.request(message("list_games"), "[games]"))
        self.assertNotIn("[game]", bo.request(message("list_games"), "[games]"))
        self.assertIn("not yours", bo.request(message("delete", game=1)))
        self.assertIn("own user", bo.request(message("import_game")))

    def test_an_add_on_is_named_by_its_hash_and_can_be_fetched(self):
        self.write("data/add-ons/Extra/_main.cfg", tag("modification", id="extra"))
        self.write("data/add-ons/Extra/_server.pbl", "passphrase=secret")
        ada = self.person("Ada")
        first = key(self.host(ada, setup={"addons": "Extra"}), "hash")
        self.write("data/add-ons/Extra/images/a.png", bytes(range(256)))
        self.assertNotEqual(key(self.host(ada, setup={"addons": "Extra"}).split("[in_room]")[-1], "hash"), first)
        files = tags(ada.request(message("fetch_addon", room=self.room, name="Extra"), "[file]"), "file")
        self.assertEqual([key(file, "path") for file in files], ["_main.cfg", "images/a.png"])
        self.assertEqual(base64.b64decode(key(files[1], "data")), bytes(range(256)))
        self.assertIn("cannot be an add-on's name", self.host(self.person("Bo"), setup={"addons": "../.."}))


class Limits(Club):
    def test_what_is_wrong_with_a_message_is_named(self):
        self.open_server()
        self.assertIn("protocol 1, not '2'", self.dial().request(message("hello", protocol=2)))
        peer = self.visitor()
        for sent, cause in (("[a]", "a"), ("[a][/a][b][/b]", "exactly one tag"), ("[dance][/dance]", "[dance] is not a request"),
                            ("[a]" * 2000, "nest at most"), (zlib.compress(b" " * 10**7), "more than"), (message("say", text="x"), "[login] has to come first")):
            self.assertIn(cause, key(peer.request(sent), "reason"))
        peer.socket.sendall(struct.pack(">Q", 1 << 40))
        self.assertIn("65536 bytes long at most", peer.until("[refused]"))
        self.assertRaises(ConnectionResetError, peer.receive)

    def test_a_flood_is_refused(self):
        self.open_server()
        peer = self.visitor()
        for _ in range(450):
            peer.send(message("ping"))
        self.assertIn("too many messages", peer.until("[refused]"))

    def test_connections_and_games_are_limited(self):
        self.open_server("--max-connections", 2, "--max-games", 1)
        ada, bo = self.person("Ada"), self.person("Bo")
        self.assertIn("server is full", self.dial().until("[refused]"))
        ada.request(message("create_game", message("setup")), MY_TURN)
        self.assertIn("all the 1 games", bo.request(message("create_game", message("setup"))))

    def test_peers_that_stall_or_stay_silent_do_not_stop_a_game(self):
        self.open_server()
        ada, bo = self.game("Ada", "Bo")
        deaf, halting = self.observer(), self.dial()
        deaf.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        halting.socket.sendall(struct.pack(">Q", 500) + b"[hel")
        self.addCleanup(socket.create_connection(("127.0.0.1", self.port)).close)
        for _ in range(20):
            for mover, waiter in ((ada, bo), (bo, ada)):
                mover.order(END_TURN)
                heard = waiter.until(MY_TURN)
        self.assertIn("turn=21\n", heard)

    def test_plain_tcp_is_for_loopback_alone(self):
        self.assertIn("needs tls+tcp://", self.hexmarch("serve", "--listen", "tcp://0.0.0.0:0", status=1).stderr)

    def test_tls_with_the_certificate_of_the_invitation_which_outlasts_a_restart(self):
        self.open_server(url="tls+tcp://127.0.0.1:0")
        certificate = self.invitation.split("/")[3]
        self.server.kill()
        self.server.wait()
        self.open_server(url="tls+tcp://127.0.0.1:0")
        context = ssl.create_default_context(cadata=base64.urlsafe_b64decode(certificate))
        peer = Peer(context.wrap_socket(socket.create_connection(("127.0.0.1", self.port)), server_hostname="hexmarch"))
        self.addCleanup(peer.close)
        self.assertIn("[welcome]", peer.request(message("hello", protocol=1), "[welcome]"))
        self.assertEqual((self.folder / "server.pem").stat().st_mode & 0o077, 0)

    def test_metrics_health_and_the_log(self):
        port = free_port()
        self.open_server("--metrics", f"http://127.0.0.1:{port}")
        self.game("Ada", "Bo", name='x" event="forged')
        time.sleep(0.3)
        get = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
        with get(f"http://127.0.0.1:{port}/metrics") as metrics, get(f"http://127.0.0.1:{port}/health") as health:
            self.assertRegex(metrics.read().decode(), r"(?s)\nhexmarch_connections 2\n.*\nhexmarch_matches 1\n")
            self.assertEqual(health.read(), b"ok\n")
        self.assertIn('event=entered address="127.0.0.1" name="Ada" room="x\\" event=\\"forged"', (self.folder / "server.log").read_text())


class Manual(Club):
    def test_the_protocol_s_page_has_every_request_answer_order_and_cue_and_no_other_request(self):
        page = (ROOT / "docs/protocol.md").read_text()
        lobby = "".join(path.read_text() for path in (ROOT / "gamed/lobby").glob("*.c"))
        match = "".join(path.read_text() for folder in ("worker", "match") for path in (ROOT / "gamed" / folder).glob("*.c"))
        requests = set(re.findall(r'\{ "(\w+)", on_', lobby))
        sent = re.findall(r'(?:client_answer_if\(true, client, wml_new|\*(?:welcome|answer|said|left|lists|games|replays|bundle|joined|told|done|timer|cue|over) = wml_new)\("(\w+)"', lobby + match)
        names = {*requests, *sent, *re.findall(r'\{ "(\w+)", \w+_check,', match)} - {"take_side", "update_shroud", "random_seed"}  # those are the journal's own
        self.assertGreater(len(names), 70)
        self.assertEqual([name for name in sorted(names) if f"[{name}]" not in page], [])
        section = page.split("## Client to gamed")[1].split("## Orders")[0]
        listed = {name for cell in re.findall(r"^\| (`.*?) \|", section, re.M) for name in re.findall(r"(?:^|, )`\[(\w+)\]", cell.split(" with ")[0])}
        self.assertEqual(listed, requests)
