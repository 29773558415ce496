"""The roots of unity of the transform, which form a binary tree.

Node n stands for the factor X^d - zeta(n)^2, which its layer splits into X^d - zeta(n) for node 2n
and X^d + zeta(n) for node 2n + 1. Node 1 is X^256 + 1.
"""

from gen.families.mldsa.ring import Q
from gen.modular import residues

LAYERS = 8
_ROOT = 1753  # of order 512


def centred(x: int) -> int:
    return residues.centred(x, Q)


def zeta(node: int) -> int:
    return centred(pow(_ROOT, residues.reverse_bits(node, LAYERS), Q))


def inverse_zeta(node: int) -> int:
    return centred(pow(zeta(node), -1, Q))
