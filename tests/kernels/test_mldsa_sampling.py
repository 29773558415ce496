"""ML-DSA's samplers on scripted streams, which hold what SHAKE would hardly ever give."""

import random
import unittest
from dataclasses import replace
from itertools import product

from gen.core.contracts import Proof
from gen.core.ranges import Range
from harness.host.cases import Case, random_case
from harness.host.equivalence import check_case
from harness.host.kernels import Placement, run
from harness.prove.kernel import prove_kernel
from harness.prove.symbolic import Unproved
from tests.harness.test_prove import contract
from tests.support import image, machine

Q = 8380417
MATRIX_SAMPLERS = (
    ("fast", "mldsa_sample_entry_4x4"),
    ("fast", "mldsa_sample_entry_8x7"),
    ("fast", "mldsa_sample_multiply"),
    ("compact", "mldsa_sample_multiply24"),
)


def lanes_of(fields, width):
    """The stream of these fields, with each 64 bits as its even bits and then its odd bits."""
    bits = "".join(f"{field:0{width}b}"[::-1] for field in fields)
    return [
        int(bits[at : at + 64][o::2][::-1], 2) for at in range(0, len(bits), 64) for o in (0, 1)
    ]


def scripts():
    """Blocks of 56 candidates, with rejections alone, in long runs and everywhere."""
    rng = random.Random(0)
    runs = [(0, 0), (0, 56), (0, 55), (1, 56), (3, 30), (8, 16), (47, 56)]
    for first, end in (*runs, *((at, at + 1) for at in range(16))):
        good, bad = (0, Q - 1, rng.randrange(Q)), (Q, Q + 1, 2**23 - 1)
        values = (rng.choice(bad if first <= i < end else good) for i in range(56))
        yield [value + rng.choice((0, 2**23)) for value in values]


class Matrix(unittest.TestCase):
    def check(self, profile, name, candidates, wanted):
        kernel = contract(profile, name)
        inputs = random_case(kernel, wanted, {"wanted": wanted}).inputs
        case = Case(name, {"wanted": wanted}, {**inputs, "lanes": lanes_of(candidates, 24)})
        check_case(machine(profile), kernel, case, Placement(offset=wanted % 4))
        return run(machine(profile), kernel, case)

    def test_runs_of_rejections_with_any_number_left_to_sample(self):
        for (profile, name), candidates in product(MATRIX_SAMPLERS, scripts()):
            for wanted in (1, 7, 8, 9, 33, 55, 56, 256):
                accepted = [x % 2**23 for x in candidates if x % 2**23 < Q][:wanted]
                outcome = self.check(profile, name, candidates, wanted)
                self.assertEqual(outcome.call.value, len(accepted))
                if name.endswith("4x4"):
                    self.assertEqual(outcome.outputs["out"][::16][: len(accepted)], accepted)

    def test_every_bit_of_a_group_reaches_its_place(self):
        """Candidates are made by XORs, shifts and masks, so single bits speak for all values."""
        for (profile, name), bit in product(MATRIX_SAMPLERS[1:], range(24)):
            for diagonal in (range(0, 56, 9), (7,)):
                self.check(profile, name, [(i in diagonal) << bit for i in range(56)], 56)
            self.check(profile, name, [1 << bit] * 56, 7)

    def prove(self, profile, name, candidates, **total):
        """With the public stream fixed, the path is too, and the prover covers all secrets."""
        kernel = contract(profile, name)
        first, v, lanes, wanted = kernel.args
        fixed = tuple(Range(word, word) for word in lanes_of(candidates, 24))
        args = (
            replace(first, **total),
            v,
            replace(lanes, before=fixed),
            replace(wanted, proved_at=(15, 256)),
        )
        prove_kernel(image(profile), replace(kernel, args=args, proof=Proof.ALGEBRA))

    def test_products_and_their_bounds_hold_for_all_secrets(self):
        for sampler, candidates in product(MATRIX_SAMPLERS[2:], list(scripts())[:5]):
            self.prove(*sampler, candidates)

    def test_a_term_is_no_larger_than_the_contract_says(self):
        sampler, largest = MATRIX_SAMPLERS[2], [Q - 1] * 56
        term = contract(*sampler).buffers[0].grows_by
        self.prove(*sampler, largest, before=Range(0, 0), after=term)
        with self.assertRaisesRegex(Unproved, "may reach"):
            self.prove(*sampler, largest, before=Range(0, 0), after=Range.magnitude(Q // 2))


class Secrets(unittest.TestCase):
    def sample(self, eta, nibbles):
        """The three kernels, on as many blocks as it takes."""

        def call(name, scalars, **inputs):
            kernel, case = contract("fast", f"mldsa_{name}"), Case(name, scalars, inputs)
            check_case(machine("fast"), kernel, case, Placement())
            return run(machine("fast"), kernel, case)

        kept = []
        while (wanted := 256 - len(kept)) > 0:
            lanes = lanes_of([next(nibbles) for _ in range(272)], 4)
            marks = call(f"reject_nibbles_{eta}", {}, lanes=lanes).outputs
            room = [0] * (wanted + 15)
            outcome = call("keep_nibbles", {"wanted": wanted}, out=room, lanes=lanes, **marks)
            kept += outcome.outputs["out"][: outcome.call.value]
        return bytes(call(f"pack_nibbles_{eta}", {}, nibbles=kept[:256]).outputs["out"])

    def test_runs_of_rejections(self):
        rng = random.Random(0)
        for (eta, limit, width), (first, length) in product(
            ((2, 15, 3), (4, 9, 4)), ((0, 0), (0, 272), (5, 900), (255, 600), (250, 22))
        ):
            stream = [rng.randrange(limit if i < first else 16) for i in range(2000)]
            stream[first:first] = [rng.randrange(limit, 16) for _ in range(length)]
            s = [2 - n % 5 if eta == 2 else 4 - n for n in stream if n < limit][:256]
            expected = sum(eta - x << width * i for i, x in enumerate(s))
            self.assertEqual(
                self.sample(eta, iter(stream)), expected.to_bytes(32 * width, "little")
            )
