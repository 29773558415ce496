"""All the checks of one profile under one build."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from gen.core.catalog import kernels
from harness.emulator.image import Image
from harness.host.errors import HarnessError
from harness.verify.answers import Answer
from harness.verify.builds import DEFAULT, FOLDER, HOST, Build, host_library, sanitized
from harness.verify.calls import CORE, Row
from harness.verify.kernels import check_kernel, require_all_reached
from harness.verify.operations import check_call, require_same_outputs
from harness.verify.playback import Player
from harness.verify.tracker import Tracker
from harness.verify.values import Values, as_answer

# The offsets that byte buffers take in turn: some calls get aligned ones only, others a mixture.
_MIXED_OFFSETS = (0, 0, 0, 0, 1, 2, 3)


@dataclass(frozen=True)
class Plan:
    rows: Sequence[Row]
    reference: Sequence[Answer]  # the ref profile's, for each row
    vectors: Sequence[Answer]


@dataclass
class Report:
    title: str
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
            self.failures += [str(error)] * (str(error) not in self.failures)


def check_build(profile: str, build: Build, plan: Plan) -> Report:
    report = Report(f"{profile} {build}")
    with report.check():
        tracker = Tracker(Image(build.image(profile)))
        if build == DEFAULT:
            answers = _check_rows(report, plan, tracker, (1,), with_rivals=plan.rows)
            for offset in (0, 2, 3):
                _check_rows(report, plan, tracker, (offset,), with_rivals=())
            _check_kernels(report, tracker, profile)
        else:
            core = [row for row in plan.rows if CORE.fullmatch(row.function)]
            answers = _check_rows(report, plan, tracker, _MIXED_OFFSETS, with_rivals=core)

        player = Player(plan.rows)
        elf = build.firmware(profile, player.sources(build.folder(profile), "on_board.c"))
        report.facts.append(f"{player.on_board(elf, answers, interrupted=True):,} interrupts")
        if plan.vectors:
            player.on_board(elf, plan.vectors, interrupted=False)
            report.facts.append(f"{len(plan.vectors):,} calls on vectors")
    return report


def check_host(profile: str, plan: Plan) -> Report:
    report = Report(f"{profile} {HOST}")
    with report.check():
        player, folder = Player(plan.rows), FOLDER / profile / HOST
        inputs = [*player.sources(folder, "on_host.c"), *host_library(profile)]
        answers = [*plan.reference, *plan.vectors]
        player.on_host(sanitized(folder / "player", *inputs), answers)
        report.facts.append(f"{len(answers):,} calls")
    return report


def _check_rows(
    report: Report, plan: Plan, tracker: Tracker, offsets: Sequence[int], with_rivals: Sequence[Row]
) -> list[Answer]:
    values, answers = Values(tracker.machine, offsets), []
    for row, reference in zip(plan.rows, plan.reference, strict=True):
        args = values.arguments(row)
        with report.check():
            run = check_call(tracker, row, args, with_rival=row in with_rivals)
            depths = (run.secret_depth, run.call.trace.stack_bytes)
            report.depths[row.function] = max(depths, report.depths.get(row.function, depths))
            answers.append(as_answer(row, args))
            require_same_outputs(row, answers[-1], reference)
        values.keep(row, args)
    return answers


def _check_kernels(report: Report, tracker: Tracker, profile: str) -> None:
    for kernel in kernels(profile):
        with report.check():
            check_kernel(tracker, kernel)
    with report.check():
        require_all_reached(tracker, kernels(profile))
    report.facts.append(f"{len(kernels(profile))} kernels")
