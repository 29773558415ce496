"""The message schedule of a chain's block, as straight-line code.

W[t] is a sum of four terms. Those of zero words are dropped, and those that no step changes
are added up once for the whole chain. Every word has a slot in the frame.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gen.core.emit import Function
from gen.families.sha2.definition import SHA256
from gen.families.sha2.sha256 import RING, small_sigma

_POOL = (*RING, "words", "constants", "second", "third")


class Term(NamedTuple):
    slot: int
    sigma: int | None = None


class Sum(NamedTuple):
    slot: int
    terms: tuple[Term, ...]
    name: str


@dataclass(frozen=True)
class Plan:
    once: list[Sum]
    each_step: list[Sum]


def plan(varying: range, zero: range, spare_slots: Iterable[int]) -> Plan:
    """The ranges are of words of the block. A spare slot can hold the fixed part of a word."""
    varies, once, each_step, spare = set(varying), [], [], iter(spare_slots)
    for t in range(16, SHA256.rounds):
        terms = (Term(t - 16), Term(t - 7), Term(t - 15, 0), Term(t - 2, 1))
        changing = tuple(term for term in terms if term.slot in varies)
        fixed = tuple(term for term in terms if term.slot not in varies and term.slot not in zero)
        if not changing:
            once.append(Sum(t, fixed, f"W[{t}]"))
            continue
        saves_work = len(fixed) > 1 or any(term.sigma is not None for term in fixed)
        if saves_work and (part := next(spare, None)) is not None:
            once.append(Sum(part, fixed, f"the fixed part of W[{t}]"))
            fixed = (Term(part),)
        each_step.append(Sum(t, fixed + changing, f"W[{t}]"))
        varies.add(t)
    return Plan(once, each_step)


class Style(NamedTuple):
    most_unstored: int = len(_POOL)  # a word cannot be evicted until it is stored
    is_wide: bool = True  # no instruction has 16 bits, so none straddles a fetch


class Summer:
    """Computes sums in order and stores each. It evicts the word whose next use is furthest.

    A store waits for the next run of loads, after which it is free, or else for the next sum.
    """

    def __init__(self, f: Function, held: Mapping[int, str], style: Style) -> None:
        """`held` has the words that start in registers, and have yet to be stored."""
        self._style, self._width = style, ".w" * style.is_wide
        self._f, self._held, self._unstored = f, dict(held), list(held)
        self._uses: dict[int, list[int]] = {}

    def write(self, sums: Sequence[Sum]) -> None:
        for time, each in enumerate(sums):
            for term in each.terms:
                self._uses.setdefault(term.slot, []).append(time)
        for each in sums:
            self._write_sum(each)
        while self._unstored:
            self._store(self._unstored[0])

    def _write_sum(self, each: Sum) -> None:
        f, needed = self._f, [term.slot for term in each.terms]
        missing = [slot for slot in dict.fromkeys(needed) if slot not in self._held]
        for slot in missing:
            self._held[slot] = self._free_register(needed)
        for slot in missing:
            f(f"ldr{self._width} {self._held[slot]}, [sp, #{4 * slot}]", _name(slot))
        for slot in needed:
            self._uses[slot].pop(0)
        plain = [term.slot for term in each.terms if term.sigma is None]
        spent = next((slot for slot in plain if not self._uses[slot]), None)
        if self._unstored:
            self._store(spent if spent in self._unstored else self._unstored[0])
        while len(self._unstored) > self._style.most_unstored:
            self._store(self._unstored[0])

        total = self._free_register(needed) if spent is None else self._held[spent]
        addends = [self._held[slot] for slot in plain if slot != spent]
        so_far = total if spent is not None else addends.pop() if addends else None
        for slot, sigma in each.terms:
            if sigma is not None:
                small_sigma(f, sigma, self._held[slot], f"sigma{sigma}({_name(slot)})")
                if so_far == total and addends:
                    f(f"umaal {total}, first, {addends.pop()}, one")
                else:
                    f(
                        f"add{self._width} {total}, {so_far}, first"
                        if so_far
                        else f"mov.w {total}, first"
                    )
                so_far = total
        for addend in addends:
            f(f"add.w {total}, {so_far}, {addend}")
            so_far = total
        self._held = {slot: name for slot, name in self._held.items() if name != total}
        self._held[each.slot] = total
        self._unstored.append(each.slot)

    def _free_register(self, needed: Sequence[int]) -> str:
        if free := [name for name in _POOL if name not in self._held.values()]:
            return free[0]
        stored = (s for s in self._held if s not in needed and s not in self._unstored)
        return self._held.pop(max(stored, key=lambda s: min(self._uses.get(s) or [SHA256.rounds])))

    def _store(self, slot: int) -> None:
        self._unstored.remove(slot)
        self._f(f"str{self._width} {self._held[slot]}, [sp, #{4 * slot}]", _name(slot))


def _name(slot: int) -> str:
    return f"W[{slot}]" if slot < SHA256.rounds else "a fixed part"
