"""The forward transforms: three passes of two layers, after one more layer for Falcon-1024.

Only the first word of a column is not multiplied, so only it carries its range on. Where that
would leave a halfword, or at the end, it is reduced together with its first butterfly.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from gen.core.body import Address, Body, Word
from gen.core.emit import Function, Table
from gen.core.ranges import Range
from gen.families.falcon.arithmetic import contracts, passes, plantard
from gen.families.falcon.arithmetic.passes import PART_BYTES, Passes, Results, Row, in_rows, load
from gen.families.falcon.arithmetic.roots import zeta
from gen.families.falcon.ring import DEGREES
from gen.modular.packed import sum_and_difference

_LAYERS = "tkem_falcon_ntt_layers"
_FACTORS = "zeta[i], zeta[2i], zeta[2i] zeta[i], zeta[2i + 1] and -zeta[2i + 1] zeta[i]"


def _rows(n: int) -> Iterator[Row]:
    for root in passes.part_roots(n):
        for node in (node for depth in (0, 2, 4) for node in passes.nodes(root, depth)):
            z, upper, lower = zeta(node), zeta(2 * node), zeta(2 * node + 1)
            yield f"node {node}", (z, upper, upper * z, lower, -lower * z)


def table(n: int) -> Table:
    return passes.factor_table(f"tkem_falcon_ntt_factors_{n}", f"For node i: {_FACTORS}", _rows(n))


def _two_layers(
    first: Range, others: Range, reduces: bool, body: Body, places: Sequence[Address]
) -> Results:
    """The second layer takes words 1 and 3 as sums of two products, which saves a reduction."""
    if reduces:
        one, *words = body.load(Address("sp", passes.SPARE_SLOT, name="1"), *places[::2])
        a, c = Word(words[0], first), Word(words[1], others)
        a, c = plantard.reduced_butterfly(body, (one, a), ("w0", c))
    else:
        a, c = load(body, places[::2], first, others)
        a, c = sum_and_difference(body, a, plantard.weighted_sum(body, ("w0", c)))
    b, d = load(body, places[1::2], others, others)
    upper = plantard.weighted_sum(body, ("w1", b), ("w2", d), keep=True)
    lower = plantard.weighted_sum(body, ("w3", b), ("w4", d))
    return in_rows(*sum_and_difference(body, a, upper), *sum_and_difference(body, c, lower))


def _one_layer(bounds: Range, body: Body, places: Sequence[Address]) -> Results:
    a, b = load(body, places, bounds, bounds)
    return in_rows(*sum_and_difference(body, a, plantard.weighted_sum(body, ("w0", b))))


def _shared(f: Function, bounds: Range, unroll: int) -> Range:
    f.load_constant("r2", plantard.constant(1), "2^32 / q")
    f.push(*passes.FRAME)
    loops, stride = Passes(f, 5, unroll), PART_BYTES // 4
    f.comment(f"w0 to w4 are {_FACTORS}.", "Two layers on the whole.")
    with loops.blocks("whole", 1, 5):
        column = partial(_two_layers, bounds, bounds)
        splits = unroll > 1  # only the first quarter's outputs go unmultiplied in the next pass
        first = others = loops.columns("reduced", partial(column, True), 4, stride, splits)
        if splits:
            others |= loops.columns("unreduced", partial(column, False), 4, stride)
    for count, reduces in ((4, False), (16, True)):
        f.comment(f"Two layers on each of {count} blocks, which lie in {others}.")
        with loops.blocks(f"block_of_{count}", count, 5):
            column = partial(_two_layers, first, others, reduces)
            first = others = loops.columns(f"column_of_{count}", column, 4, stride // count)
    return others


def routines(profile: str, unroll: int) -> list[Function]:
    small, large = (contracts.NTT[n][profile] for n in DEGREES)
    f = Function.of(small)
    f.load_address("r1", table(512).symbol)
    f(f"b.w {_LAYERS}")

    g = Function.of(large)
    g.push("r0", "r4-r11", "lr")
    loops = Passes(g, 1, unroll)
    g.load_constant("w0", plantard.constant(zeta(1)), "2^32 zeta[1] / q")
    before = large.buffers[0].range_before(0)
    bounds = loops.columns("first_layer", partial(_one_layer, before), 2, PART_BYTES)
    g("ldr r0, [sp]")
    g.load_address("r1", table(1024).symbol)
    g(f"bl {_LAYERS}")
    g(f"bl {_LAYERS}")
    g.pop("r0", "r4-r11", "pc")

    written = [f, g]
    with passes.shared_layers(_LAYERS, "Six layers of the forward transform.", written) as shared:
        bounds = _shared(shared, bounds | small.buffers[0].range_before(0), unroll)
    bounds.within(contracts.TRANSFORMED, "a transform")
    return written
