"""What `make bench` and `make bench-check` run."""

import argparse
import sys
from dataclasses import dataclass, replace
from pathlib import Path

from gen.core.profiles import PROFILES, TUNINGS
from harness.bench import builds, limits, peers, results, serial_log, tables
from harness.bench.builds import Build
from harness.bench.compare import beside_modelled
from harness.bench.measure import measure
from harness.bench.progress import showing
from harness.bench.results import Results
from harness.bench.scope import Scope, scope_of
from harness.emulator.flash import ZERO_WAIT, MemorySystem, memory_system, system_of_tuning
from harness.host import boards, firmware, hardware, qemu
from harness.host.errors import HarnessError, run_main

PROGRAMS = ("test", "speed", "stack")


@dataclass(frozen=True)
class Request:
    """Make's settings. None stands for all of a kind."""

    folder: Path
    scope: Scope
    profile: str | None = None
    tuning: str | None = None
    ram_section: str | None = None
    system: MemorySystem | None = None

    @property
    def builds(self) -> list[Build]:
        return builds.chosen(self.profile, self.tuning, self.ram_section, self.system)

    def measure(self, build: Build) -> Results:
        with showing(f"{build.name}: cycle model") as progress:
            return measure(build, self.scope, progress, self.system)


def bench_modelled(request: Request, board: boards.Board) -> None:
    folder, recorded = request.folder, peers.load(request.folder)
    replaced = [build.name for build in request.builds]
    stored = results.load_present((n for n in results.NAMES if n not in replaced), folder)
    fresh = {}
    for build in request.builds:
        if request.scope.is_whole:
            _run_firmware(build, board)
        fresh[build.name] = request.measure(build)

    system = request.system or (system_of_tuning(request.tuning) if request.tuning else None)
    report = tables.terminal(fresh, stored.get("ref"), recorded, system, request.scope.is_whole)
    if not request.scope.is_whole:
        print(f"\n{report}\nOne scheme alone is not written to {folder}")
        return
    known = {name: each for name in results.NAMES if (each := (stored | fresh).get(name))}
    texts = {results.path_of(n, folder).name: results.to_json(each) for n, each in fresh.items()}
    texts["README.md"] = tables.markdown(known, recorded)
    results.write_files(folder, {name: text.encode() for name, text in texts.items()})
    print(f"\n{report}\nWrote {', '.join(texts)} in {folder}")


def _run_firmware(build: Build, board: boards.Board) -> None:
    with showing(f"{build.name}: firmware") as progress:
        for program in PROGRAMS:
            progress(program)
            elf = build.firmware(program, board.name)
            if board.qemu:
                qemu.run(elf, board.name)


def bench_on_board(request: Request, platform: str, connection: hardware.Connection) -> None:
    system = request.system
    tuning = request.tuning or (system.tuning if system else firmware.own_tuning(platform))
    build = Build(request.profile or "fast", tuning, request.ram_section or "")
    (logs := build.plain.folder / platform).mkdir(parents=True, exist_ok=True)
    lines = {}
    with showing(f"{build.name}: {platform} on {connection.port}") as progress:
        for program in PROGRAMS:
            progress(program)
            elf = build.firmware(program, platform, system.name if system else "")
            lines[program] = connection.run(elf)
            (logs / f"{program}.log").write_text("\n".join(lines[program]) + "\n")
    for line in lines["test"]:
        if "not running" in line:
            print(line)
    show_run(serial_log.read(logs / "speed.log"), stack_lines=lines["stack"])
    print(f"The serial logs are in {logs}")


def show_run(
    run: serial_log.Run, system: MemorySystem | None = None, stack_lines: list[str] | None = None
) -> None:
    with showing(f"{run.profile[:40]}: cycle model") as progress:
        table = beside_modelled(run, progress, system, stack_lines)
    print(f"\n{table.text()}", end="")


def check(request: Request) -> int:
    folder, recorded = request.folder, peers.load(request.folder)
    committed = results.load_present((build.name for build in request.builds), folder)
    for build in request.builds:
        if build == build.plain and build.name not in committed:
            raise HarnessError(
                f"{results.path_of(build.name, folder)} is missing: run `make bench`"
            )
    # The targets of code in RAM refer to the same profile's plain build.
    baselines = [build.plain for build in request.builds if build.ram_section]
    fresh = {build: request.measure(build) for build in dict.fromkeys(baselines + request.builds)}
    verdicts: list[limits.Verdict] = []
    worse: list[str] = []
    for build in request.builds:
        now = fresh[build]
        verdicts += limits.against_targets(
            now, recorded, request.scope.targets, fresh.get(build.plain)
        )
        if build.name not in committed:
            print(f"{build.name}: has no file in {folder}; checking only its targets")
            continue
        worse += limits.regressions(now, request.scope.part_of(committed[build.name]))
        if now.provenance != committed[build.name].provenance:
            print(
                f"{build.name}: committed under another compiler or flags; comparing only kernels"
            )
    print(limits.table(verdicts).text(), flush=True)
    failures = [*(f"target missed: {v}" for v in verdicts if v.missed), *worse]
    for failure in failures:
        print(f"bench-check: {failure}", file=sys.stderr)
    if not failures:
        print(f"bench-check: {len(verdicts)} targets met, and no figure worse than in {folder}")
    return int(bool(failures))


def bench(request: Request, board: boards.Board, port: str | None, openocd: str) -> None:
    if port and not board.hardware:
        raise HarnessError(f"SERIAL needs a PLATFORM with hardware; {board.name} is emulated")
    if board.hardware:
        offered = [ZERO_WAIT, *board.memory.values()]
        if request.system and request.system not in offered:
            names = " or ".join(system.name for system in offered)
            raise HarnessError(f"{board.name} runs as MEMORY={names}, not {request.system.name}")
        if port := port or hardware.find_port(board.hardware):
            if not request.scope.is_whole:
                raise HarnessError("a board measures every scheme, so leave out SCHEME")
            connection = hardware.Connection(board.hardware, port, openocd)
            return bench_on_board(request, board.name, connection)
        print(f"No {board.name} board is connected: the cycles below are modelled.", flush=True)
        own = system_of_tuning(request.tuning or firmware.own_tuning(board.name))
        request = replace(
            request, system=request.system or (own if own in offered else offered[-1])
        )
    return bench_modelled(request, board)


def read_log(request: Request, name: str) -> None:
    run = serial_log.read(Path(name).expanduser())
    for role, asked, found in (
        ("profile", request.profile, run.profile),
        ("tuning", request.tuning, run.tuning),
    ):
        if asked not in (None, found):
            raise HarnessError(f"{name} is of {role} {found[:40]}, not {asked}")
    show_run(run, request.system)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--profile", choices=PROFILES)
    parser.add_argument("--tune", choices=TUNINGS)
    parser.add_argument("--platform", default=boards.DEFAULT_PLATFORM)
    parser.add_argument("--results", type=Path, default=results.FOLDER)
    parser.add_argument("--openocd", default="openocd")
    for option in ("--ram-section", "--memory", "--scheme", "--log", "--serial"):
        parser.add_argument(option)
    options = parser.parse_args()
    request = Request(
        folder=options.results,
        scope=scope_of(options.scheme),
        profile=options.profile,
        tuning=options.tune,
        ram_section=options.ram_section,
        system=memory_system(options.memory) if options.memory else None,
    )
    if options.check:
        return check(request)
    if options.log:
        read_log(request, options.log)
    else:
        bench(request, boards.board(options.platform), options.serial, options.openocd)
    return 0


if __name__ == "__main__":
    run_main(main)
