"""Every kernel of every tuning against its twin, its definition and its contract.

Machine code that several builds share is tested once. KERNELS and SCHEME narrow the run.
"""

import unittest

from gen.core.profiles import build_name
from harness.host.equivalence import check_kernel
from harness.verify.fingerprints import distinct_kernels
from tests.suites import is_chosen
from tests.support import machine

SEEDS = 24


class KernelEquivalence(unittest.TestCase):
    pass


def equivalence_test(profile, tuning, kernel):
    def test(self):
        traced = machine(profile, traced=True, tuning=tuning)
        self.assertGreater(check_kernel(traced, kernel, SEEDS), SEEDS)

    return test


for profile, tuning, kernel in distinct_kernels():
    if is_chosen(kernel):
        name = f"test_{build_name(profile, tuning).replace('-', '_')}_{kernel.name}"
        setattr(KernelEquivalence, name, equivalence_test(profile, tuning, kernel))
