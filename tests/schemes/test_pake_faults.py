"""The faults that let a recording or a stopwatch test passwords, and a state that serves twice."""

import unittest
from collections import Counter

import numpy as np

from examples.pairing.draft03 import ENCODED_BYTES, MULTIPLES, Q, pieces
from harness.emulator.machine import Memory
from harness.verify.header import error
from harness.verify.quick_trace import QuickMachine
from tests.schemes.mlkem import OK, flipped, seeded
from tests.schemes.pake import PIN, WRONG_PIN, Coins, Hybrid, Plain, image

COINS = Coins(768)


class Recording(unittest.TestCase):
    def test_any_bytes_unmask_to_a_key(self):
        """The oracle's ML-KEM checks the modulus, so it agrees only on a valid key."""
        largest_remainder = (MULTIPLES * Q**256 - 1).to_bytes(ENCODED_BYTES, "little")
        for profile in ("compact", "fast"):
            p = Plain(profile, 768)
            pk = bytes(ENCODED_BYTES) + b"\xff" * ENCODED_BYTES + largest_remainder + bytes(32)
            for msg1 in (p.oracle.mask(PIN, pk, bytes(64)), bytes(1269), b"\xff" * 1269):
                wanted = p.oracle.respond(PIN, msg1, COINS.m)
                self.assertEqual(p.respond(msg1, PIN, COINS.m), (OK, *wanted))

    def test_the_right_password_unmasks_to_uniform_top_bits(self):
        """A wrong one does so by the mask alone. Of 96 fair bits, 29 to 67 are set but for a chance
        of 10^-4. The top 17 bytes are those that the random multiple decides."""
        p, ones = Plain("fast", 1024), Counter()
        for n in range(24):
            _, msg1 = p.init(p.state("state"), PIN, seeded(("uniform", n), 240))
            for encoded in pieces(p.oracle.unmask(PIN, msg1)[:-32], ENCODED_BYTES):
                top = int.from_bytes(encoded[-17:], "little")
                ones.update(bit for bit in range(136) if top >> bit & 1)
        self.assertEqual([bit for bit in range(136) if not 29 <= ones[bit] <= 67], [])


class Confirmation(unittest.TestCase):
    def setUp(self):
        self.p = p = Plain("fast", 768)
        self.ready = p.state("state")
        p.init(self.ready, PIN, COINS.drawn_by_init)
        self.kept, self.msg1 = p.oracle.init(PIN, *COINS.of_init)
        self.key, _, self.msg2 = p.oracle.respond(PIN, self.msg1, COINS.m)

    def gives_what_it_drew(self, msg2):
        drawn = seeded(msg2, 32)
        wanted = self.p.oracle.finish(self.kept, msg2, drawn)
        self.assertEqual(wanted[0], drawn)
        self.assertEqual(self.p.finish(Memory(self.ready.data), msg2, PIN, drawn), (OK, *wanted))

    def test_a_difference_in_any_input(self):
        others = PIN._replace(context=flipped(PIN.context, 39)), PIN._replace(secret_context=b"\0")
        for given in (WRONG_PIN, *others):
            status, key, _, msg2 = self.p.respond(self.msg1, given, COINS.m)
            self.assertEqual(status, OK)
            self.assertNotEqual(key, self.key)
            self.gives_what_it_drew(msg2)

    def test_each_byte_of_the_tag_counts(self):
        for at in range(1088, 1120):
            self.gives_what_it_drew(flipped(self.msg2, at, at % 8))

    def test_a_tag_that_is_off_by_a_power_of_two(self):
        """The comparison sums the bytes' differences, and a narrow sum would wrap to 0."""
        for total in (1 << 8, 1 << 12):
            tag = bytes(
                byte ^ 0x80 if at < total >> 7 else byte for at, byte in enumerate(self.msg2[-32:])
            )
            self.gives_what_it_drew(self.msg2[:-32] + tag)

    def test_an_altered_ciphertext_with_the_tag_of_its_message(self):
        """It still decrypts to m, so only the re-encryption can tell."""
        oracle, kept = self.p.oracle, self.kept
        k = oracle.kem.decaps(kept.dk, self.msg2[:-32])
        for at in (0, 320, 640, 955, 960, 1087):
            ct = flipped(self.msg2[:-32], at)
            self.assertEqual(oracle.kem._k_pke_decrypt(kept.dk[:1152], ct), COINS.m)
            self.gives_what_it_drew(
                ct + oracle.derive(kept.effective, kept.msg1, kept.pk, ct, k)[0]
            )

    def test_a_second_use_of_the_state(self):
        for first in (self.msg2, flipped(self.msg2, 0)):
            state = Memory(self.ready.data)
            self.assertEqual(self.p.finish(state, first, PIN, bytes(range(32)))[0], OK)
            again = self.p.finish(state, self.msg2, PIN, bytes(32))
            self.assertEqual(again, (error("SECRET_KEY"), bytes(32), bytes(32)))


class Stopwatch(unittest.TestCase):
    """Whole exchanges on the same randomness, with no help from the taint tracker."""

    def observed(self, p):
        call = p.last_call
        return call.trace.pc, call.trace.access_address, call.registers, p.machine.dead_stack(call)

    def plain(self, p, initiator, responder):
        state = p.state("state")
        _, msg1 = p.init(state, initiator, COINS.drawn_by_init)
        yield self.observed(p)
        _, key, _, msg2 = p.respond(msg1, responder, COINS.m)
        yield self.observed(p)
        _, received, _ = p.finish(state, msg2, initiator, COINS.random_key)
        self.assertEqual(key == received, initiator == responder)
        yield self.observed(p)

    def hybrid(self, p, of_client, of_server):
        client, server = p.state("client"), p.state("server")
        _, msg1 = p.init(client, of_client, COINS.ya)
        yield self.observed(p)
        _, msg2 = p.respond(server, msg1, of_server, COINS.yb + COINS.drawn_by_init)
        yield self.observed(p)
        _, key, _, msg3 = p.client_finish(client, msg2, of_client, COINS.m)
        yield self.observed(p)
        _, received, _ = p.server_finish(server, msg3, COINS.random_key)
        self.assertEqual(key == received, of_client == of_server)
        yield self.observed(p)

    def test_a_wrong_password_in_either_role_takes_the_path_of_a_right_one(self):
        parts = "branches", "addresses", "registers", "dead stack"
        for profile in ("compact", "fast"):
            traced = QuickMachine(image(profile))
            for protocol, exchange in ((Plain, self.plain), (Hybrid, self.hybrid)):
                p = protocol(profile, 768, on=traced)
                right = list(exchange(p, PIN, PIN))
                for passwords in ((WRONG_PIN, PIN), (PIN, WRONG_PIN)):
                    steps = enumerate(zip(right, exchange(p, *passwords), strict=True), 1)
                    for step, (one, other) in steps:
                        for part, ours, theirs in zip(parts, one, other, strict=True):
                            self.assertTrue(
                                np.array_equal(ours, theirs), f"{p}, step {step}: {part}"
                            )
