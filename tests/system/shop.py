"""An add-on server on loopback, and authors and players with user data of their own."""
import re
import subprocess

from club import free_port
from harness import Case


def files_of(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file() and not re.match(r"\.|_server\.|_info\.", path.name)}


class Shop(Case):
    def open_shop(self, *words):
        self.web, self.wesnoth = free_port(), f"127.0.0.1:{free_port()}"
        self.server = self.start("addon", "serve", "--listen", getattr(self, "url", "tcp://127.0.0.1:0"), "--web", f"http://127.0.0.1:{self.web}",
                                 "--wesnoth-listen", self.wesnoth, *words, stdout=subprocess.PIPE, text=True)
        self.url = self.server.stdout.readline().strip()
        self.server.stdout.close()

    def addon(self, who, *words, status=0):
        done = subprocess.run(self.command("addon", *words, "--server", self.url, userdata=self.folder / who), capture_output=True, text=True, timeout=120)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stderr if status else done.stdout

    def draft(self, name, version="1.0", more="", files=None):
        self.write(f"drafts/{name}/_main.cfg", f"# {name} {version}\n")
        self.write(f"drafts/{name}/_server.pbl", f'title="{name}"\nauthor=Ada\ntype=other\nversion="{version}"\npassphrase="open sesame"\n{more}\n')
        for path, content in (files or {}).items():
            self.write(f"drafts/{name}/{path}", content)
        return self.folder / "drafts" / name

    def publish(self, *draft, who="ada", status=0, **keys):
        return self.addon(who, "publish", self.draft(*draft, **keys), status=status)

    def installed(self, who="bo"):
        return dict(line.split("\t")[:2] for line in self.addon(who, "list").splitlines())
