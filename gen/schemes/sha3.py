"""SHA-3 and SHAKE (FIPS 202)."""

from gen.core.scheme import Scheme

SCHEME = Scheme("sha3", families=("keccak",))
