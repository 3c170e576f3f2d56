"""A stranger's way in: clone, build, install or package, and play with no source tree left."""
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import ROOT, SANITIZED, WESNOTH, Case, wait_for
from window import Window, my_move

IS_ROOT = os.geteuid() == 0
CAN_HIDE = IS_ROOT and subprocess.run(["unshare", "--mount", "true"], stderr=subprocess.DEVNULL).returncode == 0
NOBODY = 65534


def run(*words, **options):
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, **options)
    if done.returncode:
        raise AssertionError(f"{words} failed:\n{done.stdout[-3000:]}{done.stderr[-3000:]}")
    return done.stdout + done.stderr


@unittest.skipIf(SANITIZED, "it makes a build of its own")
@unittest.skipUnless((ROOT / ".git").exists() and shutil.which("dpkg"), "it needs a git checkout, and dpkg")
class Packaging(Case):
    @classmethod
    def setUpClass(cls):
        cls.place = Path(tempfile.mkdtemp(prefix="hexmarch-packaging-"))
        cls.addClassCleanup(shutil.rmtree, cls.place)
        cls.place.chmod(0o755)
        clone, cls.prefix, cls.system = cls.place / "clone", cls.place / "any prefix", cls.place / "system"
        run("git", "-c", "safe.directory=*", "clone", "--quiet", ROOT.as_uri(), clone)
        run(clone / "deploy/run", "--version", env={**os.environ, "HEXMARCH_NO_CONTENT": "1"})
        run("cmake", "--install", clone / "build", "--prefix", cls.prefix)
        run("cpack", "-B", cls.place, cwd=clone / "build")
        shutil.rmtree(clone)
        (cls.server,), (cls.game,) = cls.place.glob("hexmarch-server_*.deb"), cls.place.glob("hexmarch_*.deb")
        cls.install(cls.system, cls.server, cls.game)

    @staticmethod
    def install(root, *packages):
        """The libraries are this machine's, which that root's list of packages does not know."""
        (root / "var/lib/dpkg").mkdir(parents=True)
        run("dpkg", f"--root={root}", "--force-depends,not-root,bad-path", "--log=/dev/null", "--install", *packages)

    def command(self, *words, data="builtin", userdata=None):
        """As an ordinary user; and root can hide this checkout from that user."""
        hide = ["unshare", "--mount", "sh", "-c", 'mount -t tmpfs none "$0" && exec "$@"', str(ROOT)]
        demote = ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups", "env", f"HOME={self.folder}"]
        return [*hide * CAN_HIDE, *demote * IS_ROOT, str(self.program), *super().command(*words, data=data, userdata=userdata)[1:]]

    def assert_plays(self, prefix):
        self.program = prefix / "bin/hexmarch"
        window = Window(self, self.folder)
        if IS_ROOT:
            os.chown(self.folder, NOBODY, NOBODY)
        for data, scenario in [("builtin", "twin_fords"), (WESNOTH, "multiplayer_Den_of_Onis")][:1 + WESNOTH.is_dir()]:
            self.assertRegex(self.hexmarch("sim", "--scenario", scenario, "--ai", "1:marshal_medium", "--ai", "2:idle", data=data).stdout, r"^1\t1\t")
            window.open("play", "--scenario", scenario, data=data, then="waiting for the orders" if data == "builtin" else "frame")
            wait_for(lambda: my_move(1) in window.logged() or window.press("Return"), "the first turn")
            window.press("alt+d")
            wait_for(lambda: my_move(2) in window.logged() or window.press("Return", "alt+d"), "the second turn")
            window.close()
            self.assertNotRegex(window.logged(), "hexmarch: (error|warning)")

    def test_a_build_installed_to_any_prefix_plays(self):
        self.assert_plays(self.prefix)

    def test_the_packages_play(self):
        self.assert_plays(self.system / "usr")

    def test_the_servers_need_no_sdl(self):
        self.assertNotRegex(run("dpkg-deb", "--field", self.server, "Depends"), "sdl|pango|cairo")
        self.assertRegex(run("dpkg-deb", "--field", self.game, "Depends"), "hexmarch-server.*libsdl2")
        self.install(self.folder, self.server)
        words = (self.folder / "usr/bin/hexmarch", "--data", "builtin", "--userdata", self.folder)
        self.assertEqual(run(words[0], "sim", "--turns", 2, *words[1:]), "1\t0\t2\n")
        self.assertIn("the window is in the package hexmarch", subprocess.run(words, capture_output=True, text=True).stderr)

    def test_the_desktop_entry_and_the_manual_pages_are_sound(self):
        share = self.system / "usr/share"
        self.assertEqual(run("desktop-file-validate", share / "applications/hexmarch.desktop"), "")
        self.assertTrue((share / "icons/hicolor/scalable/apps/hexmarch.svg").is_file())
        for page, option in (("man6/hexmarch.6", "--summarize FILE"), ("man8/hexmarch-server.8", "--max-games N")):
            self.assertEqual(run("groff", "-man", "-ww", "-z", share / "man" / page), "")
            self.assertIn(option, run("groff", "-man", "-Tascii", "-P-cbu", share / "man" / page))

    def test_completion(self):
        def complete(*words):
            script = 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _hexmarch "$1"; echo "${COMPREPLY[@]}"'
            return run("bash", "-c", script, self.system / "usr/share/bash-completion/completions/hexmarch",
                       self.system / "usr/bin/hexmarch", *words).split()
        self.assertEqual(complete("s"), ["sim", "screenshot", "serve"])
        self.assertEqual(complete("sim", "--sw"), ["--swap"])
        self.assertEqual(complete("addon", "i"), ["info", "install"])

    def test_the_services_verify_and_their_commands_start(self):
        for daemon, port in (("gamed", 15600), ("addond", 15700)):
            text = (self.system / f"usr/lib/systemd/system/hexmarch-{daemon}.service").read_text()
            unit = self.write(f"hexmarch-{daemon}.service", text.replace("=/usr/", f"={self.system}/usr/"))
            self.assertEqual(run("systemd-analyze", "verify", unit), "")
            run("systemd-analyze", "security", "--offline=yes", "--threshold=20", unit)
            settings = dict(re.findall(r"^(\w+)=(.*)", Path(re.search(r"^EnvironmentFile=(/.*)", unit.read_text(), re.M)[1]).read_text(), re.M))
            settings.update(STATE_DIRECTORY=str(self.place / daemon), LISTEN=settings["LISTEN"].replace(str(port), "0"))
            with subprocess.Popen(["sh", "-c", "exec " + re.search(r"^ExecStart=(.*)", unit.read_text(), re.M)[1]],
                                  env=settings, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
                invitation = server.stdout.readline()
                server.terminate()
            self.assertRegex(invitation, r"^tls\+tcp://127.0.0.1:\d+/MII")
            self.assertEqual(server.returncode, 0)
