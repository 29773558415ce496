"""Sets up a symbolic call as the AAPCS has it."""

from collections.abc import Sequence

from gen.core.contracts import Element
from harness.emulator.decode import PC, SP
from harness.emulator.image import Image
from harness.emulator.machine import ARGUMENT_BASE, RETURN_ADDRESS, STACK_TOP
from harness.prove.memory import SymbolicMemory
from harness.prove.processor import LR, Processor
from harness.prove.symbolic import Domain, Unproved, Value

_SLOT = 0x1_2348  # each buffer has one to itself; not round, so that no address passes for a zero
_MOST_STEPS = 400_000


def buffer_address(number: int) -> int:
    return ARGUMENT_BASE + (number + 1) * _SLOT


def fresh_memory(image: Image, domain: Domain) -> SymbolicMemory:
    """The image's constants; whatever else has not been written may hold anything."""

    def initial_byte(address: int) -> Value:
        for section in image.sections:
            if not section.writable and 0 <= address - section.address < len(section.data):
                return section.data[address - section.address]
        return domain.unknown(f"the byte at {address:#x}", Element.U8.range)

    return SymbolicMemory(initial_byte)


def entry_registers(
    domain: Domain, memory: SymbolicMemory, arguments: Sequence[Value], sp: int
) -> list[Value]:
    registers = [domain.unknown(f"r{n}", Element.U32.range) for n in range(PC + 1)]
    registers[: len(arguments[:4])] = arguments[:4]
    registers[SP], registers[LR] = sp, RETURN_ADDRESS | 1
    for index, argument in enumerate(arguments[4:]):
        memory.store(sp + 4 * index, 4, argument)
    return registers


def enter(
    image: Image, domain: Domain, memory: SymbolicMemory, function: str, arguments: Sequence[Value]
) -> Processor:
    registers = entry_registers(domain, memory, arguments, STACK_TOP)
    registers[PC] = image.symbol(function).address
    return Processor(image, memory, registers)


def run_to(processor: Processor, domain: Domain, end: int = RETURN_ADDRESS) -> None:
    for _ in range(_MOST_STEPS):
        domain.position = processor.pc
        if domain.position == end:
            return
        processor.step()
    raise Unproved(f"no end within {_MOST_STEPS:,} instructions")
