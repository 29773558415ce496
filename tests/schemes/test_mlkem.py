"""ML-KEM against kyber-py, OpenSSL, the accumulated hashes and the conformance vectors."""

import hashlib
import io
import unittest

from cryptography.hazmat.primitives.asymmetric import mlkem as openssl

from gen.core.profiles import ASSEMBLY_PROFILES, PROFILES
from harness.emulator.machine import Machine
from tests.schemes.mlkem import (
    ERR_PUBLIC_KEY,
    ERR_SECRET_KEY,
    OK,
    Kem,
    Q,
    Rng,
    exchange,
    image_with_rng,
    kems,
    seeded,
)
from tests.support import vectors

ACCUMULATED_100 = {
    512: "449120c6e320ef3e9fbfa2316e5f2d2e1e6dd37d8ff5d086d5d2db7d42aff0a1",
    768: "8d65b902f28edc683cebee2872962fd165a4d197c9e24ec74caa4470270df0b7",
    1024: "c3ffe9ebecfa479c142656cbfbc6417efa05b77e994fe538eef4daed166363df",
}
OPENSSL_KEYS = {768: openssl.MLKEM768PrivateKey, 1024: openssl.MLKEM1024PrivateKey}


class IndependentImplementations(unittest.TestCase):
    def check_exchange(self, kem, label):
        seed, ek, dk, m, ct, ss = exchange(kem.size, label)
        self.assertEqual(kem.keygen_derand(seed), (ek, dk))
        self.assertEqual(kem.encaps(ek, m), (OK, ct, ss))
        self.assertEqual(kem.decaps(ct, dk), ss)

    def test_kyber_py(self):
        for kem in kems():
            for label in range(3):
                with self.subTest(str(kem), label=label):
                    self.check_exchange(kem, label)

    def test_every_alignment(self):
        for profile in ASSEMBLY_PROFILES:
            traced = Machine(image_with_rng(profile))
            for offset, size in ((1, 512), (2, 768), (3, 1024)):
                with self.subTest(profile, offset=offset):
                    self.check_exchange(Kem(profile, size, traced, offset), 0)

    def test_randomness_is_one_draw(self):
        for kem in kems():
            with self.subTest(str(kem)):
                seed, ek, dk, m, ct, ss = exchange(kem.size)
                for_keys, for_message = Rng(seed), Rng(m)
                self.assertEqual(kem.keygen(for_keys), (OK, ek, dk))
                self.assertEqual(kem.encaps(ek, for_message), (OK, ct, ss))
                self.assertEqual(for_keys.calls_and_bytes, (1, 64))
                self.assertEqual(for_message.calls_and_bytes, (1, 32))

    def test_openssl_in_both_roles(self):
        for kem in kems(sizes=OPENSSL_KEYS):
            with self.subTest(str(kem)):
                seed = seeded(kem, 64)
                theirs = OPENSSL_KEYS[kem.size].from_seed_bytes(seed)
                ek, dk = kem.keygen_derand(seed)
                self.assertEqual(ek, theirs.public_key().public_bytes_raw())
                ss, ct = theirs.public_key().encapsulate()
                self.assertEqual(kem.decaps(ct, dk), ss, f"ct = {ct.hex()}")
                _, ct, ss = kem.encaps(ek, seed[:32])
                self.assertEqual(theirs.decapsulate(ct), ss)

    def test_extreme_keys_and_ciphertexts(self):
        """Decapsulation takes any bytes, so also coefficients of 4095 and saturated ciphertexts."""
        for size in ACCUMULATED_100:
            ours = kems(sizes=[size])
            k, oracle = ours[0].k, ours[0].oracle
            ek = exchange(size)[1]
            for s, c in ((0xFF, 0xFF), (0xFF, 0x55), (0x00, 0x00), (0xAA, 0x7F)):
                dk = bytes([s]) * 384 * k + ek + hashlib.sha3_256(ek).digest() + bytes(32)
                ct = bytes([c]) * ours[0].ct_bytes
                expected = oracle.decaps(dk, ct)
                for kem in ours:
                    with self.subTest(str(kem), s=s, c=c):
                        self.assertEqual(kem.decaps(ct, dk), expected)

    def test_decaps_reads_its_key_modulo_q(self):
        for kem in kems():
            _, _, dk, _, ct, ss = exchange(kem.size)
            number = int.from_bytes(dk, "little")
            small = [i for i in range(512 * kem.k) if (number >> 12 * i) % 4096 < 4096 - Q]
            unreduced = (number + sum(Q << 12 * i for i in small)).to_bytes(len(dk), "little")
            with self.subTest(str(kem)):
                self.assertNotEqual(unreduced, dk)
                self.assertEqual(kem.decaps(ct, unreduced), ss)

    def test_accumulated_hashes(self):
        for kem in kems():
            with self.subTest(str(kem)):
                source = io.BytesIO(hashlib.shake_128().digest(100 * (96 + kem.ct_bytes)))
                results = hashlib.shake_128()
                for _ in range(100):
                    ek, dk = kem.keygen_derand(source.read(64))
                    _, ct, ss = kem.encaps(ek, source.read(32))
                    results.update(ek + dk + ct + ss + kem.decaps(source.read(kem.ct_bytes), dk))
                self.assertEqual(results.hexdigest(32), ACCUMULATED_100[kem.size])


class Vectors(unittest.TestCase):
    def check_all(self, op, check, *fields):
        for case in vectors("mlkem.jsonl", op):
            values = [case[f] if f == "valid" else bytes.fromhex(case[f]) for f in fields]
            for profile in PROFILES:
                with self.subTest(profile, source=case["source"]):
                    check(Kem(profile, case["set"]), *values)

    def test_keygen(self):
        def check(kem, d, z, ek, dk):
            self.assertEqual(kem.keygen_derand(d + z), (ek, dk))

        self.check_all("mlkem_keygen", check, "d", "z", "ek", "dk")

    def test_encaps(self):
        def check(kem, ek, m, ct, ss):
            self.assertEqual(kem.encaps(ek, m), (OK, ct, ss))
            if kem.profile != "ref":
                self.assertEqual(kem.encaps_expanded(kem.expand_ek(ek)[1], m), (OK, ct, ss))

        self.check_all("mlkem_encaps", check, "ek", "m", "c", "k")

    def test_decaps(self):
        def check(kem, dk, ct, ss):
            self.assertEqual(kem.decaps(ct, dk), ss)
            if kem.profile != "ref":
                self.assertEqual(kem.decaps_expanded(ct, kem.expand_dk(dk)[1]), (OK, ss))

        self.check_all("mlkem_decaps", check, "dk", "c", "k")

    def test_check_ek(self):
        def check(kem, ek, valid):
            if len(ek) == kem.ek_bytes:  # the length is the caller's to check
                self.assertEqual(kem.check_ek(ek), OK if valid else ERR_PUBLIC_KEY)
            else:
                self.assertFalse(valid)

        self.check_all("mlkem_check_ek", check, "ek", "valid")

    def test_check_dk(self):
        def check(kem, dk, valid):
            self.assertEqual(kem.check_dk(dk), OK if valid else ERR_SECRET_KEY)

        self.check_all("mlkem_check_dk", check, "dk", "valid")
