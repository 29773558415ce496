"""Decodes Thumb-2 instructions, and sorts them into the kinds that timing depends on."""

from dataclasses import dataclass
from enum import IntEnum

import capstone
from capstone import arm

from harness.host.errors import Fault

SP, LR, PC = 13, 14, 15

_NUMBERS = {getattr(arm, f"ARM_REG_R{n}"): n for n in range(16)}
_SINGLE = ("", "b", "h", "sb", "sh", "t", "bt", "ht", "sbt", "sht", "ex", "exb", "exh")
_LOADS = {f"ldr{suffix}" for suffix in _SINGLE}
_STORES = {f"str{suffix}" for suffix in _SINGLE}
_LOAD_MULTIPLES = {"ldm", "ldmdb", "pop", "ldrd", "vldr", "vldmia", "vldmdb", "vpop"}
_STORE_MULTIPLES = {"stm", "stmdb", "push", "strd", "vstr", "vstmia", "vstmdb", "vpush"}
_DIRECT_BRANCHES = {"b", "bl", "cbz", "cbnz"}

_DISASSEMBLER = capstone.Cs(capstone.CS_ARCH_ARM, capstone.CS_MODE_THUMB | capstone.CS_MODE_MCLASS)
_DISASSEMBLER.detail = True


class Kind(IntEnum):
    ALU = 0
    LOAD = 1
    STORE = 2
    LOAD_MULTIPLE = 3
    STORE_MULTIPLE = 4
    DIRECT_BRANCH = 5
    INDIRECT_BRANCH = 6
    IT = 7
    DIVIDE = 8


@dataclass(frozen=True)
class Instruction:
    address: int
    size: int
    name: str  # without condition, flag or width suffix
    kind: Kind
    writes: int  # bit masks of core registers
    addresses_with: int
    register_offset: bool
    target: int | None  # of a direct branch
    detail: capstone.CsInsn

    def __str__(self) -> str:
        return f"{self.detail.mnemonic} {self.detail.op_str}".strip()


@dataclass(frozen=True)
class Addressing:
    """`count` transfers of `bytes` each, from base + (index << shift) + offset upwards."""

    base: int | None = None
    index: int | None = None
    shift: int = 0
    offset: int = 0
    bytes: int = 0
    count: int = 0


@dataclass(frozen=True)
class Form:
    """What timing needs of an instruction. It is the same at any address and in any image."""

    size: int
    kind: Kind
    writes: int
    addresses_with: int
    register_offset: bool
    addressing: Addressing
    branch_offset: int | None  # of a direct branch's target
    it_length: int  # how many instructions an IT governs


_FORMS: dict[bytes, Form] = {}


def form_of(code: bytes, address: int) -> Form:
    """Decodes each encoding once."""
    if (encoding := code[: size_of(code)]) not in _FORMS:
        i = decode(code, address)
        it_length = len(i.detail.mnemonic) - 1 if i.kind is Kind.IT else 0
        offset = None if i.target is None else i.target - address
        _FORMS[encoding] = Form(
            i.size,
            i.kind,
            i.writes,
            i.addresses_with,
            i.register_offset,
            _addressing(i),
            offset,
            it_length,
        )
    return _FORMS[encoding]


def decode(code: bytes, address: int) -> Instruction:
    """One instruction out of context: inside an IT block it shows no condition."""
    # A trailing IT would leave its state in Capstone, so let four NOPs use it up.
    size = size_of(code)
    padding = b"\x00\xbf" * 4 if code[1:2] == b"\xbf" else b""
    decoded = list(_DISASSEMBLER.disasm(code[:size] + padding, address))
    if not decoded or decoded[0].size != size:
        raise Fault(f"undefined instruction {code[:size].hex()} at {address:#x}")
    detail = decoded[0]
    name = "mov" if detail.id == arm.ARM_INS_MOVS else detail.insn_name()
    kind = _kind(name)
    base, index = _address_registers(detail, name, kind)
    return Instruction(
        address=address,
        size=size,
        name=name,
        kind=kind,
        writes=_written(detail, name, kind, base),
        addresses_with=_mask([base, index]),
        register_offset=bool(index),
        target=detail.operands[-1].imm & 0xFFFFFFFF if kind is Kind.DIRECT_BRANCH else None,
        detail=detail,
    )


def size_of(code: bytes) -> int:
    return 4 if len(code) > 1 and code[1] >= 0xE8 else 2


def _addressing(instruction: Instruction) -> Addressing:
    detail, name, kind = instruction.detail, instruction.name, instruction.kind
    base, index = map(_NUMBERS.get, _address_registers(detail, name, kind))
    if base is None:
        return Addressing()
    operands = detail.operands
    memory = next((operand for operand in operands if operand.type == arm.ARM_OP_MEM), None)
    width, count = {"b": 1, "h": 2}.get(name.removesuffix("t")[-1], 4), 1
    if kind in (Kind.LOAD_MULTIPLE, Kind.STORE_MULTIPLE):
        moved = [operand.reg for operand in operands if operand.type == arm.ARM_OP_REG]
        moved = moved[1:] if "ldm" in name or "stm" in name else moved
        width, count = 4, sum(1 + (detail.reg_name(register)[0] == "d") for register in moved)
    elif kind is Kind.ALU:  # a hint to preload, which moves nothing
        return Addressing()
    if memory is None:
        offset = -4 * count if name.endswith(("db", "push")) else 0
        return Addressing(base, None, 0, offset, width, count)
    offset = 0 if "], " in detail.op_str else memory.mem.disp
    return Addressing(
        base, index, memory.shift.value if index is not None else 0, offset, width, count
    )


def _kind(name: str) -> Kind:
    for names, kind in (
        (_LOADS, Kind.LOAD),
        (_STORES, Kind.STORE),
        (_LOAD_MULTIPLES, Kind.LOAD_MULTIPLE),
        (_STORE_MULTIPLES, Kind.STORE_MULTIPLE),
        (_DIRECT_BRANCHES, Kind.DIRECT_BRANCH),
        ({"bx", "blx", "tbb", "tbh"}, Kind.INDIRECT_BRANCH),
        ({"it"}, Kind.IT),
        ({"udiv", "sdiv"}, Kind.DIVIDE),
    ):
        if name in names:
            return kind
    return Kind.ALU


def _address_registers(detail: capstone.CsInsn, name: str, kind: Kind) -> tuple[int, int]:
    """Capstone's ids of base and index; 0 where there is none."""
    for operand in detail.operands:
        if operand.type == arm.ARM_OP_MEM:
            return operand.mem.base, operand.mem.index
    if name.endswith(("push", "pop")):
        return arm.ARM_REG_SP, 0
    if kind in (Kind.LOAD_MULTIPLE, Kind.STORE_MULTIPLE):
        return detail.operands[0].reg, 0
    return 0, 0


def _written(detail: capstone.CsInsn, name: str, kind: Kind, base: int) -> int:
    if not base:
        return _mask(detail.regs_access()[1])
    # Capstone's access flags are unreliable for transfers, so read the operands.
    registers = [operand.reg for operand in detail.operands if operand.type == arm.ARM_OP_REG]
    loaded = registers[1:] if "ldm" in name else registers
    post_indexed = "], " in detail.op_str
    moves_base = "!" in detail.op_str or post_indexed or name.endswith(("push", "pop"))
    return _mask((loaded if kind in (Kind.LOAD, Kind.LOAD_MULTIPLE) else []) + [base] * moves_base)


def _mask(registers: list[int]) -> int:
    return sum({1 << _NUMBERS[register] for register in registers if register in _NUMBERS})
