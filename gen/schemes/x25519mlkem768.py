"""X25519MLKEM768, the TLS 1.3 group."""

from gen.core.scheme import Scheme

SCHEME = Scheme("x25519mlkem768", uses=("mlkem", "x25519"))
