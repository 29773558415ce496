"""The roots of unity modulo q, and where the transforms use each."""

from itertools import count

from sympy import mod_inverse, n_order

from gen.families.mlkem.ring import Q
from gen.modular import residues
from gen.modular.residues import reverse_bits

N = 256
WORDS = N // 2  # a word holds an even coefficient and the next odd one
LAYERS = 7
ZETA: int = next(root for root in count(2) if n_order(root, Q) == N)
LEGEND = f"The twiddles are those of FIPS 203: zeta[n] = {ZETA}^BitRev7(n) mod q."


def centred(value: int) -> int:
    return residues.centred(value, Q)


def inverse(value: int, modulus: int = Q) -> int:
    return int(mod_inverse(value, modulus))


def power(exponent: int) -> int:
    return centred(pow(ZETA, exponent % N, Q))


def zeta(node: int) -> int:
    """FIPS 203's twiddle for a node of the tree whose root is 1 and whose children are 2i, 2i+1."""
    return power(reverse_bits(node, LAYERS))


def gamma(word: int) -> int:
    """In the NTT domain, a word is a residue modulo X^2 - gamma."""
    return power(2 * reverse_bits(word, LAYERS) + 1)


def cyclic_twiddle(column: int, distance: int) -> int:
    """For words `distance` apart in the inverse, taken as a cyclic transform decimated in time."""
    return power(-column * WORDS // distance)


def cyclic_name(column: int, distance: int) -> str:
    """That twiddle as a power, for comments."""
    return f"{ZETA}^-{column * WORDS // distance}" if column else "1"


def merging_weight(word: int, quarter: int) -> int:
    """The last two inverse layers, the twist by zeta^-word and 1/128, as one factor a quarter."""
    return centred(power(-word * (2 * reverse_bits(quarter, 2) + 1)) * inverse(WORDS))
