"""What `make bench-compare` runs: two sets of results in one table."""

import argparse
from pathlib import Path

from harness.bench import results
from harness.bench.results import Results
from harness.bench.scope import Scope, scope_of
from harness.bench.table import Cell, Table
from harness.host.errors import HarnessError, run_main


def _pairs(old: Path, new: Path) -> tuple[list[tuple[Results, Results]], list[str]]:
    """Two files as they are, or else the builds of the same name; and the builds left over."""
    before, after = _load(old), _load(new)
    if old.is_file() and new.is_file():
        return list(zip(before.values(), after.values(), strict=True)), []
    if not (shared := [name for name in before if name in after]):
        raise HarnessError(f"{old} and {new} have no build in common; name one file of each")
    alone = [name for name in before | after if name not in shared]
    return [(before[name], after[name]) for name in shared], alone


def _load(path: Path) -> dict[str, Results]:
    if not path.is_dir():
        one = results.read(path)
        return {one.build.name: one}
    if not (found := results.load_present(folder=path)):
        raise HarnessError(f"{path} holds no results: `make bench RESULTS=` writes them")
    return found


def compared(old: Path, new: Path, scope: Scope) -> Table:
    pairs, alone = _pairs(old, new)
    rows: list[list[Cell]] = []
    notes, equal = [], 0
    for earlier, later in pairs:
        build = " to ".join(dict.fromkeys((earlier.build.name, later.build.name)))
        before, after = scope.part_of(earlier).figures, scope.part_of(later).figures
        for name in before | after:
            was, now = before.get(name), after.get(name)
            if was == now:
                equal += 1
            else:
                change = f"{now / was - 1:+.2%}" if was and now is not None else None
                rows.append([build, name, was, now, change])
        if earlier.provenance != later.provenance:
            notes += [
                f"{side}: {each.provenance.compiler}; {each.provenance.flags}"
                for side, each in (("old", earlier), ("new", later))
            ]
    notes.append(f"{len(rows):,} figures differ and {equal:,} are equal. Less is better.")
    notes += [f"On one side only: {', '.join(alone)}."] * bool(alone)
    header = ["build", "figure", "old", "new", "change"]
    return Table(f"From {old} to {new}", "\n".join(dict.fromkeys(notes)), header, rows, (0, 1))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for option in ("--old", "--new", "--scheme"):
        parser.add_argument(option)
    options = parser.parse_args()
    if not options.old and not options.new:
        raise HarnessError("name a folder of results, or one of its files, with OLD= or NEW=")
    old, new = (Path(name or results.FOLDER).expanduser() for name in (options.old, options.new))
    print(compared(old, new, scope_of(options.scheme)).text(), end="")
    return 0


if __name__ == "__main__":
    run_main(main)
