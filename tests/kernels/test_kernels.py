"""Every kernel against its twin, its model and its contract. KERNELS=part narrows the run."""

import os
import unittest

from gen.core.catalog import kernels
from gen.core.profiles import ASSEMBLY_PROFILES
from harness.host.equivalence import check_kernel
from tests.support import machine

SEEDS = 24


class KernelEquivalence(unittest.TestCase):
    pass


def equivalence_test(profile, kernel):
    def test(self):
        self.assertGreater(check_kernel(machine(profile, traced=True), kernel, SEEDS), SEEDS)

    return test


for profile in ASSEMBLY_PROFILES:
    for kernel in kernels(profile):
        if os.environ.get("KERNELS", "") in kernel.symbol:
            name = f"test_{profile}_{kernel.name}"
            setattr(KernelEquivalence, name, equivalence_test(profile, kernel))
