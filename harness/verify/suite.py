"""All the checks of one profile under one build."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import chain, product
from pathlib import Path

from gen.core.catalog import kernels
from gen.core.profiles import profile_macro
from gen.derived.sources import sources
from harness.host.errors import HarnessError
from harness.verify.answers import Answer
from harness.verify.builds import (
    BIG_ENDIAN,
    DEFAULT,
    FOLDER,
    HOST,
    Build,
    big_endian,
    host_library,
    sanitized,
)
from harness.verify.compilers import CPUS
from harness.verify.header import checked_prototypes
from harness.verify.kernels import check_kernel, require_all_reached
from harness.verify.operations import (
    check_call,
    check_marks_on_inverted_secrets,
    require_same_outputs,
)
from harness.verify.plan import Plan
from harness.verify.playback import Player
from harness.verify.rows import Scope, select
from harness.verify.tracker import Tracker
from harness.verify.values import Values, as_answer


@dataclass(frozen=True)
class Pass:
    """One run through a scheme's rows."""

    offsets: Sequence[int]  # that byte buffers take in turn
    scopes: Collection[Scope] = (Scope.CORE, Scope.USUAL)
    on_two_secrets: Collection[Scope] = ()
    on_inverted_secrets: bool = False


_MIXED = (0, 0, 0, 0, 1, 2, 3)  # some calls get aligned buffers only, and others a mixture
_EVERY_SCOPE = tuple(Scope)
FULL_PASS = Pass((1,), _EVERY_SCOPE, _EVERY_SCOPE, on_inverted_secrets=True)
_WATCHED_PASS = Pass((3,))
_DEFAULT_PASSES = (FULL_PASS, Pass((0,)), Pass((2,)), _WATCHED_PASS)
_TUNED_PASS = Pass(_MIXED, _EVERY_SCOPE, (Scope.CORE,))
_OTHER_PASS = Pass(_MIXED, on_two_secrets=(Scope.CORE,))
_SHORT_PASS = Pass(_MIXED, (Scope.CORE,))  # with no multiplier, the others outrun the trace


@dataclass
class Report:
    title: str
    stops_at_failure: bool = False
    passed: int = 0
    failures: list[str] = field(default_factory=list)
    facts: list[str] = field(default_factory=list)
    # By function: how far below the caller a secret was stored, and the peak stack.
    depths: dict[str, tuple[int, int]] = field(default_factory=dict)

    @contextmanager
    def check(self) -> Iterator[None]:
        try:
            yield
            self.passed += 1
        except HarnessError as error:
            if self.stops_at_failure:
                raise
            self.failures += [str(error)] * (str(error) not in self.failures)


def check_build(
    profile: str, build: Build, kernel_names: Collection[str], plans: Sequence[Plan]
) -> Report:
    report = Report(build.title(profile))
    with report.check():
        image = build.loaded(profile)
        # The two machines find addresses in different ways, so the default build uses both.
        tracker, watching = (
            cache(partial(Tracker, image, quick=True, unordered_bytes=build.unordered_bytes)),
            cache(partial(Tracker, image)),
        )
        first, *further = _passes(build)
        answers = [check_rows(report, plan, tracker(), first) for plan in plans]
        for plan, this in product(plans, further):
            check_rows(report, plan, watching() if this is _WATCHED_PASS else tracker(), this)
        if kernel_names:
            _check_kernels(report, watching(), profile, build, kernel_names)
        if plans:
            _play(report, profile, build, plans, answers)
    return report


def check_ref(build: Build, plans: Sequence[Plan]) -> Report:
    report = Report(build.title("ref"))
    with report.check():
        tracker = Tracker(build.loaded("ref"), quick=True, unordered_bytes=build.unordered_bytes)
        for plan in plans:
            check_rows(
                report, plan, tracker, _OTHER_PASS if CPUS[build.cpu].multiplies else _SHORT_PASS
            )
    return report


def check_host(profile: str, plans: Sequence[Plan]) -> Report:
    report = Report(f"{profile} {HOST}")
    with report.check():
        player, folder = Player(checked_prototypes()), FOLDER / profile / HOST
        inputs = [*player.sources(folder, "on_host.c"), *host_library(profile)]
        program = sanitized(folder / "player", *inputs)
        _play_each(report, partial(player.on_host, program), plans, all_cases=profile == "ref")
    return report


def check_big_endian(plans: Sequence[Plan]) -> Report:
    report = Report(f"ref {BIG_ENDIAN}")
    with report.check():
        player, folder = Player(checked_prototypes()), FOLDER / "ref" / BIG_ENDIAN
        inputs = [*player.sources(folder, "on_big_endian.c"), *map(Path, sources("ref"))]
        program = big_endian(folder / "player", f"-D{profile_macro('ref')}", *inputs)
        _play_each(report, partial(player.on_big_endian, program), plans, all_cases=True)
    return report


def check_rows(report: Report, plan: Plan, tracker: Tracker, this: Pass) -> list[Answer]:
    """Returns the calls that it made."""
    values, answers = Values(tracker.machine, this.offsets), []
    chosen = select(plan.rows, this.scopes)
    for row, reference in zip(plan.rows, plan.reference, strict=True):
        if row not in chosen:
            values.skip(row, reference)
            continue
        args = values.arguments(row)
        if this.on_inverted_secrets and row.reveals:
            with report.check():
                check_marks_on_inverted_secrets(tracker, row, args)
        with report.check():
            run = check_call(tracker, row, args, two_secrets=row.scope in this.on_two_secrets)
            depths = (run.secret_depth, run.call.trace.stack_bytes)
            report.depths[row.function] = max(depths, report.depths.get(row.function, depths))
            answers.append(as_answer(row, args))
            require_same_outputs(row, answers[-1], reference)
        values.keep(row, args)
    return answers


def _play_each(
    report: Report, play: Callable[[list[Answer]], None], plans: Sequence[Plan], all_cases: bool
) -> None:
    scripts = [[*plan.reference, *plan.vector_answers(all_cases)] for plan in plans]
    for answers in scripts:
        with report.check():
            play(answers)
    report.facts.append(f"{sum(map(len, scripts)):,} calls")


def _passes(build: Build) -> Sequence[Pass]:
    if build == DEFAULT:
        return _DEFAULT_PASSES
    return [_TUNED_PASS if build.has_default_flags else _OTHER_PASS]


def _check_kernels(
    report: Report, tracker: Tracker, profile: str, build: Build, names: Collection[str]
) -> None:
    chosen = [kernel for kernel in kernels(profile, build.tuning) if kernel.symbol in names]
    for kernel in chosen:
        with report.check():
            check_kernel(tracker, kernel)
    with report.check():
        require_all_reached(tracker, chosen)
    report.facts.append(f"{len(chosen)} kernel{'s' * (len(chosen) != 1)}")


def _play(
    report: Report, profile: str, build: Build, plans: Sequence[Plan], made: Sequence[list[Answer]]
) -> None:
    """Under QEMU: the calls that were made, with interrupts, and then the test vectors."""
    player = Player(checked_prototypes())
    elf = build.firmware(profile, player.sources(build.folder(profile), "on_board.c"))
    interrupts = player.on_board(elf, list(chain(*made)), interrupted=True)
    vectors = [plan.vector_answers(all_cases=build.has_default_flags) for plan in plans]
    for answers in filter(None, vectors):
        player.on_board(elf, answers, interrupted=False)
    report.facts += [f"{interrupts:,} interrupts", f"{sum(map(len, vectors)):,} calls on vectors"]
