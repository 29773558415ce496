"""The public permutation cannot leap over a stack guard, and its frame does not grow."""

import re
import unittest

from harness.emulator.machine import Machine, Memory
from harness.host.paths import ROOT
from tests.support import link

GUARD_BYTES = 32
LOOPED = ROOT / "asm/common/keccak/keccak_looped.S"
FORMS = (
    (ROOT / "asm/fast/keccak/keccak_f1600.S", "ZERO_WAIT", 248),
    (ROOT / "asm/compact/keccak/keccak_f1600.S", "ZERO_WAIT", 256),
    (LOOPED, "STM32L4", 336),
)


def traced_call(source, tuning):
    image = link(source, flags=(f"-DTKEM_TUNE_{tuning}",))
    return Machine(image, traced=True).call("tkem_keccak_f1600", Memory(bytes(200))).trace


def longest_leap(trace):
    """The most bytes from the lowest word written so far to the next. A push counts as a whole."""
    lowest, bottom, longest = int(trace.sp[0]), int(trace.sp.min()), 0
    writes = trace.access_is_write
    steps, addresses = trace.access_step[writes].tolist(), trace.access_address[writes].tolist()
    for _, address in sorted(zip(steps, addresses, strict=True), key=lambda w: (w[0], -w[1])):
        if bottom <= address < lowest:
            longest, lowest = max(longest, lowest - address), address
    return max(longest, lowest - bottom)


class Frame(unittest.TestCase):
    def test_it_is_written_from_the_top_down(self):
        for source, tuning, most in FORMS:
            with self.subTest(source=source.parts[-3]):
                trace = traced_call(source, tuning)
                self.assertLessEqual(longest_leap(trace), GUARD_BYTES)
                self.assertLessEqual(trace.stack_bytes, most)

    def test_a_leap_is_seen(self):
        careless = re.sub(r".*meets any stack guard\n", "", LOOPED.read_text())
        self.assertGreater(longest_leap(traced_call(careless, "STM32L4")), GUARD_BYTES)
