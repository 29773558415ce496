"""What the block kernels compute."""

from collections.abc import Sequence


def copy(source: Sequence[int], len: int) -> dict[str, Sequence[int]]:
    return {"out": source}


def distance(a: Sequence[int], b: Sequence[int], len: int) -> dict[str, int]:
    return {"return": sum(abs(x - y) for x, y in zip(a, b, strict=True))}


def replace_if_zero(
    out: Sequence[int], source: Sequence[int], condition: int
) -> dict[str, Sequence[int]]:
    is_zero = (condition - 1) >> 31  # all ones, or 0
    return {"out": [old ^ (is_zero & (old ^ new)) for old, new in zip(out, source, strict=True)]}
