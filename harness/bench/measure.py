"""Makes one build and takes its figures."""

import shlex
import subprocess
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from gen.core.catalog import families, parameter_sets
from harness.bench import sampling
from harness.bench.builds import Build
from harness.bench.footprint import Footprints
from harness.bench.progress import Progress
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
from harness.bench.scope import Scope
from harness.bench.workload import Operation, Sample, Workload
from harness.emulator.flash import MEMORY_SYSTEMS, ZERO_WAIT, MemorySystem
from harness.emulator.image import Image
from harness.emulator.machine import Machine
from harness.host import kernels
from harness.host.errors import HarnessError

# A twin is the same C in every tuning of a profile.
_TWINS: dict[tuple[str, str], Routine] = {}


def measure(
    build: Build, scope: Scope, progress: Progress, also_on: MemorySystem | None = None
) -> Results:
    progress("building")
    command = shlex.split(build.make("library", "compile-command"))
    if any(flag.startswith("-flto") for flag in command):
        raise HarnessError("the benchmark finds calls by their symbols, so it cannot use -flto")
    systems = [s for s in MEMORY_SYSTEMS.values() if s in (*build.systems, also_on)]
    seeds = {title: build.seeds(parameter_sets()[title]) for title in scope.sets}
    pending = sampling.start(build.firmware("speed"), systems, seeds)
    progress("kernels")
    library = Image(build.folder / "library.elf")
    kernel_results = _measure_kernels(build, library, scope.families, systems)
    samples = sampling.collect(pending, progress)
    progress("flash")
    footprints = Footprints(command, build.folder / "libthumbkem.a")
    return Results(
        profile=build.profile,
        provenance=_provenance(command),
        kernels=kernel_results,
        schemes=_summarize(samples, seeds, _families_of_functions(library), footprints),
        struct_bytes=Workload(build.firmware("stack")).struct_bytes(),
        tuning=build.tuning,
        ram_section=build.ram_section,
    )


def _provenance(command: list[str]) -> Provenance:
    version = subprocess.run([command[0], "--version"], capture_output=True, text=True, check=True)
    flags = [flag for flag in command[1:] if not flag.startswith("-W")]
    return Provenance(version.stdout.splitlines()[0], shlex.join(flags))


def _measure_kernels(
    build: Build, library: Image, chosen: Collection[str], systems: list[MemorySystem]
) -> dict[str, KernelResult]:
    machine = Machine(library)

    def routine(measured: kernels.Measurement) -> Routine:
        cycles = {name: Cycles.of(figures) for name, figures in measured.cycles.items()}
        return Routine(
            cycles.pop(ZERO_WAIT.name), measured.code_bytes, measured.stack_bytes, cycles
        )

    results = {}
    for family in chosen:
        for kernel in families()[family]:
            if build.profile in kernel.profiles and build.tuning in kernel.tunings:
                if (key := (build.profile, kernel.twin)) not in _TWINS:
                    _TWINS[key] = routine(kernels.measure(machine, kernel, twin=True))
                assembly = routine(kernels.measure(machine, kernel, systems=systems))
                results[kernel.symbol] = KernelResult(family, assembly, _TWINS[key])
    return results


def _summarize(
    samples: dict[Operation, list[Sample]],
    seeds: Mapping[str, Sequence[int]],
    family_of: dict[str, str],
    footprints: Footprints,
) -> dict[str, SchemeResult]:
    operations: dict[str, dict[str, OperationResult]] = defaultdict(dict)
    for operation, runs in samples.items():
        from_flash = {
            system: Cycles.of_operation(
                operation.key, seeds[operation.scheme], [run.cycles(system) for run in runs]
            )
            for system in runs[0].by_function
        }
        cycles = from_flash.pop(ZERO_WAIT.name)
        middle = next(run for run in runs if run.cycles() == cycles.median)
        by_family: Counter[str] = Counter()
        for function, spent in middle.by_function[ZERO_WAIT.name].items():
            by_family[family_of.get(function.partition("@")[0], CALLERS)] += spent
        footprint = footprints.of([middle.function])
        operations[operation.scheme][operation.name] = OperationResult(
            function=middle.function,
            cycles=cycles,
            stack_bytes=max(run.stack_bytes for run in runs),
            flash_bytes=footprint.flash_bytes,
            cycles_by_family=dict(sorted(by_family.items())),
            from_flash=from_flash,
            ram_bytes=footprint.ram_bytes,
        )
    results = {}
    for title, members in operations.items():
        whole = footprints.of(operation.function for operation in members.values())
        results[title] = SchemeResult(
            whole.flash_bytes, whole.table_bytes, members, whole.ram_bytes
        )
    return results


def _families_of_functions(image: Image) -> dict[str, str]:
    """A helper belongs to the smallest kernel or twin that reaches it."""
    reaches = [
        (image.reachable(symbol), family)
        for family, members in families().items()
        for symbol in dict.fromkeys(name for k in members for name in (k.symbol, k.twin))
        if symbol in image.symbols
    ]
    reaches.sort(key=lambda entry: len(entry[0]), reverse=True)
    return {function.name: family for reached, family in reaches for function in reached}
