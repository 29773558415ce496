"""Rejection sampling inside whole operations: long runs of rejections, and never a block too many.

The library and dilithium-py both get a stand-in for the permutation, which spoils the streams of
the samplers. It knows those by the length of their input, and marks them in the capacity.
"""

import hashlib
import struct
import unittest
from unittest import mock

import unicorn
from unicorn import arm_const

from gen.core.profiles import PROFILES
from harness.emulator.machine import Machine
from harness.schemes.definitions.mldsa import standard
from tests.schemes.mldsa import NUMBERS, OK, Dsa
from tests.schemes.mlkem import image_with_rng, seeded
from tests.schemes.test_mlkem_sampling import to_lanes, to_stream

MATRIX, SECRETS = (168, 34), (136, 66)  # the rate, and the length of the input
SPOILT = b"spoilt.."
_ARGUMENTS = [getattr(arm_const, f"UC_ARM_REG_R{n}") for n in range(4)]


def padded(content, rate):
    block = bytearray(content + b"\x1f" + bytes(rate - len(content) - 1))
    block[-1] ^= 0x80
    return bytes(block).ljust(200, b"\0")


class StandIn:
    def __init__(self, *streams):
        self.streams, self.count = streams, 0

    def permute(self, state):
        """A spoilt block has a run of 0xff, which every sampler rejects. Often it has no more."""
        self.count += 1
        block = hashlib.shake_128(state).digest(200)
        starts = (padded(state[:length], rate) for rate, length in self.streams)
        if not state.endswith(SPOILT) and state not in starts:
            return block
        start, end = sorted(max(0, min(byte - 64, 168)) for byte in block[190:192])
        start, end = (0, 136) if block[189] < 96 else (start, end)
        return block[:start] + b"\xff" * (end - start) + block[end:192] + SPOILT

    def shake(self, rate):
        def stream(content):
            state = bytes(200)
            whole = len(content) - len(content) % rate
            blocks = [content[at : at + rate].ljust(200, b"\0") for at in range(0, whole, rate)]
            for block in (*blocks, padded(content[whole:], rate)):
                state = self.permute(bytes(a ^ b for a, b in zip(state, block, strict=True)))
            while True:
                yield from state[:rate]
                state = self.permute(state)

        def start(content):
            output = stream(content)
            return mock.Mock(read=lambda size: bytes(next(output) for _ in range(size)))

        return start

    def in_oracle(self, call, *args):
        """The result, and the number of permutations."""
        self.count = 0
        module = "dilithium_py.polynomials.polynomials"
        with (
            mock.patch.multiple(module, shake128=self.shake(168), shake256=self.shake(136)),
            mock.patch("dilithium_py.ml_dsa.ml_dsa.shake256", self.shake(136)),
        ):
            return call(*args), self.count

    def in_library(self, profile, number, name, *args):
        self.count = 0
        machine = Machine(image_with_rng(profile), traced=False)
        for function in machine.image.functions:
            if function.name in ("tkem_keccak_f1600", "tkem_keccak_f1600_seeded"):
                seeded_entry, at = function.name.endswith("seeded"), function.address
                machine.emulator.hook_add(unicorn.UC_HOOK_CODE, self._hook, seeded_entry, at, at)
        return getattr(Dsa(profile, number, machine), name)(*args), self.count

    def _hook(self, emulator, _address, _size, seeded_entry):
        lanes, seed, tail, rate = map(emulator.reg_read, _ARGUMENTS)
        state = to_stream(emulator.mem_read(lanes, 200))
        if seeded_entry:
            start = to_stream(emulator.mem_read(seed, 32)) + struct.pack("<I", tail)
            state = (start.ljust(rate - 1, b"\0") + b"\x80").ljust(200, b"\0")
        emulator.mem_write(lanes, to_lanes(self.permute(state)))
        emulator.reg_write(arm_const.UC_ARM_REG_PC, emulator.reg_read(arm_const.UC_ARM_REG_LR))


class Sampling(unittest.TestCase):
    def test_the_matrix_and_the_secrets_of_a_key(self):
        for number in NUMBERS:
            stand_in, seed = StandIn(MATRIX, SECRETS), seeded(number, 32)
            wanted = stand_in.in_oracle(standard(number).key_derive, seed)
            self.assertGreater(
                wanted[1], 1.5 * StandIn().in_oracle(standard(number).key_derive, seed)[1]
            )
            for profile in PROFILES:
                got = stand_in.in_library(profile, number, "keygen_derand", seed)
                self.assertEqual(got, wanted, (profile, number))

    def test_the_cached_matrix_and_the_challenge_of_a_signature(self):
        for number in NUMBERS:
            s = standard(number)
            stand_in = StandIn(MATRIX, (136, s.c_tilde_bytes))
            (pk, sk), _ = stand_in.in_oracle(s.key_derive, seeded(number, 32))
            sig, _ = stand_in.in_oracle(s.sign, sk, b"message", b"", True)
            _, permutations = stand_in.in_oracle(s.verify, pk, b"message", sig)
            for profile in ("compact", "fast"):
                (_, xsk), _ = stand_in.in_library(profile, number, "expand_sk", sk)
                got, _ = stand_in.in_library(profile, number, "sign_expanded", xsk, b"message")
                self.assertEqual(got, (OK, sig), (profile, number))
                got = stand_in.in_library(profile, number, "verify", pk, sig, b"message")
                self.assertEqual(got, (OK, permutations), (profile, number))
