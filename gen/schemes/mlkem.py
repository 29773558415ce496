"""ML-KEM (FIPS 203)."""

from gen.core.scheme import Scheme

SCHEME = Scheme("mlkem", uses=("sha3",), families=("mlkem",))
