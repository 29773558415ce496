"""The long runs: ML-KEM's accumulated hashes on the assembly, and random mutants of the kernels."""

import argparse
from collections import Counter
from concurrent.futures import Executor, ProcessPoolExecutor
from itertools import product
from pathlib import Path

from gen.core.profiles import ASSEMBLY_PROFILES
from harness.host import firmware, qemu
from harness.host.errors import run_main
from harness.verify.mutants import trial
from harness.verify.playback import LOAD_ADDRESS

# By the number of tests and k. Those of 10,000 tests are from C2SP/CCTV (CC0), pull request 13.
_HASHES = {
    (100, 2): "449120c6e320ef3e9fbfa2316e5f2d2e1e6dd37d8ff5d086d5d2db7d42aff0a1",
    (100, 3): "8d65b902f28edc683cebee2872962fd165a4d197c9e24ec74caa4470270df0b7",
    (100, 4): "c3ffe9ebecfa479c142656cbfbc6417efa05b77e994fe538eef4daed166363df",
    (10_000, 2): "705dcffc87f4e67e35a09dcaa31772e86f3341bd3ccf1e78a5fef99ae6a35a13",
    (10_000, 3): "f959d18d3d1180121433bf0e05f11e7908cf9d03edc150b2b07cb90bef5bc1c1",
    (10_000, 4): "e3bf82b013307b2e9d47dde791ff6dfc82e694e6382404abdb948b908b75bad5",
}
_PROGRAM = Path("harness/verify/accumulate.c")


def accumulated_hash(elf: Path, k: int, tests: int) -> str:
    loader = f"loader,addr={LOAD_ADDRESS:#x},data={tests << 32 | k:#x},data-len=8"
    return qemu.run(elf, seconds=60 + tests, options=("-device", loader))[-1]


def _check_hashes(pool: Executor, tests: int) -> bool:
    elves = {profile: firmware.build(_PROGRAM, profile=profile) for profile in ASSEMBLY_PROFILES}
    jobs = {
        (profile, k): pool.submit(accumulated_hash, elves[profile], k, tests)
        for profile, k in product(ASSEMBLY_PROFILES, (2, 3, 4))
    }
    all_right = True
    for (profile, k), job in jobs.items():
        all_right &= (right := job.result() == _HASHES[tests, k])
        verdict = "ok" if right else f"FAILED: the hash is {job.result()}"
        print(f"{profile} ML-KEM-{256 * k}, {tests:,} tests: {verdict}", flush=True)
    return all_right


def _run_mutants(pool: Executor, count: int, seed: int) -> None:
    """A survivor may do just what the original does, so it is listed and is no failure."""
    jobs = [pool.submit(trial, p, seed, n) for p in ASSEMBLY_PROFILES for n in range(count)]
    catches: Counter[str] = Counter()
    proved = 0
    for result in (job.result() for job in jobs):
        if result.catcher:
            catches[result.catcher] += 1
        elif result.is_proved:
            proved += 1
        else:
            print(f"survived: {result.mutant}", flush=True)
    shares = ", ".join(f"{number} by {name}" for name, number in catches.most_common())
    print(f"{catches.total()} of {len(jobs)} mutants caught: {shares}")
    others = len(jobs) - catches.total() - proved
    print(f"Of the survivors, {proved} are proved to keep the contract, and {others} are listed.")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m harness.verify.soak", description=__doc__)
    parser.add_argument("--tests", type=int, choices=(0, 100, 10_000), default=10_000)
    parser.add_argument("--mutants", type=int, default=500, help="for each profile")
    parser.add_argument("--seed", type=int, default=0, help="picks the mutants")
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        all_right = not options.tests or _check_hashes(pool, options.tests)
        if options.mutants > 0:
            _run_mutants(pool, options.mutants, options.seed)
    return int(not all_right)


if __name__ == "__main__":
    run_main(main)
