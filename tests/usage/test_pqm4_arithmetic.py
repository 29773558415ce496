"""The replacements for pqm4's arithmetic files, against the interface that its callers rely on."""

import unittest
from functools import cache
from itertools import product

import numpy as np
from numpy.testing import assert_array_equal

from harness.emulator.cycles import price
from harness.emulator.machine import Machine, Memory
from harness.host.paths import ROOT
from tests.oracles import mlkem_ring as oracle
from tests.oracles.mlkem_ring import N, Q, combine, memory, samples, transform, values
from tests.support import link

R = -(2**32) % Q
ANY = (-32768, 32767)
NTT_OUTPUT = (-15000, 15000)

# Modelled cycles of the routines in pqm4 cc2c1b9.
SHARED_CYCLES = {
    "ntt_fast": 4432,
    "asm_barrett_reduce": 1384,
    "asm_fromplant": 1002,
    "pointwise_add": 739,
    "pointwise_sub": 739,
}
ORIGINAL_CYCLES = {
    "m4fspeed": {
        "invntt_fast": 4609,
        "basemul_asm_opt_16_32": 1174,
        "basemul_asm_acc_opt_32_32": 1558,
        "basemul_asm_acc_opt_32_16": 2076,
    },
    "m4fstack": {"invntt_fast": 4776, "basemul_asm": 2393, "basemul_asm_acc": 2777},
}


@cache
def variant(name):
    folder = ROOT / "asm/pqm4"
    shared = (folder / file for file in ("fastntt.S", "fastaddsub.S", "reduce.S"))
    return Machine(link(*shared, *(folder / name).glob("*.S")))


def rows():
    """Four transformed secrets, and four unpacked key polynomials."""
    secrets, keys = samples(*NTT_OUTPUT, 2, 4 * N), samples(0, 4095, 2, 4 * N)
    return [(a.reshape(4, N), b.reshape(4, N)) for a, b in zip(secrets, keys, strict=True)]


class Pqm4Arithmetic(unittest.TestCase):
    def assert_centred(self, result):
        self.assertLessEqual(abs(result).max(), Q // 2)

    def test_forward_transform(self):
        for p in samples(-1667, Q - 1):
            result = transform(variant("m4fspeed"), "ntt_fast", p)
            assert_array_equal(result % Q, oracle.ntt(p))
            self.assertLessEqual(abs(result).max(), NTT_OUTPUT[1])

    def test_inverse_transforms(self):
        for name, most in (("m4fspeed", 2047), ("m4fstack", 6658)):
            for p in samples(-most, most, 20):
                result = transform(variant(name), "invntt_fast", p)
                assert_array_equal(oracle.ntt(result), p * R % Q, name)
                self.assert_centred(result)

    def test_reductions_of_every_value(self):
        for p in np.arange(ANY[0], ANY[1] + 1).reshape(-1, N):
            assert_array_equal(transform(variant("m4fspeed"), "asm_barrett_reduce", p), p % Q)
            result = transform(variant("m4fspeed"), "asm_fromplant", p)
            assert_array_equal(result % Q, p * R % Q)
            self.assert_centred(result)

    def test_sums_wrap_and_may_overwrite_an_operand(self):
        *_, a, b = samples(*ANY)
        for (name, sign), target in product((("add", 1), ("sub", -1)), range(3)):
            buffers = [Memory(2 * N), memory(a), memory(b)]
            variant("m4fstack").call(f"pointwise_{name}", buffers[target], *buffers[1:])
            assert_array_equal(values(buffers[target]), (a + sign * b).astype(np.int16))

    def test_row_product_with_32_bit_accumulators(self):
        m = variant("m4fspeed")
        for secrets, keys in rows():
            cached = secrets.copy()
            cached[:, 1::2] = secrets[:, 1::2] * oracle.GAMMAS % Q - Q
            terms = [list(map(memory, term)) for term in zip(secrets, keys, cached, strict=True)]
            sums = np.cumsum(list(map(oracle.ntt_product, secrets, keys)), axis=0) % Q
            acc, result = Memory(4 * N), terms[3][1]
            for step, name in enumerate(("opt_16_32", "acc_opt_32_32", "acc_opt_32_32")):
                m.call(f"basemul_asm_{name}", acc, *terms[step])
                assert_array_equal(values(acc, "<i4") % Q, sums[step])
            m.call("basemul_asm_acc_opt_32_16", result, *terms[3], acc)
            assert_array_equal(values(result) * R % Q, sums[3])
            self.assert_centred(values(result))

    def test_row_product_with_16_bit_accumulators(self):
        m = variant("m4fstack")
        for secrets, keys in rows():
            terms = [combine(m, "basemul_asm", *pair) for pair in zip(keys, secrets, strict=True)]
            acc = memory(np.zeros(N))
            for term, key, secret in zip(terms, keys, secrets, strict=True):
                assert_array_equal(term * R % Q, oracle.ntt_product(key, secret))
                self.assert_centred(term)
                m.call("basemul_asm_acc", acc, memory(key), memory(secret))
            assert_array_equal(values(acc), sum(terms))

    def test_every_routine_is_faster_than_the_one_it_replaces(self):
        for name, own in ORIGINAL_CYCLES.items():
            m = variant(name)
            for function, original in (SHARED_CYCLES | own).items():
                call = m.call(function, *(Memory(bytes(4 * N)) for _ in range(5)))
                self.assertLess(price(m.image, call.trace).cycles, original, function)
