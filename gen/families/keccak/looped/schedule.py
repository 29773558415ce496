"""The looped round's schedule: its steps in order, with their registers and pending rotations."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from gen.families.keccak.looped.values import Value

PATH = Path(__file__).parent / "schedule.txt"

# The loop, with its own two instructions. The core fetches a word past the branch, and that too
# must lie in the 1 KB cache: a loop that is any longer misses on every line.
LOOP_BYTES = 1020
CONTROL_BYTES = 6

COMPUTE, LOAD, STORE = "", "<", ">"


class Step(NamedTuple):
    action: str
    value: Value
    register: str  # written, or stored
    sources: tuple[str, ...]  # of a computed value, in the order of its terms
    pending: int  # the register holds the value rotated right by this many bits

    def __str__(self) -> str:
        registers = " ".join(f"{register:3}" for register in (self.register, *self.sources))
        return f"{self.action + str(self.value):12} {self.pending:2}  {registers}".rstrip()


@dataclass(frozen=True)
class Schedule:
    cycles: int  # of the steps, as the search counts them
    drift: int  # the bits by which a round turns every lane further than rho says
    steps: tuple[Step, ...]

    @classmethod
    def parse(cls, text: str) -> "Schedule":
        header = re.match(r"# (\d+) cycles, drift (\d+)\.", text)
        if not header:
            raise ValueError("a looped schedule must start with '# N cycles, drift N.'")
        rows = (line.split() for line in text.splitlines() if not line.startswith("#"))
        return cls(int(header[1]), int(header[2]), tuple(_step(*row) for row in rows))

    def __str__(self) -> str:
        return (
            f"# {self.cycles} cycles, drift {self.drift}."
            " Found by `python -m gen.families.keccak.looped.search`.\n"
            "# Value, pending rotation, register, operands' registers: docs/internals/keccak.md.\n"
        ) + "".join(f"{step}\n" for step in self.steps)

    def in_registers(self) -> dict[str, Value]:
        """What the first step finds in the registers that the round reads before it writes."""
        left = {step.register: step.value for step in self.steps if step.action != STORE}
        held: dict[str, Value] = {}
        written: set[str] = set()
        for step in self.steps:
            reads = (step.register,) if step.action == STORE else step.sources
            held |= {name: left[name].aged(1) for name in reads if name not in written}
            if step.action != STORE:
                written.add(step.register)
        return held

    def operands(self) -> list[tuple[Value, ...]]:
        """The values that each step reads from registers."""
        held, found = self.in_registers(), []
        for step in self.steps:
            reads = (step.register,) if step.action == STORE else step.sources
            found.append(tuple(held[name] for name in reads))
            if step.action != STORE:
                held[step.register] = step.value
        return found

    def pending(self, value: Value) -> int:
        return next(s.pending for s in self.steps if s.value._replace(age=value.age) == value)


def _step(name: str, pending: str, register: str, *sources: str) -> Step:
    action = name[0] if name[0] in (LOAD, STORE) else COMPUTE
    return Step(action, Value.named(name.removeprefix(action)), register, sources, int(pending))


def committed() -> Schedule:
    return Schedule.parse(PATH.read_text())
