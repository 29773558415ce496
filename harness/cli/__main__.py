"""Measures and profiles one function of a linked Cortex-M4 ELF file on the cycle model."""

import argparse
from contextlib import nullcontext
from pathlib import Path

import numpy as np

from harness.bench.progress import showing
from harness.bench.results import Cycles
from harness.bench.table import Cell, Table
from harness.cli import arguments, target
from harness.emulator.cycles import Cost, price, price_on
from harness.emulator.decode import Kind
from harness.emulator.flash import MEMORY_SYSTEMS, ZERO_WAIT, MemorySystem
from harness.emulator.image import Image
from harness.emulator.machine import Call, Machine, Memory
from harness.emulator.steps import in_flash
from harness.host.errors import Fault, HarnessError, run_main

_SYSTEM_BUS = 0x2000_0000
_SLOW_FLOAT = {"vdiv", "vsqrt", "vmla", "vmls", "vnmla", "vnmls", "vfma", "vfms", "vfnma", "vfnms"}


def main() -> int:
    options = _parser().parse_intermixed_args()
    system = MEMORY_SYSTEMS[options.memory]
    image = target.load(options.elf, [options.function, *options.before, *options.listing])
    machine = Machine(image, step_limit=options.limit, checks_registers=False)
    cycles: list[int] = []
    stack_bytes = 0
    with showing("seeds") if options.seeds > 1 else nullcontext(lambda _: None) as progress:
        for seed in reversed(range(options.seeds)):  # so that seed 0 is left for the report
            progress(f"{len(cycles)}/{options.seeds}")
            machine.reload()
            for function in options.before:
                _call(machine, function, [])
            passed = arguments.parse(options.args, image, seed)
            call = _call(machine, options.function, passed)
            cost = price(image, call.trace, system)
            cycles.append(cost.cycles)
            stack_bytes = max(stack_bytes, call.trace.stack_bytes)

    spread = Cycles.of(cycles)
    print(f"{options.function}: {spread.median:,} modelled cycles", end="")
    if system.wait_states:
        print(f" on {system.name}", end="")
    if options.seeds > 1:
        print(f" (median of {spread.seeds} seeds; {spread.min:,} to {spread.max:,})", end="")
    print(f", {stack_bytes:,} bytes of stack, {cost.instructions:,} instructions")
    print(f"r0 = {call.value} ({call.registers[0]:#x})")
    for number, (text, value) in enumerate(zip(options.args, passed, strict=True), 1):
        if text.startswith("out") and isinstance(value, Memory):
            print(f"argument {number} = {value.data.hex()}")
    for note in [*_caveats(image, call), *_memory_caveats(image, call, system)]:
        print(f"note: {note}")
    print(f"\n{_profile(cost).text()}", end="")
    for function in options.listing:
        print(f"\n{_listing(image, call, system, function).text()}", end="")
    return 0


def _call(machine: Machine, function: str, passed: list[Memory | int]) -> Call:
    try:
        return machine.call(function, *passed)
    except Fault as fault:
        hint = "\nOnly the file's sections, the buffers and the stack exist: no peripheral or heap."
        raise Fault(f"{fault}{hint * ('UNMAPPED' in str(fault))}") from None


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="m4-cycles",
        description=__doc__,
        epilog=f"{arguments.HELP}\n\nexample:\n"
        "  m4-cycles app.elf hash out:32 random:100 100 --memory f407-168",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("elf", type=Path, metavar="ELF")
    parser.add_argument("function", metavar="FUNCTION")
    parser.add_argument("args", nargs="*", default=[], metavar="ARG")
    parser.add_argument("--seeds", type=_count, default=1, metavar="N", help="run N times")
    parser.add_argument(
        "--memory",
        choices=MEMORY_SYSTEMS,
        default=ZERO_WAIT.name,
        help="the memory system that the code runs from (default: %(default)s)",
    )
    for flag, text in (
        ("--before", "call F first, with no arguments, and do not count it"),
        ("--listing", "show the cycles of each instruction of F"),
    ):
        parser.add_argument(flag, action="append", default=[], metavar="F", help=text)
    limit_help = "give up after N instructions (default: %(default)s)"
    parser.add_argument("--limit", type=_count, default=40_000_000, metavar="N", help=limit_help)
    return parser


def _count(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 2**32:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to 2^32 - 1")
    return int(text)


def _caveats(image: Image, call: Call) -> list[str]:
    executed = [image.instruction(pc) for pc in np.unique(call.trace.pc).tolist()]
    notes = []
    if call.clobbered:
        notes.append(f"it returned with {', '.join(call.clobbered)} changed, so C cannot call it")
    if any(instruction.kind is Kind.DIVIDE for instruction in executed):
        notes.append("each division is priced at its worst case; small operands are faster")
    if slow := sorted(_SLOW_FLOAT & {instruction.name for instruction in executed}):
        notes.append(f"{', '.join(slow)}: priced at one cycle, which is less than on hardware")
    return notes


def _memory_caveats(image: Image, call: Call, system: MemorySystem) -> list[str]:
    notes = []
    if system.provisional:
        notes.append(f"the model of {system.name} is provisional")
    if system.wait_states and not in_flash(image, call.trace.pc).any():
        notes.append("all of this code is linked into RAM, so no fetch waits for flash")
    if call.trace.pc.max() >= _SYSTEM_BUS:
        notes.append(f"code at {_SYSTEM_BUS:#x} or above may be fetched more slowly than modelled")
    return notes


def _profile(cost: Cost) -> Table:
    rows: list[list[Cell]] = [
        [name, cycles, f"{cycles / cost.cycles:.1%}"] for name, cycles in cost.by_function.items()
    ]
    return Table("Profile, without callees", "", ["function", "cycles", "share"], rows)


def _listing(image: Image, call: Call, system: MemorySystem, name: str) -> Table:
    addresses, which = np.unique(call.trace.pc, return_inverse=True)
    unhindered, cycles = (
        np.bincount(which, cost.by_step).astype(int).tolist()
        for cost in price_on(image, call.trace, [ZERO_WAIT, system])
    )
    runs, start = np.bincount(which).tolist(), image.symbol(name).address
    rows: list[list[Cell]] = [
        [f"{pc:#x}", str(image.instruction(pc)), count, total, f"{total / count:.3g}"]
        + [total - least] * bool(system.wait_states)
        for pc, count, total, least in zip(
            addresses.tolist(), runs, cycles, unhindered, strict=True
        )
        if (function := image.function_at(pc)) and function.address == start
    ]
    if not rows:
        raise HarnessError(f"{name} did not run, or is not marked as a function")
    header = ["address", "instruction", "runs", "cycles", "each"]
    header += ["waiting"] * bool(system.wait_states)
    return Table(f"Instructions of {name}", "", header, rows, (0, 1))


if __name__ == "__main__":
    run_main(main)
