"""Builds one profile and takes all of its figures."""

import shlex
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

from gen.core.catalog import families, parameter_sets
from harness.bench.results import (
    CALLERS,
    Cycles,
    KernelResult,
    OperationResult,
    Provenance,
    Results,
    Routine,
    SchemeResult,
)
from harness.bench.workload import Operation, Sample, Workload
from harness.emulator.image import Image
from harness.emulator.machine import Machine
from harness.host import firmware, kernels
from harness.host.errors import HarnessError
from harness.host.paths import ROOT, library_elf

Progress = Callable[[str], None]

# ref is only the baseline, and with all seeds it would take longer than the others together.
_THINNING = {"ref": 4}


def measure(profile: str, progress: Progress) -> Results:
    progress("building")
    settings = (f"PROFILE={profile}", f"BUILD=build/{profile}")
    command = shlex.split(firmware.make("library", "compile-command", *settings))
    if any(flag.startswith("-flto") for flag in command):
        raise HarnessError("the benchmark finds calls by their symbols, so it cannot use -flto")
    elf = firmware.build("speed", profile=profile)
    progress("kernels")
    kernel_results = _measure_kernels(profile)
    samples = sample_operations(elf, progress, _THINNING.get(profile, 1))
    progress("flash")
    schemes = _summarize(profile, command, samples)
    return Results(
        profile=profile,
        provenance=_provenance(command),
        kernels=kernel_results,
        schemes=schemes,
        struct_bytes=Workload(firmware.build("stack", profile=profile)).struct_bytes(),
    )


def sample_operations(
    elf: Path, progress: Progress, thinning: int = 1
) -> dict[Operation, list[Sample]]:
    """Each operation's samples, in the order of the seeds."""
    seeds = _workload(elf, thinning).seeds
    samples = defaultdict(list)
    with ProcessPoolExecutor() as pool:
        for seed, run in enumerate(pool.map(partial(_run_seed, elf, thinning), range(seeds))):
            progress(f"seed {seed + 1}/{seeds}")
            for operation, sample in run.items():
                samples[operation].append(sample)
    return samples


@cache
def _workload(elf: Path, thinning: int) -> Workload:
    """Kept, so that each process decodes the instructions once."""
    return Workload(elf, thinning)


def _run_seed(elf: Path, thinning: int, seed: int) -> dict[Operation, Sample]:
    return _workload(elf, thinning).run(seed)


def _provenance(command: list[str]) -> Provenance:
    version = subprocess.run([command[0], "--version"], capture_output=True, text=True, check=True)
    flags = [flag for flag in command[1:] if not flag.startswith("-W")]
    return Provenance(version.stdout.splitlines()[0], shlex.join(flags))


def _measure_kernels(profile: str) -> dict[str, KernelResult]:
    machine = Machine(Image(library_elf(profile)))

    def routine(measured: kernels.Measurement) -> Routine:
        return Routine(Cycles.of(measured.cycles), measured.code_bytes, measured.stack_bytes)

    return {
        kernel.symbol: KernelResult(
            family,
            assembly=routine(kernels.measure(machine, kernel)),
            twin=routine(kernels.measure(machine, kernel, twin=True)),
        )
        for family, members in families().items()
        for kernel in members
        if profile in kernel.profiles
    }


def _summarize(
    profile: str, command: list[str], samples: dict[Operation, list[Sample]]
) -> dict[str, SchemeResult]:
    family_of = _families_of_functions(Image(library_elf(profile)))
    archive = library_elf(profile).with_name("libthumbkem.a")
    operations: dict[str, dict[str, OperationResult]] = defaultdict(dict)
    for operation, runs in samples.items():
        cycles = Cycles.of([run.cycles for run in runs], parameter_sets()[operation.scheme].by_mean)
        typical = next(run for run in runs if run.cycles == cycles.median)
        by_family: Counter[str] = Counter()
        for function, spent in typical.by_function.items():
            by_family[family_of.get(function, CALLERS)] += spent
        operations[operation.scheme][operation.name] = OperationResult(
            function=typical.function,
            cycles=cycles,
            stack_bytes=max(run.stack_bytes for run in runs),
            flash_bytes=_footprint(command, archive, [typical.function])[0],
            cycles_by_family=dict(sorted(by_family.items())),
        )
    return {
        title: SchemeResult(*_footprint(command, archive, (o.function for o in ops.values())), ops)
        for title, ops in operations.items()
    }


def _families_of_functions(image: Image) -> dict[str, str]:
    """A helper belongs to the smallest kernel or twin that reaches it."""
    reaches = [
        (image.reachable(symbol), family)
        for family, members in families().items()
        for kernel in members
        for symbol in (kernel.symbol, kernel.twin)
        if symbol in image.symbols
    ]
    reaches.sort(key=lambda entry: len(entry[0]), reverse=True)
    return {function.name: family for reached, family in reaches for function in reached}


def _footprint(command: list[str], archive: Path, roots: Iterable[str]) -> tuple[int, int]:
    """The flash of an image that holds only what these calls reach, and its constant data."""
    keep = [f"-Wl,--undefined={root},--entry={root}" for root in roots]
    layout = ["-nostdlib", "-Wl,--gc-sections,--strip-all", "-T", ROOT / "ldscripts/library.ld"]
    with tempfile.TemporaryDirectory() as folder:
        elf = Path(folder) / "footprint.elf"
        link = subprocess.run(
            [*command, *map(str, layout), *keep, archive, "-o", elf], capture_output=True, text=True
        )
        if link.returncode:
            raise HarnessError(f"cannot link {archive}:\n{link.stderr.strip()}")
        sections = Image(elf).sections
    return sum(len(s.data) for s in sections), sum(len(s.data) for s in sections if not s.is_code)
