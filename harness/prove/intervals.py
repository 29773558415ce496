"""Integers of which only the bounds are known: enough for what C code does between kernels."""

from gen.core.ranges import Range
from harness.prove.symbolic import Domain, Symbolic, Unproved, Value, bounds


class Intervals(Domain):
    def unknown(self, name: str, bounds: Range) -> Value:
        return _between(bounds.low, bounds.high)

    def require_equal(self, ours: Value, wanted: Value, modulus: int | None) -> None:
        raise Unproved("bounds cannot show an equality")


class Interval(Symbolic):
    __slots__ = ("high", "low")

    def __init__(self, low: int, high: int) -> None:
        self.low, self.high = low, high

    def bounds(self) -> tuple[int, int]:
        return self.low, self.high

    def known_within(self, low: int, high: int) -> Value:
        return _between(max(self.low, low), min(self.high, high))

    def wrap(self, bits: int, signed: bool) -> Value:
        least = -(signed << bits - 1)
        fits = least <= self.low and self.high < least + (1 << bits)
        return self if fits else super().wrap(bits, signed)

    def __add__(self, other: Value) -> Value:
        low, high = bounds(other)
        return Interval(self.low + low, self.high + high)

    def __mul__(self, other: Value) -> Value:
        corners = [a * b for a in self.bounds() for b in bounds(other)]
        return _between(min(corners), max(corners))

    def __floordiv__(self, divisor: int) -> Value:
        return _between(self.low // divisor, self.high // divisor)

    def __mod__(self, divisor: int) -> Value:
        if self.low // divisor == self.high // divisor:
            return Interval(self.low % divisor, self.high % divisor)
        return _between(0, divisor - 1)

    def __and__(self, other: Value) -> Value:
        highs = [high for low, high in (self.bounds(), bounds(other)) if low >= 0]
        return _between(0, min(highs)) if highs else self._as_wide_as_both(other)

    def __or__(self, other: Value) -> Value:
        low, high = self.bitwise_bounds(other)
        return _between(low or max(self.low, bounds(other)[0]), high)

    def __xor__(self, other: Value) -> Value:
        return self._as_wide_as_both(other)

    def _as_wide_as_both(self, other: Value) -> Value:
        return _between(*self.bitwise_bounds(other))


def _between(low: int, high: int) -> Value:
    return low if low == high else Interval(low, high)
