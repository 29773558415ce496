"""Operations on an accumulator: one element that stays in registers from each to the next.

A routine finds its other operand at POINTER, and keeps that register. One that is short of
registers takes lr as well, and must save it.
"""

from functools import cache

from gen.core.registers import REGISTERS
from gen.dataflow.accumulator import POINTER
from gen.dataflow.graph import WORD, Block, Home
from gen.families.curve25519.radix32 import field
from gen.families.curve25519.radix32.contracts import ANY, SMALL_LADDER_FRAME, TIGHT, TWICE_A24

# A routine that uses each word twice cannot work in place: its results trail two registers behind.
# So the accumulator moves down in such a routine, and up again in a product.
LOWER = REGISTERS[2:10]
UPPER = REGISTERS[4:12]

_OPERAND = Home(POINTER, 0)
_KEPT = (POINTER, "lr")


@cache
def multiply() -> Block:
    b = Block("multiply", reserved=(POINTER,))
    acc, operand = b.receive("acc", LOWER, ANY), b.read("operand", _OPERAND, ANY)
    b.begin("acc")
    b.leave(field.mul(b, "product", acc, operand), UPPER, TIGHT)
    return b


@cache
def square() -> Block:
    b = Block("square")
    acc = b.receive("acc", LOWER, ANY)
    b.begin("acc")
    b.leave(field.sqr(b, "square", acc), LOWER, TIGHT)
    return b


@cache
def butterfly(sum_offset: int) -> Block:
    """Leaves the difference in the accumulator, and stores the sum this far past the operand."""
    b = Block("butterfly", reserved=_KEPT)
    acc, operand = b.receive("acc", UPPER, ANY), b.read("operand", _OPERAND, TIGHT)
    b.begin("acc")
    b.leave(field.sub(b, "difference", acc, operand), LOWER, ANY)
    b.write(field.add(b, "sum", acc, operand), Home(POINTER, sum_offset), TIGHT)
    return b


@cache
def select() -> Block:
    """Loads c or a by the GE flags. Their partners d and b lie equally far apart."""
    at = SMALL_LADDER_FRAME
    assert at["a"] - at["c"] == at["b"] - at["d"]
    b = Block("select", reserved=_KEPT)
    first = b.read("first", _OPERAND, ANY)
    second = b.read("second", Home(POINTER, at["a"] - at["c"]), ANY)
    b.begin("acc")
    b.leave(field.select(b, "chosen", first, second), LOWER, ANY)
    return b


@cache
def doubling_factors() -> Block:
    """From aa in the accumulator and bb at the pointer: e = aa - bb there, and bb + a24 e here."""
    b = Block("doubling_factors", reserved=(POINTER,))
    aa, bb = b.receive("aa", UPPER, ANY), b.read("bb", _OPERAND, TIGHT)
    (a24,) = b.read("a24", Home("sp", SMALL_LADDER_FRAME["a24"]), (TWICE_A24,))
    b.begin("acc")
    e = field.sub(b, "e", aa, bb)
    b.write(e, Home(POINTER, 32), ANY)
    b.leave(field.scale_add(b, "f", e, a24, bb), LOWER, TIGHT)
    return b


@cache
def load_signed(mask_offset: int) -> Block:
    """Loads the operand, negated if the mask at this offset from sp is set."""
    b = Block("load_signed", reserved=(POINTER,))
    g, (flip,) = b.read("g", _OPERAND, TIGHT), b.read("flip", Home("sp", mask_offset), (WORD,))
    b.begin("acc")
    b.leave(field.negate_if(b, "signed_g", g, flip), LOWER, ANY)
    return b


def all_routines() -> list[Block]:
    return [multiply(), square(), butterfly(0), select(), doubling_factors(), load_signed(0)]
