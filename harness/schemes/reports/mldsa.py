"""Prints the table of signing times in docs/mldsa.md: python -m harness.schemes.reports.mldsa"""

import math

from harness.bench import attempts, results
from harness.host.errors import run_main


def percentile_99(mean: float) -> int:
    """Each attempt succeeds with the same chance."""
    return math.ceil(math.log(0.01) / math.log(1 - 1 / mean))


def _cell(measured: results.Results, name: str) -> str:
    cycles, typical = measured.operations()[name].cycles, attempts.declared()[name].typical
    slow = cycles.typical + cycles.per_attempt * (percentile_99(typical) - typical)
    return f"{cycles.typical / 1e6:.1f} / {slow / 1e6:.1f}"


def main() -> int:
    for profile in ("fast", "compact"):
        measured = results.load(profile)
        for call, suffix in (("sign", ""), ("sign_expanded", " expanded")):
            cells = (_cell(measured, f"ML-DSA-{number}{suffix}/sign") for number in (44, 65, 87))
            print(f"| `{profile}` | `{call}` | {' | '.join(cells)} |")
    return 0


if __name__ == "__main__":
    run_main(main)
