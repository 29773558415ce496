"""A block as commented assembly."""

from dataclasses import replace

from gen.core.emit import Function
from gen.core.instructions import write
from gen.families.curve25519.radix32.allocate import allocate
from gen.families.curve25519.radix32.graph import Block, Op, Segment, Step
from gen.families.curve25519.radix32.plan import plan, read_orders

_FORMULAS = {
    "mul": "{0} {1}",
    "sqr": "{0}^2",
    "add": "{0} + {1}",
    "sub": "{0} - {1}",
    "scale_add": "{0} {1} + {2}",
    "negate_if": "{1} ? -{0} : {0}",
    "select": "GE ? {0} : {1}",
}


class Listing:
    def __init__(self, block: Block, spill_offset: int = 0) -> None:
        self.block = block
        self._plan = plan(block, read_orders())
        allocation = allocate(block, self._plan.events, spill_offset)
        self.code, self.frame, self.registers = (
            allocation.code,
            allocation.frame,
            allocation.registers,
        )

    def write(self, f: Function) -> None:
        labels, current = self.block.labels, -1
        events = self._plan.events
        for at, (event, instruction) in enumerate(zip(events, self.code, strict=True)):
            op = next((coming for coming in events[at:] if isinstance(coming, Op)), None)
            if op and self._plan.segment_of[op] != current:
                current = self._plan.segment_of[op]
                f.comment(*self._describe(self.block.segments[current]))
            value = event.results[0] if isinstance(event, Op) else event.value
            write(f, [replace(instruction, comment=labels.get(value, ""))])

    def _describe(self, segment: Segment) -> list[str]:
        return [
            f"{step.name} = {self._formula(step)}; top word {self.block.ranges[step.result[7]]}"
            for step in segment.steps
        ]

    def _formula(self, step: Step) -> str:
        names = (self.block.labels[operand[0]].partition("[")[0] for operand in step.operands)
        return _FORMULAS[step.kind].format(*names)
