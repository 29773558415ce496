"""Looks for cheaper orders of instructions, and records them for `make gen`."""

import argparse
import math
import random
import time
from collections.abc import Iterator, Sequence

from gen.dataflow.accumulator import subroutine_code
from gen.dataflow.allocate import assign_homes
from gen.dataflow.graph import Block, Segment
from gen.dataflow.listing import Listing
from gen.dataflow.orders import OrderFile, Orders
from gen.dataflow.plan import Annealing, Plan, plan

_MOVES_PER_INSTRUCTION = 3000
_HEATS = (0.3, 0.4, 0.5, 0.6, 0.7)
_EQUALS_TRIED = 6
_CYCLES_PER_BYTE = 1 / 8
_BEYOND_EVERY_FRAME = 1024


def _borrowed(segment: Segment, blocks: Sequence[Block], orders: Orders) -> Iterator[list[int]]:
    """Orders of other segments that begin with the same operations, continued as written."""
    for other in (s for block in blocks for s in block.segments if s is not segment):
        pairs = zip(segment.ops, other.ops, strict=False)
        differences = (at for at, (mine, its) in enumerate(pairs) if mine.text != its.text)
        shared = next(differences, min(len(segment.ops), len(other.ops)))
        if other.name in orders and 2 * shared > len(segment.ops):
            yield [*(n for n in orders[other.name] if n < shared), *range(shared, len(segment.ops))]


def _score(block: Block, orders: Orders) -> float:
    """Cycles. A routine must also suit its fixed registers, and be small enough to stay cached."""
    try:
        planned = plan(block, orders)
        assign_homes(block, planned.events, _BEYOND_EVERY_FRAME)
    except ValueError:  # a word is used before it exists, or after a result has overwritten it
        return math.inf
    if not block.has_fixed_registers:
        return planned.cost
    listing = Listing(block, orders)
    size = sum(2 if instruction.short else 4 for instruction in subroutine_code(listing))
    return listing.cost + _CYCLES_PER_BYTE * size


def _equals(block: Block, at: int, found: Plan, rng: random.Random) -> Iterator[Orders]:
    """The order found and, for a routine, some as fast that may suit its registers better."""
    yield found.orders
    for _ in range(_EQUALS_TRIED if block.has_fixed_registers else 0):
        found = plan(block, found.orders, Annealing(at, 3000, 0.15, rng.getrandbits(31)))
        yield found.orders


def _improve(
    block: Block,
    at: int,
    blocks: Sequence[Block],
    recorded: OrderFile,
    effort: float,
    rng: random.Random,
) -> None:
    segment, orders = block.segments[at], recorded.read()
    before = _score(block, orders)
    starts = list(_borrowed(segment, blocks, orders))
    if starts and rng.random() < 0.5:
        borrowed = orders | {segment.name: rng.choice(starts)}
        orders = borrowed if _score(block, borrowed) < math.inf else orders
    moves = round(effort * _MOVES_PER_INSTRUCTION * len(segment.ops))
    found = plan(block, orders, Annealing(at, moves, rng.choice(_HEATS), rng.getrandbits(31)))
    best = min(_equals(block, at, found, rng), key=lambda each: _score(block, each))
    after = _score(block, best)
    print(f"{segment.name:20} {before:8.2f} -> {after:8.2f}", flush=True)
    if after <= before:
        recorded.write(recorded.read() | {segment.name: list(best[segment.name])})


def main(module: str, blocks: Sequence[Block], recorded: OrderFile) -> None:
    """The command line of a family's own `module`, which names its blocks and its file."""
    parser = argparse.ArgumentParser(prog=f"python -m {module}", description=__doc__)
    parser.add_argument("prefix", nargs="*", default=[""], help="only segments that start so")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--effort", type=float, default=1, help="the length of each annealing run")
    parser.add_argument("--seed", type=int, help="repeats a search; without it, each one differs")
    options = parser.parse_args()
    chosen = [
        (block, at)
        for block in blocks
        for at, segment in enumerate(block.segments)
        if segment.name.startswith(tuple(options.prefix))
    ]
    if not chosen:
        parser.error(f"no such segment; valid: {', '.join(recorded.read())}")
    rng, deadline = random.Random(options.seed), time.monotonic() + options.seconds
    while time.monotonic() < deadline:
        _improve(*chosen[0], blocks, recorded, options.effort, rng)
        chosen.append(chosen.pop(0))
