"""A board's figures beside the modelled ones, for the same firmware and seeds."""

import re
from functools import partial

from gen.core.profiles import PROFILES, TUNINGS
from harness.bench import sampling
from harness.bench.builds import Build
from harness.bench.progress import Progress
from harness.bench.results import Cycles
from harness.bench.serial_log import Run
from harness.bench.table import Cell, Table
from harness.bench.workload import Workload
from harness.emulator.flash import ZERO_WAIT, MemorySystem
from harness.host import boards
from harness.host.errors import HarnessError


def beside_modelled(
    run: Run,
    progress: Progress,
    system: MemorySystem | None = None,
    stack_lines: list[str] | None = None,
) -> Table:
    """The memory system is the one that the board has at the log's clock, unless it is given."""
    for role, name, known in (("profile", run.profile, PROFILES), ("tuning", run.tuning, TUNINGS)):
        if name not in known:
            raise HarnessError(f"the log is of {role} {name[:40]!r}, not one of {' '.join(known)}")
    is_ours = run.board in boards.platforms()
    board = boards.board(run.board if is_ours else boards.DEFAULT_PLATFORM)
    memory = board.memory_at(run.clock_hz)
    system = system or memory
    build = Build(run.profile, run.tuning, run.ram_section)
    progress("building")
    # The board's own image, since the waits for flash depend on where the code lies.
    elf = build.firmware("speed", board.name, memory.name)
    workload = Workload(elf)
    measured = run.cycles([operation.title for operation in workload.operations])
    for operation in workload.operations:
        if len(measured[operation.title]) != operation.seeds:
            raise HarnessError(
                f"the log has {len(measured[operation.title])} figures for {operation.title}, and "
                f"this version of the firmware prints {operation.seeds}"
            )

    seeds = {operation.scheme: range(operation.seeds) for operation in workload.operations}
    samples = sampling.collect(sampling.start(elf, [system], seeds), progress)
    stacks = dict(re.findall(r"(?m)^(.*) stack: (\d{1,10})", "\n".join(stack_lines or [])))
    rows: list[list[Cell]] = []
    errors = []
    for operation in workload.operations:
        summary = partial(Cycles.of_operation, operation.key, seeds[operation.scheme])
        real = summary(measured[operation.title])
        modelled = summary([each.cycles(system.name) for each in samples[operation]])
        errors.append(modelled.figure / real.figure - 1)
        rows.append(
            [
                operation.title,
                real.figure,
                real.min,
                real.max,
                modelled.figure,
                f"{errors[-1]:+.2%}",
            ]
        )
        if operation.title in stacks:
            rows[-1].append(int(stacks[operation.title]))
        elif stacks:
            rows[-1].append(None)

    notes = [f"The error of {system.name} lies between {min(errors):+.2%} and {max(errors):+.2%}."]
    if system is ZERO_WAIT and not is_ours:
        notes.append("If this board's flash has wait states, name its memory system with MEMORY=.")
    if build.ram_section:
        notes.append("Code in RAM is modelled with no waits; over the system bus it is slower.")
    if not run.compiler.startswith(" ".join(workload.compiler.split())):
        notes.append(
            f"The board's firmware was compiled by {run.compiler[:80]} and the modelled one by "
            f"{workload.compiler}, so part of that is the compiler's."
        )
    header = ["operation", "measured", "min", "max", "modelled", "error", *["stack"] * bool(stacks)]
    title = f"Cycles of {build.name} on {run.board} at {run.clock_hz / 1e6:g} MHz"
    return Table(title, "\n".join(notes), header, rows)
