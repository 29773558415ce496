"""The limb format, and the bounds that products take on it."""

from gen.core.ranges import Range

LIMBS = 10
WIDTHS = (26, 25) * 5
SHIFTS = tuple(sum(WIDTHS[:i]) for i in range(LIMBS))
FOLD = 19  # 2^255 modulo p

# What a product returns, and what it accepts: a sum of up to three of those.
CARRIED = tuple(Range.magnitude((11 << width - 1) // 10) for width in WIDTHS[:2])
LOOSE = tuple(Range.magnitude((165 << width) // 100) for width in WIDTHS[:2])

WORD, DOUBLE_WORD = Range.signed(32), Range.signed(64)


def weight(i: int, j: int) -> int:
    """The factor with which limb i times limb j counts in column (i + j) mod 10."""
    return (2 if i % 2 and j % 2 else 1) * (FOLD if i + j >= LIMBS else 1)


def scaled(limb: int, factor: int) -> Range:
    """The bounds of a loose limb times a factor, which must fit a register."""
    return (LOOSE[limb % 2] * factor).within(WORD, f"{factor} times limb {limb}")


def column_range(column: int) -> Range:
    total = Range(0, 0)
    for i in range(LIMBS):
        j = (column - i) % LIMBS
        total += LOOSE[i % 2] * LOOSE[j % 2] * weight(i, j)
    return total


def rounded(value: Range, bits: int) -> Range:
    return (value + (1 << bits - 1)) >> bits


def power(value: Range) -> str:
    """A bound for a comment."""
    return f"2^{value.peak.bit_length()}"


def balanced(value: int) -> list[int]:
    """Limbs that each fit their width as a signed number; the top one takes what is left."""
    limbs = []
    for width in WIDTHS[:-1]:
        half = 1 << width - 1
        limbs.append((value + half) % (2 * half) - half)
        value = (value - limbs[-1]) >> width
    return [*limbs, value]
