"""Hands a bound that needs a case split, such as that of a second carry, to Z3.

Z3 sees linear arithmetic: the definitions of the latest atoms, and the bounds of the rest. Only
atoms with few values are integers to it. Each of these relaxations admits more cases, never fewer.
"""

from collections.abc import Iterator
from functools import lru_cache

import z3

from gen.core.ranges import Range
from harness.prove.forms import Atom, Form
from harness.prove.symbolic import Value

# In each attempt: how many definitions to reveal, and how many values count as few.
_ATTEMPTS = ((24, 8), (64, 8), (24, 128))
_EFFORT = 2_000_000  # in Z3's own steps, so the verdict does not depend on the host's speed


def stays_within(value: Value, limits: Range) -> bool:
    if isinstance(value, int):
        return value in limits
    return any(_is_impossible("\n".join(_escape(value, limits, *a))) for a in _ATTEMPTS)


@lru_cache(maxsize=256)
def _is_impossible(claim: str) -> bool:
    """Each pass of a loop tends to make the same claims."""
    solver = z3.SimpleSolver()
    solver.set(rlimit=_EFFORT)
    solver.from_string(claim)
    return bool(solver.check() == z3.unsat)


def _escape(value: Form, limits: Range, most_definitions: int, few: int) -> Iterator[str]:
    """SMT-LIB for: the value lies outside the limits."""
    seen = set(value.terms)
    defined: list[tuple[Atom, Form]] = []
    undefined = {atom for atom in seen if atom.form is not None}
    while undefined and len(defined) < most_definitions:
        undefined.remove(atom := max(undefined, key=lambda atom: atom.serial))
        assert atom.form is not None
        defined.append((atom, atom.form))
        undefined |= {a for a in atom.form.terms if a not in seen and a.form is not None}
        seen.update(atom.form.terms)

    names = {atom: f"x{n}" for n, atom in enumerate(sorted(seen, key=lambda atom: atom.serial))}

    def linear(form: Form, *more: tuple[Atom, int]) -> str:
        terms = (f"(* {_number(c)} {names[atom]})" for atom, c in (*form.terms.items(), *more))
        return f"(+ {_number(form.constant)} {' '.join(terms)})"

    for atom, name in names.items():
        yield f"(declare-const {name} {'Int' if atom.high - atom.low < few else 'Real'})"
        yield f"(assert (<= {_number(atom.low)} {name} {_number(atom.high)}))"
    for atom, form in defined:
        yield f"(assert (<= 0.0 {linear(form, (atom, -atom.divisor))} {_number(atom.divisor - 1)}))"
    below, above = _number(limits.low - 1), _number(limits.high + 1)
    yield f"(assert (or (<= {linear(value)} {below}) (>= {linear(value)} {above})))"


def _number(value: int) -> str:
    """A real, so that Z3 never rounds a variable to make the sorts agree."""
    return f"{value}.0" if value >= 0 else f"(- {-value}.0)"
