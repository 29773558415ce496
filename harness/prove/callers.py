"""Checks that the contracts compose, for every row of a scheme's checks."""

from collections.abc import Sequence

from gen.core.profiles import DEFAULT_TUNING
from harness.prove.composition import Composer
from harness.prove.memory import Cell
from harness.prove.symbolic import Unproved
from harness.verify.rows import In, InOut, Out, OutStruct, Row, Scope
from harness.verify.scheme_checks import checks_of
from harness.verify.values import Values


def check_callers(composer: Composer, tuning: str, scheme: str) -> tuple[int, int]:
    """Returns the numbers of operations and of kernel calls checked, or raises Unproved.

    Byte strings may hold anything. A struct holds what the call that filled it may have left.
    Slow rows run in the default tuning alone.
    """
    composer.calls_checked = 0
    values = Values(composer.machine, (0,))
    structs: dict[str, list[Cell]] = {}
    rows = [row for row in checks_of(scheme).rows if row.proved]
    if tuning != DEFAULT_TUNING:
        rows = _without_slow_rows(rows)
    for row in rows:
        args = values.arguments(row)
        read = {n: p.name for n, p in enumerate(row.args) if isinstance(p, In | InOut)}
        filled = {n: p.name for n, p in enumerate(row.args) if isinstance(p, OutStruct | InOut)}
        given = {number: structs[name] for number, name in read.items() if name in structs}
        try:
            left = composer.check(row.function, args, given)
        except Unproved as error:
            raise Unproved(f"{row}: {error}") from None
        values.keep(row, args)
        structs |= {name: left[number] for number, name in filled.items()}
    return len(rows), composer.calls_checked


def _without_slow_rows(rows: Sequence[Row]) -> list[Row]:
    """Nor those that read what a dropped row would have written."""
    kept, missing = [], set[str]()
    for row in rows:
        read = {p.name for p in row.args if isinstance(p, In | InOut)}
        written = {p.name for p in row.args if isinstance(p, Out | OutStruct | InOut)}
        if row.scope is Scope.SLOW or read & missing:
            missing |= written
        else:
            missing -= written
            kept.append(row)
    return kept
