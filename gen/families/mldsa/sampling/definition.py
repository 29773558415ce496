"""What the sampling kernels compute."""

from collections.abc import Sequence
from typing import Any

from gen.core.fields import stream_fields
from gen.families.mldsa.arithmetic.definition import OVER_R
from gen.families.mldsa.ring import Q

BLOCK_WORDS = 42  # of SHAKE128
BLOCK_CANDIDATES = 56
SECRET_LANES = 17  # a block of SHAKE256
LANE_NIBBLES = 16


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


def reject_nibbles(eta: int, lanes: Sequence[Any]) -> dict[str, Any]:
    """FIPS 204's Algorithm 15 accepts the nibbles below 15 for eta = 2, and below 9 for 4."""
    limit = 15 if eta == 2 else 9
    marks = [(nibble + 16 - limit) // 16 for nibble in stream_fields(lanes, 4)]
    starts = range(0, len(marks), LANE_NIBBLES)
    return {
        "rejected": [sum(marks[at + n] << 2 * n + 1 for n in range(LANE_NIBBLES)) for at in starts]
    }


def keep_nibbles(
    out: Sequence[Any], lanes: Sequence[Any], rejected: Sequence[int], wanted: int
) -> dict[str, Any]:
    kept: list[Any] = []
    for lane, marks in enumerate(rejected):
        if len(kept) < wanted:
            nibbles = stream_fields(lanes[2 * lane : 2 * lane + 2], 4)
            kept += [nibble for n, nibble in enumerate(nibbles) if not marks >> 2 * n + 1 & 1]
    return {"out": [*kept, *out[len(kept) :]], "return": len(kept)}


def pack_nibbles(eta: int, nibbles: Sequence[Any]) -> dict[str, Any]:
    """Algorithm 15 gives eta less a field, and Algorithm 17 packs eta less that: the field."""
    width = (2 * eta).bit_length()
    fields = [x % 16 % 5 if eta == 2 else x % 16 for x in nibbles]
    runs = (sum(fields[at + i] << width * i for i in range(8)) for at in range(0, len(fields), 8))
    return {"out": [run >> 8 * byte & 255 for run in runs for byte in range(width)]}
