"""Plantard multiplication of packed words, and butterflies made of it: docs/internals/ntt.md.

The code expects q in `q` and ROUNDING in the low half of `count`.
"""

from collections.abc import Sequence
from fractions import Fraction

from gen.core.body import INT16, Body, Word
from gen.core.emit import Function
from gen.core.ranges import Range
from gen.families.mlkem.ring import Q
from gen.modular.packed import (
    Term,
    fraction,
    pack_residues,
    product_range,
    sum_and_difference,
    sum_fractions,
)

ROUNDING = 8
PRODUCT = product_range(Q)
# With no borrow between its halves, a word is one integer, and ADD and RSB act on both halves.
NO_BORROW = Range(0, INT16.high)
BIAS = 5 * Q  # the multiple of q nearest the middle of that range


def constant(factor: int) -> int:
    return fraction(factor, Q)


def negated(name: str) -> str:
    return name[1:] if name.startswith("-") else f"-{name}"


def both_halves(value: int) -> int:
    return value % 2**16 * 0x10001


def set_up(f: Function, rounding: int = ROUNDING) -> None:
    f(f"movw q, #{Q}")
    f(f"movw count, #{rounding}", "rounds; the top half counts passes")


def fraction_is_exact(terms: int, rounding: int | Fraction = ROUNDING) -> bool:
    """Each term errs by a quarter for its constant and by up to one for its floor."""
    return rounding - Fraction(5, 4) * terms >= 0 and (rounding + Fraction(terms, 4)) * Q < 2**16


def _fractions(body: Body, terms: Sequence[Term], high: str) -> str:
    if not fraction_is_exact(len(terms)):
        raise OverflowError(f"a sum of {len(terms)} products is not exact")
    return sum_fractions(body, terms, high)


def multiply(body: Body, factor: str, word: Word) -> Word:
    """In place, and centred."""
    body.note(f"{word} *= {body.name(factor)}")
    low = _fractions(body, [(factor, word)], word.register)
    return pack_residues(body, low, word.register, Q)


def butterfly(body: Body, a: Word, *terms: Term, keep: bool = False) -> tuple[Word, Word]:
    """a - s and a + s for s the sum of the terms. Tables hold -twiddle, so the first is the sum.

    The terms' words are used up, unless they are to be kept.
    """
    bounds = (a.bounds + PRODUCT) | (a.bounds - PRODUCT)
    bounds.within(NO_BORROW, "a butterfly")
    b = body.take() if keep else terms[0][1].register
    total = " + ".join(f"{negated(body.name(w))} * {word}" for w, word in terms).replace(
        "+ -", "- "
    )
    body.note(
        f"{a}, {b} = {a} +- " + (f"({total})" if len(terms) > 1 or "-" in total[0] else total)
    )
    low = _fractions(body, terms, b)
    body(f"smlawb {low}, q, {low}, {a}")
    body(f"smulwb {b}, q, {b}")
    body(f"add.w {b}, {low}, {b}, lsl #16")
    body(f"rsb {a}, {b}, {a}, lsl #1")
    body.release(low, *(word for _, word in terms[1:] if not keep))
    return Word(a.register, bounds), Word(b, bounds)


def signed_butterfly(body: Body, a: Word, factor: str, b: Word) -> tuple[Word, Word]:
    """The same for an `a` of either sign, in one instruction more."""
    plus, minus = sum_and_difference(body, a, multiply(body, factor, b))
    return minus, plus


def add_bias(body: Body, word: Word, register: str, bias: int) -> Word:
    """`register` holds the bias in both halves."""
    if bias % Q:
        raise ValueError("a bias must be a multiple of q")
    body(f"uadd16 {word}, {word}, {register}")
    return Word(word.register, (word.bounds + bias).within(INT16, "a biased word"))


def radix4_constants(first: int, upper: int, lower: int) -> list[int]:
    """For the twiddle of the first layer, and the two of the second."""
    return [constant(-w) for w in (first, upper, upper * first, lower, -lower * first)]


def radix4_names(first: str, upper: str, lower: str) -> list[str]:
    """The factors that `radix4_constants` stand for."""
    return [f"-{first}", f"-{upper}", f"-{upper} * {first}", f"-{lower}", f"{lower} * {first}"]


def radix4(body: Body, words: Sequence[Word], factors: Sequence[str]) -> list[Word]:
    """Two layers: (a, c) and (b, d), then (a, b) and (c, d)."""
    a, b, c, d = words
    a, c = butterfly(body, a, (factors[0], c))
    return second_layer(body, [a, b, c, d], factors[1:])


def second_layer(body: Body, words: Sequence[Word], factors: Sequence[str]) -> list[Word]:
    """b and d skip the first layer and enter as sums of two products, which saves a reduction."""
    a, b, c, d = words
    upper = butterfly(body, a, (factors[0], b), (factors[1], d), keep=True)
    return [*upper, *butterfly(body, c, (factors[2], b), (factors[3], d))]
