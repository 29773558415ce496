"""As effects.py, for RV32IM."""

from collections.abc import Iterator

from harness.emulator.decode import Instruction, Kind
from harness.emulator.image import Image
from harness.emulator.rv32 import ZERO, operands_of
from harness.verify.effects import Action, Effect, Violation


def rv32_effects(image: Image) -> Iterator[tuple[Instruction, Effect]]:
    for function in image.functions:
        for instruction in image.instructions(function):
            yield instruction, _effect_of(image, instruction)


def _effect_of(image: Image, instruction: Instruction) -> Effect:
    o = operands_of(image.read(instruction.address, 4), instruction.address)
    sources = sum({1 << register for register in o.sources})
    base, width = instruction.addresses_with, o.addressing.bytes
    match o.kind:
        case Kind.LOAD if o.result != ZERO:
            return Effect(Action.LOAD, steered_by=base, width=width, registers=(o.result,))
        case Kind.STORE:
            return Effect(Action.STORE, steered_by=base, width=width, registers=o.sources[1:])
        case Kind.DIRECT_BRANCH | Kind.INDIRECT_BRANCH:
            return Effect(Action.BRANCH, writes=instruction.writes, steered_by=sources)
        case Kind.ALU if instruction.name == "xor" and o.result == ZERO:
            return Effect(Action.DECLASSIFY, steered_by=sources, registers=o.sources)
        case Kind.ALU:
            return Effect(Action.COMPUTE, reads=sources, writes=instruction.writes)
        case Kind.DIVIDE:
            return Effect(Action.SLOW, reads=sources, writes=instruction.writes, steered_by=sources)
    raise Violation(
        f"an unknown instruction: `{instruction}` at {image.describe(instruction.address)}"
    )
