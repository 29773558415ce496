"""Runs a firmware's operations on the cycle model for many seeds, on every core."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from functools import cache, lru_cache
from pathlib import Path

from harness.bench.progress import Progress
from harness.bench.workload import Operation, Sample, Workload
from harness.emulator.flash import MemorySystem

Pending = list[Future[dict[Operation, Sample]]]


def start(
    elf: Path, systems: Sequence[MemorySystem], seeds: Mapping[str, Sequence[int]]
) -> Pending:
    """`seeds` holds those of each set to run."""
    version = elf.stat().st_mtime_ns
    return [
        _pool().submit(_run, elf, version, seed, systems, [t for t in seeds if seed in seeds[t]])
        for seed in sorted(set().union(*seeds.values()))
    ]


def collect(pending: Pending, progress: Progress) -> dict[Operation, list[Sample]]:
    """Each operation's samples, in the order of the seeds."""
    samples = defaultdict(list)
    try:
        for seed, run in enumerate(pending):
            progress(f"seed {seed + 1}/{len(pending)}")
            for operation, sample in run.result().items():
                samples[operation].append(sample)
    finally:
        for run in pending:
            run.cancel()
    return samples


@cache
def _pool() -> ProcessPoolExecutor:
    """One for all builds, so that a process decodes the instructions that they share once."""
    return ProcessPoolExecutor()


@lru_cache(maxsize=1)
def _workload(elf: Path, _version: int) -> Workload:
    return Workload(elf)


def _run(
    elf: Path, version: int, seed: int, systems: Sequence[MemorySystem], titles: Iterable[str]
) -> dict[Operation, Sample]:
    return _workload(elf, version).run(seed, systems, set(titles))
