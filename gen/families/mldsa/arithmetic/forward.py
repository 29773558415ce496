"""The forward transform: Cooley-Tukey butterflies, (x, y) to (x + zeta y, x - zeta y).

With Barrett's reduction the sum is the accumulator of the product, and the difference is 2 x less
the sum: four instructions. That needs two words a twiddle, so the last pass, which uses a twiddle
once or twice, takes Montgomery's five instructions and one word.
"""

from gen.core.body import Body
from gen.core.contracts import Kernel
from gen.core.emit import Function
from gen.families.mldsa.arithmetic import modular, passes, twiddles
from gen.families.mldsa.arithmetic.passes import Group, Pass

_BARRETT = ("z", "z_q", "z0", "z0_q", "z1", "z1_q")


def ntt(kernel: Kernel, unroll: int, has_barrett_table: bool) -> Function:
    f = Function.of(
        kernel,
        "A group's first layer has the twiddle z, and its second z0 for (a, b) and z1 for (c, d).",
        "z_q is z * 2^32 / q, rounded. Each layer adds a little over q / 2 to the magnitude.",
    )
    passes.enter(f)
    modular.load_modulus(f)
    f.load_address("cursor", (twiddles.FORWARD if has_barrett_table else twiddles.ALL).symbol)
    for layer, distance in ((1, 64), (3, 16), (5, 4)):
        plan = Pass(
            distance,
            _BARRETT,
            _barrett_group,
            f"Layers {layer} and {layer + 1}.",
            montgomery=False,
            stores_a_last=True,
            fetch=None if has_barrett_table else _derive_barrett_constants,
        )
        passes.run(f, plan, unroll)
    modular.load_inverse(f)
    if has_barrett_table:
        f.load_address("cursor", twiddles.INNERMOST.symbol)
    last = Pass(1, ("z", "z0", "z1"), _montgomery_group, "Layers 7 and 8.")
    passes.run(f, last, unroll, is_last=True)
    passes.leave(f)
    return f


def _derive_barrett_constants(f: Function, spare: str) -> None:
    """Montgomery's constant is z 2^32 - z_q q. So it gives z_q modulo 2^32, and that gives z."""
    f(f"ldm cursor!, {{{', '.join(_BARRETT[::2])}}}")
    f.load_constant(spare, modular.NEGATED_INVERSE, "-1 / q mod 2^32")
    for zeta in _BARRETT[::2]:
        f(f"mul {zeta}_q, {zeta}, {spare}")
        f(f"smmulr {zeta}, {zeta}_q, modulus")


def _barrett_butterfly(body: Body, x: str, y: str, zeta: str, names: str) -> tuple[str, str]:
    total = body.take()
    body(f"smmulr {total}, {y}, {zeta}_q", f"{names[0]} +- {zeta} {names[1]}")
    body(f"mls {total}, {total}, modulus, {x}")
    body(f"mla {total}, {y}, {zeta}, {total}")
    body(f"rsb {y}, {total}, {x}, lsl #1")
    body.release(x)
    return total, y


def _barrett_group(group: Group) -> None:
    body, (a, b, c, d) = group.body, group.values
    a, c = _barrett_butterfly(body, a, c, "z", "ac")
    b, d = _barrett_butterfly(body, b, d, "z", "bd")
    c, d = _barrett_butterfly(body, c, d, "z1", "cd")
    a, b = _barrett_butterfly(body, a, b, "z0", "ab")
    for index, register in ((3, d), (2, c), (1, b), (0, a)):
        group.store(index, register)


def _montgomery_group(group: Group) -> None:
    body, (z, z0, z1) = group.body, group.twiddles
    for i, j, zeta in ((0, 2, z), (1, 3, z), (0, 1, z0), (2, 3, z1)):
        x, y = group.values[i], group.values[j]
        modular.multiply(body, y, zeta, f"{'abcd'[i]} +- {body.name(zeta)} {'abcd'[j]}")
        body(f"add.w {x}, {x}, {y}")
        body(f"sub {y}, {x}, {y}, lsl #1")
    for index, register in enumerate(group.values):
        group.store(index, register)
