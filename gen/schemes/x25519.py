"""X25519 (RFC 7748)."""

from gen.core.scheme import Scheme

SCHEME = Scheme(
    "x25519",
    families=("curve25519",),
    other_sources={
        "ref": ("c/x25519/radix25/*.c",),
        "compact": ("c/x25519/radix25/*.c", "asm/common/fe_*.S"),
        "fast": ("asm/common/fe_*.S",),
    },
)
