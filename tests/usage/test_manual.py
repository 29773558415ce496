"""The README's example runs, and the manual's links and make targets exist."""

import re
import textwrap
import unittest

from harness.bench import blocks
from harness.host.paths import ROOT
from tests.support import make

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/*/*.md")]


class Manual(unittest.TestCase):
    def test_the_readme_shows_an_example_that_runs(self):
        shown = re.search(r"```c\n(.*?)```", (ROOT / "README.md").read_text(), re.S)[1]
        self.assertIn(textwrap.indent(shown, "    "), (ROOT / "examples/quickstart.c").read_text())
        done = make("run", "PROGRAM=examples/quickstart.c")
        self.assertEqual(done.returncode, 0, done.stdout)
        self.assertIn("the same secret", done.stdout)

    def test_every_figure_in_the_readme_stands_in_a_block(self):
        by_hand = blocks.BLOCK.sub("", (ROOT / "README.md").read_text())
        self.assertEqual(re.findall(r"\d+(?:,\d{3})+", by_hand), [])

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
