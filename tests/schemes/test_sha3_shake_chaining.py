"""What is absorbed after a squeeze changes all later output, as the header defines."""

import hashlib
import unittest
from itertools import product

from gen.core.profiles import PROFILES
from harness.emulator.machine import Memory
from harness.verify.header import size_of
from tests.support import machine


class AbsorbAfterSqueeze(unittest.TestCase):
    def test_it_starts_a_message_with_the_next_64_bytes_of_output(self):
        for profile, bits, taken in product(
            PROFILES, (128, 256), (0, 1, 72, 104, 135, 136, 168, 200)
        ):
            m, shake = machine(profile), getattr(hashlib, f"shake_{bits}")
            m.call(f"tkem_shake{bits}_init", state := Memory(size_of("tkem_shake")))
            link = b""
            for message in (b"first", b"x", bytes(range(200))):
                m.call("tkem_shake_absorb", state, Memory(message), len(message))
                m.call("tkem_shake_squeeze", state, out := Memory(taken), taken)
                stream = shake(link + message).digest(taken + 64)
                self.assertEqual(out.data, stream[:taken], (profile, bits, taken, message))
                link = stream[taken:]

    def test_no_input_changes_nothing(self):
        m = machine("fast")
        m.call("tkem_shake256_init", state := Memory(size_of("tkem_shake")))
        m.call("tkem_shake_squeeze", state, Memory(10), 10)
        m.call("tkem_shake_absorb", state, 0, 0)
        m.call("tkem_shake_squeeze", state, out := Memory(10), 10)
        self.assertEqual(out.data, hashlib.shake_256().digest(20)[10:])
