"""Proof by exhaustion: a value is a sum of tables, each over all values of the unknowns it reads.

Tables merge only when an operation mixes them, so the representation is itself the proof that an
output depends on nothing else. Equal steps at other positions reuse the same arrays.
"""

from collections.abc import Callable, Iterable
from functools import cache, reduce
from itertools import count, product
from math import prod
from operator import or_
from typing import Any

import numpy as np

from gen.core.ranges import Range
from harness.prove.symbolic import Domain, Symbolic, Unproved, Value, ones_between

Support = tuple[int, ...]  # the unknowns that a table reads, one for each axis, ascending
Array = Any  # of NumPy, holding int64 or, where those could overflow, Python's ints

_MOST_CASES = 1 << 22
_LARGEST_INT64 = 1 << 62


class Table:
    """Values from 0 to `high`, not all equal along any axis."""

    def __init__(self, values: Array) -> None:
        self.high = int(values.max())
        self.values, self.axes = values, tuple(range(values.ndim))
        self.ones = int(np.bitwise_or.reduce(self.values, axis=None))
        self._alignments: dict[int, int] = {}

    def alignment(self, divisor: int) -> int:
        """The offset after which the remainders lie closest together."""
        if divisor not in self._alignments:
            used = np.unique(self.values % divisor).tolist()
            gaps = zip([used[-1] - divisor, *used], used, strict=False)
            self._alignments[divisor] = -max(gaps, key=lambda gap: gap[1] - gap[0])[1]
        return self._alignments[divisor]


Term = tuple[Support, Table]
Layout = tuple[tuple[Table, tuple[int, ...]], ...]  # tables, and the common axes that each reads
Function = Callable[..., Array]


class Exhaustion(Domain):
    def __init__(self) -> None:
        self._unknowns = count()
        self._tables: dict[object, Table] = {}  # by content, and the unknowns' own by size
        self.tabulated = cache(self._tabulate)

    def unknown(self, name: str, bounds: Range) -> Value:
        """Bytes and words are strings of bits; anything else is one unknown."""
        size = bounds.high - bounds.low + 1
        if size > 2 and (bounds.low == 0 or size > _MOST_CASES) and size & size - 1 == 0:
            bits = (self.unknown(name, Range(0, 1)) << i for i in range(size.bit_length() - 1))
            return sum(bits) + bounds.low
        if size == 1:
            return bounds.low
        if size not in self._tables:
            _require_few(size)
            self._tables[size] = Table(np.arange(size))
        return Tables(self, {(next(self._unknowns),): self._tables[size]}, bounds.low)

    def require_equal(self, ours: Value, wanted: Value, modulus: int | None) -> None:
        difference = _merge_overlaps(ours - wanted)
        if modulus and isinstance(difference, Tables):
            parts = (
                self.apply(_remainder, [term], 0, modulus) for term in difference.terms.items()
            )
            difference = sum(parts) + difference.constant
        if not isinstance(difference, int) or (difference % modulus if modulus else difference):
            raise Unproved("differs from the definition")

    def require_within(self, value: Value, limits: Range) -> None:
        super().require_within(_merge_overlaps(value), limits)

    def apply(self, function: Function, terms: Iterable[Term], *numbers: int) -> Value:
        """function(arrays, *numbers), on every value of the unknowns that the terms read."""
        terms = list(terms)
        support = sorted({unknown for reads, _ in terms for unknown in reads})
        layout = tuple((table, tuple(map(support.index, reads))) for reads, table in terms)
        table, axes, offset = self.tabulated(function, layout, len(support), numbers)
        return Tables(self, {tuple(support[i] for i in axes): table}, offset) if table else offset

    def _tabulate(
        self, function: Function, layout: Layout, rank: int, numbers: tuple[int, ...]
    ) -> tuple[Table | None, tuple[int, ...], int]:
        """The result as a table, the axes that it depends on, and an offset."""
        values = function(_arrays(function, layout, rank, numbers), *numbers)
        offset = int(values.min())
        axes = tuple(axis for axis in range(rank) if _varies(values, axis))
        if not axes:
            return None, (), offset
        kept = values[tuple(slice(None) if axis in axes else 0 for axis in range(rank))] - offset
        kept = kept.astype(np.min_scalar_type(int(kept.max())))
        key = (kept.shape, tuple(kept.flat) if kept.dtype == object else kept.tobytes())
        if key not in self._tables:
            self._tables[key] = Table(kept)
        return self._tables[key], axes, offset


class Tables(Symbolic):
    __slots__ = ("constant", "domain", "terms")

    def __init__(self, domain: Exhaustion, terms: dict[Support, Table], constant: int) -> None:
        self.domain, self.terms, self.constant = domain, terms, constant

    def bounds(self) -> tuple[int, int]:
        return self.constant, self.constant + sum(table.high for table in self.terms.values())

    def possible_ones(self) -> int:
        masks = [self.constant, *(table.ones for table in self.terms.values())]
        union = reduce(or_, masks)
        return union if union == sum(masks) else ones_between(union & -union, *self.bounds())

    def __add__(self, other: Value) -> Value:
        if isinstance(other, int):
            return Tables(self.domain, self.terms, self.constant + other) if other else self
        shared = [reads for reads in other.terms if reads in self.terms]
        terms = self.terms | other.terms
        for reads in shared:
            del terms[reads]
        constant = self.constant + other.constant
        pairs = ([(reads, self.terms[reads]), (reads, other.terms[reads])] for reads in shared)
        sums = (self.domain.apply(_sum, pair) for pair in pairs)
        return sum(sums, self._like(terms, constant))

    def __mul__(self, other: Value) -> Value:
        if isinstance(other, int):
            if other in (0, 1):
                return self if other else 0
            return self._each(self.terms, _scale, lambda _: (other,)) + self.constant * other
        pairs = product(self.terms.items(), other.terms.items())
        products = (self.domain.apply(_product, pair) for pair in pairs)
        crossed = self * other.constant + (other - other.constant) * self.constant
        return sum(products) + crossed

    def __floordiv__(self, divisor: int) -> Value:
        small = {reads: table for reads, table in self.terms.items() if table.high < divisor}
        large = {reads: table for reads, table in self.terms.items() if table.high >= divisor}

        def numbers(table: Table) -> tuple[int, int]:
            return table.alignment(divisor), divisor

        added = sum(table.alignment(divisor) for table in large.values())
        rest = self._each(large, _remainder, numbers) + self._like(small, self.constant - added)
        return self._each(large, _quotient, numbers) + _floor_of_small(rest, divisor)

    def _each(
        self,
        terms: dict[Support, Table],
        function: Function,
        numbers: Callable[[Table], tuple[int, ...]],
    ) -> Value:
        """The sum of the function over single tables."""
        results, constant, narrowed = {}, 0, []
        for reads, table in terms.items():
            key = (function, ((table, table.axes),), len(reads), numbers(table))
            result, axes, offset = self.domain.tabulated(*key)
            constant += offset
            if result and len(axes) == len(reads):
                results[reads] = result
            elif result:
                narrowed.append(self._like({tuple(reads[i] for i in axes): result}, 0))
        return sum(narrowed, self._like(results, constant))

    def _like(self, terms: dict[Support, Table], constant: int) -> Value:
        return Tables(self.domain, terms, constant) if terms else constant


def _floor_of_small(value: Value, divisor: int) -> Value:
    """Leaves out the low fields that cannot carry into the others, and merges those that stay."""
    if isinstance(value, int):
        return value // divisor
    low, high = value.bounds()
    if low // divisor == high // divisor:
        return low // divisor
    step = divisor & -divisor
    while (step := step // 2) > 1:
        below = sum(min(table.high, table.ones % step) for table in value.terms.values())
        if low % step + below < step:
            return value // step // (divisor // step)
    merged = _merge_overlaps(value)
    if isinstance(merged, int) or len(merged.terms) < len(value.terms):
        return merged // divisor
    carried, offset = divmod(low, divisor)
    return value.domain.apply(_quotient, value.terms.items(), offset, divisor) + carried


def _merge_overlaps(value: Value) -> Value:
    """The same value, as tables that share no unknown: its bounds are then attained."""
    if isinstance(value, int):
        return value
    groups: list[tuple[set[int], list[Term]]] = []
    for term in value.terms.items():
        touched = [group for group in groups if not group[0].isdisjoint(term[0])]
        groups = [group for group in groups if group[0].isdisjoint(term[0])]
        reads = set(term[0]).union(*(group[0] for group in touched))
        groups.append((reads, [term, *(other for group in touched for other in group[1])]))
    return sum(value.domain.apply(_sum, terms) for _, terms in groups) + value.constant


def _arrays(function: Function, layout: Layout, rank: int, numbers: tuple[int, ...]) -> list[Array]:
    """The tables along their common axes, in a type in which the function cannot overflow."""
    sizes = {a: n for table, axes in layout for a, n in zip(axes, table.values.shape, strict=True)}
    _require_few(prod(sizes.values()))
    largest = (prod if function is _product else sum)(table.high for table, _ in layout)
    largest = largest * abs(numbers[0]) if function is _scale else largest + sum(map(abs, numbers))
    exact_type = np.int64 if largest < _LARGEST_INT64 else object
    return [
        table.values.astype(exact_type).reshape([sizes[a] if a in axes else 1 for a in range(rank)])
        for table, axes in layout
    ]


def _varies(values: Array, axis: int) -> bool:
    slices = np.moveaxis(values, axis, 0)
    return bool((slices[1:] != slices[:-1]).any())


def _require_few(cases: int) -> None:
    if cases > _MOST_CASES:
        raise Unproved(f"a value depends on {cases:,} cases, too many to try them all")


def _sum(arrays: list[Array]) -> Array:
    return sum(arrays[1:], arrays[0])


def _product(arrays: list[Array]) -> Array:
    return arrays[0] * arrays[1]


def _scale(arrays: list[Array], factor: int) -> Array:
    return arrays[0] * factor


def _quotient(arrays: list[Array], offset: int, divisor: int) -> Array:
    return (_sum(arrays) + offset) // divisor


def _remainder(arrays: list[Array], offset: int, divisor: int) -> Array:
    return (arrays[0] + offset) % divisor
