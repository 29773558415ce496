"""Streams of bit fields in a loop. Eight fields of b bits fill b bytes."""

from gen.core.cursors import Cursor
from gen.core.emit import Function

PASS = 8  # fields

_SUFFIXES = {4: "", 2: "h", 1: "b"}


def _pieces(size: int) -> list[tuple[int, int]]:
    """The offset and the size of each access: words, then a halfword, then a byte."""
    sizes = [4] * (size // 4) + [part for part in (2, 1) if size & part]
    return [(sum(sizes[:i]), part) for i, part in enumerate(sizes)]


def _cursor(pointer: str, size: int) -> Cursor:
    return Cursor(pointer, size, _pieces(size)[-1][0])


class FieldReader:
    """Loads a pass's bytes into `registers`, and takes its fields from them."""

    def __init__(
        self, f: Function, pointer: str, bits: int, registers: tuple[str, ...], count: int = PASS
    ) -> None:
        self.cursor = _cursor(pointer, bits * count // 8)
        self._f, self._bits = f, bits
        self._pieces = list(zip(_pieces(self.cursor.stride), registers, strict=False))

    def load(self) -> None:
        for (offset, size), register in self._pieces:
            self._f(f"ldr{_SUFFIXES[size]} {register}, {self.cursor.at(offset)}")

    def operand(self, index: int, scratch: str) -> str:
        """A field as an instruction's last operand. One at the top of a piece needs no more."""
        start, taken = self._bits * index, 0
        for (offset, size), register in self._pieces:
            low, room = start + taken - 8 * offset, 8 * (offset + size) - start - taken
            if room <= 0 or taken == self._bits:
                continue
            width = min(room, self._bits - taken)
            if taken:
                self._f(f"bfi {scratch}, {register}, #{taken}, #{width}")
            elif room == self._bits:
                return f"{register}, lsr #{low}"
            elif room < self._bits:
                self._f(f"lsrs {scratch}, {register}, #{low}")
            else:
                self._f(f"ubfx {scratch}, {register}, #{low}, #{width}")
            taken += width
        return scratch

    def register(self, index: int, target: str) -> str:
        if (field := self.operand(index, target)) != target:
            self._f(f"mov {target}, {field}")
        return target

    def replace(self, index: int, source: str) -> None:
        """Puts the low bits of `source`, which it may change, in a field's place."""
        start, given = self._bits * index, 0
        for (offset, size), register in self._pieces:
            low, room = start + given - 8 * offset, 8 * (offset + size) - start - given
            if room > 0 and given < self._bits:
                if given:
                    self._f(f"lsrs {source}, {source}, #{given}")
                width = min(room, self._bits - given)
                self._f(f"bfi {register}, {source}, #{low}, #{width}")
                given += width

    def store(self) -> None:
        """Writes back what `load` read, after that has moved the pointer."""
        cursor = self.cursor
        for (offset, size), register in self._pieces:
            back = cursor.last - offset
            self._f(f"str{_SUFFIXES[size]} {register}, [{cursor.register}, #{-back}]")


class FieldWriter:
    """Gathers fields in the register `word`, and stores each piece when it is full."""

    def __init__(self, f: Function, pointer: str, bits: int, word: str) -> None:
        self.cursor = _cursor(pointer, bits)
        self._f, self._bits, self._word = f, bits, word

    def put(self, index: int, source: str) -> None:
        """Takes the low bits of `source`, whatever lies above them."""
        f, word, start = self._f, self._word, self._bits * index
        for offset, size in _pieces(self.cursor.stride):
            low, end = start - 8 * offset, 8 * (offset + size)
            if start >= end or -low >= self._bits:
                continue
            if low > 0:
                f(f"bfi {word}, {source}, #{low}, #{min(self._bits, 32 - low)}")
            else:
                f(f"ubfx {word}, {source}, #{-low}, #{self._bits + low}")
            if start + self._bits >= end:
                f(f"str{_SUFFIXES[size]} {word}, {self.cursor.at(offset)}")
