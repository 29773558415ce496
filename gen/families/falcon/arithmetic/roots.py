"""The roots of unity modulo q, as a tree whose root is node 1 and whose children are 2i, 2i + 1.

A node stands for a factor X^m - gamma(node) of X^n + 1, and zeta(node) splits it in two.
"""

from itertools import count

from gen.families.falcon.ring import Q
from gen.modular import residues

NODES = 128  # that are split, in Falcon-1024
ROOT = next(root for root in count(2) if pow(root, NODES, Q) == Q - 1)
LEGEND = f"The twiddles are zeta[i] = {ROOT}^BitRev7(i) mod q."


def centred(value: int) -> int:
    return residues.centred(value, Q)


def inverse(value: int) -> int:
    return centred(pow(value, -1, Q))


def zeta(node: int) -> int:
    return centred(pow(ROOT, residues.reverse_bits(node, 7), Q))


def gamma(node: int) -> int:
    return -zeta(node // 2) if node % 2 else zeta(node // 2)
