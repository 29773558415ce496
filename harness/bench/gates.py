"""Holds fresh figures to the targets, and to the committed results."""

import math
import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gen.core.profiles import PROFILES
from harness.bench.peers import Peers
from harness.bench.results import Results
from harness.bench.table import Cell, Table
from harness.host.errors import HarnessError

TARGETS = Path(__file__).with_name("targets.toml")
TOLERANCE = 0.005

_EVERY_PROFILE = "every-profile"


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


def against_targets(results: Results, peers: Peers, path: Path = TARGETS) -> list[Verdict]:
    figures = results.figures()
    verdicts = []
    for pattern, rule in _rules(path, results.profile).items():
        matcher = re.compile(re.escape(pattern).replace(r"\*", "[^/]*"))
        names = list(filter(matcher.fullmatch, figures))
        if not names:
            raise HarnessError(f"{path.name}: {results.profile} has no figure {pattern}")
        for name in names:
            limit = _limit(name, rule, figures, peers)
            if limit is None:
                raise HarnessError(f"{path.name}: cannot apply {rule} to {name}")
            verdicts.append(Verdict(results.profile, name, figures[name], limit))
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


def _rules(path: Path, profile: str) -> dict[str, Any]:
    try:
        sections = tomllib.loads(path.read_text())
    except (OSError, tomllib.TOMLDecodeError) as error:
        raise HarnessError(f"cannot read {path}: {error}") from error
    if unknown := sections.keys() - {*PROFILES, _EVERY_PROFILE}:
        raise HarnessError(f"{path.name}: [{min(unknown)}] is not a profile")
    return {**sections.get(profile, {}), **sections.get(_EVERY_PROFILE, {})}


def _limit(name: str, rule: Any, figures: Mapping[str, int], peers: Peers) -> int | None:
    match rule:
        case int():
            return rule
        case {"peer": str(peer), "speed": float(speed)} if peer in peers.having(name):
            return math.floor(peers.having(name)[peer] / speed)
        case {"above": str(base), "by": int(margin)} if base in figures:
            return figures[base] + margin
    return None
