"""Proof by equal circuits: each bit is an XOR of unknowns and of ANDs of two such bits.

A bit is a Python int used as a set: member 0 is the constant 1, and each other member an unknown or
an AND gate. XOR is then canonical, and a gate is made once for each pair of inputs, with negations
pulled out. Code that reorders, rotates, interleaves or complements yields the same sets.
"""

from collections.abc import Callable, Iterable
from itertools import count
from operator import xor

from gen.core.ranges import Range
from harness.prove.symbolic import Domain, Symbolic, Unproved, Value

Bit = int


class Circuit(Domain):
    def __init__(self) -> None:
        self._members = count(1)
        self._gates: dict[tuple[Bit, Bit], int] = {}
        self._products: dict[Bit, list[tuple[int, Bit]]] = {}  # by factor: the gate, the other

    def unknown(self, name: str, bounds: Range) -> Value:
        """Any number of as many bits, which is a wider claim than the contract's."""
        width = max(bounds.high, ~bounds.low).bit_length()
        bits = [1 << next(self._members) for _ in range(width)]
        return self.number([*bits, 1 << next(self._members) if bounds.low < 0 else 0])

    def require_equal(self, ours: Value, wanted: Value, modulus: int | None) -> None:
        difference = ours ^ wanted
        if not isinstance(difference, int) or difference:
            raise Unproved("is not the same circuit as the definition")

    def number(self, bits: list[Bit]) -> Value:
        """Two's complement, lowest bit first; the last one repeats for ever."""
        if max(bits) <= 1:
            return sum(bit << i for i, bit in enumerate(bits)) - (bits[-1] << len(bits))
        while len(bits) > 1 and bits[-1] == bits[-2]:
            bits.pop()
        return Bits(self, bits)

    def both(self, a: Bit, b: Bit) -> Bit:
        if a <= 1 or b <= 1:
            return a * b
        b = self._given(a, b)
        a = self._given(b, a)
        product = self._product(a, b)
        if product > 1:
            for factor, other in ((a, b), (b, a)):
                self._products.setdefault(factor, []).append((product.bit_length() - 1, other))
        return product

    def _given(self, known: Bit, bit: Bit) -> Bit:
        """Drops the products that vanish where `known` is 1: c & (b ^ d & ~c) = c & b."""
        for gate, other in self._products.get(known ^ 1, ()):
            if bit >> gate & 1:
                bit ^= self._product(known ^ 1, other)
        return bit

    def _product(self, a: Bit, b: Bit) -> Bit:
        if a <= 1 or b <= 1:
            return a * b
        a_negated, b_negated = a & 1, b & 1
        a, b = a ^ 1 if a_negated else a, b ^ 1 if b_negated else b
        gate = a
        if a != b:
            pair = (a, b) if a < b else (b, a)
            gate = 1 << (self._gates.get(pair) or self._gates.setdefault(pair, next(self._members)))
        if b_negated:
            gate ^= a
        return gate ^ b ^ b_negated if a_negated else gate

    def either(self, a: Bit, b: Bit) -> Bit:
        return a ^ b ^ self.both(a, b) if a and b else a or b


class Bits(Symbolic):
    __slots__ = ("bits", "circuit")

    def __init__(self, circuit: Circuit, bits: list[Bit]) -> None:
        self.circuit, self.bits = circuit, bits

    def bounds(self) -> tuple[int, int]:
        *digits, sign = self.bits
        low = sum(1 << i for i, bit in enumerate(digits) if bit == 1)
        high = sum(1 << i for i, bit in enumerate(digits) if bit)
        return low - (bool(sign) << len(digits)), high - ((sign == 1) << len(digits))

    def wrap(self, bits: int, signed: bool) -> Value:
        return self.circuit.number(_digits(self, bits) + [0] * (not signed))

    def choose(self, if_one: Value, if_zero: Value) -> Value:
        return if_zero ^ (-self & (if_one ^ if_zero))

    def __and__(self, other: Value) -> Value:
        return self._bitwise(self.circuit.both, other)

    def __or__(self, other: Value) -> Value:
        return self._bitwise(self.circuit.either, other)

    def __xor__(self, other: Value) -> Value:
        return self._bitwise(xor, other)

    def __invert__(self) -> Value:
        return self ^ -1

    def __neg__(self) -> Value:
        return ~self + 1

    def __lshift__(self, bits: int) -> Value:
        return Bits(self.circuit, [0] * bits + self.bits)

    def __rshift__(self, bits: int) -> Value:
        return self.circuit.number(self.bits[bits:] or self.bits[-1:])

    def __add__(self, other: Value) -> Value:
        total, carry, both = [], 0, self.circuit.both
        for a, b in self._paired(other, 1):
            if carry or (a and b):
                total.append(a ^ b ^ carry)
                carry = both(a, b) ^ both(a ^ b, carry)
            else:
                total.append(a or b)
        return self.circuit.number(total)

    def __mul__(self, other: Value) -> Value:
        *digits, sign = _digits(other, _length(other))
        rows = [self & self.circuit.number([bit]) if bit else 0 for bit in (*digits, sign)]
        return sum(row << i for i, row in enumerate(rows[:-1])) - (rows[-1] << len(digits))

    def __floordiv__(self, divisor: int) -> Value:
        return self >> _exponent(divisor)

    def __mod__(self, divisor: int) -> Value:
        return self.wrap(_exponent(divisor), False)

    def _paired(self, other: Value, extra: int = 0) -> Iterable[tuple[Bit, Bit]]:
        length = max(len(self.bits), _length(other)) + extra
        return zip(_digits(self, length), _digits(other, length), strict=True)

    def _bitwise(self, gate: Callable[[Bit, Bit], Bit], other: Value) -> Value:
        return self.circuit.number([gate(a, b) for a, b in self._paired(other)])


def _length(value: Value) -> int:
    return value.bit_length() + 1 if isinstance(value, int) else len(value.bits)


def _digits(value: Value, length: int) -> list[Bit]:
    if isinstance(value, int):
        return [value >> i & 1 for i in range(length)]
    bits: list[Bit] = value.bits
    return bits[:length] + bits[-1:] * (length - len(bits))


def _exponent(power: int) -> int:
    if power & power - 1:
        raise Unproved(f"a circuit cannot divide by {power}")
    return power.bit_length() - 1
