"""What `make bench` and `make bench-check` run."""

import argparse
import sys
from pathlib import Path

from gen.core.profiles import PROFILES
from harness.bench import gates, peers, results, serial_log, tables
from harness.bench.compare import beside_model
from harness.bench.measure import measure
from harness.bench.progress import showing
from harness.host import boards, firmware, hardware, qemu
from harness.host.errors import HarnessError, run_main

PROGRAMS = ("test", "speed", "stack")


def bench_on_model(profiles: list[str], board: boards.Board, folder: Path) -> None:
    recorded = peers.load(folder)
    known = results.load_present([p for p in PROFILES if p not in profiles], folder)
    for profile in profiles:
        with showing(f"{profile}: firmware") as progress:
            for program in PROGRAMS:
                progress(program)
                elf = firmware.build(program, profile=profile, platform=board.name)
                if board.qemu:
                    qemu.run(elf, board.name)
        with showing(f"{profile}: cycle model") as progress:
            known[profile] = measure(profile, progress)

    known = {profile: known[profile] for profile in PROFILES if profile in known}
    texts = {results.path_of(p, folder).name: results.to_json(known[p]) for p in profiles}
    texts["README.md"] = tables.markdown(known, recorded)
    results.write_files(folder, {name: text.encode() for name, text in texts.items()})
    print(f"\n{tables.terminal(known, profiles, recorded)}\nWrote {', '.join(texts)} in {folder}")


def bench_on_board(profile: str, platform: str, connection: hardware.Connection) -> None:
    lines = {}
    with showing(f"{profile}: {platform} on {connection.port}") as progress:
        for program in PROGRAMS:
            progress(program)
            elf = firmware.build(program, profile=profile, platform=platform)
            lines[program] = connection.run(elf)
            elf.with_suffix(".log").write_text("\n".join(lines[program]) + "\n")
    for line in lines["test"]:
        if "not running" in line:
            print(line)
    show_run(serial_log.read(elf.with_name("speed.log")), lines["stack"])
    print(f"The serial logs are in {elf.parent}")


def show_run(run: serial_log.Run, stack_lines: list[str] | None = None) -> None:
    with showing(f"{run.profile}: cycle model") as progress:
        table = beside_model(run, progress, stack_lines)
    print(f"\n{table.text()}", end="")


def check(profiles: list[str], folder: Path) -> int:
    recorded = peers.load(folder)
    committed = {profile: results.load(profile, folder) for profile in profiles}
    verdicts: list[gates.Verdict] = []
    worse: list[str] = []
    for profile in profiles:
        with showing(f"{profile}: cycle model") as progress:
            fresh = measure(profile, progress)
        verdicts += gates.against_targets(fresh, recorded)
        worse += gates.regressions(fresh, committed[profile])
        if fresh.provenance != committed[profile].provenance:
            print(f"{profile}: committed under another compiler or flags; comparing only kernels")
    print(gates.table(verdicts).text(), flush=True)
    failures = [*(f"target missed: {v}" for v in verdicts if v.missed), *worse]
    for failure in failures:
        print(f"bench-check: {failure}", file=sys.stderr)
    if not failures:
        print(f"bench-check: {len(verdicts)} targets met, and no figure worse than in {folder}")
    return int(bool(failures))


def bench(options: argparse.Namespace) -> None:
    board = boards.board(options.platform)
    if options.serial and not board.hardware:
        raise HarnessError(f"SERIAL needs a PLATFORM with hardware; {board.name} is emulated")
    if board.hardware:
        if port := options.serial or hardware.find_port(board.hardware):
            connection = hardware.Connection(board.hardware, port, options.openocd)
            return bench_on_board(options.profile or "fast", board.name, connection)
        print(f"No {board.name} board is connected: the cycles below are modelled.", flush=True)
    return bench_on_model(_profiles(options), board, options.results)


def _profiles(options: argparse.Namespace) -> list[str]:
    return [options.profile] if options.profile else list(PROFILES)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--profile", choices=PROFILES)
    parser.add_argument("--platform", default=boards.DEFAULT_PLATFORM)
    parser.add_argument("--results", type=Path, default=results.FOLDER)
    parser.add_argument("--log")
    parser.add_argument("--serial")
    parser.add_argument("--openocd", default="openocd")
    options = parser.parse_args()
    if options.check:
        return check(_profiles(options), options.results)
    if options.log:
        run = serial_log.read(Path(options.log).expanduser())
        if options.profile not in (None, run.profile):
            raise HarnessError(f"{options.log} is of profile {run.profile}, not {options.profile}")
        show_run(run)
    else:
        bench(options)
    return 0


if __name__ == "__main__":
    run_main(main)
