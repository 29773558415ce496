"""Holds fresh figures to the targets, and to the committed results."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from gen.core.catalog import schemes
from gen.core.profiles import PROFILES
from gen.core.targets import EVERY_PROFILE, Above, Limit, Speed, Targets
from harness.bench.peers import Peers
from harness.bench.results import Results
from harness.bench.table import Cell, Table
from harness.host.errors import HarnessError

TOLERANCE = 0.005


@dataclass(frozen=True)
class Verdict:
    profile: str
    figure: str
    value: int
    limit: int

    @property
    def missed(self) -> bool:
        return self.value > self.limit

    def __str__(self) -> str:
        excess = self.value - self.limit
        return f"{self.profile}: {self.figure} is {self.value:,}, {excess:,} over {self.limit:,}"


def against_targets(
    results: Results, peers: Peers, targets: Iterable[Targets] | None = None
) -> list[Verdict]:
    """The targets are those that the schemes declare, unless others are given."""
    if targets is None:
        targets = [scheme.targets for scheme in schemes().values()]
    figures = results.figures()
    verdicts = []
    for pattern, rule in _rules(targets, results.profile):
        values = _matching(pattern, figures)
        if not values:
            raise HarnessError(f"a target names nothing: {results.profile} has no figure {pattern}")
        for name, value in values.items():
            limit = _limit(name, rule, figures, peers)
            if limit is None:
                raise HarnessError(f"cannot apply the target {rule} to {name}")
            verdicts.append(Verdict(results.profile, name, value, limit))
    return verdicts


def regressions(fresh: Results, committed: Results) -> Iterator[str]:
    """Whole operations count only under the compiler and flags that were recorded."""
    now = fresh.figures()
    same_build = fresh.provenance == committed.provenance
    for name, before in (committed.figures() if same_build else committed.kernel_figures()).items():
        if name not in now:
            yield f"{fresh.profile}: {name} is committed but no longer measured"
        elif now[name] > before * (1 + TOLERANCE):
            worse = f", {now[name] / before - 1:.2%} worse" if before else ", worse"
            yield f"{fresh.profile}: {name} is {now[name]:,}{worse} than the committed {before:,}"


def table(verdicts: list[Verdict]) -> Table:
    rows: list[list[Cell]] = [
        [v.profile, v.figure, v.value, v.limit, "MISSED" if v.missed else "met"] for v in verdicts
    ]
    return Table("Targets", "", ["profile", "figure", "modelled", "at most", ""], rows, (0, 1, 4))


def _rules(targets: Iterable[Targets], profile: str) -> Iterator[tuple[str, Limit]]:
    for sections in targets:
        if unknown := sections.keys() - {*PROFILES, EVERY_PROFILE}:
            raise HarnessError(f"there are targets for {min(unknown)}, which is not a profile")
        for section in (profile, EVERY_PROFILE):
            yield from sections.get(section, {}).items()


def _matching(pattern: str, figures: Mapping[str, int]) -> dict[str, int]:
    if all(term in figures for term in pattern.split(" + ")):
        return {pattern: sum(figures[term] for term in pattern.split(" + "))}
    matcher = re.compile(re.escape(pattern).replace(r"\*", "[^/]*"))
    return {name: value for name, value in figures.items() if matcher.fullmatch(name)}


def _limit(name: str, rule: Limit, figures: Mapping[str, int], peers: Peers) -> int | None:
    match rule:
        case int():
            return rule
        case Speed(peer, factor, figure) if peer in peers.having(figure or name):
            return math.floor(peers.having(figure or name)[peer] / factor)
        case Above(base, margin) if base in figures:
            return figures[base] + margin
    return None
