"""ML-DSA (FIPS 204)."""

from gen.core.scheme import Scheme

SCHEME = Scheme("mldsa", uses=("sha3",), families=("mldsa",))
