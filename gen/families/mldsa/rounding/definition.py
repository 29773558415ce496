"""What the rounding kernels compute. Their constants come first, for `functools.partial`."""

from collections.abc import Sequence
from typing import Any

from gen.families.mldsa.encoding.definition import PAIR_BITS, Result, to_bytes, to_fields
from gen.families.mldsa.ring import Q


def _split(r: int, step: int) -> tuple[int, int]:
    """r = step * high + low, where low = r mod+- step."""
    high = (r + step // 2 - 1) // step
    return high, r - step * high


def power2round(bits: int, eta: int, p: Sequence[int], s2: Sequence[int]) -> Result:
    """Algorithm 35, between the sum and the packing of key generation."""
    sums = [x + eta - code for x, code in zip(p, to_fields(bits, s2), strict=True)]
    t = [x - Q * (x >> 24) for x in sums]  # x mod q, since |x| < q
    t1 = [_split(r, 2**13)[0] for r in t]
    return {"t1": to_bytes(10, t1), "t0": to_bytes(13, [(2**12 - r) % 2**13 for r in t])}


def decompose_one(parts: int, x: int) -> tuple[int, int]:
    """Algorithm 36, where 2 gamma2 = (q - 1) / parts."""
    r1, r0 = _split(x % Q, (Q - 1) // parts)
    wraps = r1 // parts
    return r1 - parts * wraps, r0 - wraps


def decompose(parts: int, high_bits: int, low_bits: int, p: Sequence[int]) -> Result:
    pairs = [decompose_one(parts, x) for x in p]
    return {
        "w1": to_bytes(high_bits, [r1 for r1, _ in pairs]),
        "p": [r0 + (r1 << low_bits) for r1, r0 in pairs],
    }


def count_large(bits: int, p: Sequence[int], bound: int) -> dict[str, int]:
    """|x| < bound exactly if x + bound - 1 lies in [0, 2 bound - 2]."""
    shifted = [(x + bound - 1) % (1 << bits) for x in p]
    return {"return": sum(1 + (x - (2 * bound - 1) >> bits) for x in shifted)}


def _half(pair: int, high: int) -> int:
    """a or b, from a + 2^10 b."""
    middle = 1 << PAIR_BITS - 1
    return ((pair + middle >> PAIR_BITS if high else pair) + middle) % (2 * middle) - middle


def subtract(
    bits: int, p: Sequence[int], pair: Sequence[int], high: int, bound: int
) -> dict[str, Any]:
    differences = [x - _half(y, high) for x, y in zip(p, pair, strict=True)]
    return {"p": differences, **count_large(bits, differences, bound)}


def subtract_packed(
    bits: int, width: int, centre: int, p: Sequence[int], pair: Sequence[int], high: int, bound: int
) -> dict[str, Any]:
    fields = subtract(bits, to_fields(width, p), pair, high, bound)["p"]
    return {
        "p": to_bytes(width, fields),
        **count_large(bits, [x - centre for x in fields], bound),
    }
