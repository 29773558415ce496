"""ML-DSA's part of the report: how long signing takes."""

import math

from harness.bench import attempts
from harness.bench.headlines import Headline
from harness.bench.recorded import PROFILES, Recorded
from harness.bench.results import Results
from harness.bench.table import Cell, Table

_TITLES = ("ML-DSA-44", "ML-DSA-65", "ML-DSA-87")


def percentile_99(mean: float) -> int:
    """Of a geometric distribution."""
    return math.ceil(math.log(0.01) / math.log(1 - 1 / mean))


def _cell(measured: Results, name: str) -> str:
    cycles, typical = measured.operations()[name].cycles, attempts.declared()[name].typical
    slow = cycles.figure + cycles.per_attempt * (percentile_99(typical) - typical)
    return f"{cycles.figure / 1e6:.1f}" + f" / {slow / 1e6:.1f}" * bool(cycles.per_attempt)


def signing(recorded: Recorded) -> Table:
    rows: list[list[Cell]] = [
        [
            *(f"`{profile}`", f"`{call}`"),
            *(_cell(recorded.builds[profile], f"{title}{suffix}/sign") for title in _TITLES),
        ]
        for profile in PROFILES
        for call, suffix in (("sign", ""), ("sign_expanded", " expanded"))
    ]
    return Table("", "", ["Profile", "Call", *_TITLES], rows, (0, 1))


BLOCKS = {"mldsa-signing": signing}
HEADLINES = (
    Headline(
        "ML-DSA-65 expand the key and sign",
        "ML-DSA-65/sign",
        ("ML-DSA-65 expanded/expand_sk", "ML-DSA-65 expanded/sign"),
    ),
)
