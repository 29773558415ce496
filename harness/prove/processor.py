"""Runs Thumb-2 code on values that may be symbolic, along a path that must not depend on them."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from harness.emulator.decode import PC, SP, Instruction
from harness.emulator.image import Image
from harness.prove import arithmetic
from harness.prove.arithmetic import ADDITIVE, LOGICAL, LONG, PARALLEL, PLAIN, signed, unsigned
from harness.prove.memory import SymbolicMemory
from harness.prove.symbolic import Unproved, Value, choose, field, is_negative, wrap

LR = 14

Flag = Callable[[], Value]  # worked out only if something reads it

_REGISTERS = {f"r{n}": n for n in range(13)}
_REGISTERS |= {"sb": 9, "sl": 10, "fp": 11, "ip": 12, "sp": SP, "lr": LR, "pc": PC}
_CONDITIONS = ("eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le")
_SHIFTS = ("lsl", "lsr", "asr", "ror")
_COMPARISONS = {"cmp": "sub", "cmn": "add", "tst": "and", "teq": "eor"}
_MAY_SET_FLAGS = {*LOGICAL, *ADDITIVE, *_SHIFTS, "rrx", "mul"}
_TRANSFER = re.compile(r"(ldr|str)(s?)([bhd]?)")
_MULTIPLE = ("ldm", "ldmdb", "stm", "stmdb", "push", "pop")
_SIZES = {"b": 1, "h": 2, "": 4, "d": 4}


@dataclass(frozen=True)
class Parsed:
    name: str
    sets_flags: bool
    operands: tuple[str, ...]  # registers and #constants, without a trailing shift
    shift: tuple[str, int] | None
    text: str


@cache
def _parse(mnemonic: str, text: str) -> Parsed:
    name = mnemonic.removesuffix(".w")
    sets_flags = name.endswith("s") and name[:-1] in _MAY_SET_FLAGS
    operands = re.findall(r"#?-?\w+", text)
    shift = None
    if operands[-1:] == ["rrx"]:
        shift, operands = ("rrx", 1), operands[:-1]
    elif len(operands) > 2 and operands[-2] in _SHIFTS:
        shift, operands = (operands[-2], int(operands[-1][1:], 0)), operands[:-2]
    return Parsed(name[:-1] if sets_flags else name, sets_flags, tuple(operands), shift, text)


class Processor:
    def __init__(self, image: Image, memory: SymbolicMemory, registers: list[Value]) -> None:
        """`registers` is r0 to pc. A flag that is read before it is set is an error."""
        self.image, self.memory, self.registers = image, memory, registers
        self.flags: dict[str, Flag] = {}
        self.lane_flags: list[Flag] = []  # GE, one for each byte
        self._it_conditions: list[str] = []
        self._next = 0

    @property
    def pc(self) -> int:
        return self.concrete(self.registers[PC])

    def concrete(self, value: Value) -> int:
        return range(1 << 32)[unsigned(value)]

    def address(self, value: Value) -> int:
        """Where a load or a store starts."""
        return self.concrete(value)

    def decide(self, bit: Value) -> bool:
        """Whether a branch is taken, or a conditional load, store or comparison runs."""
        return bool(bit)

    def step(self) -> None:
        instruction = self.image.instruction(address := self.pc)
        self._next = address + instruction.size
        try:
            self._run_conditionally(instruction)
        except Unproved as error:
            raise Unproved(f"`{instruction}` at {self.image.describe(address)}: {error}") from None
        self.registers[PC] = self._next

    def holds(self, condition: str) -> Value:
        index = _CONDITIONS.index(condition)
        if index % 2:
            return 1 - self.holds(_CONDITIONS[index - 1])
        if condition == "hi":
            return self._flag("C") * self.holds("ne")
        if condition == "ge":
            return 1 - (self._flag("N") ^ self._flag("V"))
        if condition == "gt":
            return self.holds("ge") * self.holds("ne")
        return self._flag("ZCNV"[index // 2])

    def _flag(self, name: str) -> Value:
        if name not in self.flags:
            raise Unproved(f"the {name} flag is not defined here")
        return self.flags[name]()

    def _run_conditionally(self, instruction: Instruction) -> None:
        op = _parse(instruction.detail.mnemonic, instruction.detail.op_str)
        if not self._it_conditions:
            return self._run(instruction, op)
        if instruction.size == 2:  # a narrow instruction sets no flags inside an IT block
            op = Parsed(op.name, False, op.operands, op.shift, op.text)
        runs = self.holds(self._it_conditions.pop(0))
        touches_flags = op.sets_flags or op.name in _COMPARISONS or op.name in PARALLEL
        if isinstance(runs, int) or touches_flags or instruction.kind or instruction.writes >> SP:
            return self._run(instruction, op) if self.decide(runs) else None
        before = self.registers[:]
        self._run(instruction, op)
        for number, (new, old) in enumerate(zip(self.registers, before, strict=True)):
            if new is not old:
                self.registers[number] = choose(runs, new, old)

    def _run(self, instruction: Instruction, op: Parsed) -> None:
        name, operands = op.name, op.operands
        if name in PLAIN:
            self._write(operands[0], PLAIN[name](*self._sources(op)[1:]))
        elif transfer := _TRANSFER.fullmatch(name):
            self._transfer(op, *transfer.groups())
        elif name in ADDITIVE or name in LOGICAL or name in _COMPARISONS:
            self._two_operands(op)
        elif name in LONG:
            result = LONG[name](*self._sources(op))
            self._write(operands[0], wrap(result, 32))
            self._write(operands[1], result >> 32)
        elif name in _SHIFTS or name == "rrx":
            self._shift(op)
        elif name == "mul":
            self._finish(op, self._read(operands[-2]) * self._read(operands[-1]))
        elif name in PARALLEL:
            self._parallel(op)
        elif name in _MULTIPLE:
            self._transfer_multiple(op)
        elif name in ("sel", "movt", "bfi", "bfc", "adr"):
            self._write(operands[0], self._merge(op))
        else:
            self._control(instruction, op)

    def _read(self, operand: str) -> Value:
        if operand[0] == "#":
            return signed(int(operand[1:], 0))
        if operand not in _REGISTERS:
            raise Unproved(f"unknown operand {operand}")
        return self.pc + 4 if operand == "pc" else self.registers[_REGISTERS[operand]]

    def _write(self, operand: str, value: Value) -> None:
        if operand == "pc":
            self._next = self.concrete(value) & ~1
        else:
            self.registers[_REGISTERS[operand]] = signed(value) if isinstance(value, int) else value

    def _sources(self, op: Parsed, sets_carry: bool = False) -> list[Value]:
        values = [self._read(operand) for operand in op.operands]
        if op.shift:
            values[-1] = self._shifted(op.shift[0], values[-1], op.shift[1], sets_carry)
        if "pc" in op.operands[1:] and op.operands[-1][0] == "#":
            values[-2] &= ~3
        return values

    def _shift(self, op: Parsed) -> None:
        value = self._read(op.operands[-1 if op.name == "rrx" else -2])
        amount = 1 if op.name == "rrx" else wrap(self._read(op.operands[-1]), 8)
        if isinstance(amount, int):
            return self._finish(op, self._shifted(op.name, value, amount, op.sets_flags))
        if op.sets_flags:
            self.flags.pop("C", None)  # no code that we check reads it
        self._finish(op, arithmetic.shift_by_unknown(op.name, value, amount))

    def _shifted(self, kind: str, value: Value, amount: int, sets_carry: bool) -> Value:
        if kind == "rrx":
            kind, result = "lsr", field(value, 1, 31) + (self._flag("C") << 31)
        else:
            result = arithmetic.shift(kind, value, amount)
        if sets_carry and amount:
            self.flags["C"] = lambda: arithmetic.shift_carry(kind, value, amount)
        return result

    def _finish(self, op: Parsed, result: Value) -> None:
        if op.sets_flags or op.name in _COMPARISONS:
            self.flags["N"] = lambda: field(result, 31, 1)
            self.flags["Z"] = lambda: is_negative(unsigned(result) - 1)
        if op.name not in _COMPARISONS:
            self._write(op.operands[0], result)

    def _two_operands(self, op: Parsed) -> None:
        name = _COMPARISONS.get(op.name, op.name)
        sets_flags = op.sets_flags or op.name in _COMPARISONS
        a, b = self._sources(op, sets_flags and name in LOGICAL)[-2:]
        if name in LOGICAL:
            if sets_flags and op.operands[-1][0] == "#" and _is_rotated(unsigned(b)):
                self.flags["C"] = lambda: field(b, 31, 1)
            return self._finish(op, LOGICAL[name](a, b))
        x, y, fixed_carry = ADDITIVE[name](a, b)
        carry = self._flag("C") if fixed_carry is None else fixed_carry
        if sets_flags:
            self.flags["V"] = lambda: field(signed(x) + signed(y) + carry + (1 << 31), 32, 1)
        if sets_flags and x is y:  # a doubling is a shift, which shows that its carry is bit 31
            self.flags["C"] = lambda: field(x, 31, 1)
            return self._finish(op, (wrap(x, 31) << 1) + carry)
        if sets_flags:
            self.flags["C"] = lambda: arithmetic.carry_out(name, a, b, carry)
        self._finish(op, x + (y + carry) if isinstance(y, int) else x + y + carry)

    def _parallel(self, op: Parsed) -> None:
        lanes = arithmetic.parallel(op.name, *self._sources(op)[1:])
        width = 32 // len(lanes)

        def flag(lane: Value, sign: int) -> Flag:
            if op.name[0] == "u" and sign > 0:
                return lambda: lane >> width
            return lambda: 1 + (lane >> width + 1)

        flags = map(flag, lanes, arithmetic.lane_signs(op.name))
        self.lane_flags = [each for each in flags for _ in range(width // 8)]
        self._write(op.operands[0], arithmetic.join(lanes))

    def _merge(self, op: Parsed) -> Value:
        old, *sources = self._sources(op)
        if op.name == "adr":
            return (self.pc + 4 & ~3) + sources[0]
        if op.name == "movt":
            return arithmetic.join([old, sources[0]])
        if op.name == "sel":
            if not self.lane_flags:
                raise Unproved("the GE flags are not defined here")
            flags = [flag for flag, _ in groupby(self.lane_flags)]
            parts = (arithmetic.lanes(source, 32 // len(flags), False) for source in sources)
            return arithmetic.join(list(map(choose, (flag() for flag in flags), *parts)))
        return arithmetic.insert(old, *([0] if op.name == "bfc" else []), *sources)

    def _transfer(self, op: Parsed, direction: str, is_signed: str, width: str) -> None:
        count, size = 1 + (width == "d"), _SIZES[width]
        base, *rest = op.operands[count:]
        start = self.pc + 4 & ~3 if base == "pc" else self._read(base)
        moved = start + (self._read(rest[0]) << (op.shift[1] if op.shift else 0) if rest else 0)
        post_indexed = "], " in op.text
        self._move(direction == "ldr", op.operands[:count], start if post_indexed else moved, size)
        if direction == "ldr" and size < 4:
            self._write(op.operands[0], wrap(self._read(op.operands[0]), 8 * size, bool(is_signed)))
        if post_indexed or "!" in op.text:
            self._write(base, moved)

    def _transfer_multiple(self, op: Parsed) -> None:
        on_stack = op.name in ("push", "pop")
        base, *registers = ("sp", *op.operands) if on_stack else op.operands
        descends = op.name == "push" or op.name.endswith("db")
        start = self._read(base)
        end = start + 4 * len(registers) * (-1 if descends else 1)
        self._move(op.name.startswith(("ldm", "pop")), registers, end if descends else start, 4)
        if on_stack or "!" in op.text:
            self._write(base, end)

    def _move(
        self, loads: bool, registers: tuple[str, ...] | list[str], start: Value, size: int
    ) -> None:
        address = self.address(start)
        for index, register in enumerate(registers):
            if loads:
                self._write(register, self.memory.load(address + size * index, size))
            else:
                self.memory.store(address + size * index, size, self._read(register))

    def _control(self, instruction: Instruction, op: Parsed) -> None:
        name, operands = op.name, op.operands
        if re.fullmatch("it[te]{0,3}", name) and operands[0] in _CONDITIONS:
            index = _CONDITIONS.index(operands[0])
            self._it_conditions = [_CONDITIONS[index ^ (letter == "e")] for letter in name[1:]]
        elif name in ("b", "bl", "bx", "blx"):
            self._write("pc", self._read(operands[0]))
            if name in ("bl", "blx"):
                self._write("lr", self.pc + instruction.size | 1)
        elif name in ("cbz", "cbnz"):
            is_zero = is_negative(unsigned(self._read(operands[0])) - 1)
            if self.decide(is_zero if name == "cbz" else 1 - is_zero):
                self._write("pc", self._read(operands[1]))
        elif name[0] == "b" and name[1:] in _CONDITIONS:
            if self.decide(self.holds(name[1:])):
                self._write("pc", self._read(operands[0]))
        elif name in ("tbb", "tbh"):
            size = _SIZES[name[-1]]
            entry = self.concrete(self._read(operands[0]) + size * self._read(operands[1]))
            self._write("pc", self.pc + 4 + 2 * self.memory.element(entry, size, False))
        elif name not in ("nop", "pld"):
            raise Unproved("unknown instruction")


def _is_rotated(constant: int) -> bool:
    """Whether Thumb-2 encodes the constant with a rotation, which then sets the carry."""
    byte = max(constant.to_bytes(4, "little"))
    return constant not in (byte * spread for spread in (1, 0x10001, 0x1000100, 0x1010101))
