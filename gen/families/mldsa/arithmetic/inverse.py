"""The inverse transform: Gentleman-Sande butterflies, (x, y) to (x + y, (x - y) / zeta).

Two layers turn a group into

    a + b + c + d            (a - b) u0 + (c - d) u1
    (a + b - c - d) u        (a - b) u0 u - (c - d) u1 u

where u, u0 and u1 are the inverses of its twiddles. Each result on the right is a 64-bit sum with
one reduction, which makes 17 instructions of four butterflies' 20. Only the plain sum grows.
"""

from gen.core.body import Body
from gen.core.contracts import Kernel
from gen.core.emit import Function
from gen.families.mldsa.arithmetic import modular, passes, twiddles
from gen.families.mldsa.arithmetic.passes import Group, Pass

_MERGED = ("u", "u0", "u1", "u0_u", "u1_u")


def invntt(kernel: Kernel, unroll: int) -> Function:
    f = Function.of(
        kernel,
        "u, u0 and u1 are the inverses of a group's twiddles; u0_u is u0 u, and u1_u is -u1 u.",
    )
    passes.enter(f)
    modular.load_modulus(f)
    modular.load_inverse(f)
    table = twiddles.INNERMOST
    f.load_address("cursor", f"{table.symbol} + {4 * len(table.values)}")
    summary = "Layers 8 and 7. The forward twiddles, read from the end, are -u, -u1 and -u0."
    passes.run(f, Pass(1, ("-u", "-u1", "-u0"), _plain_group, summary, backwards=True), unroll)
    f.load_address("cursor", twiddles.INVERSE.symbol)
    summary = "Layers 6 and 5. A block's first sum has reached 16 times the input, and is reduced."
    passes.run(f, Pass(4, _MERGED, _reducing_group, summary), unroll)
    passes.run(f, Pass(16, _MERGED, _merged_group, "Layers 4 and 3."), unroll)
    summary = "Layers 2 and 1, with the scale in every constant. Here u0_u is u1, and u1_u is u0."
    last = Pass(64, ("scale", "u", "u0", "u1"), _scaling_group, summary)
    passes.run(f, last, unroll, is_last=True)
    passes.leave(f)
    return f


def _sum_and_difference(body: Body, x: str, y: str, names: str, negated: bool = False) -> None:
    body(f"add.w {x}, {x}, {y}", f"{names[0]} +- {names[1]}")
    body(f"{'rsb' if negated else 'sub'} {y}, {x}, {y}, lsl #1")


def _plain_group(group: Group) -> None:
    body, (z, z1, z0) = group.body, group.twiddles
    for i, j, zeta in ((0, 1, z0), (2, 3, z1), (0, 2, z), (1, 3, z)):
        x, y = group.values[i], group.values[j]
        _sum_and_difference(body, x, y, "abcd"[i] + "abcd"[j], negated=True)
        modular.multiply(body, y, zeta)
    for index, register in enumerate(group.values):
        group.store(index, register)


def _sums(group: Group) -> None:
    for i, j in ((0, 1), (2, 3), (0, 2)):
        _sum_and_difference(group.body, group.values[i], group.values[j], "abcd"[i] + "abcd"[j])


def _products(group: Group, for_b: tuple[str, str], for_d: tuple[str, str]) -> None:
    body, (a, b, c, d) = group.body, group.values
    group.store(0, a)
    group.store(2, modular.multiply(body, c, "u", "the new c"))
    group.store(1, modular.sum_of_products(body, (b, d), for_b, True, "the new b"))
    group.store(3, modular.sum_of_products(body, (b, d), for_d, False, "the new d"))


def _merged_group(group: Group) -> None:
    _sums(group)
    _products(group, ("u0", "u1"), ("u0_u", "u1_u"))


def _reducing_group(group: Group) -> None:
    _sums(group)
    if group.is_first:
        body, a = group.body, group.values[0]
        quotient = body.take()
        body(f"asr.w {quotient}, {a}, #23", "q is just below 2^23")
        body(f"mls {a}, {quotient}, modulus, {a}")
        body.release(quotient)
    _products(group, ("u0", "u1"), ("u0_u", "u1_u"))


def _scaling_group(group: Group) -> None:
    _sums(group)
    modular.multiply(group.body, group.values[0], "scale", "the new a")
    _products(group, ("u0", "u1"), ("u1", "u0"))
