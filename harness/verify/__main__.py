"""Checks constant time, memory use, the ABI, wiping and results under each compiler and level."""

import argparse
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from gen.core.profiles import ASSEMBLY_PROFILES, PROFILES
from harness.emulator.image import Image
from harness.emulator.machine import Machine
from harness.host.errors import HarnessError, run_main
from harness.verify.answers import from_vectors
from harness.verify.builds import COVERING_SET, DEFAULT, FURTHER_SET, HOST
from harness.verify.calls import Row, table
from harness.verify.header import declared_functions
from harness.verify.suite import Plan, Report, check_build, check_host
from harness.verify.values import untracked_answers


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m harness.verify", description=__doc__)
    parser.add_argument("filters", nargs="*", help="keeps builds whose name has all: fast clang")
    parser.add_argument("--vectors", type=Path, metavar="DIR", help="a folder of test vectors")
    parser.add_argument("--depths", action="store_true", help="print how deep each call must wipe")
    parser.add_argument("--further", action="store_true", help="take the builds that CI leaves out")
    options = parser.parse_args()
    jobs = _jobs(options.further)
    chosen = [job for title, job in jobs.items() if all(part in title for part in options.filters)]
    if not chosen:
        parser.error(f"no build matches; the builds are {', '.join(jobs)}")

    plan = _plan(options.vectors)
    passed = failed = 0
    with ProcessPoolExecutor() as pool:
        for job in [pool.submit(check, plan) for check in chosen]:
            _print(report := job.result(), options.depths)
            passed, failed = passed + report.passed, failed + len(report.failures)
    print(f"{passed} passed, {failed} failed")
    return int(failed > 0)


def _jobs(further: bool) -> dict[str, Callable[[Plan], Report]]:
    jobs: dict[str, Callable[[Plan], Report]] = {
        f"{profile} {build}": partial(check_build, profile, build)
        for build in (FURTHER_SET if further else COVERING_SET)
        for profile in ASSEMBLY_PROFILES
    }
    for profile in () if further else PROFILES:
        jobs[f"{profile} {HOST}"] = partial(check_host, profile)
    return jobs


def _plan(vector_folder: Path | None) -> Plan:
    rows = _rows()
    vectors = from_vectors(vector_folder) if vector_folder else []
    reference = Machine(Image(DEFAULT.image("ref")), traced=False)
    return Plan(rows, untracked_answers(reference, rows), vectors)


def _rows() -> list[Row]:
    rows = table()
    listed = {(row.function, row.returns is not None) for row in rows}
    if unmatched := sorted({name for name, _ in listed ^ declared_functions().items()}):
        raise HarnessError(f"thumbkem.h and verify/calls.py disagree on {', '.join(unmatched)}")
    return rows


def _print(report: Report, with_depths: bool) -> None:
    depths = {function: pair for function, pair in report.depths.items() if pair[0]}
    facts = [f"{report.passed} check{'s' * (report.passed != 1)}", *report.facts]
    if depths:
        facts.append(f"least wipe margin {min(peak - used for used, peak in depths.values())} B")
    print(f"{report.title:34} {'FAILED' if report.failures else 'ok':7}{', '.join(facts)}")
    for function, (used, peak) in depths.items() if with_depths else ():
        print(f"    {function:42} secrets reach {used:6} B, the stack {peak:6} B")
    for failure in report.failures:
        print(f"    {failure}")
    sys.stdout.flush()


if __name__ == "__main__":
    run_main(main)
