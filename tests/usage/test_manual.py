"""The README's example runs, and the manual's links and make targets exist."""

import re
import textwrap
import unittest

from harness.bench import peers, results
from harness.host.paths import ROOT
from tests.support import make

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*/*.md")]


class Manual(unittest.TestCase):
    def test_the_readme_shows_an_example_that_runs(self):
        shown = re.search(r"```c\n(.*?)```", (ROOT / "README.md").read_text(), re.S)[1]
        self.assertIn(textwrap.indent(shown, "    "), (ROOT / "examples/quickstart.c").read_text())
        done = make("run", "PROGRAM=examples/quickstart.c")
        self.assertEqual(done.returncode, 0, done.stdout)
        self.assertIn("the same secret", done.stdout)

    def test_every_figure_in_the_readme_is_a_recorded_one(self):
        ours = [build.figures for build in results.load_present().values()]
        theirs = [peer.figures for peer in peers.load().peers.values()]
        recorded = {value for figures in (*ours, *theirs) for value in figures.values()}
        expanded = "ML-DSA-65 expanded/{}/cycles".format
        recorded |= {f[expanded("expand_sk")] + f[expanded("sign")] for f in ours}
        shown = re.findall(r"\d+(?:,\d{3})+", (ROOT / "README.md").read_text())
        self.assertGreater(len(shown), 20)
        self.assertEqual({int(n.replace(",", "")) for n in shown} - recorded, set())

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for target in re.findall(r"\]\((?!http)([^)#\s]+)[^)]*\)", page.read_text()):
                self.assertTrue((page.parent / target).exists(), f"{page.name} links to {target}")

    def test_make_targets_exist(self):
        targets = set(re.findall(r"make (\S+)", make("help").stdout))
        for page in PAGES:
            named = re.findall(
                r"(?:`|^)make (?:[A-Z_0-9]+=\S+ )*([a-z][\w-]*)", page.read_text(), re.M
            )
            self.assertEqual(set(named) - targets, set(), page.name)
