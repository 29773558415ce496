"""The inverse transforms: the forward passes turned round.

Of a column's four results, three are products. The other is a plain sum, which every pass but the
last reduces; the first pass multiplies all four by the scale.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from gen.core.body import Address, Body
from gen.core.emit import Function, Table
from gen.core.ranges import Range
from gen.families.falcon.arithmetic import contracts, passes, plantard
from gen.families.falcon.arithmetic.passes import PART_BYTES, Passes, Results, Row, in_rows, load
from gen.families.falcon.arithmetic.roots import inverse, zeta
from gen.families.falcon.ring import BLOCK, DEGREES
from gen.modular.packed import sum_and_difference

_LAYERS = "tkem_falcon_invntt_layers"
_FACTORS = (
    "s / zeta[i], s / zeta[2i], s / zeta[2i + 1], s / (zeta[2i] zeta[i]), -s / (zeta[2i + 1]"
    " zeta[i]) and, but for the last pass, s. The scale s is 2^32 / (n / 8) in the first pass, and"
    " then 1"
)


def _rows(n: int) -> Iterator[Row]:
    for root in passes.part_roots(n):
        for depth, scale in ((4, inverse(n // BLOCK) << 32), (2, 1), (0, 1)):
            for node in passes.nodes(root, depth):
                z, upper, lower = (inverse(zeta(i)) for i in (node, 2 * node, 2 * node + 1))
                factors = (z, upper, lower, upper * z, -lower * z, 1)[: 6 if depth else 5]
                yield f"node {node}", [factor * scale for factor in factors]


def table(n: int) -> Table:
    symbol = f"tkem_falcon_invntt_factors_{n}"
    return passes.factor_table(symbol, f"For node i: {_FACTORS}", _rows(n))


def _two_layers(bounds: Range, reduces: bool, body: Body, places: Sequence[Address]) -> Results:
    words = load(body, places, *[bounds] * 4)
    upper_sum, upper = sum_and_difference(body, *words[:2])
    lower_sum, lower = sum_and_difference(body, *words[2:])
    a, c = sum_and_difference(body, upper_sum, lower_sum)
    yield 2, plantard.weighted_sum(body, ("w0", c))
    yield 1, plantard.weighted_sum(body, ("w1", upper), ("w2", lower), keep=True)
    yield 3, plantard.weighted_sum(body, ("w3", upper), ("w4", lower))
    yield 0, plantard.weighted_sum(body, ("w5", a)) if reduces else a


def _one_layer(bounds: Range, reduces: bool, body: Body, places: Sequence[Address]) -> Results:
    a, b = load(body, places, bounds, bounds)
    if reduces:
        total = plantard.weighted_sum(body, ("w2", a), ("w2", b), keep=True)
        return in_rows(total, plantard.weighted_sum(body, ("w0", a), ("w1", b)))
    total, difference = sum_and_difference(body, a, b)
    return in_rows(total, plantard.weighted_sum(body, ("w0", difference)))


def _shared(f: Function, bounds: Range, unroll: int) -> Range:
    f.push(*passes.FRAME)
    loops = Passes(f, 6, unroll)
    f.comment(f"w0 to w5 are {_FACTORS}.")
    for count in (16, 4, 1):
        reduces, stride = count > 1, PART_BYTES // 4 // count
        f.comment(f"Two layers on {f'each of {count} blocks' if reduces else 'the whole'}.")
        with loops.blocks(f"block_of_{count}", count, 5 + reduces):
            column = partial(_two_layers, bounds, reduces)
            bounds = loops.columns(f"column_of_{count}", column, 4, stride)
    return bounds


def routines(profile: str, unroll: int) -> list[Function]:
    small, large = (contracts.INVERSE[n][profile] for n in DEGREES)
    written = [f := Function.of(small), g := Function.of(large)]
    with passes.shared_layers(_LAYERS, "Six layers of the inverse transform.", written) as shared:
        sums = _shared(shared, contracts.REDUCED, unroll)

    f.load_address("r1", table(512).symbol)
    f(f"b.w {_LAYERS}")

    g.push("r0", "r4-r11", "lr")
    g.load_address("r1", table(1024).symbol)
    g(f"bl {_LAYERS}")
    g(f"bl {_LAYERS}")
    g("ldr.w r0, [sp]")
    loops = Passes(g, 3, unroll)
    z = inverse(zeta(1))
    factors = {"1 / zeta[1]": z, "-1 / zeta[1]": -z, "1": 1}
    for register, (name, factor) in zip(loops.factors, factors.items(), strict=True):
        g.load_constant(register, plantard.constant(factor), f"{name}, times 2^32 / q")
    g.comment("The last layer. The first quarter of each half holds sums, too large to add.")
    splits = unroll > 1
    loops.columns("sums", partial(_one_layer, sums, True), 2, PART_BYTES, splits)
    if splits:
        loops.columns("products", partial(_one_layer, plantard.PRODUCT, False), 2, PART_BYTES)
    g.pop("r0", "r4-r11", "pc")
    return written
