"""Streams of bit fields. It works on the prover's unknowns as well as on numbers."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any


def regroup(elements: Sequence[Any], size: int, width: int) -> list[Any]:
    """A stream of `size`-bit elements, cut into fields of `width` bits."""
    fields = [0] * (size * len(elements) // width)
    cuts = sorted(
        {*range(0, width * len(fields), width), *range(0, size * len(elements) + 1, size)}
    )
    for start, end in pairwise(cuts):
        piece = (elements[start // size] >> start % size) % (1 << end - start)
        fields[start // width] += piece << start % width
    return fields


def stream_fields(lanes: Sequence[Any], width: int) -> list[Any]:
    """The fields in Keccak's lanes. A lane is two words: its even bits, then its odd bits."""
    pairs = zip(lanes[::2], lanes[1::2], strict=True)
    bits = [word >> k & 1 for pair in pairs for k in range(32) for word in pair]
    return [sum(bits[at + k] << k for k in range(width)) for at in range(0, len(bits), width)]
