"""The typical mean of an operation that repeats an attempt until one passes.

A few inputs take too many attempts or too few. So a line is fitted to their cycles against their
attempts, and read at the number that is typical.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from statistics import linear_regression, mean

from gen.core.catalog import schemes


@dataclass(frozen=True)
class Attempts:
    typical: float  # their mean over all keys and messages
    by_seed: Sequence[int]

    def fit(self, seeds: Sequence[int], cycles: Sequence[int]) -> tuple[int, int]:
        """The typical mean, and what one more attempt adds."""
        each, fixed = linear_regression([self.by_seed[seed] for seed in seeds], cycles)
        return round(fixed + each * self.typical), round(each)

    def typical_of(self, mean_of_seeds: int, each: int) -> int:
        """For a peer, of which only that mean and the cycles of one more attempt are known."""
        return round(mean_of_seeds + each * (self.typical - mean(self.by_seed)))

    def two_seeds(self) -> list[int]:
        """The least that gives a line: the shortest input, and the one most like the typical."""
        seeds = range(len(self.by_seed))
        shortest = min(seeds, key=self.by_seed.__getitem__)
        return sorted((shortest, min(seeds, key=lambda s: abs(self.by_seed[s] - self.typical))))


@cache
def declared() -> dict[str, Attempts]:
    """By "set/operation", from the `ATTEMPTS` beside a scheme's declaration."""
    return {
        name: Attempts(*entry)
        for scheme in schemes()
        for name, entry in getattr(import_module(f"gen.schemes.{scheme}"), "ATTEMPTS", {}).items()
    }
