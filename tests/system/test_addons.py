"""Publishing, finding and installing add-ons, with our tools and with Wesnoth's."""
import gzip
import json
import random
import socket
import sqlite3
import struct
import subprocess
import sys
import unittest
import urllib.request
from contextlib import closing

from club import message
from harness import WESNOTH, Peer, key
from shop import Shop, files_of
from window import Window, my_move

STOCK_TOOL = WESNOTH / "data/tools/wesnoth_addon_manager"
BINARY = {"images/all.bin": bytes(range(256)) * 2 + b'\xc0\x80""\r\n#textdomain x\n', "images/deep/é noise.bin": random.Random(9).randbytes(200_000), "maps/empty": b""}


def need(name, **keys):
    return message("dependency", name=name, **keys)


class Addons(Shop):
    def setUp(self):
        super().setUp()
        self.open_shop()

    def stored(self, table="chunks"):
        with closing(sqlite3.connect(self.folder / "addons.db")) as db:
            return db.execute(f"SELECT count(*) FROM {table}").fetchone()[0]

    def test_publish_find_install_play_update_and_remove_with_a_dependency(self):
        self.publish("Art", files=BINARY)
        self.addon("ada", "new", "Clans", "--type", "era")
        clans = self.folder / "ada/data/add-ons/Clans"
        pbl = (clans / "_server.pbl").read_text().replace('dependencies=""', 'dependencies="Art"').replace("Say here what it is.", "Two quarrelsome peoples")
        (clans / "_server.pbl").write_text(pbl)
        self.addon("ada", "publish", clans)
        self.assertEqual(self.addon("bo", "search", "quarrel"), "Clans\t0.1.0\tera\t0\tClans\n")
        self.assertEqual(self.addon("bo", "install", "Clans"), "Installed Art 1.0\nInstalled Clans 0.1.0\n")
        self.assertEqual(files_of(self.folder / "bo/data/add-ons/Art"), files_of(self.folder / "drafts/Art"))
        played = subprocess.run(self.command("sim", "--addons", "Clans", "--era", "Clans", "--side", "1:Clans_north", "--turns", 3, userdata=self.folder / "bo"), capture_output=True, text=True)
        self.assertEqual((played.stdout, played.stderr.count("error")), ("1\t0\t3\n", 0))
        self.assertIn("1 of 6 chunks were new", self.publish("Art", "1.1"))
        self.assertEqual(self.addon("bo", "update"), "Installed Art 1.1\n")
        self.assertEqual(files_of(self.folder / "bo/data/add-ons/Art"), files_of(self.folder / "drafts/Art"))
        self.assertIn("Clans needs Art", self.addon("bo", "remove", "Art", status=1))
        for name in ("Clans", "Art"):
            self.addon("bo", "remove", name)
        self.assertEqual(list((self.folder / "bo/data/add-ons").iterdir()), [])

    def test_the_window_installs_a_campaign_that_is_played_at_once(self):
        self.addon("ada", "new", "Saga")
        self.addon("ada", "publish", self.folder / "ada/data/add-ons/Saga")
        self.addon("bo", "search")
        window = Window(self, self.folder / "bo")
        window.open()
        window.press("a", then="add-ons found: 1")
        window.press("Return", then="notice: Installed Saga 0.1.0")
        window.press("Escape", "c", then="showing Campaigns")
        window.type("saga")
        window.press("Return", then="said: There they are")
        window.press("space", then=my_move(1))
        window.press("ctrl+w", "a", then="add-ons found: 1")
        window.press("ctrl+d", then="notice: Removed Saga")

    def test_versions_are_chosen_to_fit_and_a_conflict_is_explained(self):
        for version in ("1.0", "1.9", "1.10", "2.0"):
            self.publish("Lib", version)
        self.publish("Old", more=need("Lib", least="1.2", below="2") + need("Frill", optional="yes"))
        self.publish("New", more=need("Lib", least="2"))
        self.publish("Lost", more="dependencies=Nowhere")
        self.addon("bo", "install", "Old")
        self.addon("bo", "update")
        self.assertIn("not Lib 2.0, since Old 1.0 needs Lib from 1.2 below 2", self.addon("bo", "install", "New", status=1))
        self.assertIn("Lost 1.0 needs Nowhere, which the server does not have", self.addon("bo", "install", "Lost", status=1))
        self.assertEqual(self.installed(), {"Lib": "1.10", "Old": "1.0"})
        self.addon("bo", "install", "Lib", "--release", "1.9")
        self.assertEqual(self.installed()["Lib"], "1.9")

    def test_owners_maintainers_and_keys(self):
        self.publish("Mine")
        self.addon("bo", "install", "Mine")
        self.assertIn("belongs to somebody else", self.publish("Mine", "2", who="cy", status=1))
        self.assertIn("published already", self.publish("Mine", "1.0.0", status=1))
        self.assertIn("more than case", self.publish("mine", status=1))
        cy, di = (self.addon(who, "key").strip() for who in ("cy", "di"))
        self.assertIn("does not maintain", self.addon("cy", "add-maintainer", "Mine", cy, status=1))
        self.addon("ada", "add-maintainer", "Mine", cy)
        self.addon("cy", "replace-key", "Mine", di)
        self.assertIn("belongs to somebody else", self.publish("Mine", "2", who="cy", status=1))
        self.publish("Mine", "2", who="di")
        self.assertEqual(self.addon("bo", "update"), "Installed Mine 2\n")
        self.addon("di", "withdraw", "Mine", "2")
        self.assertIn("Mine\t1.0\t", self.addon("bo", "search"))
        self.hexmarch("addon", "transfer", "Mine", cy)
        self.publish("Mine", "3", who="cy")
        self.assertIn("has vouched", self.addon("bo", "update", status=1))
        self.assertEqual(self.addon("bo", "update", "--accept-key"), "Installed Mine 3\n")
        self.hexmarch("addon", "hide", "Mine")
        self.assertEqual(self.addon("bo", "search"), "")

    def test_what_is_refused_stores_nothing(self):
        for name, files, cause in (("Case", {"a/b.cfg": "", "A/c.cfg": ""}, "more than case"), ("Broken", {"_main.cfg": "[unit_type]"}, "wml check")):
            self.assertIn(cause, self.publish(name, files=files, status=1))
        (self.draft("Linked") / "secret").symlink_to(self.folder / "addons.db")
        self.assertIn("is a link", self.publish("Linked", status=1))
        peer = Peer(socket.create_connection(("127.0.0.1", int(self.url.split(":")[-1]))))
        self.addCleanup(peer.close)
        peer.request(message("hello", protocol=1), "[welcome]")
        self.assertIn("signature is wrong", peer.request(message("offer", text=message("manifest"), key=self.addon("ada", "key").strip(), signature="A" * 86)))
        self.assertIn("not wanted", peer.request(message("put_chunk", hash="x", data="x")))
        for path in ("../up.cfg", "/etc/x", "a/../../b"):
            self.assertIn("climb out", self.upload_as_wesnoth({path: "x"}))
        self.server.kill()
        self.server.wait()
        self.open_shop("--max-megabytes", 1, "--max-files", 3)
        self.assertIn("1 MB at most", self.publish("Big", files={"zeros": bytes(2 << 20)}, status=1))
        self.assertIn("3 files at most", self.publish("Many", files=dict.fromkeys("abc", "x"), status=1))
        self.assertIn("1 MB at most", self.upload_as_wesnoth({"big": "x" * (3 << 19)}))
        self.assertEqual((self.stored(), self.stored("addons")), (0, 0))

    def upload_as_wesnoth(self, files):
        folder = message("dir", "".join(message("file", name=name, contents=text) for name, text in {"_main.cfg": "", **files}.items()), name="Raw")
        packet = gzip.compress(message("upload", message("data", folder), name="Raw", title="Raw", author="x", version=1, passphrase="p").encode())
        with socket.create_connection(("127.0.0.1", int(self.wesnoth.split(":")[1]))) as link, link.makefile("rb") as stream:
            link.sendall(bytes(4) + struct.pack(">I", len(packet)) + packet)
            return key(gzip.decompress(stream.read(struct.unpack(">II", stream.read(8))[1])).decode(), "message")

    def test_a_passphrase_and_what_is_ignored_stay_at_home_and_an_author_s_folder_is_safe(self):
        self.publish("Tidy", files={"_server.ign": "\ufeff*.xcf\r\nnotes/\r\n", "art.xcf": "x", "notes/plan": "x", "run.sh": "x", ".git/config": "x"})
        self.addon("bo", "install", "Tidy")
        folder = self.folder / "bo/data/add-ons/Tidy"
        self.assertEqual(sorted(path.name for path in folder.iterdir()), [".installed.cfg", "_main.cfg", "run.sh"])
        self.hexmarch("addon", "backup", self.folder / "copy.db")
        self.assertNotIn(b"sesame", (self.folder / "copy.db").read_bytes())
        self.assertIn(b"Tidy", (self.folder / "copy.db").read_bytes())
        (folder / "_server.pbl").write_text("")
        self.publish("Tidy", "2")
        for verb in ("install", "remove"):
            self.assertIn("left alone", self.addon("bo", verb, "Tidy", status=1))

    def test_a_server_that_alters_a_file_is_found_out(self):
        self.publish("Pure", files={"other": "# Vile 1.0\n"})
        with closing(sqlite3.connect(self.folder / "addons.db")) as db, db:
            db.execute("UPDATE chunks SET zlib = (SELECT max(zlib) FROM chunks)")
        self.assertIn("does not have the hash", self.addon("bo", "install", "Pure", status=1))
        self.assertEqual(self.installed(), {})

    def kill_midway(self, who, *words, server=False):
        process = self.start("addon", *words, "--server", self.url, userdata=self.folder / who, stderr=subprocess.PIPE, text=True)
        next(line for line in process.stderr if "30%" in line)
        (self.server if server else process).kill()
        process.communicate()

    def test_a_kill_leaves_the_earlier_state_and_the_transfer_resumes(self):
        self.publish("Big")
        self.addon("bo", "install", "Big")
        before = files_of(self.folder / "bo/data/add-ons/Big")
        draft = self.draft("Big", "2", files={"noise": random.Random(1).randbytes(400 << 16)})
        self.kill_midway("ada", "publish", draft, server=True)
        self.open_shop()
        self.assertIn("Big\t1.0\t", self.addon("bo", "search"))
        self.assertLess(int(self.addon("ada", "publish", draft).split(": ")[1].split()[0]), 290)
        self.kill_midway("bo", "update")
        self.assertEqual(files_of(self.folder / "bo/data/add-ons/Big"), before)
        self.assertGreater(len(list((self.folder / "bo").rglob("downloads/*"))), 100)
        self.addon("bo", "update")
        self.assertEqual(files_of(self.folder / "bo/data/add-ons/Big"), files_of(draft))

    def test_authors_text_stays_text_in_searches_and_on_the_web(self):
        text = "<script>alert('x')</script> \\ \"é\" &amp;\nsecond line"
        self.publish("Odd", more=f'description="{text.replace(chr(34), chr(34) * 2)}"\ntags="hard, long"')
        for words in (['"script', "alert("], ["--tag", "long"], ["--type", "other"]):
            self.assertIn("Odd", self.addon("bo", "search", *words))
        self.assertEqual(self.addon("bo", "search", "NOT", "*", "'; --") + self.addon("bo", "search", "--tag", "lon"), "")
        get = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
        with get(f"http://127.0.0.1:{self.web}/?q=%22%3E%3Cscript+alert") as page, get(f"http://127.0.0.1:{self.web}/addons.json") as listing:
            html = page.read().decode()
            self.assertEqual(json.load(listing)[0]["description"], text)
        self.assertIn("install Odd", html)
        self.assertNotIn("<script", html)

    def stock(self, *words):
        return subprocess.run([sys.executable, "-B", STOCK_TOOL, "-a", self.wesnoth, *map(str, words)], capture_output=True, text=True, timeout=60, cwd=self.folder).stdout

    @unittest.skipUnless(STOCK_TOOL.exists(), "wesnoth-1.16-tools is not installed")
    def test_the_round_trip_with_wesnoth_s_own_tool(self):
        draft = self.draft("Theirs", files=BINARY)
        self.assertIn("is published", self.stock("-u", draft))
        self.publish("Ours", files=BINARY)
        self.assertRegex(self.stock("-l"), r"(?s)other\tOurs\t.*other\tTheirs\t")
        for name in ("Theirs", "Ours"):
            self.stock("-d", name, "-c", self.folder / "fetched")
            self.addon("bo", "install", name)
            for copy in ("fetched", "bo/data/add-ons"):
                self.assertEqual(files_of(self.folder / copy / name), files_of(self.folder / "drafts" / name))
        self.assertIn("belongs to somebody else", self.stock("-u", self.draft("Ours", "2")))
        self.assertIn("is changed", self.stock("--change-passphrase", "Theirs", "open sesame", "another"))
        self.assertIn("is wrong", self.stock("-u", self.draft("Theirs", "2")))
        self.assertIn("is wrong", self.stock("-r", "Theirs", "open sesame"))
        self.assertIn("is withdrawn", self.stock("-r", "Theirs", "another"))
        self.assertNotIn("Theirs", self.stock("-l"))
        with closing(sqlite3.connect(self.folder / "addons.db")) as db:
            self.assertRegex(db.execute("SELECT max(passphrase) FROM addons").fetchone()[0], r"^\$argon2id\$")
