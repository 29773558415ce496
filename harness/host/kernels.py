"""Runs a kernel or its twin on a case, and measures it.

For a quick look: python -m harness.host.kernels PROFILE [NAME ...]
"""

import argparse
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from gen.core.catalog import kernels
from gen.core.contracts import Buffer, Kernel
from gen.core.profiles import ASSEMBLY_PROFILES
from harness.emulator.cycles import price
from harness.emulator.image import Image
from harness.emulator.machine import Call, Machine, Memory
from harness.host.cases import Case, pack, typical_case, unpack
from harness.host.errors import run_main
from harness.host.paths import library_elf


@dataclass(frozen=True)
class Placement:
    """Where a call's buffers lie."""

    offset: int = 0  # past an 8-byte boundary, rounded down to each buffer's alignment
    aliases: Mapping[str, str] = field(default_factory=dict)  # output -> the input it overwrites


@dataclass(frozen=True)
class Outcome:
    call: Call
    memory: Mapping[str, Memory]
    outputs: Mapping[str, list[int]]  # the written buffers' elements


@dataclass(frozen=True)
class Measurement:
    cycles: list[int]  # modelled, for each seed
    code_bytes: int
    stack_bytes: int


def in_twin_layout(buffer: Buffer, elements: Sequence[int]) -> Sequence[int]:
    return buffer.to_twin(elements) if buffer.to_twin else elements


def run(
    machine: Machine,
    kernel: Kernel,
    case: Case,
    twin: bool = False,
    placement: Placement | None = None,
) -> Outcome:
    placement = placement or Placement()
    memory = {}
    for buffer in kernel.buffers:
        content: bytes | int = buffer.count(case.scalars) * buffer.element.size
        if buffer.is_read:
            elements = case.inputs[buffer.name]
            content = pack(buffer.element, in_twin_layout(buffer, elements) if twin else elements)
        memory[buffer.name] = Memory(content, placement.offset - placement.offset % buffer.align)
    for output, source in placement.aliases.items():
        shared, needed = memory[source], len(memory[output].data)
        shared.data = shared.data.ljust(needed, b"\0")
        memory[output] = shared

    arguments: dict[str, Memory | int] = {**memory, **case.scalars}
    symbol = kernel.twin if twin else kernel.symbol
    call = machine.call(symbol, *(arguments[arg.name] for arg in kernel.args))
    outputs = {
        buffer.name: unpack(buffer.element, memory[buffer.name].data)[: buffer.count(case.scalars)]
        for buffer in kernel.buffers
        if buffer.is_written
    }
    return Outcome(call, memory, outputs)


def measure(machine: Machine, kernel: Kernel, twin: bool = False, seeds: int = 3) -> Measurement:
    traces = [run(machine, kernel, typical_case(kernel, s), twin).call.trace for s in range(seeds)]
    return Measurement(
        cycles=[price(machine.image, trace).cycles for trace in traces],
        code_bytes=machine.image.code_bytes(kernel.twin if twin else kernel.symbol),
        stack_bytes=max(trace.stack_bytes for trace in traces),
    )


def main() -> int:
    parser = argparse.ArgumentParser(description="Modelled cycles, bytes and stack of kernels.")
    parser.add_argument("profile", choices=ASSEMBLY_PROFILES)
    parser.add_argument("names", nargs="*", help="parts of kernel names")
    options = parser.parse_args()
    machine = Machine(Image(library_elf(options.profile)))
    chosen = [
        kernel
        for kernel in kernels(options.profile)
        if any(name in kernel.symbol for name in options.names or [""])
    ]
    if not chosen:
        parser.error(f"no kernel of {options.profile} matches {' '.join(options.names)}")
    print(f"{'kernel':36}{'cycles':>9}{'bytes':>7}{'budget':>7}{'stack':>7}")
    for kernel in chosen:
        m = measure(machine, kernel)
        print(
            f"{kernel.symbol:36}{max(m.cycles):9}{m.code_bytes:7}{kernel.budget:7}{m.stack_bytes:7}"
        )
    return 0


if __name__ == "__main__":
    run_main(main)
