"""The last pass of every inverse transform: two layers, the twist and the scale at once.

Each output is a weighted sum F + B of one coefficient from each quarter, F from the front two and
B from the back two. The output 64 words before it is a fourth root of unity times F - B.
"""

from dataclasses import dataclass

from gen.core.body import Body, Word, counted_loop, name_registers
from gen.core.emit import Function, Table
from gen.core.ranges import Range
from gen.families.mlkem.arithmetic import montgomery
from gen.families.mlkem.arithmetic.passes import QUARTER, load_words, places, twiddles, union
from gen.families.mlkem.arithmetic.roots import merging_weight, power

_ROOT = power(2 * QUARTER)


@dataclass(frozen=True)
class Merge:
    symbol: str  # of its table
    factor: int
    unroll: int
    wide: bool = True
    centred: bool = False  # gives every output its own weights, for the least range

    @property
    def _rows(self) -> range:
        """The quarters of the output that have weights."""
        return range(0 if self.centred else 2, 4)

    def table(self) -> Table:
        weights = [
            montgomery.constant(merging_weight(column + QUARTER * row, quarter) * self.factor, 32)
            for column in range(QUARTER)
            for row in self._rows
            for quarter in range(4)
        ]
        text = f"The four quarters' weights in an output word, times {self.factor} and 2^32."
        names = {
            4 * len(self._rows) * column: "output words "
            + ", ".join(str(column + QUARTER * row) for row in self._rows)
            for column in range(QUARTER)
        }
        return Table(self.symbol, ".hword", weights, text, names=names)

    def write(self, f: Function, bounds: Range) -> Range:
        """Wants q in r12, and in lr a count that is far from overflow."""
        f.comment(
            "Layers 6-7, the twist and the scale: an output is a weighted sum of one coefficient "
            f"from each quarter. From {bounds}."
        )
        root = {} if self.centred else {"root": "r10"}
        pool = name_registers(f, poly="r0", table="r1", **root, qinv="r11", q="r12", count="lr")
        f.load_address("table", self.symbol)
        montgomery.set_up_wide(f)
        if root:
            f.load_constant("root", _ROOT, f"{_ROOT}, a square root of -1")
        with counted_loop(f, "merge", pool, QUARTER // self.unroll, self.wide) as body:
            for column in reversed(range(self.unroll)):
                result = self._column(body, column, bounds)
        f.comment(f"Ends in {result}.")
        return result

    def _column(self, body: Body, column: int, bounds: Range) -> Range:
        width = 2 * len(self._rows)
        sums = bounds * montgomery.LARGEST_CONSTANT * 4
        where = places(column, QUARTER, 4, self.unroll)
        fetches = [
            twiddles(width * column + at, 2, width * self.unroll) for at in range(0, width, 2)
        ]
        words, weights = load_words(body, where, bounds, fetches.pop())
        front, back = _transpose(body, *words[:2]), _transpose(body, *words[2:])
        result = Range(0, 0)
        for row in reversed(self._rows):
            if row < 3:
                weights = body.load(*fetches.pop())[::-1]
            fronts = body.take(), weights[0]
            totals = fronts if self.centred else (body.take(), weights[1])
            for target, pair in zip(fronts, front, strict=True):
                body(f"smuad {target}, {pair}, {weights[0]}")
            for target, pair, partial in zip(totals, back, fronts, strict=True):
                body(f"smlad {target}, {pair}, {weights[1]}, {partial}")
            if self.centred:
                body.release(weights[1])
            else:
                for partial, total in zip(fronts, totals, strict=True):
                    body(f"rsb {partial}, {total}, {partial}, lsl #1", "F - B")
            outputs = {row: montgomery.reduce_pair_wide(body, *totals, sums)}
            body.store(outputs[row], where[row])
            if not self.centred:
                outputs[row - 2] = montgomery.multiply_pair_wide(body, *fronts, sums, "root")
                body.store(outputs[row - 2], where[row - 2])
            result |= union(outputs.values())
        body.release(*front, *back)
        return result


def _transpose(body: Body, a: Word, b: Word) -> tuple[str, str]:
    """Both even coefficients in one register, and both odd ones in another."""
    evens = body.take()
    body(f"pkhbt {evens}, {a}, {b}, lsl #16", "even coefficients")
    body(f"pkhtb {b}, {b}, {a}, asr #16", "odd coefficients")
    body.release(a)
    return evens, b.register
