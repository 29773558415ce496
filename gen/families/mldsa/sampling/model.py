"""What the sampling kernels compute."""

from collections.abc import Sequence
from typing import Any

from gen.families.mldsa.arithmetic.model import OVER_R
from gen.families.mldsa.ring import Q

BLOCK_WORDS = 42  # of SHAKE128
BLOCK_CANDIDATES = 56


def stream_fields(lanes: Sequence[Any], width: int) -> list[Any]:
    """A lane is two words: its even bits, then its odd bits."""
    pairs = zip(lanes[::2], lanes[1::2], strict=True)
    bits = [word >> k & 1 for pair in pairs for k in range(32) for word in pair]
    return [sum(bits[at + k] << k for k in range(width)) for at in range(0, len(bits), width)]


def _accepted(lanes: Sequence[int], wanted: int) -> list[int]:
    """The loop of FIPS 204's Algorithm 30, over one block."""
    candidates = (three_bytes % 2**23 for three_bytes in stream_fields(lanes, 24))
    return [a for a in candidates if a < Q][:wanted]


def entry(stride: int, out: Sequence[Any], lanes: Sequence[int], wanted: int) -> dict[str, Any]:
    accepted, result = _accepted(lanes, wanted), list(out)
    result[: stride * len(accepted) : stride] = accepted
    return {"out": result, "return": len(accepted)}


def multiply(
    total: Sequence[Any], v: Sequence[Any], lanes: Sequence[int], wanted: int
) -> dict[str, Any]:
    accepted = _accepted(lanes, wanted)
    sums = [x + y * a * OVER_R for x, y, a in zip(total, v, accepted, strict=False)]
    return {"total": [*sums, *total[len(sums) :]], "return": len(sums)}
