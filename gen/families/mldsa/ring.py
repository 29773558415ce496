"""ML-DSA computes with polynomials modulo q and X^256 + 1."""

from gen.core.contracts import Modulus

Q = Modulus(8380417, "q")
N = 256
