"""The instructions of the looped round. Each names its width, so that the size is certain."""

from gen.core.registers import LOW_REGISTERS
from gen.families.keccak.looped import constants, values
from gen.families.keccak.looped.constants import ROUND_BYTES
from gen.families.keccak.looped.frame import Frame
from gen.families.keccak.looped.schedule import COMPUTE, LOAD, Schedule, Step
from gen.families.keccak.looped.values import ADVANCING_HALF, CONSTANT, FLAG_HALF, SUM, Term, Value

# Where the cursor starts, from the table. The advancing half's load moves it before it reads.
CURSOR_START = 4 * ADVANCING_HALF - ROUND_BYTES


def instructions(schedule: Schedule, frame: Frame) -> list[str]:
    """One for each step."""
    lines, has_advanced = [], False
    for at, (step, operands) in enumerate(zip(schedule.steps, schedule.operands(), strict=True)):
        if at == frame.push:
            lines.append(f"str.w {step.register}, [sp, #-4]!")
        elif step.action != COMPUTE:
            mnemonic = "ldr" if step.action == LOAD else "str"
            lines.append(transfer(mnemonic, step.register, frame.slots[at]))
        elif step.value.kind == CONSTANT:
            lines.append(_constant(step, has_advanced))
            has_advanced |= step.value.half == ADVANCING_HALF
        else:
            lines.append(_logic(schedule, step, operands))
    return lines


def size(instruction: str) -> int:
    return 2 if instruction.split()[0].endswith(".n") else 4


def transfer(mnemonic: str, register: str, slot: int) -> str:
    return f"{mnemonic}.{_width(register)} {register}, [sp, #{4 * slot}]"


def logic(mnemonic: str, result: str, lead: str, other: str, rotation: int) -> str:
    """A 16-bit form sets N and Z, and leaves the carry alone."""
    if rotation:
        return f"{mnemonic}.w {result}, {lead}, {other}, ror #{rotation}"
    if mnemonic == "eor" and result == other:
        lead, other = other, lead
    if result == lead and _width(lead, other) == "n":
        return f"{mnemonic}s.n {result}, {other}"
    return f"{mnemonic}.w {result}, {lead}, {other}"


def _width(*registers: str) -> str:
    return "n" if {*registers} <= {*LOW_REGISTERS} else "w"


def _constant(step: Step, has_advanced: bool) -> str:
    register, (cursor,) = step.register, step.sources
    if step.value.half == ADVANCING_HALF:
        return f"ldr.w {register}, [{cursor}, #{ROUND_BYTES}]!"
    offset = 4 * step.value.half - CURSOR_START - ROUND_BYTES * has_advanced
    return f"ldr.{_width(register, cursor)} {register}, [{cursor}, #{offset}]"


def _logic(schedule: Schedule, step: Step, operands: tuple[Value, ...]) -> str:
    value, (first, second) = step.value, step.sources
    if value.kind == SUM:
        terms = tuple(map(Term, operands))
        is_right = values.sum_of(*operands) == value
    else:
        terms = values.terms(value, schedule.drift, operands)
        is_right = operands == tuple(term.value for term in terms)
    if not is_right:
        raise ValueError(f"{value} is not made of {' and '.join(map(str, operands))}")

    turns = [(step.pending - schedule.pending(v) - rotation) % 32 for v, rotation in terms]
    mnemonic = "bic" if value.kind == values.AND_NOT else "eor"
    if values.is_iota(value):
        turns[1] = 0
    elif turns[0] and mnemonic == "eor":
        first, second, turns = second, first, turns[::-1]
    if turns[0]:
        raise ValueError(f"no operand of {value} has its pending rotation")
    if values.is_iota(value) and value.half == FLAG_HALF:
        return f"eors.w {step.register}, {first}, {second}, {constants.flag_shift(schedule)} #1"
    return logic(mnemonic, step.register, first, second, turns[1])
