"""A seed as the secret key, and the check of a key pair, against kyber-py."""

import unittest

from gen.core.profiles import ASSEMBLY_PROFILES
from tests.schemes.mlkem import (
    ERR_RNG,
    ERR_SECRET_KEY,
    OK,
    Kem,
    Q,
    Rng,
    exchange,
    flipped,
    kems,
    rejection_key,
    seeded,
    with_coefficient,
)


class SeedKeys(unittest.TestCase):
    def test_an_exchange(self):
        for kem in kems():
            with self.subTest(str(kem)):
                seed, ek, _, _, ct, ss = exchange(kem.size)
                self.assertEqual(kem.keygen_seed(rng := Rng(seed)), (OK, ek, seed))
                self.assertEqual(rng.calls_and_bytes, (1, 64))
                self.assertEqual(kem.derive_ek(seed), ek)
                self.assertEqual(kem.decaps_seed(ct, seed), ss)

    def test_other_keys_at_each_alignment(self):
        for profile in ASSEMBLY_PROFILES:
            for offset, size in enumerate((512, 768, 1024), 1):
                seed, ek, _, _, ct, ss = exchange(size, offset)
                kem = Kem(profile, size, offset=offset)
                self.assertEqual(kem.keygen_seed(Rng(seed)), (OK, ek, seed), str(kem))
                self.assertEqual(kem.decaps_seed(ct, seed), ss, str(kem))

    def test_an_altered_ciphertext_gives_the_rejection_key(self):
        for kem in kems():
            seed, _, dk, _, ct, _ = exchange(kem.size)
            for altered in (flipped(ct, 0), flipped(ct, len(ct) - 1), seeded("ct", len(ct))):
                self.assertEqual(
                    kem.decaps_seed(altered, seed), rejection_key(dk, altered), str(kem)
                )

    def test_a_failed_random_source_leaves_zeros(self):
        for kem in kems():
            for rng in (Rng(seeded("partial", 64), result=1), None):
                self.assertEqual(kem.keygen_seed(rng), (ERR_RNG, bytes(kem.ek_bytes), bytes(64)))


class KeyPairCheck(unittest.TestCase):
    def test_a_sound_key_passes(self):
        for kem in kems():
            _, _, dk, m, _, _ = exchange(kem.size)
            self.assertEqual(kem.check_pair(dk, rng := Rng(m)), OK, str(kem))
            self.assertEqual(rng.calls_and_bytes, (1, 32))

    def test_damage_to_each_part_of_the_secret_vector(self):
        """The hash does not cover it, so check_dk passes."""
        for kem in kems():
            _, _, dk, m, _, _ = exchange(kem.size)
            for position in range(0, 384 * kem.k, 383):
                damaged = flipped(dk, position)
                self.assertEqual(kem.check_dk(damaged), OK)
                self.assertEqual(kem.check_pair(damaged, Rng(m)), ERR_SECRET_KEY, str(kem))

    def test_keys_that_fail_before_the_exchange(self):
        for kem in kems():
            _, ek, dk, m, _, _ = exchange(kem.size)
            unreduced = with_coefficient(ek, 5, Q)
            hashed = dk[: 384 * kem.k] + unreduced + kem.oracle._H(unreduced) + dk[-32:]
            self.assertEqual(kem.check_dk(hashed), OK)
            for bad in (hashed, flipped(dk, len(dk) - 33), bytes(len(dk))):
                self.assertEqual(kem.check_pair(bad, rng := Rng(m)), ERR_SECRET_KEY, str(kem))
                self.assertEqual(rng.calls_and_bytes, (0, 0))

    def test_a_failed_random_source_is_no_verdict(self):
        for kem in kems():
            _, _, dk, m, _, _ = exchange(kem.size)
            for rng in (Rng(m, result=1), None):
                self.assertEqual(kem.check_pair(dk, rng), ERR_RNG)
