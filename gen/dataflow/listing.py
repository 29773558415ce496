"""A block as commented assembly."""

from collections.abc import Mapping
from dataclasses import replace

from gen.core.emit import Function
from gen.core.instructions import choose_widths, write
from gen.dataflow.allocate import Event, allocate
from gen.dataflow.graph import Block, Op, Step
from gen.dataflow.orders import Orders
from gen.dataflow.plan import plan


def describe_frame(offsets: Mapping[str, int]) -> str:
    slots = (f"{name} {offset}" for name, offset in offsets.items())
    return f"Frame: {', '.join(slots)}."


class Listing:
    def __init__(self, block: Block, orders: Orders, spill_offset: int = 0) -> None:
        self.block = block
        self._plan = plan(block, orders)
        allocation = allocate(block, self._plan.events, spill_offset)
        self.frame, self.registers = allocation.frame, allocation.registers
        named = [
            replace(instruction, comment=self._name(event))
            for event, instruction in zip(self._plan.events, allocation.code, strict=True)
        ]
        self.code = [*allocation.before, *named, *allocation.after]  # with every 16-bit form
        self.cost = self._plan.cost + len(self.code) - len(named)

    def formulas(self) -> list[str]:
        return [self._describe(step) for segment in self.block.segments for step in segment.steps]

    def write(self, f: Function) -> None:
        """The code starts and ends on a word boundary, and each segment has a heading."""
        events, current = self._plan.events, -1
        for at, instruction in enumerate(choose_widths(self.code)):
            op = next((coming for coming in events[at:] if isinstance(coming, Op)), None)
            if op and self._plan.segment_of[op] != current:
                current = self._plan.segment_of[op]
                f.comment(*map(self._describe, self.block.segments[current].steps))
            write(f, [instruction])

    def _name(self, event: Event) -> str:
        labels = self.block.labels
        if not isinstance(event, Op):
            return labels.get(event.value, "")
        if event.column is not None:
            return " * ".join(labels[factor] for factor in event.sources)
        return labels.get(event.results[0], "")

    def _describe(self, step: Step) -> str:
        formula = step.formula.format(*(self.block.name_of(*x) for x in step.operands))
        return f"{step.name} = {formula}, with its top word in {self.block.ranges[step.result[-1]]}"
