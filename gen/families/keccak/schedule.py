"""Schedules: the order of a round's instructions, with its loads and stores but no registers."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from gen.core import registers
from gen.families.keccak import rotations
from gen.families.keccak.round import (
    ANCHOR,
    CONSTANT,
    CURSOR,
    EFFECT,
    SUM,
    Graph,
    Value,
    row_bits,
    rows_of,
)

FOLDER = Path(__file__).parent / "schedules"
REGISTERS = len(registers.REGISTERS)

COMPUTE, LOAD, STORE = "", "<", ">"
_TOKEN = re.compile(r"([<>]?)([A-Z])(\d?)(\d?)(?:_([0-4]+))?([eo]?)('?)\*?")
_SHORTCUT = "*"


class Step(NamedTuple):
    action: str
    value: Value


def name(value: Value, round: int, mirror: int = 0) -> str:
    """A value as seen from a round; a prime marks one that the round before made."""
    kind, made_in, x, y, half = value
    if kind in (CONSTANT, CURSOR):
        return kind
    row = "" if kind in (EFFECT, ANCHOR) else str(y)
    if kind == SUM:
        row = "_" + "".join(map(str, rows_of(value)))
    return f"{kind}{x}{row}{'eo'[half ^ mirror]}" + "'" * (round - made_in)


def _tokens(text: str) -> list[str]:
    return re.sub(r"#.*", "", text).split()


def parse(text: str, round: int) -> list[Step]:
    """A schedule's steps in the given round. Odd rounds exchange the halves."""
    steps = []
    for token in _tokens(text):
        match = _TOKEN.fullmatch(token)
        if not match:
            raise ValueError(f"'{token}' is not a step of a Keccak schedule")
        action, kind, x, y, rows, half, prime = match.groups()
        row = row_bits(map(int, rows)) if rows else int(y or 0)
        place = (int(x or 0), row, "eo".index(half) ^ round % 2 if half else 0)
        steps.append(Step(action, Value(kind, round - len(prime), *place)))
    return steps


def spell(steps: Iterable[Step], round: int, graph: Graph | None = None) -> str:
    """The steady table defines the graph, so it marks the shortcuts of the one given."""

    def token(step: Step) -> str:
        is_marked = graph is not None and step.action == COMPUTE and graph.is_shortcut(step.value)
        return step.action + name(step.value, round, round % 2) + _SHORTCUT * is_marked

    return " ".join(map(token, steps))


def read(table: str) -> str:
    return (FOLDER / f"{table}.txt").read_text()


def graph_of(steady: str, inputs: tuple[Value, ...] = ()) -> Graph:
    """The graph with the partial sums and the shortcuts of the steady schedule."""
    values = [value.later(-value.round) for _, value in parse(steady, 0)]
    marked = (v for v, t in zip(values, _tokens(steady), strict=True) if t.endswith(_SHORTCUT))
    graph = Graph(frozenset(v for v in values if v.kind == SUM), frozenset(marked))
    pending = rotations.cheapest(graph)
    return replace(
        graph, turned=pending.turned, turned_anchors=pending.turned_anchors, inputs=inputs
    )


def reads(graph: Graph, step: Step) -> list[Value]:
    """The values that a step takes from registers."""
    if step.action == COMPUTE:
        return graph.operands(step.value)
    return [step.value] if step.action == STORE else []


@dataclass(frozen=True)
class Boundary:
    """Where some steps expect the values that they do not make themselves."""

    in_registers: tuple[Value, ...]
    in_memory: tuple[Value, ...]

    @classmethod
    def before(cls, graph: Graph, steps: Sequence[Step]) -> "Boundary":
        held: set[Value] = set()
        stored: set[Value] = set()
        in_registers, in_memory = set(), set()
        for step in steps:
            in_registers |= set(reads(graph, step)) - held
            if step.action == LOAD and step.value not in stored and step.value.kind != CURSOR:
                in_memory.add(step.value)
            (stored if step.action == STORE else held).add(step.value)
        return cls(tuple(sorted(in_registers)), tuple(sorted(in_memory)))
