"""The README's example runs, the manual is short, and its links and make targets exist."""

import re
import subprocess
import tempfile
import textwrap
import unittest
from pathlib import Path

from harness.bench import blocks
from harness.host.paths import ROOT
from tests.support import make

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/*/*.md")]
README = ROOT / "README.md"
USER_PAGES = [README, *ROOT.glob("docs/*.md")]
MOST_WORDS = 15_000


def written_words(text):
    return len(blocks.BLOCK.sub("", text).split())


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text())


def anchors(page):
    """Those that GitHub gives to the headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and the anchor of each link that stays in the repository."""
    for path, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", prose(page)):
        yield (page.parent / path).resolve() if path else page, anchor


def broken_links(page):
    return [
        f"{file.name}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]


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

    def test_the_users_pages_are_short(self):
        words = {page.name: written_words(page.read_text()) for page in USER_PAGES}
        self.assertLessEqual(sum(words.values()), MOST_WORDS, words)

    def test_only_generated_blocks_are_left_out_of_the_count(self):
        block = "<!-- report: speed -->\n| 1 | 2 |\n<!-- /report -->"
        self.assertEqual(written_words(f"one\n{block}\n| two |\n{block}\nthree"), 5)

    def test_every_page_is_listed(self):
        for folder, index in (("docs", README), ("docs/internals", "docs/internals/README.md")):
            listed = {ROOT / index, *(file for file, _ in links(ROOT / index))}
            self.assertEqual(set(ROOT.glob(f"{folder}/*.md")) - listed, set(), index)

    def test_links_lead_somewhere(self):
        for page in [*PAGES, ROOT / "results/README.md"]:
            with self.subTest(page=page.relative_to(ROOT)):
                self.assertEqual(broken_links(page), [])

    def test_a_missing_file_or_heading_is_a_broken_link(self):
        with tempfile.TemporaryDirectory() as folder:
            page = Path(folder) / "a.md"
            page.write_text(
                "# It's `a`\n```sh\n# code\n```\n"
                "[1](#its-a) [2](a.md#its-a) [3](a.md) [4](b.md) [5](#code) [6](a.md#gone)"
            )
            self.assertEqual(broken_links(page), ["b.md#", "a.md#code", "a.md#gone"])

    def test_pages_that_the_sources_name_exist(self):
        command = ["git", "grep", "-Iho", r"docs/[a-z0-9/-]*\.md", "--", ":!tests"]
        named = set(subprocess.check_output(command, cwd=ROOT, text=True).split())
        self.assertEqual({page for page in named if not (ROOT / page).exists()}, set())

    def test_make_targets_exist(self):
        targets = set(re.findall(r"make (\S+)", make("help").stdout))
        for page in PAGES:
            named = re.findall(
                r"(?:`|^)make (?:[A-Z_0-9]+=\S+ )*([a-z][\w-]*)", page.read_text(), re.M
            )
            self.assertEqual(set(named) - targets, set(), page.name)
