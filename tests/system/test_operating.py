"""What an operator relies on: backups, the quota, and the confinement of matches."""
import ctypes
import os
from pathlib import Path

from club import RECRUIT, Club
from harness import MY_TURN
from shop import Shop
from trial import Trial, tag


def lose_the_disk(case, database):
    case.server.kill()
    case.server.wait()
    for path in case.folder.glob(f"{database}*"):
        path.unlink()


class Games(Club):
    def test_a_backup_of_a_running_server_restores_accounts_and_games(self):
        self.open_server()
        self.person("Cy", password="long enough", register="yes")
        ada, _ = self.game("Ada", "Bo")
        ada.order(RECRUIT)
        self.hexmarch("backup", self.folder / "copy")
        self.assertEqual((self.folder / "copy").stat().st_mode & 0o77, 0)
        self.assertIn("already exists", self.hexmarch("backup", self.folder / "copy", status=1).stderr)
        lose_the_disk(self, "games.db")
        (self.folder / "copy").rename(self.folder / "games.db")
        self.open_server()
        self.person("Cy", password="long enough")
        self.assertIn('type="Levy"', "".join(self.back(ada, MY_TURN).transcript))

    def test_a_backup_of_nothing_is_refused(self):
        self.assertIn("there is no database", self.hexmarch("backup", self.folder / "copy", status=1).stderr)


class Addons(Shop):
    def test_a_backup_of_a_running_server_restores_releases(self):
        self.open_shop()
        self.publish("Saga")
        self.hexmarch("addon", "backup", self.folder / "copy")
        lose_the_disk(self, "addons.db")
        (self.folder / "copy").rename(self.folder / "addons.db")
        self.open_shop()
        self.addon("bo", "install", "Saga")
        self.assertEqual(self.installed(), {"Saga": "1.0"})

    def test_past_the_quota_uploads_are_refused_and_downloads_go_on(self):
        self.open_shop("--quota", 1)
        self.publish("Small")
        self.assertIn("is full", self.publish("Large", files={"noise": os.urandom(2 << 20)}, status=1))
        self.addon("bo", "install", "Small")
        self.assertEqual(self.installed(), {"Small": "1.0"})


def has_landlock():
    create_ruleset, version = 444, 1
    return ctypes.CDLL(None).syscall(create_ruleset, None, 0, version) > 0


class Confinement(Trial):
    def test_a_match_runs_under_seccomp(self):
        self.join()
        self.assertIn("Seccomp:\t2", Path(f"/proc/{self.processes()['hexmarch-match']}/status").read_text())

    def test_a_link_in_an_add_on_reaches_no_private_file(self):
        if not has_landlock():
            self.skipTest("the kernel has no Landlock")
        self.write("data/add-ons/Trial/plain.txt", "public")
        (self.folder / "data/add-ons/Trial/link.txt").symlink_to(self.write("author.key", "secret"))
        code = """for _, name in ipairs { "plain", "link" } do
            std_print(name, select(2, pcall(filesystem.read_file, "~add-ons/Trial/" .. name .. ".txt"))) end"""
        log = self.play(tag("lua", code=code), may_complain=True).log
        self.assertIn("public", log)
        self.assertNotIn("secret", log)

    def test_an_add_on_may_be_a_link_to_an_author_s_folder(self):
        (self.folder / "work").mkdir()
        (self.folder / "data/add-ons").mkdir(parents=True)
        (self.folder / "data/add-ons/Trial").symlink_to(self.folder / "work")
        self.assertIn("ran", self.play(tag("lua", code='std_print("ran")'), may_complain=True).log)

    def test_text_can_be_joined_deep_inside_a_coroutine(self):
        code = """local _ = wesnoth.textdomain "hexmarch"
            local function deep(n) return n == 0 and _"x" or deep(n - 1) .. "y" .. _"z" end
            for n = 1, 60 do std_print(#tostring(coroutine.wrap(deep)(n))) end"""
        self.assertIn("121", self.play(tag("lua", code=code), may_complain=True).log)
