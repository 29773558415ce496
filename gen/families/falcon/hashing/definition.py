"""What the kernel of HashToPoint computes."""

from collections.abc import Sequence
from typing import Any

from gen.core.fields import stream_fields
from gen.families.falcon.ring import Q

BLOCK_LANES = 17  # of SHAKE256
LANE_CANDIDATES = 4
LIMIT = 5 * Q  # candidates from here on are rejected


def add_squares(
    total: Sequence[int], p: Sequence[int], lanes: Sequence[int], wanted: int
) -> dict[str, Any]:
    stream = stream_fields(lanes, 8)
    candidates = (256 * high + low for high, low in zip(stream[::2], stream[1::2], strict=True))
    c = [candidate for candidate in candidates if candidate < LIMIT][:wanted]
    s1 = [(x + y + Q // 2) % Q - Q // 2 for x, y in zip(c, p, strict=False)]
    return {"total": [min(total[0] + sum(x * x for x in s1), 2**32 - 1)], "return": len(c)}
