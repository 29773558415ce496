"""What each kernel computes. A field element arrives as the number that its limbs stand for."""

from collections.abc import Sequence
from typing import Any

from gen.families.curve25519.curve import P
from gen.families.curve25519.radix25.limbs import SHIFTS, WIDTHS

A24 = 121666  # (A + 2)/4 for the curve's A = 486662

Numbers = Sequence[Any]
Outputs = dict[str, list[Any]]


def mul(f: Numbers, g: Numbers) -> Outputs:
    return {"h": [f[0] * g[0]]}


def sqr(f: Numbers) -> Outputs:
    return {"h": [f[0] * f[0]]}


def butterfly(f: Numbers, g: Numbers) -> Outputs:
    return {"f": [f[0] + g[0]], "g": [f[0] - g[0]]}


def doubling_factors(squares: Numbers) -> Outputs:
    difference = squares[0] - squares[1]
    return {"factors": [difference, squares[1] + A24 * difference]}


def swap_butterflies(points: Numbers, swap: int) -> Outputs:
    x2, z2, x3, z3 = [*points[2:], *points[:2]] if swap else points
    return {"points": [x2 + z2, x2 - z2, x3 + z3, x3 - z3]}


def lookup(column: Sequence[int], index: int) -> Outputs:
    entry = sum(word << 32 * n for n, word in enumerate(column[8 * index : 8 * index + 8]))
    signs = [1 << width - 1 for width in WIDTHS]
    fields = zip(signs, SHIFTS, strict=True)
    return {"h": [((entry >> shift) + sign) % (2 * sign) - sign for sign, shift in fields]}


def decode(s: Numbers) -> Outputs:
    return {"h": [s[0] % 2**255]}


def encode(f: Numbers) -> Outputs:
    return {"out": [f[0] % P]}
