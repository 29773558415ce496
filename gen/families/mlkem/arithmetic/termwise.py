"""Kernels that treat each coefficient alike: sums, differences and products with a constant."""

from fractions import Fraction

from gen.core.body import INT16, Address, Word, counted_loop
from gen.core.emit import Function
from gen.core.ranges import Range
from gen.families.mlkem.arithmetic import plantard
from gen.families.mlkem.arithmetic.roots import WORDS
from gen.families.mlkem.ring import Q

_SUM_UNROLL = 16


def combine(f: Function, operation: str) -> Function:
    """r0 = r1 (operation) r2, for a halfword-wise instruction."""
    f.push("r4", "lr", wide=True)
    f.name_registers(result="r0", left="r1", right="r2", x0="r3", x1="r4", x2="r12", count="lr")
    f("mov.w count, #0")
    with counted_loop(f, "words", ("x0", "x1", "x2"), WORDS // _SUM_UNROLL) as body:
        for offset in reversed(range(0, 4 * _SUM_UNROLL, 4)):
            a, b = body.load(*(Address(p, offset, 4 * _SUM_UNROLL) for p in ("left", "right")))
            body(f"{operation} {a}, {a}, {b}")
            body.release(b)
            body.store(a, Address("result", offset, 4 * _SUM_UNROLL))
    f.pop("r4", "pc")
    return f


def _begin_scaling(f: Function, factor: int, rounding: int) -> None:
    f.push("r4", "lr", wide=True)
    f.name_registers(poly="r0", x0="r1", x1="r2", factor="r3", spare="r4", q="r12", count="lr")
    plantard.set_up(f, rounding % 2**16)
    f.load_constant("factor", plantard.constant(factor), f"{factor} * 2^32 / q")


def scale(f: Function, factor: int, unroll: int) -> Range:
    """Multiplies the polynomial at r0 by a constant."""
    _begin_scaling(f, factor, plantard.ROUNDING)
    with counted_loop(f, "words", ("x0", "x1"), WORDS // unroll) as body:
        for offset in reversed(range(0, 4 * unroll, 4)):
            (register,) = body.load(Address("poly", offset))
            word = plantard.multiply(body, "factor", Word(register, INT16))
            body.store(word, Address("poly", offset, 4 * unroll))
    f.pop("r4", "pc")
    return word.bounds


def reduce(f: Function, unroll: int) -> Function:
    """To [0, q), as the centred residue of x - (q - 1)/2, plus (q - 1)/2."""
    shift = Fraction(Q // 2 << 16, Q)
    rounding = plantard.ROUNDING - round(shift)
    if not plantard.fraction_is_exact(1, rounding + shift):
        raise OverflowError("the shifted reduction is not exact")
    _begin_scaling(f, 1, rounding)
    f(f"movw spare, #{Q // 2}", "the rounding constant takes this much away")
    with counted_loop(f, "words", ("x0", "x1"), WORDS // unroll) as body:
        for offset in reversed(range(0, 4 * unroll, 4)):
            (high,) = body.load(Address("poly", offset))
            low = body.take()
            body(f"smlawb {low}, factor, {high}, count")
            body(f"smlawt {high}, factor, {high}, count")
            for half in (low, high):
                body(f"smlawb {half}, q, {half}, spare")
            body(f"pkhbt {high}, {low}, {high}, lsl #16")
            body.release(low)
            body.store(high, Address("poly", offset, 4 * unroll))
    f.pop("r4", "pc")
    return f
