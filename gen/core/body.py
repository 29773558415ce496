"""Loop bodies: register allocation, and the placing of stores where they cost nothing.

A run of loads takes one cycle more than its length, and a store directly after it takes none. So
a store waits here until the next run ends, or until its register is wanted.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from gen.core.emit import Function
from gen.core.instructions import Instruction, write
from gen.core.ranges import Range
from gen.core.registers import REGISTERS

INT16 = Range.signed(16)
INT32 = Range.signed(32)
SAVED = ("r4-r11", "lr")
_LONG_MULTIPLIES = ("smull", "umull", "smlal", "umlal", "umaal")


@dataclass(frozen=True)
class Word:
    """A register with a coefficient in each half, and bounds that hold for both."""

    register: str
    bounds: Range

    def __str__(self) -> str:
        return self.register


@dataclass(frozen=True)
class Address:
    base: str
    offset: int = 0
    step: int = 0  # the access at offset 0 then moves the base by this much
    half: bool = False
    name: str = ""  # of what lies there, for comments

    @property
    def moves(self) -> bool:
        return bool(self.step) and not self.offset

    def instruction(self, operation: str, register: str, wide: bool) -> str:
        mnemonic = operation + "h" * self.half
        if self.moves:
            return f"{mnemonic} {register}, [{self.base}], #{self.step}"
        place = f"{self.base}, #{self.offset}" if self.offset else self.base
        return f"{mnemonic}{'.w' * wide} {register}, [{place}]"


_Store = tuple[str, Address]


def name_registers(f: Function, **roles: str) -> list[str]:
    """Names the registers that have a role, and returns the others, as x0, x1 and so on."""
    others = [register for register in REGISTERS if register not in roles.values()]
    pool = {f"x{number}": register for number, register in enumerate(others)}
    f.name_registers(**roles, **pool)
    return list(pool)


class Body:
    """Call it with an instruction. With `wide`, none is 16 bits, so none straddles a fetch."""

    def __init__(self, pool: Sequence[str], wide: bool = True) -> None:
        self._free = list(pool)
        self._wide = wide
        self._lines: list[Instruction] = []
        self._stores: list[_Store] = []
        self._note = ""
        self.names: dict[str, str] = {}  # of the values in registers, for comments

    def __call__(self, instruction: str, comment: str = "") -> None:
        self._lines.append(Instruction(instruction, comment or self._note))
        self._note = ""

    def note(self, comment: str) -> None:
        """A comment for the next instruction."""
        self._note = comment

    def set(self, register: str, value: int, comment: str) -> None:
        self(f"movw {register}, #{value & 0xFFFF:#x}", comment)
        if value >> 16:
            self(f"movt {register}, #{value >> 16 & 0xFFFF:#x}")

    def name(self, register: str) -> str:
        return self.names.get(register, register)

    def take(self) -> str:
        self._make_room(1)
        return self._free.pop(0)

    def release(self, *registers: str | Word) -> None:
        for register in registers:
            self.names.pop(str(register), None)
        self._free = sorted([*self._free, *map(str, registers)], key=lambda name: int(name[1:]))

    def load(self, *addresses: Address) -> list[str]:
        """One run of loads."""
        self._make_room(len(addresses))
        registers = [self.take() for _ in addresses]
        for register, address in zip(registers, addresses, strict=True):
            self(address.instruction("ldr", register, self._wide), address.name)
            if address.name:
                self.names[register] = address.name
        if self._stores:
            self._emit_store(self._stores[0], len(self._lines))
        return registers

    def store(self, value: str | Word, address: Address) -> None:
        """Gives up the register. A store that moves its base must be asked for last."""
        self._stores.append((str(value), address))

    def write_to(self, f: Function) -> None:
        while self._stores:
            self._emit_store(self._stores[0], len(self._lines))
        write(f, self._lines)

    def _make_room(self, wanted: int) -> None:
        """A load directly after a store waits a cycle, so these go before the last instruction."""
        while len(self._free) < wanted:
            if not self._stores:
                raise OverflowError("a loop body has run out of registers")
            early = next(filter(self._may_precede_last, self._stores), None)
            self._emit_store(early or self._stores[0], len(self._lines) - bool(early))

    def _may_precede_last(self, store: _Store) -> bool:
        register, address = store
        mnemonic, _, operands = self._lines[-1].text.partition(" ")
        written = operands.split(", ")[: 2 if mnemonic in _LONG_MULTIPLIES else 1]
        return not (mnemonic.startswith(("ldr", "str")) or register in written or address.moves)

    def _emit_store(self, store: _Store, position: int) -> None:
        register, address = store
        self._stores.remove(store)
        self._lines.insert(position, Instruction(address.instruction("str", register, self._wide)))
        self.release(register)


def loop_to_end(f: Function, body: Body, pointer: str) -> None:
    """Repeats a body, which moves the pointer, until that reaches `end`."""
    f(".p2align 2")
    top = f.label("pass")
    body.write_to(f)
    f(f"cmp {pointer}, end")
    f(f"bne {top}")


@contextmanager
def counted_loop(
    f: Function, name: str, pool: Sequence[str], passes: int, wide: bool = True
) -> Iterator[Body]:
    """Counts in the top bits of `count`, which start at zero and wrap to zero with the last pass.

    Its low half stays free for a constant, and the next loop needs no set-up.
    """
    if passes & (passes - 1) or passes < 2:
        raise ValueError(f"cannot count {passes} passes by overflow")
    body = Body(pool, wide)
    yield body
    start = f.label(name)
    body.write_to(f)
    f(f"adds.w count, count, #{2**32 // passes:#x}", f"{passes} passes")
    f(f"bcc{'.w' * wide} {start}")
