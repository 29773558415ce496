"""The steps of a public point: their proof can fail, and their small form stays cached."""

import unittest

from gen.families.curve25519.edwards.contracts import STEPS
from harness.emulator.machine import Memory
from harness.prove.kernel import prove_kernel
from harness.prove.symbolic import Unproved
from tests.kernels.test_curve25519_fe32_cached import WIDE_NOP, waits_in_a_pass
from tests.support import image


class Steps(unittest.TestCase):
    def test_the_prover_notices_a_dropped_borrow(self):
        linked = image("fast")
        code = linked.instructions(linked.symbol(STEPS.symbol))
        victim = [i for i in code if i.name == "sbc" and i.size == 4][-1]
        with self.assertRaises(Unproved):
            prove_kernel(linked.patched(victim.address, WIDE_NOP), STEPS)

    def test_an_stm32l4_keeps_the_product_and_the_square_from_one_doubling_to_the_next(self):
        linked = image("fast", "stm32l4")
        arguments = Memory(bytes(range(128))), Memory(bytes(96)), 8, 1
        for part in (f"{STEPS.symbol}_multiply", f"{STEPS.symbol}_square"):
            waits = waits_in_a_pass(linked, "l476-80", STEPS.symbol, part, *arguments)
            self.assertLess(waits[part], 20, part)
