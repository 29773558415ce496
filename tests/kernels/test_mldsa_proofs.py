"""The proof of the sparse product for fixed challenges, and faults that the proofs must find."""

import unittest
from dataclasses import replace

from gen.core.contracts import Proof
from gen.core.ranges import Range
from harness.prove.kernel import prove_kernel
from harness.prove.symbolic import Unproved
from tests.harness.test_prove import contract, patched
from tests.support import image


def with_challenge(positions, plus):
    """With c fixed, the addresses are too, and the prover covers every polynomial."""
    kernel = contract("compact", "mldsa_multiply_sparse")
    p, places, *scalars = kernel.args
    fixed = replace(places, before=tuple(Range(x, x) for x in positions))
    counts = (
        replace(s, proved_at=(n,)) for s, n in zip(scalars, (plus, len(positions)), strict=True)
    )
    return replace(kernel, args=(p, fixed, *counts), proof=Proof.ALGEBRA)


def first(profile, name, mnemonic):
    """The address of a kernel's first such instruction."""
    library = image(profile)
    at = library.symbol(f"tkem_{name}").address
    while (instruction := library.instruction(at)).detail.mnemonic.removesuffix(".w") != mnemonic:
        at += instruction.size
    return at


def with_bit_flipped(profile, name, mnemonic, byte, bit):
    at = first(profile, name, mnemonic) + byte
    return patched(profile, at, bytes([image(profile).read(at, 1)[0] ^ 1 << bit]))


class Proofs(unittest.TestCase):
    def test_the_sparse_product(self):
        """The positions meet every alignment, and wrap in the first and in the last window."""
        for positions, plus in (((*range(9), 128), 4), (range(248, 252), 0), (range(252, 256), 4)):
            prove_kernel(image("compact"), with_challenge(positions, plus))

    def test_a_table_that_does_not_go_on_with_the_negative(self):
        broken = with_bit_flipped("compact", "mldsa_multiply_sparse", "ssub16", 0, 6)  # sadd16
        with self.assertRaisesRegex(Unproved, "differs from the definition"):
            prove_kernel(broken, with_challenge([1], 1))

    def test_a_factor_that_misplaces_a_few_boundaries_of_decompose(self):
        """It is off by 64 in 2^30, which changes the result for fewer than one input in 100,000."""
        broken = with_bit_flipped("fast", "mldsa_decompose_88", "movw", 2, 6)
        with self.assertRaisesRegex(Unproved, "differs from the definition"):
            prove_kernel(broken, contract("fast", "mldsa_decompose_88"))

    def test_a_bound_that_is_off_by_one(self):
        for name in ("mldsa_count_large_18", "mldsa_subtract_parts_18"):
            kernel = contract("fast", name)

            def looser(bound, definition=kernel.definition, **others):
                return definition(bound=bound + 1, **others)

            with self.assertRaisesRegex(Unproved, "the result differs"):
                prove_kernel(image("fast"), replace(kernel, definition=looser))
