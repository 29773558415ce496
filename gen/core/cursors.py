"""Loops that walk through buffers, with no instruction spent on moving the pointers."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from gen.core.emit import Function


@dataclass(frozen=True)
class Cursor:
    """A pointer that a pass moves on by `stride` bytes, in its access at offset `last`."""

    register: str
    stride: int
    last: int

    @property
    def lag(self) -> int:
        """How far the pointer stays behind the pass's first byte."""
        return self.stride - self.last

    def at(self, offset: int) -> str:
        return f"[{self.register}, #{offset + self.lag}]{'!' * (offset == self.last)}"


def words(register: str, count: int) -> Cursor:
    return Cursor(register, 4 * count, 4 * count - 4)


@contextmanager
def cursor_loop(f: Function, summary: str, length: int | str, *cursors: Cursor) -> Iterator[None]:
    """Repeats the body until the first cursor has moved `length` bytes, a number or a register.

    It keeps its bound in the register named `end`.
    """
    for cursor in cursors:
        f(f"subs {cursor.register}, #{cursor.lag}")
    f(f"add end, {cursors[0].register}, {f'#{length}' if isinstance(length, int) else length}")
    f.comment(summary)
    f(".p2align 2")
    top = f.label("pass")
    yield
    f(f"cmp {cursors[0].register}, end")
    f(f"bne {top}")
