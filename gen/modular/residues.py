"""The numbers in tables of twiddles."""


def centred(value: int, modulus: int) -> int:
    """The residue nearest to zero."""
    return (value + modulus // 2) % modulus - modulus // 2


def reverse_bits(value: int, width: int) -> int:
    return int(f"{value:0{width}b}"[::-1], 2)
