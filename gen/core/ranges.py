"""Closed integer intervals: the bounds of contracts, and the generators' range tracking."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Range:
    low: int
    high: int

    def __post_init__(self) -> None:
        if self.low > self.high:
            raise ValueError(f"empty range {self}")

    @staticmethod
    def magnitude(most: int) -> "Range":
        return Range(-most, most)

    @staticmethod
    def signed(bits: int) -> "Range":
        return Range(-(1 << (bits - 1)), (1 << (bits - 1)) - 1)

    @staticmethod
    def unsigned(bits: int) -> "Range":
        return Range(0, (1 << bits) - 1)

    @property
    def peak(self) -> int:
        return max(-self.low, self.high)

    def __contains__(self, other: "int | Range") -> bool:
        other = _as_range(other)
        return self.low <= other.low and other.high <= self.high

    def __neg__(self) -> "Range":
        return Range(-self.high, -self.low)

    def __add__(self, other: "int | Range") -> "Range":
        other = _as_range(other)
        return Range(self.low + other.low, self.high + other.high)

    def __sub__(self, other: "int | Range") -> "Range":
        return self + -other

    def __mul__(self, other: "int | Range") -> "Range":
        other = _as_range(other)
        corners = [a * b for a in (self.low, self.high) for b in (other.low, other.high)]
        return Range(min(corners), max(corners))

    def __rshift__(self, bits: int) -> "Range":
        return Range(self.low >> bits, self.high >> bits)

    def __or__(self, other: "Range") -> "Range":
        return Range(min(self.low, other.low), max(self.high, other.high))

    def within(self, limit: "Range", what: str) -> "Range":
        """Stops generation if `what` could leave `limit`."""
        if self not in limit:
            raise OverflowError(f"{what} reaches {self}, outside {limit}")
        return self

    def __str__(self) -> str:
        return f"[{_number(self.low)}, {_number(self.high)}]"


def _as_range(value: "int | Range") -> Range:
    return value if isinstance(value, Range) else Range(value, value)


def _number(value: int) -> str:
    return f"{value:#x}" if abs(value) >= 1 << 20 else str(value)
