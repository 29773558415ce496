"""Montgomery reduction by 2^16 and by 2^32, and the double-Montgomery butterfly."""

from gen.core.body import INT16, INT32, Body, Word
from gen.core.emit import Function
from gen.core.ranges import Range
from gen.families.mlkem.arithmetic.roots import centred, inverse
from gen.families.mlkem.ring import Q
from gen.modular.packed import sum_and_difference

LARGEST_CONSTANT = Range.magnitude(Q // 2)


def constant(factor: int, bits: int = 16) -> int:
    return centred(factor << bits)


def set_up(f: Function) -> None:
    """q in the low half of `q`, and -1/q in the top half."""
    f.load_constant("q", (-inverse(Q, 2**16) << 16) + Q, "q, and -1/q mod 2^16 above it")


def set_up_wide(f: Function) -> None:
    """-1/q in `qinv`. The caller puts q in `q`."""
    f.load_constant("qinv", -inverse(Q, 2**32), "-1/q mod 2^32")


def reduced(bounds: Range) -> Range:
    return (bounds + INT16 * Q).within(INT32, "a Montgomery reduction") >> 16


def reduce_pair(body: Body, low: str, high: str, bounds: Range, scratch: str) -> Word:
    """Divides two 32-bit values by 2^16, and packs them in `high`."""
    for value in (low, high):
        body(f"smulbt {scratch}, {value}, q")
        body(f"smlabb {value}, {scratch}, q, {value}")
    body(f"pkhtb {high}, {high}, {low}, asr #16")
    body.release(low, scratch)
    return Word(high, reduced(bounds))


def reduce_wide(body: Body, value: str, bounds: Range) -> Range:
    """Divides by 2^32. Rounding stands in for adding the value, so the result is centred."""
    bounds.within(Range.magnitude(INT32.high), "a sum of products")
    body(f"mul {value}, {value}, qinv")
    body(f"smmulr {value}, {value}, q")
    return (INT32 * Q + 2**31) >> 32


def reduce_pair_wide(body: Body, low: str, high: str, bounds: Range) -> Word:
    """Divides two 32-bit values by 2^32, and packs them in `low`."""
    result = reduce_wide(body, low, bounds) | reduce_wide(body, high, bounds)
    body(f"pkhbt {low}, {low}, {high}, lsl #16")
    body.release(high)
    return Word(low, result)


def multiply_pair_wide(body: Body, low: str, high: str, bounds: Range, factor: str) -> Word:
    """Multiplies two 32-bit values by a centred factor, divides by 2^32, and packs them."""
    bounds.within(INT32, "a sum of products")
    results = []
    for value in (low, high):
        results.append(top := body.take())
        multiple = body.take()
        body(f"smull {value}, {top}, {value}, {factor}")
        body(f"mul {multiple}, {value}, qinv")
        body(f"smlal {value}, {top}, {multiple}, q")
        body.release(value, multiple)
    body(f"pkhbt {results[0]}, {results[0]}, {results[1]}, lsl #16")
    body.release(results[1])
    return Word(results[0], (bounds * LARGEST_CONSTANT + INT32 * Q) >> 32)


def multiply(body: Body, word: Word, factor: str, half: str = "b") -> Word:
    """In place, by the `constant` in one half of `factor`."""
    low = body.take()
    names = body.name(factor).split(", ")  # of the bottom half, and perhaps of the top one
    body(f"smulb{half} {low}, {word}, {factor}", f"{word} *= {names[-(half == 't')]}")
    body(f"smult{half} {word}, {word}, {factor}")
    return reduce_pair(body, low, word.register, word.bounds * LARGEST_CONSTANT, body.take())


def butterfly(body: Body, a: Word, b: Word, factor: str, half: str = "b") -> tuple[Word, Word]:
    return sum_and_difference(body, a, multiply(body, b, factor, half))
