"""The inverse transform: Gentleman-Sande butterflies, (x, y) to (x + y, (x - y) / zeta).

Two layers turn a group into

    a + b + c + d            (a - b) u0 + (c - d) u1
    (a + b - c - d) u        (a - b) u0 u - (c - d) u1 u

where u, u0 and u1 are the inverses of its twiddles. Each result on the right is a 64-bit sum with
one reduction, which makes 17 instructions of four butterflies' 20. Only the plain sum grows.
"""

from collections.abc import Sequence

from gen.core.body import Body
from gen.core.contracts import Kernel
from gen.core.emit import Function
from gen.families.mldsa.arithmetic import modular, passes, twiddles
from gen.families.mldsa.arithmetic.passes import Group, Pass
from gen.families.mldsa.ring import N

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
    passes.run(f, Pass(4, _MERGED, _reducing_group, summary), unroll=4)  # a whole block
    passes.run(f, Pass(16, _MERGED, _merged_group, "Layers 4 and 3."), unroll)
    return _finish(f, unroll)


def looped_invntt(kernel: Kernel) -> Function:
    """One loop serves the first three passes, with the distance in a register."""
    f = Function.of(
        kernel,
        "u, u0 and u1 are the inverses of a group's twiddles. The forward twiddles z, z0 and z1,"
        " read from the end, are -u, -u1 and -u0.",
    )
    passes.enter(f)
    modular.load_modulus(f)
    modular.load_inverse(f)
    f.name_registers(z="r8", z0="r9", z1="r10", distance="r11", xa="r4", xb="r5", xc="r6", xd="r7")
    f.name_registers(x0="r12", x1="lr")
    f.load_address("cursor", f"{twiddles.ALL.symbol} + {4 * len(twiddles.ALL.values)}")
    f("mov distance, #4", "in bytes")
    body = Body(["x0", "x1"], wide=False)
    values = ("xa", "xb", "xc", "xd")
    _plain_butterflies(body, values, ("z", "z0", "z1"))
    _reduce_sum(body, "xa")

    f.comment("Layers 8 to 3.")
    block = f.label("block")
    f("ldmdb cursor!, {z, z0, z1}")
    f(f"str cursor, {passes.SAVED_CURSOR}")
    f("add cursor, p, distance", "the end of the block's first quarter")
    group = f.label("group")
    f("add x0, p, distance")
    f("ldr xc, [p, distance, lsl #1]")
    f("ldr xa, [p]")
    f("ldr xb, [x0]")
    f("ldr xd, [x0, distance, lsl #1]")
    body.write_to(f)
    f("add x0, p, distance")
    f("str xc, [p, distance, lsl #1]")
    f("str xb, [x0]")
    f("str xd, [x0, distance, lsl #1]")
    f("str xa, [p], #4")
    f("cmp p, cursor")
    f(f"bne {group}")
    f(f"ldr cursor, {passes.SAVED_CURSOR}")
    f(f"ldr xa, {passes.END}")
    f("add p, p, distance")
    f("add p, p, distance, lsl #1")
    f("cmp p, xa")
    f(f"bne {block}")
    f(f"sub p, p, #{4 * N}")
    f("lsl distance, distance, #2")
    f(f"cmp distance, #{N}")
    f(f"bne {block}")
    f.load_address("cursor", twiddles.SCALED.symbol)
    return _finish(f, unroll=1)


def _finish(f: Function, unroll: int) -> Function:
    summary = "Layers 2 and 1, with the scale in every constant. Here u0 u is u1, and -u1 u is u0."
    last = Pass(64, ("scale", "u", "u0", "u1"), _scaling_group, summary)
    passes.run(f, last, unroll, is_last=True)
    passes.leave(f)
    return f


def _sum_and_difference(body: Body, x: str, y: str, names: str, negated: bool = False) -> None:
    body(f"add.w {x}, {x}, {y}", f"{names[0]} +- {names[1]}")
    body(f"{'rsb' if negated else 'sub'} {y}, {x}, {y}, lsl #1")


def _plain_butterflies(body: Body, values: Sequence[str], mirrored: Sequence[str]) -> None:
    """The forward transform's twiddles for the block that lies as far from the other end."""
    for i, j, twiddle in ((0, 1, 2), (2, 3, 1), (0, 2, 0), (1, 3, 0)):
        _sum_and_difference(body, values[i], values[j], "abcd"[i] + "abcd"[j], negated=True)
        modular.multiply(body, values[j], mirrored[twiddle])


def _plain_group(group: Group) -> None:
    _plain_butterflies(group.body, group.values, group.twiddles)
    for index, register in enumerate(group.values):
        group.store(index, register)


def _reduce_sum(body: Body, total: str) -> None:
    quotient = body.take()
    body(f"asr.w {quotient}, {total}, #23", "q is just below 2^23")
    body(f"mls {total}, {quotient}, modulus, {total}")
    body.release(quotient)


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
        _reduce_sum(group.body, group.values[0])
    _products(group, ("u0", "u1"), ("u0_u", "u1_u"))


def _scaling_group(group: Group) -> None:
    _sums(group)
    modular.multiply(group.body, group.values[0], "scale", "the new a")
    _products(group, ("u0", "u1"), ("u1", "u0"))
