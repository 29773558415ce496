"""The double-Montgomery transforms, each in three passes and at most 1,024 bytes."""

from collections.abc import Sequence

from gen.core.body import SAVED, Body, Word, counted_loop, name_registers
from gen.core.emit import Function, Table
from gen.core.ranges import Range
from gen.families.mlkem.arithmetic import montgomery
from gen.families.mlkem.arithmetic.contracts import INVNTT, NTT
from gen.families.mlkem.arithmetic.merge import Merge
from gen.families.mlkem.arithmetic.montgomery import butterfly, constant
from gen.families.mlkem.arithmetic.passes import (
    QUARTER,
    load_words,
    places,
    rewind,
    store_words,
    twiddles,
)
from gen.families.mlkem.arithmetic.roots import (
    LEGEND,
    WORDS,
    ZETA,
    centred,
    cyclic_name,
    cyclic_twiddle,
    zeta,
)
from gen.modular.packed import sum_and_difference

_OCTETS = WORDS // 8


def _zetas(*nodes: int | str) -> str:
    return ", ".join(f"zeta[{node}]" for node in nodes)


def forward() -> list[Function | Table]:
    poly = NTT.buffers[0]
    values: list[int] = []
    names = {}
    for n in (1, 4, 5, 6, 7):
        names[len(values)] = f"{_zetas(2 * n, 2 * n + 1, n)}, 0"
        values += [*(constant(zeta(node)) for node in (2 * n, 2 * n + 1, n)), 0]
    for n in range(_OCTETS, 2 * _OCTETS):
        below, left = (2 * n, 2 * n + 1, *range(4 * n, 4 * n + 4)), 2 * _OCTETS - 1 - n
        names[len(values)] = f"{_zetas(n)}, {left}, {_zetas(*below)}"
        values += [constant(zeta(n)), left, *(constant(zeta(node)) for node in below)]
    text = (
        "The twiddles times 2^16, in their order of use. In layers 5-7, the second entry of a row"
        " is the number of passes that are left."
    )
    table = Table("tkem_ntt_twiddles", ".hword", values, text, names=names)

    f = Function.of(NTT, LEGEND)
    f.push(*SAVED)
    pool = name_registers(f, poly="r0", table="r1", w="r10", ww="r11", q="r12", count="lr")
    montgomery.set_up(f)
    f.load_address("table", table.symbol)
    f("mov.w count, #0")
    bounds = poly.range_before(0)
    f.comment(f"Layers 1-2, for n = 1, from {bounds}.")
    bounds = _two_layers(f, pool, "layers_1_2", bounds, QUARTER, QUARTER, 1)
    rewind(f, QUARTER)

    f.comment(f"Layers 3-4 on each quarter, for n = 4 to 7, from {bounds}.")
    start = f.label("quarter")
    bounds = _two_layers(f, pool, "layers_3_4", bounds, 8, 8, 1)
    f(f"adds poly, #{4 * (QUARTER - 8)}")
    _repeat(f, start, 4)
    rewind(f, WORDS)

    bounds = _last_three_layers(f, bounds).within(poly.range_after(0), "the NTT")
    f.comment(f"Ends in {bounds}.")
    f.pop("r4-r11", "pc")
    return [f, table]


def _repeat(f: Function, start: str, times: int) -> None:
    """Closes an outer loop that counts in the low bits of `count`."""
    f("add.w count, count, #1")
    f(f"tst count, #{times - 1}")
    f(f"bne {start}")


def _two_layers(
    f: Function, pool: Sequence[str], name: str, bounds: Range, stride: int, passes: int, step: int
) -> Range:
    """Forward layers, on words `stride` apart."""
    names = {"ww": _zetas("2n", "2n+1"), "w": _zetas("n")}
    f("ldrd ww, w, [table], #8", "; ".join(names.values()))
    with counted_loop(f, name, pool, passes, wide=False) as body:
        body.names |= names
        where = places(0, stride, 4, step)
        words, _ = load_words(body, where, bounds)
        return store_words(body, _radix4(body, words), where)


def _radix4(body: Body, words: Sequence[Word]) -> list[Word]:
    """(a, c) and (b, d) by `w`, then (a, b) and (c, d) by the halves of `ww`."""
    a, b, c, d = words
    a, c = butterfly(body, a, c, "w")
    b, d = butterfly(body, b, d, "w")
    return [*butterfly(body, a, b, "ww", "b"), *butterfly(body, c, d, "ww", "t")]


def _last_three_layers(f: Function, bounds: Range) -> Range:
    f.comment(f"Layers 5-7 on eight words a pass, for n = 16 to 31, from {bounds}.")
    body = Body(name_registers(f, poly="r0", table="r1", q="r12"), wide=False)
    where = places(0, 1, 8, 8)
    names = [_zetas("n"), _zetas("2n", "2n+1"), _zetas("4n", "4n+1"), _zetas("4n+2", "4n+3")]
    x, (w,) = load_words(body, where, bounds, twiddles(0, 1, names=names))
    body(f"cmp {w}, #0x10000")
    for i in range(4):
        x[i], x[i + 4] = butterfly(body, x[i], x[i + 4], w)
    body.release(w)
    (w,) = body.load(*twiddles(1, 1, names=names))
    for i in (0, 1, 4, 5):
        x[i], x[i + 2] = butterfly(body, x[i], x[i + 2], w, "bt"[i // 4])
    for half in (1, 0):
        body.release(w)
        (w,) = body.load(*twiddles(2 + half, 1, names=names))
        for i in (4 * half, 4 * half + 2):
            x[i], x[i + 1] = butterfly(body, x[i], x[i + 1], w, "bt"[i // 2 % 2])
        part = slice(4 * half, 4 * half + 4)
        result = store_words(body, x[part], where[part])
    start = f.label("layers_5_7")
    body.write_to(f)
    f("add.w table, table, #16")
    f(f"bcs {start}")
    return result


def inverse() -> list[Function | Table]:
    poly = INVNTT.buffers[0]
    rows = [((j, 16), (j + 8, 16), (j, 8)) for j in range(8)]
    table = Table(
        "tkem_invntt_twiddles",
        ".hword",
        [w for row in rows for w in (*(constant(cyclic_twiddle(*at)) for at in row), 0)],
        "For each column, the two twiddles of layer 5 and that of layer 4, times 2^16, and a 0.",
        names={4 * j: ", ".join(cyclic_name(*at) for at in row) for j, row in enumerate(rows)},
    )
    merge = Merge("tkem_invntt_weights", centred(2**16), unroll=1, wide=False)

    f = Function.of(INVNTT, "A cyclic transform decimated in time, and then a twist.")
    f.push(*SAVED)
    bounds = _first_three_inverse_layers(f, poly.range_before(0))
    rewind(f, WORDS)

    f.comment(f"Layers 4-5 on each column, j = 0 to 7, from {bounds}.")
    pool = name_registers(f, poly="r0", table="r1", w="r10", ww="r11", q="r12", count="lr")
    f.load_address("table", table.symbol)
    start = f.label("column")
    names = {"ww": f"{ZETA}^-8j, {ZETA}^-(8j+64)", "w": f"{ZETA}^-16j"}
    f("ldrd ww, w, [table], #8", "; ".join(names.values()))
    with counted_loop(f, "layers_4_5", pool, 4, wide=False) as body:
        body.names |= names
        where = places(0, 8, 4, QUARTER)
        (a, c, b, d), _ = load_words(body, where, bounds)
        a, b, c, d = _radix4(body, [a, b, c, d])
        bounds = store_words(body, [a, c, b, d], where)
    rewind(f, WORDS - 1)
    _repeat(f, start, 8)
    rewind(f, 8)

    f("uxth q, q")
    merge.write(f, bounds).within(poly.range_after(0), "the inverse")
    f.pop("r4-r11", "pc")
    return [f, table, merge.table()]


def _first_three_inverse_layers(f: Function, bounds: Range) -> Range:
    pool = name_registers(f, poly="r0", w="r11", q="r12", count="lr")
    montgomery.set_up(f)
    f("mov.w count, #0")
    f.comment("Reduction, then layers 1-3 on eight words a pass. Most twiddles here are 1.")
    with counted_loop(f, "layers_1_3", pool, _OCTETS, wide=False) as body:
        where = places(0, 1, 8, 8)
        x, _ = load_words(body, where, bounds)
        held = 1
        body.names["w"] = "1"
        body(f"movw w, #{constant(held) % 2**16}", "1 * 2^16")
        x = [montgomery.multiply(body, word, "w") for word in x]
        for distance in (1, 2, 4):
            pairs = [
                (i, cyclic_twiddle(i % distance, distance)) for i in range(8) if not i & distance
            ]
            for i, twiddle in sorted(pairs, key=lambda pair: pair[1] != held):
                if twiddle == 1:
                    x[i], x[i + distance] = sum_and_difference(body, x[i], x[i + distance])
                    continue
                if twiddle != held:
                    body.names["w"] = name = cyclic_name(i % distance, distance)
                    body(f"movw w, #{constant(held := twiddle) % 2**16}", f"{name} * 2^16")
                x[i], x[i + distance] = butterfly(body, x[i], x[i + distance], "w")
        return store_words(body, x, where)
