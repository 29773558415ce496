"""The registers that generated code may use, and the parts that the call standard gives them."""

from collections.abc import Sequence

REGISTERS = (*(f"r{number}" for number in range(13)), "lr")  # all but sp and pc
LOW_REGISTERS = REGISTERS[:8]  # the only ones that most 16-bit encodings reach
CALLEE_SAVED = REGISTERS[4:12]

# A linker may put a veneer on any branch between sections. It may change this and the flags.
VENEER_SCRATCH = "r12"


def listed(registers: Sequence[str]) -> str:
    """Consecutive registers, for an LDM or an STM."""
    return f"{{{registers[0]}-{registers[-1]}}}"
