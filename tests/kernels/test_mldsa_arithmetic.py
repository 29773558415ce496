"""ML-DSA's arithmetic against the definition of its ring, and its proofs against broken code."""

import unittest
from dataclasses import replace
from itertools import product

import numpy as np
from numpy.testing import assert_array_equal

from gen.core.ranges import Range
from harness.emulator.machine import Memory
from harness.prove.kernel import prove_kernel
from harness.prove.symbolic import Unproved
from tests.harness.test_prove import contract, patched, without
from tests.support import image, machine

N, Q = 256, 2**23 - 2**13 + 1
BACKENDS = (("fast", "tkem_"), ("compact", "tkem_"), ("fast", "tkem_ref_"))

# FIPS 204, section 7.5: coefficient i of a transform is the value at 1753^(2 BitRev8(i) + 1).
POINTS = [pow(1753, 2 * int(f"{i:08b}"[::-1], 2) + 1, Q) for i in range(N)]
POWERS = np.array([[pow(point, j, Q) for j in range(N)] for point in POINTS])


def evaluate(p):
    return POWERS @ (p % Q) % Q


def ring_product(a, b):
    """Exact, modulo X^256 + 1 alone."""
    full = np.append(np.convolve(a, b), 0)
    return full[:N] - full[N:]


def samples(most, length=N):
    rng = np.random.default_rng(most)
    yield np.full(length, most)
    yield rng.choice((-most, most), length)
    yield rng.integers(-most, most + 1, length)


def call(backend, name, *arguments):
    """Returns the first argument as the call leaves it. Bytes stay bytes."""
    profile, prefix = backend
    buffers = [Memory(a if isinstance(a, bytes) else a.astype("<i4").tobytes()) for a in arguments]
    machine(profile).call(f"{prefix}mldsa_{name}", *buffers)
    first = bytes(buffers[0].data)
    return first if isinstance(arguments[0], bytes) else np.frombuffer(first, "<i4").astype(int)


class Ring(unittest.TestCase):
    def test_the_transform_evaluates_at_the_roots(self):
        for backend, p in product(BACKENDS, samples(2**23)):
            assert_array_equal(call(backend, "ntt", p) % Q, evaluate(p), str(backend))

    def test_the_inverse_interpolates_the_largest_sums(self):
        for backend, p in product(BACKENDS, samples(15 * Q)):
            result = evaluate(call(backend, "invntt", p))
            assert_array_equal(result, p % Q * (2**32 % Q) % Q, str(backend))

    def test_products_below_a_quarter_of_q_are_exact(self):
        for backend, a, b in product(BACKENDS, samples(1), samples(Q // 4 // N)):
            factors = [call(backend, "ntt", p) for p in (a, b)]
            result = call(backend, "invntt", call(BACKENDS[0], "multiply", a, *factors))
            assert_array_equal(result, ring_product(a, b), str(backend))

    def test_a_matrix_times_a_vector(self):
        rng = np.random.default_rng(0)
        for backend, (rows, columns) in product(BACKENDS[1:], ((4, 4), (6, 5), (8, 7))):
            matrix = rng.integers(0, Q, (rows, columns, N))
            vector = rng.integers(-(2**19), 2**19, (rows, N))
            cached = np.array([[evaluate(p) for p in row] for row in matrix]).transpose(2, 0, 1)
            w = np.concatenate([call(backend, "ntt", p) for p in vector])
            w = call(backend, f"matrix_product_{rows}x{columns}", w, cached).reshape(rows, N)
            for ours, row in zip(w, matrix, strict=True):
                expected = sum(map(ring_product, row, vector[:columns]))
                assert_array_equal(call(backend, "invntt", ours) % Q, expected % Q)

    def test_a_packed_factor_gives_the_same_product(self):
        for backend, a, b in product(BACKENDS[1:], samples(6 * Q), samples(6 * Q - 1)):
            result = call(backend, "multiply24", a, call(backend, "store24_reduced", bytes(768), b))
            assert_array_equal(result % Q, call(BACKENDS[0], "multiply", a, a, b) % Q)

    def test_a_hidden_factor_gives_the_same_product_and_spares_its_carriers(self):
        cases = product(BACKENDS[::2], samples(6 * Q), samples(6 * Q - 1, 3 * N))
        for backend, b, before in cases:
            a, carriers = b[::-1], call(backend, "hide", before, b)
            assert_array_equal(carriers % Q, before % Q)
            result = call(backend, "multiply_hidden", a, carriers)
            assert_array_equal(result % Q, call(BACKENDS[0], "multiply", a, a, b) % Q)


class Proofs(unittest.TestCase):
    def test_a_dropped_reduction_of_the_sums(self):
        with self.assertRaisesRegex(Unproved, "overflow"):
            prove_kernel(without("fast", "mldsa_invntt", "mls"), contract("fast", "mldsa_invntt"))

    def test_a_wrong_twiddle(self):
        for name, table in (("ntt", "forward"), ("ntt", "innermost"), ("invntt", "inverse")):
            at = image("fast").symbol(f"tkem_mldsa_{table}_twiddles").address + 496 * (
                name == "ntt"
            )
            broken = patched("fast", at, bytes([image("fast").read(at, 1)[0] ^ 1]))
            with self.subTest(table), self.assertRaises(Unproved):
                prove_kernel(broken, contract("fast", f"mldsa_{name}"))

    def test_ranges_that_do_not_hold(self):
        for name, change in (
            ("mldsa_ntt", {"after": Range.magnitude(4 * Q)}),
            ("mldsa_invntt", {"after": Range.magnitude(Q // 2)}),
            ("mldsa_invntt", {"before": Range.magnitude(17 * Q)}),
        ):
            kernel = contract("fast", name)
            with self.subTest(change), self.assertRaises(Unproved):
                args = (replace(kernel.buffers[0], **change),)
                prove_kernel(image("fast"), replace(kernel, args=args))
