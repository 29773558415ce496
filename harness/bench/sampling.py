"""Runs a firmware's operations on the cycle model for many seeds, on every core."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import asdict
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from harness.bench.progress import Progress
from harness.bench.workload import Operation, Sample, Workload
from harness.emulator.flash import MemorySystem
from harness.emulator.image import Image
from harness.host import store

Samples = dict[Operation, list[Sample]]
Pending = list[Future[list[Any]]]  # one for each set and seed

_BANNER = re.compile(rb"\ntuning: [\w-]+")


def image_digest(image: Image) -> str:
    """Of its bytes and functions with their addresses, on which the waits for flash depend.

    The tuning's name in the banner is left out, since no operation reads it.
    """
    parts: list[store.Part] = [repr(image.functions), repr(image.flash_ranges)]
    for section in image.sections:
        parts.append(f"{section.address} {section.writable} {section.is_code}")
        parts.append(_BANNER.sub(lambda name: bytes(len(name[0])), section.data))
    return store.digest(parts)


def start(
    elf: Path, systems: Sequence[MemorySystem], seeds: Mapping[str, Sequence[int]]
) -> Pending:
    """`seeds` holds those of each set to run."""
    key = store.digest([image_digest(Image(elf)), store.modules(__name__), repr(list(systems))])
    return [
        pool().submit(_run, elf, key, systems, title, seed)
        for title in seeds
        for seed in seeds[title]
    ]


def collect(pending: Pending, progress: Progress) -> Samples:
    """Each operation's samples, in the order of the seeds."""
    samples = defaultdict(list)
    try:
        for done, run in enumerate(pending):
            progress(f"{done}/{len(pending)}")
            for operation, sample in run.result():
                samples[Operation(**operation)].append(Sample(**sample))
    finally:
        for run in pending:
            run.cancel()
    return samples


@cache
def pool() -> ProcessPoolExecutor:
    """One for all builds, so that a process decodes the instructions that they share once."""
    return ProcessPoolExecutor()


@lru_cache(maxsize=1)
def _workload(elf: Path, _key: str) -> Workload:
    return Workload(elf)


def _run(elf: Path, key: str, systems: Sequence[MemorySystem], title: str, seed: int) -> list[Any]:
    def emulate() -> list[Any]:
        samples = _workload(elf, key).run(seed, systems, {title})
        return [(asdict(operation), asdict(sample)) for operation, sample in samples.items()]

    return store.remembered("samples", [key, title, str(seed)], emulate)
