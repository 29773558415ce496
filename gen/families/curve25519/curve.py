"""The field of Curve25519."""

from gen.core.contracts import Modulus

P = Modulus(2**255 - 19, "p")
