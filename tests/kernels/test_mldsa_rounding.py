"""ML-DSA's rounding on every input. The twins and the C run on the host, where that is quick.

The assembly is proved to equal the definitions, and those are held to the twins here.
"""

import ctypes
import hashlib
import subprocess
import tempfile
import unittest
from itertools import product
from pathlib import Path

import numpy as np
from dilithium_py.utilities.utils import make_hint

from gen.families.mldsa.rounding import definition
from gen.families.mldsa.rounding.contracts import ROUNDINGS, UNROUNDED
from harness.host.paths import ROOT

Q = 8380417
CHUNK = 1 << 16
SOURCES = (
    "tests/kernels/mldsa_rounding.c",
    "c/mldsa/mldsa_hints.c",
    "ref/mldsa/mldsa_rounding_twins.c",
)
ROUNDING_HASH = "f930663417278156ab05d940294a77210a809c924d8ab63ec72f4526247602c7"  # C2SP/CCTV


def pointer(array):
    return array.ctypes.data_as(ctypes.c_void_p)


class Rounding(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "rounding.so"
            flags = ("-O2", "-shared", "-fPIC", "-DTKEM_PROFILE_REF")
            subprocess.run(["gcc", *flags, *SOURCES, "-o", path], cwd=ROOT, check=True)
            cls.library = ctypes.CDLL(str(path))

    def rounded(self, values):
        given = np.resize(values.astype(np.int32), CHUNK)
        results = np.empty((CHUNK, 8), np.int32)
        self.library.round_all(pointer(results), pointer(given), ctypes.c_size_t(CHUNK))
        return results[: len(values)].T

    def test_the_hash_of_all_roundings(self):
        sponge, text = hashlib.shake_128(), np.empty(12 * 10 * CHUNK, np.uint8)
        for start in range(0, Q, CHUNK):
            r = np.arange(start, min(start + CHUNK, Q), dtype=np.int32)
            centred = np.where(r > Q // 2, r - Q, r)
            r1, r0, *decomposed = self.rounded(centred)
            columns = [centred, abs(centred), r1, r0 % Q]
            for high, moved, low in (decomposed[:3], decomposed[3:]):
                columns += [high, moved, low, abs(low)]
            numbers = np.stack(columns, axis=1)
            count = ctypes.c_size_t(numbers.size)
            sponge.update(text[: self.library.write_lines(pointer(text), pointer(numbers), count)])
        self.assertEqual(sponge.hexdigest(32), ROUNDING_HASH)

    def test_the_twins_equal_the_definition_for_every_representative(self):
        for start in range(UNROUNDED.low, UNROUNDED.high + 1, CHUNK):
            x = np.arange(start, min(start + CHUNK, UNROUNDED.high + 1), dtype=np.int32)
            r1, r0, *decomposed = self.rounded(x)
            self.assertTrue(((r1 << 13) + r0 == x % Q).all() and (abs(2 * r0 - 1) < 8192).all())
            for rounding, (high, _, low) in zip(
                ROUNDINGS, (decomposed[:3], decomposed[3:]), strict=True
            ):
                wanted = definition.decompose_one(rounding.parts, x)
                self.assertTrue(np.array_equal((high, low), wanted), start)

    def hints(self, number, parts, ct0):
        given, products = (np.full(256, value, np.int32) for value in (parts, ct0))
        weight = self.library.make_hints(pointer(given), pointer(products), number)
        return weight, given.tobytes()[:32]

    def test_hints_at_every_edge(self):
        for number, rounding in enumerate(ROUNDINGS):
            gamma2 = rounding.gamma2
            most = gamma2 - 79  # of a low part that has passed its check
            sums = [sign * gamma2 + d for sign in (1, -1) for d in range(-2, 3)]
            for high, low, total in product(range(rounding.parts), (most, -most, 5, -5), sums):
                if abs(ct0 := total - low) < gamma2:
                    hint = make_hint(-ct0, (2 * gamma2 * high + total) % Q, 2 * gamma2, Q)
                    got = self.hints(number, low + (high << rounding.low_bits), ct0)
                    self.assertEqual(got, (256 * hint, bytes([255 * hint]) * 32), (high, low, ct0))

    def test_ct0_is_refused_at_its_bound(self):
        for number, rounding in enumerate(ROUNDINGS):
            for sign in (1, -1):
                self.assertEqual(self.hints(number, -9 * sign, sign * (rounding.gamma2 - 1))[0], 0)
                self.assertEqual(self.hints(number, -9 * sign, sign * rounding.gamma2)[0], 256)
