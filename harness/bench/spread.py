"""The statistics of many samples of each operation, and every sample as CSV."""

import csv
import io
import re
import statistics
from collections.abc import Sequence

from gen.core.catalog import parameter_sets
from harness.bench import sampling
from harness.bench.builds import Build
from harness.bench.progress import showing
from harness.bench.sampling import Samples
from harness.bench.table import Cell, Table
from harness.emulator.flash import MemorySystem
from harness.host.errors import HarnessError

MOST_SAMPLES = 100_000

_HERTZ = {"hz": 1, "khz": 1e3, "mhz": 1e6, "ghz": 1e9}
_MOST_MEGAHERTZ = 10_000  # a larger number without a unit is in Hz


def parse_count(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text) or not 0 < int(text) <= MOST_SAMPLES:
        raise HarnessError(f"SAMPLES is {text!r}, not a whole number from 1 to {MOST_SAMPLES}")
    return int(text)


def parse_clock(text: str) -> float:
    """In Hz."""
    found = re.fullmatch(r"([0-9]{1,12}(?:\.[0-9]+)?(?:e[0-9])?) ?([kmg]?hz)?", text.lower())
    if not found or not (number := float(found[1])):
        raise HarnessError(f"CLOCK is {text!r}; give it as 168, 168MHz or 168000000")
    return number * _HERTZ[found[2] or ("mhz" if number <= _MOST_MEGAHERTZ else "hz")]


def take(build: Build, titles: Sequence[str], system: MemorySystem, count: int | None) -> Samples:
    """A set that runs on stored signatures has only so many, and repeating one tells nothing."""
    sets = (parameter_sets()[title] for title in titles)
    seeds = {
        each.title: range(
            min(each.seeds, count or each.seeds) if each.stored else count or each.seeds
        )
        for each in sets
    }
    with showing(f"{build.name}: cycle model") as progress:
        progress("building")
        return sampling.collect(sampling.start(build.firmware("speed"), [system], seeds), progress)


def table(build: Build, samples: Samples, system: MemorySystem, hertz: float | None) -> Table:
    rows: list[list[Cell]] = []
    for operation, runs in samples.items():
        cycles = [run.cycles(system.name) for run in runs]
        median, mean = statistics.median(cycles), statistics.fmean(cycles)
        spread: list[Cell] = [None, None]
        if len(cycles) > 1:
            lower, _, upper = statistics.quantiles(cycles, method="inclusive")
            spread = [round(upper - lower), f"{statistics.stdev(cycles) / mean:.2%}"]
        times = [f"{1000 * figure / hertz:,.3f}" for figure in (median, mean)] if hertz else []
        middle = operation.title, len(cycles), round(median), round(mean)
        rows.append([*middle, *spread, min(cycles), max(cycles), *times])
    header = ["operation", "samples", "median", "mean", "IQR", "CV", "min", "max"]
    header += ["median ms", "mean ms"] * bool(hertz)
    notes = ["IQR is the interquartile range, and CV the standard deviation over the mean."]
    if any(parameter_sets()[operation.scheme].stored for operation in samples):
        notes.append("A set that verifies stored signatures has no more samples than signatures.")
    if hertz and not system.wait_states:
        notes.append("Flash has wait states at a high clock: MEMORY= adds them.")
    title = f"Modelled cycles of {build.name} on {system.name}"
    title += f", and milliseconds at {hertz / 1e6:g} MHz" if hertz else ""
    return Table(title, "\n".join(notes), header, rows)


def as_csv(build: Build, samples: Samples, system: MemorySystem) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(("build", "memory", "set", "operation", "seed", "cycles", "stack_bytes"))
    writer.writerows(
        (
            build.name,
            system.name,
            op.scheme,
            op.name,
            seed,
            run.cycles(system.name),
            run.stack_bytes,
        )
        for op, runs in samples.items()
        for seed, run in enumerate(runs)
    )
    return text.getvalue().encode()
