"""The transforms' tables. A block at node n has the twiddles of nodes n, 2n and 2n + 1."""

from collections.abc import Iterable

from gen.core.emit import Table
from gen.families.mldsa.arithmetic.modular import barrett_constants, montgomery_constant
from gen.families.mldsa.arithmetic.roots import LAYERS, inverse_zeta, zeta


def _family(node: int) -> tuple[int, int, int]:
    return node, 2 * node, 2 * node + 1


def _merged(node: int) -> tuple[int, ...]:
    u, u0, u1 = map(inverse_zeta, _family(node))
    return u, u0, u1, u0 * u, -u1 * u


def _table(name: str, values: list[int], description: str, per_line: int) -> Table:
    return Table(f"tkem_mldsa_{name}", ".word", values, description, per_line)


def _montgomery(nodes: Iterable[int]) -> list[int]:
    return [montgomery_constant(zeta(member)) for node in nodes for member in _family(node)]


_OUTER_BLOCKS, _INNERMOST_BLOCKS = (1, *range(4, 8), *range(16, 32)), range(64, 128)

# The compact profile's.
ALL = _table(
    "twiddles",
    _montgomery((*_OUTER_BLOCKS, *_INNERMOST_BLOCKS)),
    "Both transforms' twiddles, a block a line: z, z0 and z1, times 2^32 mod q.",
    per_line=3,
)

SCALED = _table(
    "scaled_twiddles",
    [montgomery_constant(u << 32 - LAYERS) for u in (1, *_merged(1)[:3])],
    "Layers 2 and 1 of the inverse: 1, u, u0 and u1, times 2^64 / 256 mod q.",
    per_line=4,
)

# The fast profile's.
FORWARD = _table(
    "forward_twiddles",
    [
        constant
        for node in _OUTER_BLOCKS
        for member in _family(node)
        for constant in barrett_constants(zeta(member))
    ],
    "Layers 1 to 6, a block a line: z, z0 and z1, each followed by itself times 2^32 / q.",
    per_line=6,
)

INNERMOST = _table(
    "innermost_twiddles",
    _montgomery(_INNERMOST_BLOCKS),
    "Layers 7 and 8 of both transforms, a block a line: z, z0 and z1, times 2^32 mod q.",
    per_line=3,
)

INVERSE = _table(
    "inverse_twiddles",
    [
        *(montgomery_constant(u) for n in (*range(16, 32), *range(4, 8)) for u in _merged(n)),
        *SCALED.values,
    ],
    "Layers 6 to 3, a block a line: u, u0, u1, u0 u and -u1 u, times 2^32 mod q. Then layers 2 and"
    " 1: 1, u, u0 and u1, times 2^64 / 256.",
    per_line=5,
)
