"""The transforms' tables. A block at node n has the twiddles of nodes n, 2n and 2n + 1."""

from gen.core.emit import Table
from gen.families.mldsa.arithmetic.modular import barrett_constants, montgomery_constant
from gen.families.mldsa.arithmetic.roots import LAYERS, inverse_zeta, zeta


def _family(node: int) -> tuple[int, int, int]:
    return node, 2 * node, 2 * node + 1


def _merged(node: int) -> tuple[int, ...]:
    u, u0, u1 = map(inverse_zeta, _family(node))
    return u, u0, u1, u0 * u, -u1 * u


def _table(name: str, values: list[int], description: str, per_line: int) -> Table:
    return Table(f"tkem_mldsa_{name}", ".word", values, description, per_line, exported=True)


_SCALE = 2 ** (32 - LAYERS)

FORWARD = _table(
    "forward_twiddles",
    [
        constant
        for node in (1, *range(4, 8), *range(16, 32))
        for member in _family(node)
        for constant in barrett_constants(zeta(member))
    ],
    "Layers 1 to 6, a block a line: z, z0 and z1, each followed by itself times 2^32 / q.",
    per_line=6,
)

INNERMOST = _table(
    "innermost_twiddles",
    [montgomery_constant(zeta(member)) for node in range(64, 128) for member in _family(node)],
    "Layers 7 and 8 of both transforms, a block a line: z, z0 and z1, times 2^32 mod q.",
    per_line=3,
)

INVERSE = _table(
    "inverse_twiddles",
    [
        *(montgomery_constant(u) for n in (*range(16, 32), *range(4, 8)) for u in _merged(n)),
        *(montgomery_constant(u * _SCALE) for u in (1, *_merged(1)[:3])),
    ],
    "Layers 6 to 3, a block a line: u, u0, u1, u0 u and -u1 u, times 2^32 mod q. Then layers 2 and"
    " 1: 1, u, u0 and u1, times 2^64 / 256.",
    per_line=5,
)
