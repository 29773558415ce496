"""Checks constant time, memory use, the ABI, wiping and results under each compiler and level."""

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path

from gen.core.profiles import ASSEMBLY_PROFILES, PROFILES
from harness.host.errors import run_main
from harness.verify import vectors
from harness.verify.builds import (
    BIG_ENDIAN,
    COVERING_SET,
    FURTHER_REF_SET,
    FURTHER_SET,
    HOST,
    RECENT_REF_SET,
    RECENT_SET,
    REF_SET,
    Build,
)
from harness.verify.fingerprints import ASSEMBLY_BUILDS, distinct_kernels, distinct_tunings
from harness.verify.plan import Plan, make_plan
from harness.verify.scheme_checks import (
    add_scheme_option,
    checks_of,
    require_a_row_for_each_call,
    scheme_names,
)
from harness.verify.suite import Report, check_big_endian, check_build, check_host, check_ref


@dataclass(frozen=True)
class _Job:
    check: Callable[[Sequence[Plan]], Report]
    schemes: Sequence[str]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m harness.verify", description=__doc__)
    parser.add_argument("filters", nargs="*", help="keeps builds whose name has all: fast clang")
    add_scheme_option(parser)
    parser.add_argument("--kernel", metavar="PART", help="check the kernels so named alone")
    parser.add_argument("--vectors", type=Path, metavar="DIR", help="a folder of test vectors")
    parser.add_argument("--depths", action="store_true", help="print how deep each call must wipe")
    parser.add_argument("--further", action="store_true", help="take the builds that CI leaves out")
    options = parser.parse_args()
    if not options.schemes and not options.kernel:
        options.schemes, options.kernel = scheme_names(), ""
        require_a_row_for_each_call(options.schemes)
    schemes = options.schemes or []
    offered = (op for c in map(checks_of, scheme_names()) for op in (*c.readers, *c.long_readers))
    cases = vectors.load(options.vectors, offered) if options.vectors else []

    flags = (*FURTHER_SET, *RECENT_SET) if options.further else COVERING_SET
    builds = list(product(flags, ASSEMBLY_PROFILES))
    portable = dict(_portable_checks(options.further))
    titles = [*(build.title(profile) for build, profile in builds), *portable]
    chosen = {title for title in titles if all(part in title for part in options.filters)}
    if not chosen:
        parser.error(f"no build matches; the builds are {', '.join(titles)}")
    builds = [(build, profile) for build, profile in builds if build.title(profile) in chosen]

    passed = failed = 0
    with ProcessPoolExecutor() as pool:
        pending = [pool.submit(make_plan, scheme, cases) for scheme in schemes]
        jobs = list(_build_jobs(builds, schemes, options.kernel))
        jobs += [
            _Job(portable[title], schemes) for title in portable if schemes and title in chosen
        ]
        if not jobs:
            parser.error(f"no kernel of these builds matches {options.kernel}")
        plans = {scheme: plan.result() for scheme, plan in zip(schemes, pending, strict=True)}
        for job in [pool.submit(job.check, [plans[s] for s in job.schemes]) for job in jobs]:
            _print(report := job.result(), options.depths)
            passed, failed = passed + report.passed, failed + len(report.failures)
    print(f"{passed} passed, {failed} failed")
    return int(failed > 0)


def _portable_checks(further: bool) -> Iterator[tuple[str, Callable[[Sequence[Plan]], Report]]]:
    for build in (*FURTHER_REF_SET, *RECENT_REF_SET) if further else REF_SET:
        yield build.title("ref"), partial(check_ref, build)
    if not further:
        for profile in PROFILES:
            yield f"{profile} {HOST}", partial(check_host, profile)
        yield f"ref {BIG_ENDIAN}", check_big_endian


def _build_jobs(
    builds: Sequence[tuple[Build, str]], schemes: Sequence[str], kernel_part: str | None
) -> Iterator[_Job]:
    """Under the default flags, a build skips the kernels and schemes whose code another has."""
    plain = {(profile, build.tuning) for build, profile in builds if build.has_default_flags}
    in_order = [pair for pair in ASSEMBLY_BUILDS if pair in plain]
    kernels = [] if kernel_part is None else distinct_kernels(in_order)
    for build, profile in builds:
        names, its_schemes = [], schemes
        if build.has_default_flags:
            tunings = [tuning for other, tuning in in_order if other == profile]
            names = [
                kernel.symbol
                for *home, kernel in kernels
                if home == [profile, build.tuning] and (kernel_part or "") in kernel.symbol
            ]
            its_schemes = [
                scheme
                for scheme in schemes
                if build.tuning in distinct_tunings(profile, checks_of(scheme).functions, tunings)
            ]
        if names or its_schemes:
            yield _Job(partial(check_build, profile, build, names), its_schemes)
        elif schemes:
            print(f"{build.title(profile):38} has the code of an earlier build", flush=True)


def _print(report: Report, with_depths: bool) -> None:
    depths = {function: pair for function, pair in report.depths.items() if pair[0]}
    facts = [f"{report.passed} check{'s' * (report.passed != 1)}", *report.facts]
    if depths:
        facts.append(f"least wipe margin {min(peak - used for used, peak in depths.values())} B")
    print(f"{report.title:38} {'FAILED' if report.failures else 'ok':7}{', '.join(facts)}")
    for function, (used, peak) in depths.items() if with_depths else ():
        print(f"    {function:42} secrets reach {used:6} B, the stack {peak:6} B")
    for failure in report.failures:
        print(f"    {failure}")
    sys.stdout.flush()


if __name__ == "__main__":
    run_main(main)
