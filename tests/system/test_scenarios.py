import re
import shutil

from harness import ROOT, Case

FOLDER = ROOT / "tests/scenarios"


class Scenarios(Case):
    def setUp(self):
        super().setUp()
        shutil.copytree(FOLDER, self.folder / "data/add-ons/Tests")

    def test_every_scenario_passes(self):
        ids = [name for path in sorted(FOLDER.glob("[a-z]*.cfg")) for name in re.findall(r"\{CASE (\w+)", path.read_text())]
        done = self.hexmarch("test", *ids)
        self.assertEqual(done.stdout, "".join(f"0\t{name}\n" for name in ids))
        self.assertEqual(done.stderr, "")

    def test_a_false_assertion_fails(self):
        self.assertEqual(self.hexmarch("test", "meant_to_fail", status=1).stdout, "1\tmeant_to_fail\n")
