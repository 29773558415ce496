"""Searches for faster Keccak schedules, and rewrites the tables that it beats."""

import argparse
import re
import subprocess
import tempfile
import textwrap
from pathlib import Path

from gen.core.searches import compile_search
from gen.families.keccak import schedule
from gen.families.keccak.search import edges, steady
from gen.families.keccak.search.refine import Refiner

_Found = tuple[int, str]


def compiled(name: str, folder: str) -> Path:
    return compile_search(Path(__file__).with_name(f"{name}.c"), folder)


def committed(table: str) -> _Found:
    text = schedule.read(table)
    header = re.match(r"# (\d+) cycles", text)
    if not header:
        raise SystemExit(f"{table}.txt does not start with '# N cycles'")
    return int(header[1]), text


def _better(label: str, best: _Found | None, found: _Found | None) -> _Found | None:
    print(f"{label}: {f'{found[0]} cycles' if found else 'does not fit'}", flush=True)
    return found if found and (not best or found[0] < best[0]) else best


def _write(table: str, found: _Found) -> None:
    lines = [
        f"# {found[0]} cycles. Found by `python -m gen.families.keccak.search`; "
        "see docs/internals/keccak.md."
    ]
    lines += textwrap.wrap(" ".join(re.sub(r"#.*", "", found[1]).split()), 100)
    (schedule.FOLDER / f"{table}.txt").write_text("\n".join(lines) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m gen.families.keccak.search", description=__doc__
    )
    parser.add_argument(
        "what",
        choices=("outline", "steady", "edges"),
        help="a new steady round; a polish of the committed one; only the rounds around the loop",
    )
    parser.add_argument("--seed", type=int, default=1, help="of the first try")
    parser.add_argument("--tries", type=int, default=10)
    parser.add_argument("--effort", type=float, default=1.0, help="scales the length of a try")
    parser.add_argument("--only", default="", help="with edges: the tables with this in their name")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.tries)

    with tempfile.TemporaryDirectory() as folder:
        planner = compiled("plan", folder)
        refiner = Refiner(compiled("refine", folder), int(6e7 * options.effort))
        loop = before = committed("steady")
        for seed in seeds if options.what != "edges" else ():
            start = loop[1]
            if options.what == "outline":
                command = [str(planner), str(seed), str(int(1.5e6 * options.effort))]
                start = steady.with_stores(subprocess.check_output(command, text=True))
            found = steady.improve(refiner, start, seed)
            loop = _better(f"steady, seed {seed}", loop, found) or loop
        if loop is before and options.what != "edges":
            print(f"Nothing beats the committed {loop[0]} cycles.")
            return

        tables = {"steady": loop}
        for table, edge in edges.edges(loop[1]).items():
            best = committed(table) if loop is before else None
            for seed in seeds if options.only in table or not best else ():
                found = edges.attempt(refiner, loop[1], edge, seed)
                best = _better(f"{table}, seed {seed}", best, found)
            if not best:
                raise SystemExit(f"No {table} round fits, so nothing is written: raise --tries.")
            tables[table] = best
    for table, best in tables.items():
        _write(table, best)
    print("Run `make gen`.")


if __name__ == "__main__":
    main()
