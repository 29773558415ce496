"""A block as commented assembly."""

from gen.core.emit import Function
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
        self.code, self.frame = allocate(block, self._plan.events, spill_offset)

    def write(self, f: Function) -> None:
        labels, current = self.block.labels, -1
        for at, instruction in enumerate(self.code):
            coming = (i.event for i in self.code[at:] if isinstance(i.event, Op))
            op = next(coming, None)
            if op and self._plan.segment_of[op] != current:
                current = self._plan.segment_of[op]
                f.comment(*self._describe(self.block.segments[current]))
            event = instruction.event
            value = event.results[0] if isinstance(event, Op) else event.value
            f(instruction.text, labels.get(value, ""))

    def _describe(self, segment: Segment) -> list[str]:
        return [
            f"{step.name} = {self._formula(step)}; top word {self.block.ranges[step.result[7]]}"
            for step in segment.steps
        ]

    def _formula(self, step: Step) -> str:
        names = (self.block.labels[operand[0]].partition("[")[0] for operand in step.operands)
        return _FORMULAS[step.kind].format(*names)
