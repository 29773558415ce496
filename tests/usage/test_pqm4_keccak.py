"""The replacement for pqm4's common/keccakf1600.S, called as pqm4's sponge calls it."""

import hashlib
import random
import unittest

from harness.emulator.machine import Machine, Memory
from harness.host.paths import ROOT
from tests.support import link

PERMUTE = "KeccakF1600_StatePermute"
XOR = "KeccakF1600_StateXORBytes"
EXTRACT = "KeccakF1600_StateExtractBytes"
COUNTER = b"counter!"  # pqm4 keeps one directly after the state


class Pqm4Keccak(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        hard_float = ["-mfloat-abi=hard", "-mfpu=fpv4-sp-d16"]
        cls.machine = Machine(link(ROOT / "asm/pqm4/keccakf1600.S", flags=hard_float))

    def setUp(self):
        self.state = Memory(bytes(200) + COUNTER)

    def tearDown(self):
        self.assertEqual(self.state.data[200:], COUNTER)

    def xor(self, data, offset, alignment=0):
        self.machine.call(XOR, self.state, Memory(data, alignment), offset, len(data))

    def extract(self, offset, length, alignment=0):
        out = Memory(length, alignment)
        self.machine.call(EXTRACT, self.state, out, offset, length)
        return out.data

    def test_windows_at_any_offset_length_and_alignment(self):
        rng, shadow = random.Random(6), bytearray(200)
        windows = [(offset, length) for offset in range(9) for length in range(50)]
        windows += [(200 - length, length) for length in range(201)]
        for offset, length in windows:
            data = rng.randbytes(length)
            self.xor(data, offset, rng.randrange(4))
            for at, byte in enumerate(data, offset):
                shadow[at] ^= byte
            window = self.extract(offset, length, rng.randrange(4))
            self.assertEqual(window, shadow[offset : offset + length], (offset, length))
        self.assertEqual(self.extract(0, 200), shadow)

    def test_a_sponge_on_it_is_shake256(self):
        rate, message = 136, random.Random(7).randbytes(300)
        padded = (message + b"\x1f").ljust(3 * rate - 1, b"\0") + b"\x80"
        for at in range(0, len(padded), rate):
            self.xor(padded[at : at + rate], 0, alignment=1)
            self.machine.call(PERMUTE, self.state)
        first = self.extract(0, rate, alignment=3)
        self.machine.call(PERMUTE, self.state)
        self.assertEqual(first + self.extract(0, rate), hashlib.shake_256(message).digest(2 * rate))
