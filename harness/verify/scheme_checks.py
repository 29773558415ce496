"""What a file in harness/schemes/ holds, and how those files are found."""

import argparse
import importlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from harness.host.errors import HarnessError
from harness.host.paths import ROOT
from harness.verify.accumulation import Accumulation
from harness.verify.header import checked_prototypes, prototypes
from harness.verify.rows import Members, Row
from harness.verify.vectors import Reader


@dataclass(frozen=True)
class SchemeChecks:
    """`CHECKS` in harness/schemes/<scheme>.py. It is written by hand and owes nothing to gen/."""

    rows: Sequence[Row]
    readers: Mapping[str, Reader] = field(default_factory=dict)  # by a test vector's `op`
    # Cases in the form of test vectors, which run even when no folder of vectors is given.
    own_vectors: Callable[[], Iterable[Mapping[str, Any]]] = tuple
    vector_stride: int = 1  # builds other than the default play one case in so many
    accumulations: Sequence[Accumulation] = ()
    # Public calls that take too long for any row, each with the stand-in that runs its code.
    stand_ins: Mapping[str, str] = field(default_factory=dict)
    # Cases that take too long for `make verify`, and their readers. `make soak` plays them.
    long_vectors: Callable[[], Iterable[Mapping[str, Any]]] = tuple
    long_readers: Mapping[str, Reader] = field(default_factory=dict)

    @property
    def functions(self) -> list[str]:
        return sorted({row.function for row in self.rows})

    @property
    def entries(self) -> list[str]:
        """All that its rows and its test vectors may call."""
        return sorted({*self.functions, *self.stand_ins})


def scheme_names() -> list[str]:
    return sorted(path.stem for path in (ROOT / "harness/schemes").glob("[a-z]*.py"))


@cache
def checks_of(scheme: str) -> SchemeChecks:
    checks: SchemeChecks = importlib.import_module(f"harness.schemes.{scheme}").CHECKS
    for row in checks.rows:
        require_declared(row)
        # An output is public in a call that fails too.
        row.public_outputs.update(
            *(r.public_outputs for r in checks.rows if r.function == row.function)
        )
    return checks


def require_declared(row: Row) -> None:
    declared = checked_prototypes().get(row.function)
    shape = declared and (declared.returns_value, len(declared.parameters))
    members = sum(arg.count for arg in row.args if isinstance(arg, Members))
    if shape != (row.returns is not None, len(row.args) - members):
        raise HarnessError(f"thumbkem.h and harness/schemes/ disagree on {row.function}")


def require_a_row_for_each_call(schemes: Iterable[str]) -> None:
    listed: set[str] = set()
    for checks in map(checks_of, schemes):
        listed |= {*checks.functions}
        listed |= {call for call, stand_in in checks.stand_ins.items() if stand_in in listed}
    if missing := sorted(prototypes().keys() - listed):
        raise HarnessError(f"harness/schemes/ has no row for {', '.join(missing)}")


def _scheme(name: str) -> str:
    if name not in scheme_names():
        valid = " ".join(scheme_names())
        raise argparse.ArgumentTypeError(f"unknown scheme '{name}'; valid schemes: {valid}")
    return name


def add_scheme_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--scheme",
        action="append",
        dest="schemes",
        type=_scheme,
        help="check this scheme alone; may be repeated",
    )
