"""Prints the table of signing times in docs/mldsa.md: python -m harness.schemes.reports.mldsa

The benchmark's inputs take unusual numbers of attempts. So this fits a line to their cycles, and
reads it at the typical number of attempts and at the 99th percentile.
"""

import hashlib
import math
from statistics import linear_regression

from harness.bench.workload import Workload
from harness.host import firmware
from harness.schemes.oracles import mldsa as oracle

MEAN_ATTEMPTS = {44: 4.36, 65: 5.14, 87: 3.91}
_SEEDS = range(16)


def attempts_of(number: int, seed: int) -> int:
    """For the inputs of harness/firmware/workload/workload.h."""
    xi, message = (hashlib.shake_128(name + bytes([seed])) for name in (b"key", b"msg"))
    _, sk = oracle.standard(number).key_derive(xi.digest(32))
    mu = oracle.mu_of(sk[64:128], message.digest(59), b"")
    return len(oracle.attempts(number, sk, mu, bytes(32)))


def percentile_99(mean: float) -> int:
    """Each attempt succeeds with the same chance."""
    return math.ceil(math.log(0.01) / math.log(1 - 1 / mean))


def main() -> None:
    for profile in ("fast", "compact"):
        workload = Workload(firmware.build("speed", profile=profile))
        for call, suffix in (("sign", ""), ("sign_expanded", " expanded")):
            cells = []
            for number, mean in MEAN_ATTEMPTS.items():
                runs = (workload.run(seed, titles=[f"ML-DSA-{number}{suffix}"]) for seed in _SEEDS)
                cycles = [s.cycles() for run in runs for op, s in run.items() if op.name == "sign"]
                each, fixed = linear_regression([attempts_of(number, s) for s in _SEEDS], cycles)
                counts = mean, percentile_99(mean)
                cells.append(" / ".join(f"{(fixed + each * n) / 1e6:.1f}" for n in counts))
            print(f"| `{profile}` | `{call}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
