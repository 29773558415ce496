"""Words that hold two coefficients: their sums, and the steps of Plantard multiplication.

Those steps expect q in `q`, and the family's rounding constant in the low half of `count`. Each
family shows that its rounding makes them exact.
"""

from collections.abc import Sequence
from fractions import Fraction

from gen.core.body import INT16, Body, Word
from gen.core.ranges import Range
from gen.modular.residues import centred

Term = tuple[str, Word]  # a register that holds a `fraction`, and the word that it multiplies


def sum_and_difference(body: Body, a: Word, b: Word) -> tuple[Word, Word]:
    total = Word(body.take(), (a.bounds + b.bounds).within(INT16, "a sum"))
    difference = Word(b.register, (a.bounds - b.bounds).within(INT16, "a difference"))
    body(f"uadd16 {total}, {a}, {b}")
    body(f"usub16 {difference}, {a}, {b}")
    body.release(a)
    return total, difference


def fraction(factor: int, q: int) -> int:
    """factor / q as a fraction of 32 bits."""
    return round(Fraction(centred(factor, q) << 32, q))


def product_range(q: int) -> Range:
    return (INT16 * q) >> 16


def sum_fractions(body: Body, terms: Sequence[Term], high: str) -> str:
    """The low 16 bits of sum(factor * half) / q: for the top halves in `high`, and the result."""
    low = body.take()
    for half, target in (("b", low), ("t", high)):
        for number, (factor, word) in enumerate(terms):
            word.bounds.within(INT16, "a multiplicand")
            body(f"smlaw{half} {target}, {factor}, {word}, {target if number else 'count'}")
    return low


def pack_residues(body: Body, low: str, high: str, q: int) -> Word:
    """Turns two fractions of 16 bits into centred residues, in `high`."""
    body(f"smulbb {low}, {low}, q")
    body(f"smulbb {high}, {high}, q")
    body(f"pkhtb {high}, {high}, {low}, asr #16")
    body.release(low)
    return Word(high, product_range(q))
