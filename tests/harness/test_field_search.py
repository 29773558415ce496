"""The search for orders of the field's instructions still finds cheap ones, and repeats itself."""

import unittest

from gen.dataflow.plan import Annealing, plan
from gen.families.curve25519.radix32 import blocks
from gen.families.curve25519.radix32.orders import ORDERS


class Search(unittest.TestCase):
    def test_a_seeded_search_comes_close_to_the_recorded_order(self):
        for name in ("mul", "sqr"):
            block = blocks.single(name)
            recorded, as_written = plan(block, ORDERS.read()).cost, plan(block, {}).cost
            found = plan(block, {}, Annealing(moves=60_000, heat=0.5, seed=1))
            self.assertLess(found.cost, as_written, name)
            self.assertLessEqual(found.cost, 1.05 * recorded, name)
            self.assertEqual(plan(block, found.orders).cost, found.cost, name)

    def test_the_seed_alone_decides_the_order(self):
        block = blocks.single("sqr")
        first, again, other = (
            plan(block, {}, Annealing(moves=3000, heat=0.5, seed=seed)).orders for seed in (1, 1, 2)
        )
        self.assertEqual(first, again)
        self.assertNotEqual(first, other)
