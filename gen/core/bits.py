"""Moves of bits between registers."""

from gen.core.emit import Function

_LOWER_HALVES = {1: 0x55555555, 2: 0x33333333, 4: 0x0F0F0F0F, 8: 0x00FF00FF}


def exchange(f: Function, low: str, high: str, spare: str, distance: int) -> None:
    """Trades the upper `distance` bits of each group in `low` for the lower ones in `high`."""
    f(f"eor {spare}, {high}, {low}, lsr #{distance}")
    f(f"and {spare}, {spare}, #{_LOWER_HALVES[distance]:#010x}")
    f(f"eor.w {high}, {high}, {spare}")
    f(f"eor {low}, {low}, {spare}, lsl #{distance}")
