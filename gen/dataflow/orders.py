"""The orders of instructions that a search has found, so that `make gen` need not search."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

Orders = Mapping[str, Sequence[int]]  # by segment: its instructions' numbers, as they run

_HEADER = "# The order of each segment's instructions, found by search.py.\n"


@dataclass(frozen=True)
class OrderFile:
    """A family keeps its own, which starts empty."""

    path: Path

    def read(self) -> dict[str, list[int]]:
        lines = self.path.read_text(encoding="utf-8").splitlines()
        rows = (line.split() for line in lines if not line.startswith("#"))
        return {name: [int(number) for number in numbers] for name, *numbers in rows}

    def write(self, orders: Orders) -> None:
        rows = (f"{name} {' '.join(map(str, order))}\n" for name, order in sorted(orders.items()))
        partial = self.path.with_suffix(".partial")
        partial.write_text(_HEADER + "".join(rows), encoding="utf-8")
        partial.replace(self.path)
