"""What both compression functions have around their passes: the frame and the loop over blocks."""

from collections.abc import Sequence

from gen.core.emit import Function


class Frame:
    """`size` bytes at sp, and above them the state, the data and the count of blocks left."""

    def __init__(self, f: Function, size: int, block_bytes: int) -> None:
        self._f, self._size, self._block_bytes = f, size, block_bytes
        self.state, self._data, self._left = (f"[sp, #{size + 4 * n}]" for n in range(3))
        f.push("r0-r2", "r4-r11", "lr")
        f.reserve(size)

    def start_block(self, data: str) -> None:
        self._f(f"mov {data}, r1")
        self._f(".p2align 2")
        self._top = self._f.label("block")

    def next_block(self, data: str, left: str, last: str | None = None) -> None:
        """`last` is an instruction of the block's that fits in here."""
        f = self._f
        f(f"ldr {data}, {self._data}")
        f(f"ldr {left}, {self._left}")
        if last:
            f(last)
        f(f"add {data}, #{self._block_bytes}")
        f(f"subs {left}, #1")
        f(f"str {data}, {self._data}")
        f(f"str {left}, {self._left}")
        f(f"bne {self._top}")
        f.release(self._size + 12)
        f.pop("r4-r11", "pc")


def last_pass_mask(values: Sequence[int]) -> int:
    """An immediate that shares no bit with the last value alone, so the loop needs no counter."""
    masks = (0xFF << shift & ~values[-1] for shift in range(25))
    return next(mask for mask in masks if all(value & mask for value in values[:-1]))
