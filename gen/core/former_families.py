"""The names that families have in stored results. Only the reader of those files needs them."""

CURRENT_NAMES = {
    "blocks": "bytes/blocks",
    "codec": "mlkem/encoding",
    "fe25": "curve25519/radix25",
    "fe32": "curve25519/radix32",
    "poly": "mlkem/arithmetic",
    "runtime": "bytes/wiping",
    "sample": "mlkem/sampling",
}
