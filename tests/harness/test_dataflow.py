"""The scheduler and allocator serve arithmetic that belongs to no family."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from gen.core.catalog import ROOT
from gen.dataflow.graph import WORD, Block, Home
from gen.dataflow.listing import Listing
from gen.dataflow.orders import OrderFile


def scaled_row(words):
    """x times one word, plus y, as in a row of a long product."""
    b = Block("row", reserved=("r0", "r1"))
    x, y = (
        b.read(name, Home(base, 0), (WORD,) * words) for name, base in (("x", "r0"), ("y", "r1"))
    )
    (factor,) = b.read("factor", Home("sp", 0), (WORD,))
    b.begin("sum")
    carry, total = b.constant(0), []
    for mine, its in zip(x, y, strict=True):
        word, carry = b.umaal(mine, factor, its, carry)
        total.append(word)
    result = b.step("{0} * {1} + {2}", "sum", (*total, carry), x, (factor,), y)
    b.write(result, Home("r1", 0), (WORD,) * (words + 1))
    return b


class Dataflow(unittest.TestCase):
    def test_it_loads_no_family(self):
        script = "import sys, gen.dataflow.search; print(*sys.modules)"
        loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
        self.assertIn("gen.dataflow.colour", loaded)
        self.assertNotIn("gen.families", loaded)

    def test_an_element_may_have_any_number_of_words(self):
        for words in (3, 12):
            listing = Listing(scaled_row(words), {})
            mnemonics = [each.text.split()[0].removesuffix(".w") for each in listing.code]
            counts = [mnemonics.count(name) for name in ("ldr", "umaal", "str")]
            self.assertEqual(counts, [2 * words + 1, words, words + 1])
            self.assertRegex(listing.formulas()[0], r"^sum = x \* factor \+ y, with its top word")

    def test_recorded_orders_are_read_back_and_refused_once_their_segment_changes(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        recorded = OrderFile(folder / "orders.txt")
        recorded.write({"row.sum": [0, 1, 2, 3]})
        self.assertEqual(
            Listing(scaled_row(3), recorded.read()).code, Listing(scaled_row(3), {}).code
        )
        with self.assertRaisesRegex(ValueError, "row.sum has changed"):
            Listing(scaled_row(4), recorded.read())
