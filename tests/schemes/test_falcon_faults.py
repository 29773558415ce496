"""Signatures and keys that no honest signer makes. Most keys here are made to fit, so that each
case breaks one rule alone."""

import random
import unittest
from math import isqrt

from gen.core.profiles import PROFILES
from harness.emulator.machine import Memory
from harness.schemes.definitions import falcon as oracle
from harness.schemes.definitions.falcon import BAD_KEY, BAD_SIGNATURE, DEGREES, OK, Q
from tests.oracles.falcon import COMPRESSED
from tests.schemes.falcon import call_within_buffers, check_pk, expect, signed, verify

MSG = b"firmware"


class Norms(unittest.TestCase):
    def check(self, status, d, s1, s2):
        sig = oracle.encode_signature(d, [oracle.code(x) for x in s2])
        expect(self, status, d, sig, MSG, oracle.key_for(d, s1, s2, MSG))
        return sig

    def test_at_and_past_the_bound(self):
        """Turning s1 puts its weight at the start, in the middle and at the end of the hash."""
        for d in DEGREES.values():
            _, s2 = oracle.constructed(d, MSG)
            for excess, status in ((0, OK), (1, BAD_SIGNATURE)):
                s1 = oracle.with_norm(d.n, d.bound + excess - oracle.squared_norm(s2))
                for turn in (0, 1, 5, d.n // 2):
                    self.check(status, d, s1[-turn:] + s1[:-turn], s2)

    def test_sums_that_overflow(self):
        for d in DEGREES.values():
            for norm in (2**31, 2**32 - 1, 2**32, 2**32 + d.bound, 2**33 + d.bound // 2):
                pk, codes = signed(d, MSG, norm)
                expect(self, BAD_SIGNATURE, d, oracle.encode_signature(d, codes), MSG, pk)
            self.check(BAD_SIGNATURE, d, [Q // 2] * d.n, [1] + [0] * (d.n - 1))

    def test_the_largest_coefficient_of_s1(self):
        """Falcon-1024's bound has room for one of (q - 1) / 2, which must not be taken as more."""
        d = DEGREES[1024]
        s2 = [1] + [0] * (d.n - 1)
        for sign in (1, -1):
            rest = oracle.with_norm(d.n - 1, d.bound - 1 - (Q // 2) ** 2)
            self.check(OK, d, [sign * (Q // 2), *rest], s2)

    def test_the_shortest_and_the_longest_valid_signature(self):
        """A code of 9 + k bits adds (128 k)^2 to the norm, so the longest has k = 2 or 3."""
        for d in DEGREES.values():
            shortest = self.check(OK, d, [0] * d.n, [1] + [0] * (d.n - 1))
            self.assertEqual(len(shortest), 41 + 9 * d.n // 8)
            threes = (d.bound // 128**2 - 4 * d.n) // 5
            draw = random.Random(2)
            s2 = [draw.choice((128, -128)) * (2 + (i < threes)) for i in range(d.n)]
            longest = self.check(OK, d, [0] * d.n, s2)
            self.assertTrue(d.padded_bytes < len(longest) <= COMPRESSED[d.n].SIGNATURE_SIZE)

    def test_s2_alone_past_the_bound(self):
        for d in DEGREES.values():
            size, draw = isqrt(d.bound // d.n) + 1, random.Random(3)
            self.check(
                BAD_SIGNATURE, d, [0] * d.n, [draw.choice((size, -size)) for _ in range(d.n)]
            )


class Encodings(unittest.TestCase):
    def test_minus_zero_and_overlong_runs(self):
        """Each would be short enough, and has a key that fits it."""
        for d in DEGREES.values():
            for at in (0, 1, d.n // 2 + 2, d.n - 1):
                for value, bits, status in (
                    (0, "000000001", OK),
                    (0, "100000001", BAD_SIGNATURE),
                    (-2047, oracle.code(-2047), OK),
                    (2048, oracle.code(2048), BAD_SIGNATURE),
                ):
                    pk, codes = signed(d, MSG, fixed=[(at, value)])
                    codes[at] = bits
                    expect(self, status, d, oracle.encode_signature(d, codes), MSG, pk)

    def test_every_bit_after_the_last_code(self):
        """The last code takes each length in turn, so that 0 to 7 bits of its byte are unused."""
        d = DEGREES[512]
        _, s2 = oracle.constructed(d, MSG)
        for run in range(8):
            pk, codes = signed(d, MSG, fixed=[*enumerate(s2[:-1]), (d.n - 1, 128 * run + 5)])
            sig = oracle.encode_signature(d, codes)
            expect(self, OK, d, sig, MSG, pk)
            expect(self, OK, d, oracle.padded(d, sig), MSG, pk)
            expect(self, BAD_SIGNATURE, d, sig + b"\0", MSG, pk)
            used = len("".join(codes))
            for zeros in range(8 * (d.padded_bytes - 41) - used if run == 0 else 8):
                stray = oracle.encode_signature(d, [*codes, "0" * zeros + "1"])
                for form in {stray, oracle.padded(d, stray)}:
                    self.assertEqual(verify("fast", d, form, MSG, pk), BAD_SIGNATURE, zeros)

    def test_every_length_stays_within_the_buffers(self):
        for d in DEGREES.values():
            pk, codes = signed(d, MSG)
            sig = oracle.encode_signature(d, codes)
            shortest, longest = 41 + 9 * d.n // 8, COMPRESSED[d.n].SIGNATURE_SIZE
            edges = (0, 1, 41, shortest - 1, shortest, len(sig) - 1, len(sig), longest, longest + 1)
            for profile, sizes in (
                ("fast", range(longest + 3)),
                ("compact", edges),
                ("ref", edges),
            ):
                for size in sizes:
                    buffers = [sig.ljust(size, b"\0")[:size], MSG, pk]
                    cut, msg, key = (Memory(data, size % 4) for data in buffers)
                    status = call_within_buffers(
                        profile, f"tkem_falcon{d.n}_verify", cut, size, msg, len(MSG), key
                    )
                    valid = size in (len(sig), d.padded_bytes)
                    self.assertEqual(status, OK if valid else BAD_SIGNATURE, (profile, size))

    def test_lengths_whose_bits_overflow(self):
        for d in DEGREES.values():
            pk, codes = signed(d, MSG)
            sig = oracle.encode_signature(d, codes)
            expect(self, BAD_SIGNATURE, d, b"", MSG, pk)
            for size in (2**16 + len(sig), 2**29 + len(sig), 2**32 - 1):
                args = Memory(sig), size, Memory(MSG), len(MSG), Memory(pk)
                status = call_within_buffers("fast", f"tkem_falcon{d.n}_verify", *args)
                self.assertEqual(status, BAD_SIGNATURE)

    def test_the_check_of_the_buffers_can_fail(self):
        d = DEGREES[512]
        pk, codes = signed(d, MSG)
        sig = oracle.encode_signature(d, codes)
        args = Memory(sig[:-1]), len(sig), Memory(MSG), len(MSG), Memory(pk)
        with self.assertRaisesRegex(AssertionError, "touches"):
            call_within_buffers("fast", "tkem_falcon512_verify", *args)


class Keys(unittest.TestCase):
    def test_q_added_to_a_coefficient(self):
        """The signature would verify if the key were reduced."""
        for d in DEGREES.values():
            pk, codes = signed(d, MSG)
            sig, h = oracle.encode_signature(d, codes), oracle.decode_key(pk)
            small = [i for i, x in enumerate(h) if x + Q < 2**14]
            for at in (small[0], small[-1]):
                other = oracle.encode_key(d, [*h[:at], h[at] + Q, *h[at + 1 :]])
                expect(self, BAD_SIGNATURE, d, sig, MSG, other)

    def test_q_in_every_position(self):
        for d in DEGREES.values():
            highest = int.from_bytes(oracle.encode_key(d, [Q - 1] * d.n))
            size = 1 + 14 * d.n // 8
            for profile in PROFILES:
                self.assertEqual(check_pk(profile, d, highest.to_bytes(size)), OK)
            for at in range(d.n):
                pk = (highest + (1 << 14 * at)).to_bytes(size)
                for profile in PROFILES if at % 61 == 0 else ("fast",):
                    self.assertEqual(check_pk(profile, d, pk), BAD_KEY, at)

    def test_every_header(self):
        for d in DEGREES.values():
            pk, codes = signed(d, MSG)
            sig = oracle.encode_signature(d, codes)
            for header in (bytes([byte]) for byte in range(256)):
                status = verify("fast", d, sig, MSG, header + pk[1:])
                self.assertEqual(status, OK if header == pk[:1] else BAD_SIGNATURE)
                status = check_pk("fast", d, header + pk[1:])
                self.assertEqual(status, OK if header == pk[:1] else BAD_KEY)
                status = verify("fast", d, header + sig[1:], MSG, pk)
                self.assertEqual(status, OK if header == sig[:1] else BAD_SIGNATURE)
