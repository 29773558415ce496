"""Holds what a call declassifies to the public values that its marks name."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

from harness.emulator.image import Image
from harness.host.paths import ROOT
from harness.verify.effects import Violation
from harness.verify.rows import Observed, Reveals, Row
from harness.verify.source_lines import source_line
from harness.verify.tracker import Mark

LABEL = re.compile(r'DECLASSIFY\w*\(\s*"([^"]*)"')


def require_public_values(image: Image, row: Row, call: Observed, marks: Iterable[Mark]) -> None:
    marked: dict[str, bytes] = defaultdict(bytes)
    for mark in marks:
        marked[_label(image, mark.pc)] += mark.content
    for reveals in row.reveals:
        got, wanted = marked.pop(reveals.label, b""), _public_value(reveals, call)
        if got != wanted:
            pairs = enumerate(zip(got, wanted, strict=False))
            at = next((n for n, (a, b) in pairs if a != b), min(len(got), len(wanted)))
            raise Violation(
                f'{row} declassifies something other than "{reveals.label}": {len(got)} bytes '
                f"where {len(wanted)} are due, and from byte {at} on [{got[at : at + 8].hex()}] "
                f"in place of [{wanted[at : at + 8].hex()}]"
            )
    for label in marked:
        raise Violation(f'{row} may not declassify "{label}"')


@lru_cache(maxsize=1024)
def _public_value(reveals: Reveals, call: Observed) -> bytes:
    return b"".join(reveals.values(call))


@cache
def _label(image: Image, pc: int) -> str:
    """The code that ships holds no label, so the line table leads to the one in the source."""
    source, line = source_line(image, pc) or (Path(), 0)
    if (ROOT / source).is_file():
        text = (ROOT / source).read_text()
        for found in LABEL.finditer(text):
            first = text.count("\n", 0, found.start()) + 1
            last = text.count("\n", 0, text.index(";", found.end())) + 1
            if first <= line <= last:
                return found[1]
    raise Violation(f"the mark at {image.describe(pc)} has no label on its line of the source")
