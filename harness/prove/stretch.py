"""Proves the straight-line stretches of a loop that is too long to run, as its inductive step."""

from collections.abc import Sequence

from gen.core.contracts import Kernel, Stretch
from harness.emulator.decode import SP
from harness.emulator.image import Image
from harness.emulator.machine import STACK_TOP
from harness.prove.algebra import Algebra
from harness.prove.buffers import check_outputs, draw_inputs, for_definition, store_inputs
from harness.prove.entry import enter, fresh_memory, run_to
from harness.prove.symbolic import Unproved


def prove_stretches(image: Image, kernel: Kernel) -> None:
    """Together they keep one invariant: the ranges of the slots in the frame."""
    _require_one_invariant(kernel.stretches)
    for stretch in kernel.stretches:
        for flags in ({"ge": 0}, {"ge": 1}) if stretch.takes_ge else ({},):
            try:
                _prove(image, stretch, flags, kernel.stretches)
            except Unproved as error:
                raise Unproved(f"from {stretch.start} to {stretch.end}: {error}") from None


def _require_one_invariant(stretches: Sequence[Stretch]) -> None:
    slots = [slot for stretch in stretches for slot in stretch.slots]
    for offset, output in slots:
        readers = [b for at, b in slots if at == offset and b.is_read and output.is_written]
        for index in range(output.count({})):
            if any(output.range_after(index) not in b.range_before(index) for b in readers):
                raise Unproved(f"one stretch leaves {output.name} wider than another takes it")


def _prove(image: Image, stretch: Stretch, flags: dict[str, int], every: Sequence[Stretch]) -> None:
    domain = Algebra(image.describe)
    memory = fresh_memory(image, domain)
    placed = [(STACK_TOP + offset, buffer) for offset, buffer in stretch.slots]
    buffers = [buffer for _, buffer in placed]
    inputs = draw_inputs(domain, buffers, {})
    store_inputs(memory, placed, inputs)
    written = {offset for offset, buffer in stretch.slots if buffer.is_written}
    kept = {
        (STACK_TOP + at + i, buffer.name): memory.load(STACK_TOP + at + i, 1)
        for other in every
        for at, buffer in other.slots
        if at not in written
        for i in range(buffer.count({}) * buffer.element.size)
    }
    processor = enter(image, domain, memory, stretch.start, [])
    processor.lane_flags = [lambda: flags["ge"]] * 4 if flags else []
    run_to(processor, domain, image.symbol(stretch.end).address)

    check_outputs(
        domain, memory, placed, {}, stretch.definition(**flags, **for_definition(buffers, inputs))
    )
    if processor.concrete(processor.registers[SP]) != STACK_TOP:
        raise Unproved("sp moves")
    for (address, name), before in kept.items():
        if not isinstance(change := memory.load(address, 1) - before, int) or change:
            raise Unproved(f"{name} changes, and is not among its outputs")
