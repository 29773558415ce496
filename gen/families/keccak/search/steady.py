"""Searches the round that the loop repeats."""

from collections.abc import Sequence

from gen.families.keccak.round import CURSOR, STATE, THETA, Graph
from gen.families.keccak.schedule import (
    COMPUTE,
    LOAD,
    REGISTERS,
    STORE,
    Boundary,
    Step,
    graph_of,
    parse,
    spell,
)
from gen.families.keccak.search.refine import STEADY_ROUND, Refiner


def with_stores(outline: str) -> str:
    """Stores each value that is ever loaded, directly after it is made."""
    steps = parse(outline, STEADY_ROUND)
    loaded = {value for action, value in steps + parse(outline, STEADY_ROUND + 1) if action == LOAD}
    completed = []
    for step in steps:
        completed.append(step)
        if step.action == COMPUTE and step.value in loaded:
            completed.append(Step(STORE, step.value))
    return spell(completed, STEADY_ROUND)


def improve(refiner: Refiner, table: str, seed: int) -> tuple[int, str] | None:
    graph = graph_of(table)
    cycles, steps = refiner.steady(graph, parse(table, STEADY_ROUND), seed)
    started = _from_seam(graph, steps) if cycles else None
    return (cycles, spell(started, STEADY_ROUND, graph)) if started else None


def _from_seam(graph: Graph, steps: Sequence[Step]) -> list[Step] | None:
    """Starts the period between two rounds, where a branch costs no stall and a register is free
    for the state's address."""
    run = [Step(a, value.later(rounds)) for rounds in (-1, 0, 1) for a, value in steps]
    opening = (THETA, CURSOR)
    end = min(i for i, (_, v) in enumerate(run) if v.kind in opening and v.round == STEADY_ROUND)
    made = (
        i
        for i, (a, v) in enumerate(run)
        if (a, v.kind, v.round) == (COMPUTE, STATE, STEADY_ROUND - 1)
    )
    for start in range(max(made) + 1, end + 1):
        period = run[start : start + len(steps)]
        room = len(Boundary.before(graph, period).in_registers) < REGISTERS
        if room and run[start - 1].action != LOAD:
            return period
    return None
