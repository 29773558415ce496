"""Puts a contract into sentences, for assembly banners, headers and the manual."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from gen.core.catalog import moduli_of
from gen.core.contracts import Bounds, Buffer, Kernel, Modulus, Scalar
from gen.core.ranges import Range


def lines(kernel: Kernel) -> list[str]:
    rows = [(arg.name, argument(arg, kernel)) for arg in kernel.args]
    return [summary(kernel), *_labelled(rows), timing(kernel)]


def convention(takes: str, gives: str, clobbers: str) -> list[str]:
    """Banner lines for a routine that does not follow the procedure call standard."""
    return _labelled([("In", takes), ("Out", gives), ("Clobbered", clobbers)])


def summary(kernel: Kernel) -> str:
    """With the value of each modulus that the description calls by its letter."""
    text = " ".join([kernel.summary, *(argument(arg, kernel) for arg in kernel.args)])
    used = [m for m in _lettered(kernel) if re.search(rf"(?<![A-Za-z_]){m.letter}\b", text)]
    values = [f"{modulus.letter} = {_number(modulus)}" for modulus in used]
    return kernel.summary + (f" Here {_listed(values, 'and')}." if values else "")


def argument(arg: Buffer | Scalar, kernel: Kernel) -> str:
    if isinstance(arg, Scalar):
        return f"A {'secret' if arg.secret else 'public'} number in {arg.values}."
    role = (
        "input and output"
        if arg.is_read and arg.is_written
        else "input"
        if arg.is_read
        else "output"
    )
    alignment = "of any alignment" if arg.align == 1 else f"aligned to {arg.align} bytes"
    sentences = [f"{'An' if arg.secret else 'A public'} {role}, {alignment}."]
    if arg.is_read and arg.before is not None:
        sentences.append(f"On entry, {_bounds(arg.before, arg)}.")
    if arg.is_written and arg.after is not None:
        sentences.append(f"On return, {_bounds(arg.after, arg)}.")
    if arg.is_written and arg.modulus:
        name = next((m.letter for m in _lettered(kernel) if m == arg.modulus), _number(arg.modulus))
        sentences.append(f"The result is defined modulo {name}.")
    if arg.note:
        sentences.append(arg.note if arg.note.endswith(".") else f"Note: {arg.note}.")
    if arg.may_alias:
        sentences.append(f"It may be the same buffer as {_listed(arg.may_alias, 'or')}.")
    return " ".join(sentences)


def timing(kernel: Kernel) -> str:
    inputs = [arg for arg in kernel.args if isinstance(arg, Scalar) or arg.is_read]
    if secrets := [arg.name for arg in inputs if arg.secret]:
        return f"The running time does not depend on {_listed(secrets, 'or')}."
    return "It takes no secret input."


def _lettered(kernel: Kernel) -> list[Modulus]:
    """The moduli whose letter is not also the name of an argument."""
    return [m for m in moduli_of(kernel) if m.letter not in ("", *(a.name for a in kernel.args))]


def _labelled(rows: Sequence[tuple[str, str]]) -> list[str]:
    width = max((len(label) for label, _ in rows), default=0) + 1
    return [f"{label + ':':{width}} {text}" for label, text in rows]


def _listed(words: Iterable[str], conjunction: str) -> str:
    *others, last = words
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def _bounds(bounds: Bounds, buffer: Buffer) -> str:
    """A tuple of ranges repeats along the buffer."""
    ranges = (bounds,) if isinstance(bounds, Range) else bounds
    if len(set(ranges)) == 1:
        return f"every element lies in {ranges[0]}"
    if ranges == ranges[:2] * (len(ranges) // 2):
        return f"the elements of even index lie in {ranges[0]} and the others in {ranges[1]}"
    (usual, _), *rarer = Counter(ranges).most_common()
    clauses = []
    for limits, count in rarer:
        indices = _listed((str(at) for at, own in enumerate(ranges) if own == limits), "and")
        which = f"element {indices} lies" if count == 1 else f"elements {indices} lie"
        clauses.append(f"{which} in {limits}")
    clauses.append(f"the others in {usual}")
    repeats = f"in each group of {len(ranges)}, " * (buffer.length != len(ranges))
    return repeats + _listed(clauses, "and")


def _number(value: int) -> str:
    """A large number that is close to a power of two is clearer as their difference."""
    bits = (value - 1).bit_length()
    shortfall = 2**bits - value
    if bits < 16 or shortfall >= 256:
        return str(int(value))
    return f"2^{bits} - {shortfall}" if shortfall else f"2^{bits}"
