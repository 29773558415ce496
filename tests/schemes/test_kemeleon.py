"""The Kemeleon encoding against Python's integers, and the two properties that hide a password."""

import random
import unittest
from itertools import cycle, product

from kyber_py.ml_kem import ML_KEM_768

from examples.pairing.draft03 import kemeleon_decode
from gen.core.profiles import PROFILES
from harness.emulator.machine import Memory
from tests.support import machine

Q = 3329
POLYNOMIALS = Q**256
NUMBERS = 2**3128
MULTIPLES = NUMBERS // POLYNOMIALS
DRAWS = 2**288


def packed(number):
    """ByteEncode_12 of the lowest 256 digits."""
    return kemeleon_decode(number.to_bytes(391, "little"))


def encode(profile, t, draw):
    out, drawn = Memory(391, draw % 4), Memory(draw.to_bytes(36, "little"), 1)
    machine(profile).call("tkem_kemeleon_encode", out, Memory(t, 3), drawn)
    return int.from_bytes(out.data, "little")


def decode(profile, number):
    t, twin = Memory(384, number % 4), "ref_" * (profile == "ref")
    encoded = Memory(number.to_bytes(391, "little"), 1)
    machine(profile).call(f"tkem_{twin}kemeleon_from_binary", t, encoded)
    return t.data


class Kemeleon(unittest.TestCase):
    def setUp(self):
        self.rng = random.Random(3329)

    def test_each_multiple_starts_at_its_share_of_the_draws_and_nothing_overflows(self):
        some = self.rng.randrange(MULTIPLES)
        starts = [-(-m * DRAWS // MULTIPLES) for m in (1, 2**32, 2**128, some, MULTIPLES - 1)]
        draws = 0, DRAWS - 1, *starts, *(start - 1 for start in starts)
        values = cycle((0, POLYNOMIALS - 1, self.rng.randrange(POLYNOMIALS)))
        for (profile, draw), value in zip(product(PROFILES, draws), values, strict=False):
            expected = value + draw * MULTIPLES // DRAWS * POLYNOMIALS
            self.assertEqual(encode(profile, packed(value), draw), expected, (profile, draw))

    def test_digits_are_exact_on_both_sides_of_every_power_of_q(self):
        for power, offset in product(range(268), (-1, 0)):
            number = Q**power * self.rng.randrange(1, NUMBERS // Q**power) + offset
            self.assertEqual(decode("fast", number), packed(number), (power, offset))

    def test_any_bytes_decode_to_a_key_that_passes_the_modulus_check(self):
        numbers = [0, NUMBERS - 1, MULTIPLES * POLYNOMIALS]
        numbers += [self.rng.getrandbits(3128) for _ in range(24)]
        for at, profile in zip(range(0, len(numbers), 3), cycle(PROFILES)):
            ek = b"".join(decode(profile, number) for number in numbers[at : at + 3]) + bytes(32)
            self.assertEqual(ek[:-32], b"".join(map(packed, numbers[at : at + 3])))
            exceeds = machine("fast").call("tkem_exceeds_modulus", Memory(ek), len(ek) - 32)
            self.assertEqual(exceeds.value, 0)

    def test_the_top_bits_are_uniform_even_for_one_key(self):
        """Chi-squared on each nibble of the top 16 bytes. Chance exceeds 60 once in 4 million."""

        def worst(numbers):
            tallies = ([n >> at & 15 for n in numbers] for at in range(3000, 3128, 4))
            mean = len(numbers) / 16
            return max(sum((t.count(v) - mean) ** 2 / mean for v in range(16)) for t in tallies)

        t = ML_KEM_768.key_derive(bytes(64))[0][:384]
        draws = [self.rng.getrandbits(288) for _ in range(512)]
        encoded = [encode("fast", t, draw) for draw in draws]
        self.assertLess(worst(encoded), 60)
        self.assertEqual({packed(number) for number in encoded[:8]}, {t})
        # The test notices multiples that stop at the power of two below their range.
        self.assertGreater(worst([(draw >> 156) * POLYNOMIALS for draw in draws]), 60)
