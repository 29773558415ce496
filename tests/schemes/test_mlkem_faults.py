"""ML-KEM on bad input: altered ciphertexts, invalid keys and a random source that fails."""

import unittest

from gen.core.profiles import ASSEMBLY_PROFILES, PROFILES
from harness.emulator.machine import Memory
from tests.schemes.mlkem import (
    ERR_PUBLIC_KEY,
    ERR_RNG,
    ERR_SECRET_KEY,
    OK,
    Q,
    Rng,
    exchange,
    flipped,
    kems,
    rejection_key,
    seeded,
    with_coefficient,
)
from tests.support import machine


class ImplicitRejection(unittest.TestCase):
    def check_positions(self, kem, positions, decaps):
        """Changing a low bit mostly leaves the message as it was, so only that byte differs."""
        _, _, dk, _, ct, _ = exchange(kem.size)
        with self.subTest(str(kem)):
            for position in positions:
                altered = flipped(ct, position, bit=lowest_bit_of_a_field(kem, position))
                self.assertEqual(decaps(altered), rejection_key(dk, altered), f"byte {position}")

    def test_every_byte(self):
        """With an expanded key, which is quicker and compares by the same code."""
        for kem in kems(ASSEMBLY_PROFILES):
            _, xdk = kem.expand_dk(exchange(kem.size)[2])
            self.check_positions(
                kem,
                range(kem.ct_bytes),
                lambda ct, kem=kem, xdk=xdk: kem.decaps_expanded(ct, xdk)[1],
            )

    def test_every_block_with_a_plain_key(self):
        for kem in kems():
            dk = exchange(kem.size)[2]
            positions = [*range(0, kem.ct_bytes, 31), kem.ct_bytes - 1]
            self.check_positions(kem, positions, lambda ct, kem=kem, dk=dk: kem.decaps(ct, dk))

    def test_comparison_sees_every_bit(self):
        block = seeded("block", 64)
        for profile in PROFILES:
            distance = "tkem_ref_block_distance" if profile == "ref" else "tkem_block_distance"
            for position in range(len(block)):
                for bit in range(8):
                    other = Memory(flipped(block, position, bit))
                    call = machine(profile).call(distance, Memory(block), other, len(block))
                    self.assertEqual(call.value, 1 << bit)


def lowest_bit_of_a_field(kem, position):
    """The least significant bit, for its coefficient, in that byte of a ciphertext."""
    du, dv = kem.oracle.du, kem.oracle.dv
    u_bytes = 32 * du * kem.k
    d, start = (du, 8 * position) if position < u_bytes else (dv, 8 * (position - u_bytes))
    return min(range(8), key=lambda bit: (start + bit) % d)


class KeyChecks(unittest.TestCase):
    def test_bad_coefficient_in_every_position(self):
        for kem in kems():
            ek = exchange(kem.size)[1]
            with self.subTest(str(kem)):
                for position in range(256 * kem.k):
                    value = (Q, 4095, Q + position % (4096 - Q))[position // 16 % 3]
                    bad = with_coefficient(ek, position, value)
                    self.assertEqual(kem.check_ek(bad), ERR_PUBLIC_KEY, position)

    def test_every_value_in_every_field_of_a_word_triple(self):
        """Its neighbours are q - 1, where one stray carry would tip them over."""
        highest = sum(Q - 1 << 12 * i for i in range(16)).to_bytes(24, "little")
        for position in range(8):
            for value in range(4096):
                data = Memory(with_coefficient(highest, position, value))
                call = machine("fast").call("tkem_exceeds_modulus", data, 24)
                self.assertEqual(call.value, value >= Q, (position, value))

    def test_extreme_valid_keys_pass(self):
        for kem in kems():
            for value in (1, Q - 1):
                t = sum(value << 12 * i for i in range(256 * kem.k))
                ek = t.to_bytes(384 * kem.k, "little") + b"\xff" * 32
                with self.subTest(str(kem), value=value):
                    ss, ct = kem.oracle._encaps_internal(ek, bytes(32))
                    self.assertEqual(kem.encaps(ek, bytes(32)), (OK, ct, ss))

    def test_encaps_refuses_a_bad_key_before_it_draws(self):
        for kem in kems():
            _, ek, _, m, _, _ = exchange(kem.size)
            refused = (ERR_PUBLIC_KEY, bytes(kem.ct_bytes), bytes(32))
            for position in (0, 256 * kem.k - 1):
                with self.subTest(str(kem), position=position):
                    bad, rng = with_coefficient(ek, position, Q), Rng(m)
                    self.assertEqual(kem.encaps(bad, m), refused)
                    self.assertEqual(kem.encaps(bad, rng), refused)
                    self.assertEqual(rng.calls_and_bytes, (0, 0))

    def test_wrong_hash(self):
        for kem in kems():
            dk = exchange(kem.size)[2]
            ek_at, hash_at = 384 * kem.k, len(dk) - 64
            with self.subTest(str(kem)):
                self.assertEqual(kem.check_dk(dk), OK)
                for position in (ek_at, hash_at - 1, *range(hash_at, hash_at + 32)):
                    self.assertEqual(kem.check_dk(flipped(dk, position)), ERR_SECRET_KEY, position)


class FailingRandomSource(unittest.TestCase):
    def test_every_call_fails_with_zeroed_outputs(self):
        for kem in kems():
            seed, ek, _, _, _, _ = exchange(kem.size)
            _, xek = kem.expand_ek(ek)
            no_ek, no_ct = bytes(kem.ek_bytes), (ERR_RNG, bytes(kem.ct_bytes), bytes(32))
            for name, rng in (("1", Rng(seed, 1)), ("-1", Rng(seed, -1)), ("NULL", None)):
                with self.subTest(str(kem), rng=name):
                    self.assertEqual(kem.keygen(rng), (ERR_RNG, no_ek, bytes(kem.dk_bytes)))
                    self.assertEqual(kem.encaps(ek, rng), no_ct)
                    self.assertEqual(kem.encaps_expanded(xek, rng), no_ct)
                    self.assertEqual(
                        kem.keygen_expanded(rng), (ERR_RNG, no_ek, bytes(kem.xdk_bytes))
                    )
