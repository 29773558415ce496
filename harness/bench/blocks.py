"""The marked blocks through which figures reach the pages.

A table stands between `<!-- report: NAME -->` and `<!-- /report -->`, each on a line of its own.
Inside a sentence, `<!-- report: BUILD OR PEER: FIGURE -->` marks one number in the same way.
"""

import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from gen.core.catalog import schemes
from harness.bench import extras, headlines, other_tables, signatures
from harness.bench.recorded import Recorded
from harness.bench.table import Table
from harness.host.errors import HarnessError
from harness.host.paths import ROOT

_PAGES = ("*.md", "docs/**/*.md", "examples/**/*.md", "integration/*/*.md")
_MARK = re.compile(r"<!--\s*/?report\b")
_END = "<!-- /report -->"
BLOCK = re.compile(rf"(<!-- report: ([^\n>]+) -->)(?:(?!{_MARK.pattern}).)*{_END}", re.S)


def tables() -> Mapping[str, Callable[[Recorded], Table]]:
    found = {"speed": headlines.speed, "size": headlines.size, "signatures": signatures.table}
    for scheme in schemes():
        found |= extras.of(scheme, "BLOCKS", {})
    return found | {name: partial(_other_table, name) for name in other_tables.names()}


def _other_table(name: str, _: Recorded) -> Table:
    return other_tables.load(name)


def pages() -> list[Path]:
    return sorted(page for pattern in _PAGES for page in ROOT.glob(pattern))


def filled(text: str, recorded: Recorded) -> str:
    def block(found: re.Match[str]) -> str:
        mark, name = found.groups()
        source, is_number, figure = name.partition(": ")
        if is_number:
            return f"{mark}{recorded.figure(source, figure):,}{_END}"
        if name not in tables():
            raise HarnessError(f"there is no block {name!r}; valid ones: {' '.join(tables())}")
        return f"{mark}\n\n{tables()[name](recorded).grid()}\n\n{_END}"

    if stray := _MARK.search(rest := BLOCK.sub("", text)):
        raise HarnessError(f"a mark has no partner: {rest[stray.start() :].splitlines()[0][:80]}")
    return BLOCK.sub(block, text)


def stale(recorded: Recorded) -> dict[Path, str]:
    """The right text of each page that does not have it."""
    right = {}
    for page in pages():
        text = page.read_text(encoding="utf-8")
        try:
            if (fresh := filled(text, recorded)) != text:
                right[page] = fresh
        except HarnessError as error:
            raise HarnessError(f"{page}: {error}") from None
    return right
