"""Multiplication modulo q, in registers named `modulus` and `inverse`.

Montgomery's reduction adds the multiple of q that clears the low word of a 64-bit sum. Barrett's
subtracts from the low word of a product the nearest multiple of q, found by a second constant.
"""

from collections.abc import Sequence

from gen.core.body import Body
from gen.core.emit import Function
from gen.families.mldsa.arithmetic.roots import centred
from gen.families.mldsa.ring import Q

NEGATED_INVERSE = -pow(Q, -1, 2**32) % 2**32


def load_modulus(f: Function) -> None:
    f.load_constant("modulus", Q, "q")


def load_inverse(f: Function) -> None:
    f.load_constant("inverse", NEGATED_INVERSE, "-1 / q mod 2^32")


def montgomery_constant(factor: int) -> int:
    return centred(factor << 32)


def barrett_constants(factor: int) -> tuple[int, int]:
    """The factor, and the nearest integer to factor * 2^32 / q."""
    return centred(factor), ((centred(factor) << 33) + Q) // (2 * Q)


def reduce(body: Body, low: str, high: str) -> str:
    """high = (high, low) / 2^32, which adds at most q / 2 in magnitude. Gives up `low`."""
    multiple = body.take()
    body(f"mul {multiple}, {low}, inverse")
    body(f"smlal {low}, {high}, {multiple}, modulus")
    body.release(low, multiple)
    return high


def multiply(body: Body, value: str, constant: str, comment: str = "") -> str:
    """value *= constant / 2^32."""
    low = body.take()
    body(f"smull {low}, {value}, {value}, {constant}", comment)
    return reduce(body, low, value)


def sum_of_products(
    body: Body, values: Sequence[str], constants: Sequence[str], keep: bool, comment: str
) -> str:
    """Their inner product over 2^32, with one reduction. Gives up the values unless it `keep`s."""
    low, high = body.take(), body.take() if keep else values[0]
    body(f"smull {low}, {high}, {values[0]}, {constants[0]}", comment)
    for value, constant in zip(values[1:], constants[1:], strict=True):
        body(f"smlal {low}, {high}, {value}, {constant}")
        if not keep:
            body.release(value)
    return reduce(body, low, high)
