"""python -m harness.prove [PROFILE [NAME ...]]"""

import argparse
import os
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain

from gen.core.catalog import kernels
from gen.core.contracts import Kernel, TestedOnly
from gen.core.profiles import ASSEMBLY_PROFILES
from harness.emulator.image import Image
from harness.host.errors import run_main
from harness.host.paths import library_elf
from harness.prove.callers import check_callers
from harness.prove.kernel import prove_kernel
from harness.prove.stretch import prove_stretches
from harness.prove.symbolic import Unproved

CALLERS = "callers"


@dataclass(frozen=True)
class Verdict:
    profile: str
    subject: str
    passed: bool
    text: str
    seconds: float

    def __str__(self) -> str:
        return f"{self.profile:8}{self.subject:30}{self.seconds:5.1f} s  {self.text}"


@cache
def _image(profile: str) -> Image:
    return Image(library_elf(profile))


def _judge(profile: str, subject: str, check: Callable[[], str]) -> Verdict:
    start = time.process_time()
    try:
        passed, text = True, check()
    except Unproved as error:
        passed, text = False, f"FAILED: {error}"
    return Verdict(profile, subject, passed, text, time.process_time() - start)


def describe_proof(image: Image, kernel: Kernel, done: dict[object, str]) -> str:
    """`done` spares a second proof of the same bytes against the same contract."""
    prove_stretches(image, kernel)
    if isinstance(kernel.proof, TestedOnly):
        proved = f"{len(kernel.stretches)} stretches proved by algebra; " * bool(kernel.stretches)
        return f"{proved}TESTED ONLY: {kernel.proof.reason}"
    entry = image.symbol(kernel.symbol).address
    code = {
        (f.address - entry, image.read(f.address, f.size)) for f in image.reachable(kernel.symbol)
    }
    if (key := (id(kernel), frozenset(code))) in done:
        return done[key]
    runs, reads_tables = prove_kernel(image, kernel)
    text = f"proved by {kernel.proof.name.lower()} in {runs} run{'s' * (runs > 1)}"
    if limits := [f"{s.name} in {list(s.proved_at)}" for s in kernel.scalars if s.proved_at]:
        text += f", for {' and '.join(limits)}; TESTED ONLY for other values"
    return text if reads_tables else done.setdefault(key, text)


def _describe_callers(profile: str) -> str:
    operations, calls = check_callers(profile)
    return f"{calls:,} kernel calls in {operations} operations keep their preconditions"


def _check(job: tuple[str, Sequence[str]]) -> list[Verdict]:
    subject, profiles = job
    if subject == CALLERS:
        return [_judge(p, subject, partial(_describe_callers, p)) for p in profiles]
    done: dict[object, str] = {}
    return [
        _judge(profile, subject, partial(describe_proof, _image(profile), kernel, done))
        for profile in profiles
        for kernel in kernels(profile)
        if kernel.symbol == subject
    ]


def _jobs(profiles: Sequence[str]) -> Iterator[tuple[str, Sequence[str]]]:
    yield from ((CALLERS, [profile]) for profile in profiles)
    for symbol in dict.fromkeys(k.symbol for profile in profiles for k in kernels(profile)):
        yield symbol, profiles


def main() -> int:
    parser = argparse.ArgumentParser(description="Proves kernels right for every input.")
    parser.add_argument("profile", nargs="?", choices=ASSEMBLY_PROFILES, help="default: both")
    parser.add_argument("names", nargs="*", help=f"parts of kernel names, or `{CALLERS}`")
    options = parser.parse_args()
    profiles = [options.profile] if options.profile else ASSEMBLY_PROFILES
    jobs = [job for job in _jobs(profiles) if any(name in job[0] for name in options.names or [""])]
    if not jobs:
        parser.error(f"no kernel of {options.profile} matches {' '.join(options.names)}")
    failures = 0
    with ProcessPoolExecutor(min(len(jobs), os.cpu_count() or 1)) as pool:
        for verdict in chain.from_iterable(pool.map(_check, jobs)):
            print(verdict, flush=True)
            failures += not verdict.passed
    if failures:
        raise Unproved(f"{failures} of these checks failed")
    return 0


if __name__ == "__main__":
    run_main(main)
