"""The wipe and the probe of the stack write no buffer, so their contracts cannot test them."""

import unittest
from itertools import pairwise

from unicorn import arm_const

from gen.core.profiles import ASSEMBLY_PROFILES
from harness.emulator.machine import STACK_PAINT
from tests.support import machine

FLAGS = 0xF80F_0000  # N, Z, C, V, Q and GE


class WipeStack(unittest.TestCase):
    def test_it_zeroes_just_the_depth_the_scratch_registers_and_the_flags(self):
        for profile in ASSEMBLY_PROFILES:
            m = machine(profile, traced=True)
            for depth in (*range(1, 200), 4096, 16384):
                call = m.call("tkem_wipe_stack", depth)
                wiped = m.dead_stack(call).lstrip(bytes([STACK_PAINT]))
                self.assertEqual(wiped, bytes(-(-depth // 8) * 8), depth)
                self.assertEqual([call.registers[n] for n in (0, 1, 2, 3, 12)], [0] * 5, depth)
                self.assertEqual(m.emulator.reg_read(arm_const.UC_ARM_REG_XPSR) & FLAGS, 0, depth)


class ProbeStack(unittest.TestCase):
    def test_it_writes_from_the_top_down_to_the_depth_with_no_gap_for_a_guard(self):
        m = machine("fast", traced=True)
        for depth in (*range(1, 300), 4096, 81920):
            call = m.call("tkem_probe_stack", depth)
            trace = call.trace
            below = [call.entry_sp - int(address) for address in trace.access_address]
            self.assertEqual(sorted(below[:2]), [4, 8], depth)
            steps = {b - a for a, b in pairwise([8, *below[2:]])}
            self.assertLessEqual(steps, set(range(0, 33, 8)), depth)
            self.assertEqual((below[-1], trace.stack_bytes), (-(-depth // 8) * 8,) * 2)
