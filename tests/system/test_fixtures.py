"""What each release stored still opens. tests/fixtures/make says what is in each folder; its keys were
made for it, and guard nothing."""
import shutil

from club import Club, message
from harness import MY_TURN, ROOT, key
from shop import Shop
from test_saves import let_ai_play
from window import Window


class Release:
    def setUp(self):
        super().setUp()
        shutil.copytree(self.stored, self.folder, dirs_exist_ok=True)

    def test_the_save_and_the_replay_give_the_same_boards(self):
        for name in ("save", "replay"):
            self.assertEqual(self.hexmarch("replay", "trace", self.folder / f"{name}.gz").stdout, (self.folder / f"{name}.trace").read_text())

    def test_saved_games_go_on(self):
        peer = self.serve()
        self.assertIn('name="At the ford"', peer.request(message("list_games"), "[games]"))
        imported = self.hexmarch("replay", "import", self.folder / "save.gz").stdout.strip()
        for place in ({"save": 1}, {"game": imported}):
            self.assertIn("turn=5\n", peer.request(message("resume_game", **place), MY_TURN))
            heard = let_ai_play(peer, 1)[0]
            self.assertIn("turn=6\n", heard)
            self.assertNotIn("[error]", heard)

    def test_accounts_and_rooms_are_kept(self):
        self.open_server()
        self.person("Cy", password="long enough")
        ada = self.person("Ada", token=(self.folder / "Ada.token").read_text())
        self.assertIn('type="Levy"', ada.request(message("join_game", room=1), MY_TURN))

    def test_invitations_stay_good(self):
        self.open_server(url="tls+tcp://127.0.0.1:0")
        self.assertEqual(self.invitation.split("/")[3], (self.folder / "certificate").read_text())

    def test_add_ons_keep_their_files_and_their_author(self):
        self.open_shop()
        self.addon("bo", "install", "Saga")
        self.assertEqual((self.folder / "bo/data/add-ons/Saga/notes.txt").read_text(), "Long ago")
        self.assertIn("somebody else", self.publish("Saga", "1.1", who="bo", status=1))
        self.publish("Saga", "1.1", who=".")
        self.assertEqual(self.installed("."), {"Saga": "1.0"})
        self.addon(".", "install", "Saga")
        self.assertEqual(self.installed("."), {"Saga": "1.1"})

    def test_preferences_are_kept(self):
        window = Window(self, self.folder)
        window.open("play", "--scenario", "twin_fords", then="waiting for the orders")
        window.press("ctrl+g")
        window.close()
        kept = (self.folder / "preferences.cfg").read_text()
        self.assertEqual((key(kept, "grid"), key(kept, "speed")), ("no", "200"))


for folder in (ROOT / "tests/fixtures").glob("[0-9]*"):
    name = "Release_" + folder.name.replace(".", "_")
    globals()[name] = type(name, (Release, Club, Shop), {"stored": folder})
