"""What tells the emulated processors apart. Only the Cortex-M4 has a cycle model."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import unicorn
from unicorn import arm_const, riscv_const

from harness.emulator import decode, rv32
from harness.emulator.decode import Form, Instruction


@dataclass(frozen=True)
class Core:
    family: str
    elf_machine: str
    unicorn: tuple[int, int]  # architecture and mode
    model: int
    registers: tuple[str, ...]  # by number; sp, the return address and pc are 13 to 15
    ids: tuple[int, ...]  # Unicorn's, by number
    general: tuple[int, ...]  # the numbers of those that hold data, the arguments first
    arguments: int
    callee_saved: range
    stack_alignment: int
    code_bit: int  # what a pointer to a function has beside its address
    decode: Callable[[bytes, int], Instruction]
    form_of: Callable[[bytes, int], Form]
    size_of: Callable[[bytes], int]
    on_entry: tuple[tuple[int, int], ...] = ()  # further ids of Unicorn's, and their values
    traps_unaligned: bool = False
    long_products_end_early: bool = False


CORTEX_M4 = Core(
    family="little-endian 32-bit ARM",
    elf_machine="EM_ARM",
    unicorn=(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB | unicorn.UC_MODE_MCLASS),
    model=arm_const.UC_CPU_ARM_CORTEX_M4,
    registers=(*(f"r{n}" for n in range(13)), "sp", "lr", "pc"),
    ids=tuple(getattr(arm_const, f"UC_ARM_REG_R{n}") for n in range(16)),
    general=tuple(range(13)),
    arguments=4,
    callee_saved=range(4, 12),
    stack_alignment=8,
    code_bit=1,
    decode=decode.decode,
    form_of=decode.form_of,
    size_of=decode.size_of,
    on_entry=((arm_const.UC_ARM_REG_XPSR, 1 << 24),),  # Thumb, no flag, no IT block
)
CORTEX_M3 = replace(CORTEX_M4, model=arm_const.UC_CPU_ARM_CORTEX_M3, long_products_end_early=True)
CORTEX_M0 = replace(CORTEX_M4, model=arm_const.UC_CPU_ARM_CORTEX_M0, traps_unaligned=True)
# Unicorn has no Cortex-M23. Its M3 has all the instructions that the library may use there.
CORTEX_M23 = replace(CORTEX_M3, traps_unaligned=True)

RV32 = Core(
    family="RISC-V",
    elf_machine="EM_RISCV",
    unicorn=(unicorn.UC_ARCH_RISCV, unicorn.UC_MODE_RISCV32),
    model=riscv_const.UC_CPU_RISCV32_SIFIVE_E31,
    registers=rv32.REGISTERS,
    ids=tuple(getattr(riscv_const, f"UC_RISCV_REG_{name.upper()}") for name in rv32.REGISTERS),
    general=(*range(13), *range(16, rv32.ZERO)),
    arguments=8,
    callee_saved=range(rv32.REGISTERS.index("s0"), rv32.ZERO),
    stack_alignment=16,
    code_bit=0,
    decode=rv32.decode,
    form_of=rv32.form_of,
    size_of=rv32.size_of,
    traps_unaligned=True,
)
