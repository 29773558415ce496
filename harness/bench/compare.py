"""A board's figures beside the model's, for the same firmware and seeds."""

import re

from gen.core.profiles import PROFILES
from harness.bench.measure import Progress, sample_operations
from harness.bench.results import Cycles
from harness.bench.serial_log import Run
from harness.bench.table import Cell, Table
from harness.bench.workload import Workload
from harness.host import firmware
from harness.host.errors import HarnessError


def beside_model(run: Run, progress: Progress, stack_lines: list[str] | None = None) -> Table:
    if run.profile not in PROFILES:
        raise HarnessError(
            f"the log is of profile {run.profile!r}, not one of {' '.join(PROFILES)}"
        )
    progress("building")
    elf = firmware.build("speed", profile=run.profile)
    workload = Workload(elf)
    operations = {f"{op.scheme} {op.name}": op for op in workload.operations}
    measured = run.cycles(list(operations))
    for name, operation in operations.items():
        if len(measured[name]) != operation.seeds:
            raise HarnessError(
                f"the log has {len(measured[name])} figures for {name}, and this version of the "
                f"firmware prints {operation.seeds}"
            )

    samples = sample_operations(elf, progress)
    stacks = dict(re.findall(r"(.*) stack: (\d+)", "\n".join(stack_lines or [])))
    rows: list[list[Cell]] = []
    errors = []
    for name, operation in operations.items():
        board = Cycles.of(measured[name])
        model = Cycles.of([sample.cycles for sample in samples[operation]]).median
        errors.append(model / board.median - 1)
        rows.append([name, board.median, board.min, board.max, model, f"{errors[-1]:+.2%}"])
        rows[-1] += [int(stacks[name])] if stacks else []

    note = f"The model's error lies between {min(errors):+.2%} and {max(errors):+.2%}."
    if run.compiler != " ".join(workload.compiler.split()):
        note += (
            f"\nThe board's firmware was compiled by {run.compiler} and the model's by "
            f"{workload.compiler}, so part of that is the compiler's."
        )
    header = ["operation", "measured", "min", "max", "modelled", "error", *["stack"] * bool(stacks)]
    title = f"Cycles of {run.profile} on {run.board} at {run.clock_hz / 1e6:g} MHz"
    return Table(title, note, header, rows)
