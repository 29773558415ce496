"""The polynomial kernels against the definition of the ring, and the generator's range checks."""

import unittest
from itertools import product

import numpy as np
from numpy.testing import assert_array_equal

from gen.core.emit import Function
from gen.core.profiles import PROFILES
from gen.core.ranges import Range
from gen.families.mlkem.arithmetic import fast_forward, fast_inverse, montgomery, plantard
from gen.families.mlkem.arithmetic.merge import Merge
from tests.oracles import mlkem_ring as oracle
from tests.oracles.mlkem_ring import N, Q, combine, memory, samples, transform, values
from tests.support import machine


class RingArithmetic(unittest.TestCase):
    def test_forward_transform_evaluates_at_the_gammas(self):
        for profile, p in product(PROFILES, samples(1 - Q, Q - 1)):
            assert_array_equal(transform(machine(profile), "tkem_ntt", p) % Q, oracle.ntt(p))

    def test_public_kernels_multiply_in_the_ring(self):
        operands = list(samples(1 - Q, Q - 1))
        for profile, (a, b) in product(PROFILES, zip(operands, operands[::-1], strict=True)):
            m = machine(profile)
            transformed = combine(m, "tkem_basemul", oracle.ntt(a), transform(m, "tkem_ntt", b))
            result = transform(m, "tkem_invntt", transformed)
            assert_array_equal(result % Q, oracle.ring_product(a, b), profile)

    def test_private_kernels_multiply_a_row_by_a_vector(self):
        m = machine("fast")
        forward = {"noise2": (4, 2), "noise3": (6, 3), "unsigned": (Q - 1, 0)}
        for k, (name, (most, offset)) in product((2, 3, 4), forward.items()):
            rows = list(samples(0, Q - 1, 1, k * N))[::-1]
            for row, vector in zip(rows, samples(0, most, 1, k * N), strict=True):
                a, b = row.reshape(k, N), vector.reshape(k, N)
                a_hat = np.concatenate([oracle.ntt(p) for p in a])
                b_hat = np.concatenate([transform(m, f"tkem_ntt_{name}", p) for p in b])
                result = transform(m, "tkem_invntt_dot", combine(m, f"tkem_dot{k}", a_hat, b_hat))
                expected = sum(map(oracle.ring_product, a, b - offset))
                assert_array_equal(result % Q, expected % Q, f"{name}, k = {k}")

    def test_unreduced_layers_survive_every_extreme_of_noise(self):
        for eta, quarters in product((2, 3), product((0, 2), repeat=4)):
            p = np.repeat(quarters, N // 4) * eta
            result = transform(machine("fast"), f"tkem_ntt_noise{eta}", p)
            assert_array_equal(result % Q, oracle.ntt(p - eta))

    def test_accumulation_changes_only_its_part_and_reduces_it(self):
        *_, a = samples(-4095, 4095)
        *_, start = samples(-32768, 32767)
        *_, b = samples(0, 4095)
        encoded = sum(int(x) << 12 * i for i, x in enumerate(b)).to_bytes(384, "little")
        expected = (start + oracle.ntt_product(a, b) * pow(2, -16, Q)) % Q
        for first, count in ((0, 16), (0, N), (48, 112), (240, 16)):
            part, acc = slice(first, first + count), memory(start)
            call = (
                "tkem_basemul_acc",
                acc,
                memory(a[part]),
                memory(np.frombuffer(encoded, "<i2")),
                first,
                count,
            )
            machine("compact").call(*call)
            result = values(acc)
            assert_array_equal(result[part] % Q, expected[part])
            self.assertLess(abs(result[part]).max(), 2 * Q)
            assert_array_equal(np.delete(result, part), np.delete(start, part))


class GeneratorBounds(unittest.TestCase):
    def test_noise_too_large_for_unreduced_layers_is_refused(self):
        with self.assertRaisesRegex(OverflowError, "transformed noise"):
            fast_forward.noise_layers(Function("f", []), eta=7, unroll=1)

    def test_an_input_that_would_borrow_between_halves_is_refused(self):
        f = Function("f", [])
        bounds = fast_forward.first_layers(f, Range.magnitude(2 * Q), unroll=1)
        with self.assertRaisesRegex(OverflowError, "a butterfly"):
            fast_forward.later_layers(f, bounds, fast_forward.table("t"), unroll=1, unbias=False)

    def test_wider_inputs_to_the_inverse_get_more_reductions(self):
        def length(most):
            f = Function("f", [])
            tables = fast_inverse.twiddle_table("t"), Merge("w", 1, unroll=1)
            fast_inverse.layers(f, Range.magnitude(most), *tables)
            return len(f.lines())

        self.assertLess(length(2100), length(2 * Q))
        self.assertLess(length(2 * Q), length(32767))

    def test_a_sum_too_large_for_montgomery_reduction_is_refused(self):
        with self.assertRaisesRegex(OverflowError, "Montgomery"):
            montgomery.reduced(Range.signed(32))

    def test_the_rounding_condition_matches_exhaustive_runs(self):
        x = np.arange(-32768, 32768)

        def exact(factor, rounding):
            fraction = ((plantard.constant(factor) * x >> 16) + rounding).astype(np.int16)
            return not np.any(((fraction.astype(np.int64) * Q >> 16) - factor * x) % Q)

        for rounding in (0, 2, plantard.ROUNDING, 19, 21):
            every = all(exact(pow(17, n, Q), rounding) for n in range(0, N, 5))
            self.assertEqual(every, plantard.fraction_is_exact(1, rounding), rounding)
