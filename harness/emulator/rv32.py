"""Decodes RV32IM, without compressed instructions, into the terms of decode.py."""

from dataclasses import dataclass
from enum import IntEnum

import capstone

from harness.emulator.decode import Addressing, Form, Instruction, Kind
from harness.host.errors import Fault

# Numbered as a Cortex-M's are: the arguments first, and sp, the return address and pc at 13 to 15.
# The library uses neither gp nor tp.
REGISTERS = (
    *(f"a{n}" for n in range(8)),
    *(f"t{n}" for n in range(5)),
    *("sp", "ra", "pc", "t5", "t6"),
    *(f"s{n}" for n in range(12)),
    "zero",
)
ZERO = REGISTERS.index("zero")

_ENCODED = (
    *("zero", "ra", "sp", "gp", "tp", "t0", "t1", "t2", "s0", "s1"),
    *(f"a{n}" for n in range(8)),
    *(f"s{n}" for n in range(2, 12)),
    *(f"t{n}" for n in range(3, 7)),
)
_DISASSEMBLER = capstone.Cs(capstone.CS_ARCH_RISCV, capstone.CS_MODE_RISCV32)


class _Opcode(IntEnum):
    LOAD = 0x03
    OP_IMM = 0x13
    AUIPC = 0x17
    STORE = 0x23
    OP = 0x33
    LUI = 0x37
    BRANCH = 0x63
    JALR = 0x67
    JAL = 0x6F


# The kind, whether rd is written, and how many of rs1 and rs2 are read.
_SHAPES: dict[int, tuple[Kind, bool, int]] = {
    _Opcode.LOAD: (Kind.LOAD, True, 1),
    _Opcode.OP_IMM: (Kind.ALU, True, 1),
    _Opcode.AUIPC: (Kind.ALU, True, 0),
    _Opcode.STORE: (Kind.STORE, False, 2),
    _Opcode.OP: (Kind.ALU, True, 2),
    _Opcode.LUI: (Kind.ALU, True, 0),
    _Opcode.BRANCH: (Kind.DIRECT_BRANCH, False, 2),
    _Opcode.JALR: (Kind.INDIRECT_BRANCH, True, 1),
    _Opcode.JAL: (Kind.DIRECT_BRANCH, True, 0),
}


@dataclass(frozen=True)
class Operands:
    kind: Kind
    result: int  # ZERO if there is none
    sources: tuple[int, ...]
    addressing: Addressing


def size_of(_: bytes) -> int:
    return 4


def operands_of(code: bytes, address: int) -> Operands:
    word = int.from_bytes(code, "little", signed=True)
    if word & 0x7F not in _SHAPES:
        raise Fault(f"{code.hex()} at {address:#x} is no computation, access or branch of RV32IM")
    kind, has_result, reads = _SHAPES[word & 0x7F]
    result = _register(word >> 7, address) if has_result else ZERO
    sources = tuple(_register(word >> shift, address) for shift in (15, 20)[:reads])
    if word & 0xFE00_407F == 0x0200_4000 | _Opcode.OP:
        kind = Kind.DIVIDE
    addressing = Addressing()
    if kind in (Kind.LOAD, Kind.STORE):
        offset = word >> 20 if kind is Kind.LOAD else word >> 25 << 5 | word >> 7 & 31
        addressing = Addressing(sources[0], offset=offset, bytes=1 << (word >> 12 & 3), count=1)
    return Operands(kind, result, sources, addressing)


def form_of(code: bytes, address: int) -> Form:
    """It leaves out a branch's target, which only the cycle model needs."""
    o = operands_of(code, address)
    base = 0 if o.addressing.base is None else 1 << o.addressing.base
    return Form(4, o.kind, 1 << o.result & ~(1 << ZERO), base, False, o.addressing, None, 0)


def decode(code: bytes, address: int) -> Instruction:
    form = form_of(code, address)
    if not (detail := next(_DISASSEMBLER.disasm(code, address), None)):
        raise Fault(f"undefined instruction {code.hex()} at {address:#x}")
    return Instruction(
        address,
        4,
        detail.mnemonic,
        form.kind,
        form.writes,
        form.addresses_with,
        False,
        None,
        detail,
    )


def _register(field: int, address: int) -> int:
    if (name := _ENCODED[field & 31]) not in REGISTERS:
        raise Fault(f"the instruction at {address:#x} uses {name}")
    return REGISTERS.index(name)
