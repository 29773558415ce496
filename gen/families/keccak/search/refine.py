"""Hands a schedule to refine.c, and takes the better one back."""

import subprocess
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from gen.families.keccak.round import CONSTANT, CURSOR, STATE, THETA, Graph, Value
from gen.families.keccak.schedule import COMPUTE, LOAD, REGISTERS, STORE, Step

_ACTIONS = (COMPUTE, LOAD, STORE)
_RESIDENT, _OUTPUT, _OPENS, _CLOSES, _INDIRECT = 1, 2, 4, 8, 16
_STEADY_FLAGS = {
    CURSOR: _RESIDENT | _OPENS,
    CONSTANT: _INDIRECT | _OPENS,
    THETA: _OPENS,
    STATE: _CLOSES,
}
STEADY_ROUND = 2  # any even round inside the loop

_Row = tuple[int, ...]


@dataclass(frozen=True)
class Edge:
    """A round outside the loop: where its inputs are, and where its outputs must go."""

    graph: Graph
    round: int
    registers: int
    held_before: Sequence[Value] = ()
    stored_before: Collection[Value] = ()
    held_after: Sequence[Value] = ()
    stored_after: Collection[Value] = ()


@dataclass(frozen=True)
class Refiner:
    """Each method returns the cycles and the steps; 0 cycles if nothing fits the registers."""

    program: Path
    moves: int

    def steady(self, graph: Graph, steps: Sequence[Step], seed: int) -> tuple[int, list[Step]]:
        """The steps come back in their cyclic order, from any point on."""

        def current(value: Value) -> Value:
            return value.later(STEADY_ROUND - value.round)

        values = sorted({current(step.value) for step in steps})
        rows = []
        for value in values:
            operands = graph.operands(value)
            lags = [STEADY_ROUND - operand.round for operand in operands]
            indices = [values.index(current(operand)) for operand in operands]
            rows.append(_row(indices, _STEADY_FLAGS.get(value.kind, 0), lags))
        listed = [
            (_ACTIONS.index(a), values.index(current(v)), STEADY_ROUND - v.round) for a, v in steps
        ]
        cycles, found = self._run(seed, (REGISTERS, 1, 0, 0), rows, listed)
        return cycles, [Step(_ACTIONS[a], values[v].later(-lap)) for a, v, lap in found]

    def edge(self, edge: Edge, steps: Sequence[Step], seed: int) -> tuple[int, list[Step]]:
        """A register on entry is a step without operands; one on exit is read by a last step."""
        made = {value for action, value in steps if action == COMPUTE}
        values = sorted({*made, *edge.held_before, *edge.stored_before})
        rows = []
        for value in values:
            operands = edge.graph.operands(value) if value in made else []
            flags = _RESIDENT * (value in edge.stored_before) | _OUTPUT * (
                value in edge.stored_after
            )
            rows.append(_row([values.index(operand) for operand in operands], flags))
        rows += [_row([values.index(value)], 0) for value in edge.held_after]
        listed = [
            *((0, values.index(value), 0) for value in edge.held_before),
            *((_ACTIONS.index(action), values.index(value), 0) for action, value in steps),
            *((0, sink, 0) for sink in range(len(values), len(rows))),
        ]
        header = (edge.registers, 0, len(edge.held_before), len(edge.held_after))
        cycles, found = self._run(seed, header, rows, listed)
        return cycles, [Step(_ACTIONS[action], values[index]) for action, index, _ in found]

    def _run(
        self, seed: int, header: _Row, values: Sequence[_Row], steps: Sequence[_Row]
    ) -> tuple[int, list[_Row]]:
        rows = [header, (len(values),), *values, (len(steps),), *steps]
        problem = "\n".join(" ".join(map(str, row)) for row in rows)
        command = [str(self.program), str(seed), str(self.moves)]
        cycles, *lines = subprocess.check_output(command, input=problem, text=True).splitlines()
        return int(cycles), [tuple(map(int, line.split())) for line in lines]


def _row(operands: list[int], flags: int, lags: Sequence[int] = ()) -> _Row:
    return (*[*operands, -1, -1][:2], *[*lags, 0, 0][:2], flags)
