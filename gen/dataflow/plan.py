"""Runs planner.c on a block, in a given order of instructions."""

from dataclasses import dataclass, replace

from gen.core.registers import REGISTERS
from gen.dataflow import programs
from gen.dataflow.graph import Block, Op, Value
from gen.dataflow.orders import Orders

_NONE = -1
_COST_OF_A_CYCLE = 16


@dataclass(frozen=True)
class Transfer:
    mnemonic: str  # ldr or str
    value: Value


@dataclass(frozen=True)
class Plan:
    cost: float  # cycles, and a sixteenth for each load or store
    events: list[Op | Transfer]  # every product has its addends here
    segment_of: dict[Op, int]
    orders: dict[str, list[int]]


@dataclass(frozen=True)
class Annealing:
    segment: int = 0
    moves: int = 0
    heat: float = 0  # the first temperature, in cycles
    seed: int = 0


def plan(block: Block, orders: Orders, annealing: Annealing | None = None) -> Plan:
    """A segment with no recorded order runs as written."""
    ops = [op for segment in block.segments for op in segment.ops]
    starts, order = [0], []
    for segment in block.segments:
        as_written = list(range(len(segment.ops)))
        own = orders.get(segment.name, as_written)
        if sorted(own) != as_written:
            raise ValueError(f"{segment.name} has changed: delete its line from orders.txt")
        order += [starts[-1] + number for number in own]
        starts.append(len(order))
    a = annealing or Annealing()
    request = [*starts[a.segment : a.segment + 2], a.moves, round(100 * a.heat), a.seed]
    numbers = [*_encode(block, ops), *order, *request]
    (_, cost), *rows = programs.run("planner", numbers, f"plan {block.name}")

    events: list[Op | Transfer] = []
    segment_of: dict[Op, int] = {}
    found: dict[str, list[int]] = {segment.name: [] for segment in block.segments}
    for kind, *fields in rows:
        if kind != "op":
            events.append(Transfer({"load": "ldr", "store": "str"}[kind], int(fields[0])))
            continue
        number, low, *addends = map(int, fields)
        op, at = _wired(ops[number], low, addends), sum(number >= start for start in starts[1:])
        events.append(op)
        segment_of[op] = at
        found[block.segments[at].name].append(number - starts[at])
    return Plan(int(cost) / _COST_OF_A_CYCLE, events, segment_of, found)


def _wired(op: Op, low: Value, addends: list[Value]) -> Op:
    if op.column is None:
        return op
    if _NONE in addends:
        return replace(op, text=op.text.replace("umaal", "umull"), results=(low, op.results[1]))
    return replace(op, results=(low, op.results[1]), addends=tuple(addends))


def _encode(block: Block, ops: list[Op]) -> list[int]:
    numbers = [len(REGISTERS) - len(block.reserved), len(block.ranges)]
    numbers += [value in block.outputs for value in range(len(block.ranges))]
    for in_registers in (block.arriving, block.leaving):
        numbers += [len(in_registers), *in_registers]
    numbers.append(len(block.columns))
    for column in block.columns:
        numbers += [column.total, column.has_umull]
    numbers.append(len(ops))
    for rank, op in enumerate(ops):
        for values in (op.results, op.sources, op.addends):
            numbers += [*values, _NONE, _NONE][:2]
        numbers += [_NONE if column is None else column for column in (op.column, op.feeds)]
        numbers.append(rank if op.sets_carry or op.reads_carry else _NONE)
    return numbers
