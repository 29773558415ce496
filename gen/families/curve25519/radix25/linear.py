"""The steps between products. Each holds a result back until after a load, to store it for free."""

from gen.core.emit import Function
from gen.core.ranges import Range
from gen.families.curve25519.radix25 import limbs
from gen.families.curve25519.radix25.contracts import BUTTERFLY, DOUBLING_FACTORS, SWAP_BUTTERFLIES
from gen.families.curve25519.radix25.definition import A24
from gen.families.curve25519.radix25.limbs import CARRIED, FOLD, LIMBS, LOOSE, WIDTHS

_NEXT = 4 * LIMBS  # from one field element to the next
_OFFSETS = range(0, _NEXT, 4)


def butterfly() -> Function:
    f = Function.of(BUTTERFLY)
    f.name_registers(f="r0", g="r1", left="r2", right="r3", sum="r12")
    for at in _OFFSETS:
        f(f"ldr left, [f, #{at}]")
        f(f"ldr right, [g, #{at}]")
        if at:
            f(f"str sum, [f, #{at - 4}]")
        f("subs left, left, right")
        f(f"str left, [g, #{at}]")
        f("add sum, left, right, lsl #1")
    f(f"str sum, [f, #{_OFFSETS[-1]}]")
    f("bx lr")
    return f


def swap_butterflies() -> Function:
    f = Function.of(SWAP_BUTTERFLIES)
    f.name_registers(first="r0", swap="r1", second="r1", x2="r2", z2="r3", x3="r4", z3="r5", t="r6")
    f.push("r4-r6")
    f("negs swap, swap")
    f("uadd8 swap, swap, swap", "GE = swap")
    f(f"add second, first, #{2 * _NEXT}")
    for at in _OFFSETS:
        f.comment(f"Limb {at // 4}.")
        for point, x, z in (("first", "x2", "z2"), ("second", "x3", "z3")):
            f(f"ldr {x}, [{point}, #{at}]")
            f(f"ldr {z}, [{point}, #{_NEXT + at}]")
        if at:
            f(f"str t, [second, #{_NEXT + at - 4}]")
        f("sel t, x3, x2")
        f("sel x3, x2, x3")
        f("sel x2, z3, z2")
        f("sel z3, z2, z3")
        f("adds z2, t, x2")
        f("subs x2, t, x2")
        f(f"str z2, [first, #{at}]")
        f(f"str x2, [first, #{_NEXT + at}]")
        f("adds t, x3, z3")
        f(f"str t, [second, #{at}]")
        f("subs t, x3, z3")
    f(f"str t, [second, #{_NEXT + _OFFSETS[-1]}]")
    f.pop("r4-r6")
    f("bx lr")
    return f


def doubling_factors() -> Function:
    width = WIDTHS[0]
    f = Function.of(
        DOUBLING_FACTORS,
        f"SMMULR gives each product's quotient by 2^{width}, rounded; it moves to the next limb.",
    )
    f.name_registers(factors="r0", squares="r1", left="r2", right="r3", limb="r4", first="r5")
    f.name_registers(carry0="r6", carry1="r7", a24="r12", a24_high="lr")
    f.push("r4-r7", "lr")
    f.load_constant("a24", A24)
    f(f"lsl a24_high, a24, #{32 - width}")
    quotients = [limbs.rounded((limb - limb) * A24, width) for limb in CARRIED]
    for i, at in enumerate(_OFFSETS):
        parity, limb = i % 2, "limb" if i else "first"
        carry = quotients[1 - parity] * (1 if parity else 2) * (1 if i else FOLD)
        bound = (Range.magnitude(1 << width - 1) + CARRIED[parity] + carry).within(
            LOOSE[parity], f"limb {i}"
        )
        f.comment(f"Limb {i}, in {bound}.")
        f(f"ldr left, [squares, #{at}]")
        f(f"ldr right, [squares, #{_NEXT + at}]")
        if i > 1:
            f(f"str limb, [factors, #{_NEXT + at - 4}]")
        f("subs left, left, right")
        f(f"str left, [factors, #{at}]")
        f(f"smmulr carry{parity}, left, a24_high")
        f(f"mla {limb}, left, a24, right")
        f(f"sub {limb}, {limb}, carry{parity}, lsl #{width}")
        if i:
            f("add limb, limb, carry0" if parity else "add limb, limb, carry1, lsl #1")
    f(f"str limb, [factors, #{_NEXT + _OFFSETS[-1]}]")
    f(f"movs left, #{2 * FOLD}")
    f("mla first, carry1, left, first")
    f(f"str first, [factors, #{_NEXT}]")
    f.pop("r4-r7", "pc")
    return f
