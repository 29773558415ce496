"""Straight-line code as a dataflow graph, with no order, registers, loads or stores yet."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from gen.core.ranges import Range

WORD = Range.unsigned(32)

Value = int
Element = tuple[Value, ...]  # words, least significant first


@dataclass(frozen=True)
class Home:
    """Where an input or output of a block lies in memory."""

    base: str
    offset: int


@dataclass(frozen=True)
class Op:
    """One instruction. `text` names its results {0}, {1}, and its sources by the next numbers."""

    text: str
    results: tuple[Value, ...]
    sources: tuple[Value, ...] = ()
    addends: tuple[Value, ...] = ()  # UMAAL reads these from the registers of its results
    sets_carry: bool = False
    reads_carry: bool = False
    # A product takes its addends from the words waiting in its column, whichever they are by then.
    column: int | None = None
    feeds: int | None = None  # the last result waits in this column, and a first in the one below


@dataclass(frozen=True)
class Column:
    """Words of one weight in a long product, which its multiplications add up on the way."""

    total: Value
    has_umull: bool  # it is two words short, so one product starts from zero


@dataclass(frozen=True)
class Step:
    """One operation on elements, for comments. `formula` names its operands {0}, {1} and so on."""

    formula: str
    name: str
    operands: tuple[tuple[Value, ...], ...]
    result: Element


@dataclass
class Segment:
    """The instructions that the search may interleave: at most one long product, and some sums."""

    name: str
    ops: list[Op] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)


class Block:
    """Code that starts and ends with everything in memory, but for at most one element."""

    def __init__(self, name: str, reserved: tuple[str, ...] = ()) -> None:
        self.name = name
        self.reserved = reserved  # registers that hold pointers throughout
        self.ranges: list[Range] = []
        self.labels: dict[Value, str] = {}
        self.inputs: dict[Value, Home] = {}
        self.outputs: dict[Value, Home] = {}
        self.arriving: dict[Value, str] = {}  # in these registers at the start
        self.leaving: dict[Value, str] = {}  # and at the end
        self.columns: list[Column] = []
        self.segments: list[Segment] = []

    @property
    def has_fixed_registers(self) -> bool:
        return bool(self.arriving or self.leaving)

    def value(self, bounds: Range = WORD) -> Value:
        self.ranges.append(bounds.within(WORD, f"a word of {self.name}"))
        return len(self.ranges) - 1

    def begin(self, segment: str) -> None:
        self.segments.append(Segment(f"{self.name}.{segment}"))

    def append(self, op: Op) -> None:
        self.segments[-1].ops.append(op)

    def op(self, text: str, *sources: Value, bounds: Range = WORD) -> Value:
        result, mnemonic = self.value(bounds), text.split()[0]
        sets = mnemonic in ("adds", "adcs", "subs", "sbcs")
        reads = mnemonic.startswith(("adc", "sbc"))
        self.append(Op(text, (result,), sources, sets_carry=sets, reads_carry=reads))
        return result

    def constant(self, number: int) -> Value:
        return self.op(f"mov {{0}}, #{number}", bounds=Range(number, number))

    def umaal(self, a: Value, b: Value, c: Value, d: Value) -> tuple[Value, Value]:
        """The low and high word of a b + c + d."""
        total = self.ranges[a] * self.ranges[b] + self.ranges[c] + self.ranges[d]
        low, high = self.value(), self.value(total >> 32)
        self.append(Op("umaal {0}, {1}, {2}, {3}", (low, high), (a, b), (c, d)))
        return low, high

    def step(
        self, formula: str, name: str, result: Element, *operands: tuple[Value, ...]
    ) -> Element:
        self.segments[-1].steps.append(Step(formula, name, operands, result))
        self._label(result, name)
        return result

    def read(self, name: str, home: Home, ranges: tuple[Range, ...]) -> tuple[Value, ...]:
        words = tuple(self.value(bounds) for bounds in ranges)
        self.inputs |= _homes(words, home)
        self._label(words, name)
        return words

    def write(self, words: Element, home: Home, ranges: tuple[Range, ...]) -> None:
        self._require_within(words, ranges)
        self.outputs |= _homes(words, home)

    def receive(self, name: str, registers: Sequence[str], ranges: tuple[Range, ...]) -> Element:
        words = tuple(self.value(bounds) for bounds in ranges)
        self.arriving = dict(zip(words, registers, strict=True))
        self._label(words, name)
        return words

    def leave(self, words: Element, registers: Sequence[str], ranges: tuple[Range, ...]) -> None:
        self._require_within(words, ranges)
        self.leaving = dict(zip(words, registers, strict=True))

    def name_of(self, *words: Value) -> str:
        return self.labels[words[0]].partition("[")[0]

    def _require_within(self, words: Element, ranges: tuple[Range, ...]) -> None:
        for word, limit in zip(words, ranges, strict=True):
            self.ranges[word].within(limit, self.labels[word])

    def _label(self, words: tuple[Value, ...], name: str) -> None:
        self.labels |= {w: f"{name}[{i}]" if len(words) > 1 else name for i, w in enumerate(words)}


def _homes(words: tuple[Value, ...], home: Home) -> dict[Value, Home]:
    return {word: Home(home.base, home.offset + 4 * i) for i, word in enumerate(words)}
