"""ML-KEM computes with polynomials modulo q and X^256 + 1."""

from gen.core.contracts import Modulus

Q = Modulus(3329, "q")
