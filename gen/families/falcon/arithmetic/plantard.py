"""Plantard multiplication of packed words modulo Falcon's q, argued in docs/internals/falcon.md.

The code expects q in `q` and ROUNDING in the low half of `count`.
"""

from gen.core.body import INT16, Body, Word
from gen.families.falcon.ring import Q
from gen.modular.packed import Term, fraction, pack_residues, product_range, sum_fractions

# Two products err by -2.5 to 0.5 units in their sum, and by -1.5 to 1.5 in their difference.
# With this added, both lie in [0, 2^16 / q), where the result is exact.
ROUNDING = 3
PRODUCT = product_range(Q)


def constant(factor: int) -> int:
    return fraction(factor, Q)


def weighted_sum(body: Body, *terms: Term, keep: bool = False) -> Word:
    """Of one or two terms, centred. Their words are used up, unless they are to be kept."""
    high = body.take() if keep else terms[0][1].register
    body.note(f"{high} = {' + '.join(f'{body.name(factor)} * {word}' for factor, word in terms)}")
    low = sum_fractions(body, terms, high)
    body.release(*(word for _, word in terms[1:] if not keep))
    return pack_residues(body, low, high, Q)


def reduced_butterfly(body: Body, first: Term, second: Term) -> tuple[Word, Word]:
    """The sum and the difference of two products, both centred. It frees the first factor."""
    (weight, a), (factor, b) = first, second
    (a.bounds | b.bounds).within(INT16, "a multiplicand")
    a_low = body.take()
    body.note(f"{b}, {a} = {a} +- {body.name(factor)} * {b}, reduced")
    body(f"smlawb {a_low}, {weight}, {a}, count")
    body(f"smlawt {a}, {weight}, {a}, count")
    body.release(weight)
    b_low = body.take()
    body(f"smlawb {b_low}, {factor}, {b}, {a_low}")
    body(f"smlawt {b}, {factor}, {b}, {a}")
    body(f"rsb {a_low}, {b_low}, {a_low}, lsl #1")
    body(f"rsb {a}, {b}, {a}, lsl #1")
    return pack_residues(body, b_low, b.register, Q), pack_residues(body, a_low, a.register, Q)
