"""What the sparse product computes."""

from collections.abc import Sequence

from gen.families.mldsa.ring import N


def multiply(
    p: Sequence[int], positions: Sequence[int], plus: int, tau: int
) -> dict[str, list[int]]:
    product = [0] * N
    for term, position in enumerate(positions[:tau]):
        shifted = [*(-x for x in p[N - position :]), *p[: N - position]]  # X^256 = -1
        product = [s + x if term < plus else s - x for s, x in zip(product, shifted, strict=True)]
    return {"p": product}
