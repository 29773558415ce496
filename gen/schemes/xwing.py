"""X-Wing (draft-connolly-cfrg-xwing-kem)."""

from gen.core.scheme import Scheme

SCHEME = Scheme("xwing", uses=("mlkem", "x25519"))
