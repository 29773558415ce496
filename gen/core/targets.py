"""What `make bench-check` requires of the default compiler and flags.

A figure is named "<kernel>/cycles", "/code" or "/stack"; "<set>/<operation>/cycles", "/stack" or
"/flash"; "<set>/stack", "/flash" or "/tables"; or "<struct>/bytes". Cycles are modelled, and the
rest are bytes. A * stands for one part of a name, or some of it. "a + b" is the sum of two figures.
"""

from collections.abc import Mapping
from dataclasses import dataclass

EVERY_PROFILE = "every profile"


@dataclass(frozen=True)
class Speed:
    """At least `factor` times the speed of a peer in results/peers.json."""

    peer: str
    factor: float
    figure: str | None = None  # the peer's figure, if it has another name than ours


@dataclass(frozen=True)
class Above:
    """At most `margin` more than another figure of our own."""

    figure: str
    margin: int


Limit = int | Speed | Above  # a plain number is the most that is allowed
Targets = Mapping[str, Mapping[str, Limit]]  # by profile, and then by figure
