"""Unbounded integers that are not known yet, with the operators of Python's int.

Instructions and definitions are written once, with these operators. They run on ints, where they
can be compared with an emulator, and on the subclasses of `Symbolic`, where they yield a proof.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, NoReturn

from gen.core.ranges import Range
from harness.host.errors import HarnessError

Value = Any  # an int or a Symbolic


class Unproved(HarnessError):
    """The code is wrong, or is right for a reason that the prover does not find."""


class Symbolic(ABC):
    """Every operation is exact, and returns an int where the result is a known constant."""

    __slots__ = ()

    @abstractmethod
    def __add__(self, other: Value) -> Value: ...

    @abstractmethod
    def __mul__(self, other: Value) -> Value: ...

    @abstractmethod
    def __floordiv__(self, divisor: int) -> Value: ...

    @abstractmethod
    def bounds(self) -> tuple[int, int]:
        """No value lies below the first or above the second."""

    def possible_ones(self) -> int:
        """A mask outside which every bit is zero."""
        return -1

    def known_within(self, low: int, high: int) -> Value:
        """The same value, for a caller that knows bounds of it."""
        return self

    def with_reductions_named(self) -> Value:
        """The same value, after a step that may have completed a reduction modulo a constant."""
        return self

    def wrap(self, bits: int, signed: bool) -> Value:
        half = signed << (bits - 1)
        return (self + half) % (1 << bits) - half

    def choose(self, if_one: Value, if_zero: Value) -> Value:
        chosen, ends = if_zero + self * (if_one - if_zero), (*bounds(if_one), *bounds(if_zero))
        return chosen if isinstance(chosen, int) else chosen.known_within(min(ends), max(ends))

    def __and__(self, other: Value) -> Value:
        for mask, value in ((self, other), (other, self)):
            if bounds(mask) == (-1, 0):
                return choose(-mask, value, 0)
        if isinstance(other, int):
            if other < 0:
                return self._bitwise_result(self - (self & ~other), other * (self.bounds()[0] < 0))
            return sum(field(self, low, width) << low for low, width in _runs_of_ones(other))
        if not self.possible_ones() & other.possible_ones():
            return 0
        width = max(abs(end).bit_length() for end in (*self.bounds(), *other.bounds()))
        shared = self.possible_ones() & other.possible_ones()
        bits = (
            field(self, i, 1) * field(other, i, 1) << i for i in range(width) if shared >> i & 1
        )
        return sum(bits) - ((self >> width) * (other >> width) << width)

    def __or__(self, other: Value) -> Value:
        return self._bitwise_result(self + other - (self & other), other)

    def __xor__(self, other: Value) -> Value:
        return self._bitwise_result(self + other - 2 * (self & other), other)

    def __neg__(self) -> Value:
        return self * -1

    def __abs__(self) -> Value:
        size = choose(is_negative(self), -self, self)
        return size if isinstance(size, int) else size.known_within(0, max(map(abs, self.bounds())))

    def __invert__(self) -> Value:
        return -self - 1

    def __sub__(self, other: Value) -> Value:
        return self + -other

    def __mod__(self, divisor: int) -> Value:
        return self - self // divisor * divisor

    def __lshift__(self, bits: int) -> Value:
        return self * (1 << bits)

    def __rshift__(self, bits: int) -> Value:
        return self // (1 << bits) if bits else self

    def __pow__(self, exponent: int) -> Value:
        return self * self ** (exponent - 1) if exponent else 1

    def __radd__(self, other: int) -> Value:
        return self + other

    def __rsub__(self, other: int) -> Value:
        return -self + other

    def __rmul__(self, other: int) -> Value:
        return self * other

    def __rand__(self, other: int) -> Value:
        return self & other

    def __ror__(self, other: int) -> Value:
        return self | other

    def __rxor__(self, other: int) -> Value:
        return self ^ other

    def bitwise_bounds(self, other: Value) -> tuple[int, int]:
        """An AND, OR or XOR is no wider than its wider operand."""
        ends = (*self.bounds(), *bounds(other))
        limit = 1 << max(max(ends), ~min(ends)).bit_length()
        return -limit if min(ends) < 0 else 0, limit - 1

    def _bitwise_result(self, result: Value, other: Value) -> Value:
        return (
            result if isinstance(result, int) else result.known_within(*self.bitwise_bounds(other))
        )

    def _refuse(self, *_: object) -> NoReturn:
        raise Unproved("a branch, an address or a count depends on the data")

    __bool__ = __index__ = __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _refuse


class Domain(ABC):
    """One method of proof: it makes the unknowns and decides claims about them."""

    position = 0  # the address of the instruction being run

    @abstractmethod
    def unknown(self, name: str, bounds: Range) -> Value: ...

    @abstractmethod
    def require_equal(self, ours: Value, wanted: Value, modulus: int | None) -> None:
        """Raises Unproved unless the two agree for every value of the unknowns."""

    def require_within(self, value: Value, limits: Range) -> None:
        low, high = bounds(value)
        if low < limits.low or high > limits.high:
            raise Unproved(f"may reach {Range(low, high)}, outside {limits}")

    def group(self, limbs: Sequence[Value], shifts: Sequence[int]) -> None:  # noqa: B027
        """A hint that these unknowns are the limbs of one number."""


def bounds(value: Value) -> tuple[int, int]:
    return (value, value) if isinstance(value, int) else value.bounds()


def wrap(value: Value, bits: int, signed: bool = False) -> Value:
    """The value that the low bits stand for."""
    if isinstance(value, int):
        half = signed << (bits - 1)
        return (value + half) % (1 << bits) - half
    return value.wrap(bits, signed)


def field(value: Value, low: int, width: int, signed: bool = False) -> Value:
    return wrap(value >> low, width, signed)


def choose(bit: Value, if_one: Value, if_zero: Value) -> Value:
    if isinstance(bit, int):
        return if_one if bit else if_zero
    return bit.choose(if_one, if_zero)


def is_negative(value: Value) -> Value:
    """1 or 0, for a magnitude below 2^64."""
    return -(value >> 64)


def ones_between(lowest_bit: int, low: int, high: int) -> int:
    """The bits that a multiple of `lowest_bit` in [low, high] may have set."""
    return -lowest_bit & (-1 if low < 0 else (1 << high.bit_length()) - 1)


def _runs_of_ones(mask: int) -> Iterator[tuple[int, int]]:
    while mask:
        lowest = mask & -mask
        run = mask & ~(mask + lowest)
        yield lowest.bit_length() - 1, run.bit_count()
        mask ^= run
