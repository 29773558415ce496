"""Searches for a faster looped Keccak round, and rewrites the schedule if it finds one."""

import argparse
import tempfile
from pathlib import Path

from gen.core.searches import compile_search
from gen.families.keccak.colouring import NoColouring
from gen.families.keccak.looped import constants, schedule
from gen.families.keccak.looped.schedule import Schedule
from gen.families.keccak.looped.search import registers, start
from gen.families.keccak.looped.search.cost import cost
from gen.families.keccak.looped.search.problem import Loop, shrink

_MOVES = 4e7
_VARIANTS, _VARIANT_MOVES = 16, 300_000
_WARM, _COLD = 0.5, 0.85


def _variants(program: Path, loop: Loop, seed: int) -> list[Schedule]:
    """The search sees neither the exit flag, nor the frame, nor whether the registers can be
    matched round the loop. Short cold runs give loops as good, of which some pass all three."""
    found = []
    for variant in range(_VARIANTS):
        loop = shrink(program, loop, _VARIANTS * seed + variant, _VARIANT_MOVES, _COLD) or loop
        try:
            found.append(constants.with_best_offset(registers.allocate(loop)))
        except NoColouring:
            continue
    return [variant for variant in found if variant]


def _total(candidate: Schedule) -> float:
    return cost(candidate).total


def main() -> None:
    parser = argparse.ArgumentParser(prog=f"python -m {__package__}", description=__doc__)
    parser.add_argument(
        "what",
        choices=("fresh", "polish"),
        help="start from the unrolled permutation's steady round, or from the committed loop",
    )
    parser.add_argument("--seed", type=int, default=1, help="of the first try")
    parser.add_argument("--tries", type=int, default=5)
    parser.add_argument("--effort", type=float, default=1.0, help="scales the length of a try")
    options = parser.parse_args()

    best, is_fresh = schedule.committed(), options.what == "fresh"
    moves = int(_MOVES * options.effort)
    print(f"committed: {cost(best)}")
    with tempfile.TemporaryDirectory() as folder:
        program = compile_search(Path(__file__).with_name("shrink.c"), folder)
        for seed in range(options.seed, options.seed + options.tries):
            loop = start.from_steady_round() if is_fresh else start.from_schedule(best)
            found = shrink(program, loop, seed, moves, 0 if is_fresh else _WARM)
            ours = min(_variants(program, found, seed) if found else [], key=_total, default=None)
            print(f"seed {seed}: {cost(ours) if ours else 'does not fit'}", flush=True)
            if ours and _total(ours) < _total(best):
                best = ours
                schedule.PATH.write_text(str(best))
                print("Written. Run `make gen`.")


if __name__ == "__main__":
    main()
