"""Falcon's kernels on inputs that random cases miss, above all the two that have no proof."""

import random
import unittest
from dataclasses import replace

import numpy as np

from gen.core.contracts import Element
from gen.core.profiles import ASSEMBLY_PROFILES
from gen.core.ranges import Range
from gen.families.falcon.arithmetic import definition
from gen.families.falcon.encoding.contracts import DECODE_KEY, DECOMPRESS
from gen.families.falcon.hashing.contracts import ADD_SQUARES
from gen.families.falcon.ring import PAIRED_ORDER
from harness.emulator.machine import Memory
from harness.host.cases import Case, unpack
from harness.host.equivalence import check_case
from harness.host.kernels import Placement
from harness.prove.kernel import prove_kernel
from harness.prove.symbolic import Unproved
from harness.schemes.definitions import falcon as oracle
from harness.schemes.definitions.falcon import Q
from tests.schemes.falcon import call_within_buffers
from tests.support import image, machine


def paired(p):
    return [p[start + i] for start in range(0, len(p), 8) for i in PAIRED_ORDER]


def lanes_of(candidates):
    """Big-endian candidates, as lanes whose even and odd bits lie apart."""
    stream = np.array(candidates, ">u2").view(np.uint8)
    bits = np.unpackbits(stream, bitorder="little").reshape(-1, 32, 2).transpose(0, 2, 1)
    return np.packbits(bits, bitorder="little").view("<u4")


class Definitions(unittest.TestCase):
    def test_they_compose_to_minus_the_product(self):
        """The proofs trust them."""
        draw = random.Random(1)
        for n in oracle.DEGREES:
            a, b = ([draw.randrange(Q) for _ in range(n)] for _ in range(2))
            product = definition.multiply(*(definition.ntt(paired(p))["p"] for p in (a, b)))["a"]
            result = definition.inverse_ntt(product)["p"]
            self.assertEqual([-x % Q for x in result], oracle.product(a, b))


class Decompress(unittest.TestCase):
    def decode(self, data, n, symbol=DECOMPRESS.symbol):
        s2 = Memory(2 * n)
        bits = call_within_buffers("fast", symbol, s2, Memory(data, len(data) % 4), len(data), n)
        return bits, unpack(Element.I16, s2.data)

    def check(self, values, codes=None, spare=20):
        """`values` is None for codes that must be refused."""
        bits = "".join(codes := codes or [oracle.code(x) for x in values])
        wanted = (len(bits), paired(values)) if values else (0, [0] * len(codes))
        for symbol in (DECOMPRESS.symbol, DECOMPRESS.twin):
            data = oracle.bytes_of(bits) + bytes(spare)
            self.assertEqual(self.decode(data, len(codes), symbol), wanted, bits)

    def test_every_value(self):
        values = [*range(-2047, 2048), 0]
        for start in range(0, len(values), 512):
            chunk = values[start : start + 512]
            self.check([x for value in chunk for x in (value, 1)])
            self.check([x for value in chunk for x in (-1, value)])

    def test_every_pair_of_lengths_at_every_bit(self):
        """The two codes before a pair make it start at bit `skew` of a byte."""
        for first in range(16):
            for skew in range(8):
                values = []
                for second in range(16):
                    block = [1] * (second % 3 * 2)
                    shift = (skew - len("".join(map(oracle.code, [*values, *block, 0, 0])))) % 8
                    block += [128 * (shift // 2), 128 * (shift - shift // 2)]
                    block += [-128 * first - 127, 128 * second + 64]
                    values += block + [-1] * (8 - len(block))
                self.check(values)

    def test_a_bad_code_in_every_place(self):
        bad = [
            "100000001",
            *(oracle.code(sign * 128 * k) for k in (16, 23, 40) for sign in (1, -1)),
        ]
        for at in range(16):
            for code in bad:
                for spare in (0, 20):
                    codes = [oracle.code(130)] * 16
                    codes[at] = code
                    self.check(None, codes, spare)

    def test_every_length_of_data_whose_loads_reach_furthest(self):
        """Pairs of 32 bits are the longest that one load can hold, and ones the shortest."""
        for values in ([128 * 7] * 16, [128 * 15] * 16, [-127] * 16, [128 * 14, 1] * 8):
            bits = "".join(map(oracle.code, values))
            data = oracle.bytes_of(bits) + b"\xff" * 18
            for size in range(4, len(data) + 1):
                wanted = (len(bits), paired(values)) if 8 * size >= len(bits) else (0, [0] * 16)
                for symbol in (DECOMPRESS.symbol, DECOMPRESS.twin):
                    self.assertEqual(self.decode(data[:size], 16, symbol), wanted, size)


class AddSquares(unittest.TestCase):
    def test_every_sum_of_a_candidate_and_a_coefficient(self):
        """Every candidate occurs, and every sum from the least to the greatest."""
        c = np.concatenate([np.arange(2**16), np.arange(5 * Q)])
        p = np.where(np.arange(len(c)) < 2**16, -(2**15), 2**15 - 1)
        c, p = (np.resize(x, (-(-len(x) // 68), 68)) for x in (c, p))
        for profile in ASSEMBLY_PROFILES:
            for candidates, coefficients in zip(c, p, strict=True):
                kept = candidates[candidates < 5 * Q]
                s1 = (kept + coefficients[: len(kept)] + Q // 2) % Q - Q // 2
                args = (
                    Memory(coefficients.astype("<i2").tobytes()),
                    Memory(lanes_of(candidates).tobytes()),
                )
                total = Memory(bytes(4))
                call = machine(profile, traced=True).call(
                    "tkem_falcon_add_squares", total, *args, 68
                )
                result = call.value, int.from_bytes(total.data, "little")
                self.assertEqual(result, (len(kept), s1 @ s1), candidates[0])

    def test_runs_of_rejections_for_every_number_wanted(self):
        draw = random.Random(2)
        accepted, rejected = (0, 0xEFFF, 0xF000, 5 * Q - 1), (5 * Q, 0xF100, 0xFFFF)
        for wanted in range(1, 74):
            for share in (0, 0.2, 0.7, 1):
                c = [
                    draw.choice(rejected if draw.random() < share else accepted) for _ in range(68)
                ]
                p = [draw.randint(-(2**15), 2**15 - 1) for _ in range(min(wanted, 68))]
                inputs = {
                    "total": [draw.choice((0, 2**32 - 10**8))],
                    "p": p,
                    "lanes": lanes_of(c).tolist(),
                }
                case = Case(f"{share} rejected", {"wanted": wanted}, inputs)
                for profile, kernel in ADD_SQUARES.items():
                    check_case(machine(profile), kernel, case, Placement(offset=wanted % 4))


class Proofs(unittest.TestCase):
    def test_z3_finds_a_range_that_is_too_tight(self):
        h, *others = DECODE_KEY.args
        tight = replace(h, after=Range(h.after.low, h.after.high - 1))
        with self.assertRaisesRegex(Unproved, "may leave"):
            prove_kernel(image("fast"), replace(DECODE_KEY, args=(tight, *others)))
