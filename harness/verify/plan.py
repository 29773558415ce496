"""The known results of one scheme, which are found once and then serve every build."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from harness.emulator.machine import Machine
from harness.host.errors import HarnessError
from harness.verify.answers import Answer
from harness.verify.builds import DEFAULT
from harness.verify.rows import Row
from harness.verify.scheme_checks import checks_of
from harness.verify.values import portable_answers
from harness.verify.vectors import Vector, answers_of


@dataclass(frozen=True)
class Plan:
    scheme: str
    reference: Sequence[Answer]  # the ref profile's, for each row
    cases: Sequence[Sequence[Answer]]  # the calls of each test vector

    @property
    def rows(self) -> Sequence[Row]:
        return checks_of(self.scheme).rows

    def vector_answers(self, all_cases: bool = True) -> list[Answer]:
        stride = 1 if all_cases else checks_of(self.scheme).vector_stride
        return [answer for case in self.cases[::stride] for answer in case]


def make_plan(scheme: str, vectors: Sequence[Vector] = (), among: tuple[str, ...] = ()) -> Plan:
    """`vectors` may hold other schemes' cases too. `among` narrows the builds that it runs."""
    checks = checks_of(scheme)
    own = (
        Vector(f"{scheme}'s own vector {number}, {fields.get('source')}", fields, number % 4)
        for number, fields in enumerate(checks.own_vectors(), 1)
    )
    cases = [
        answers_of(case, checks.readers[case["op"]], lambda: _machine("fast", among))
        for case in [*own, *(case for case in vectors if case["op"] in checks.readers)]
    ]
    # A stored verdict rests on the code that the entries reach.
    if others := {answer.function for case in cases for answer in case} - {*checks.entries}:
        raise HarnessError(f"{scheme}'s test vectors call {min(others)}, for which it has no row")
    return Plan(scheme, portable_answers(_machine("ref", among), checks.rows), cases)


def long_answers(scheme: str) -> list[list[Answer]]:
    """The calls of each case that only `make soak` plays."""
    checks = checks_of(scheme)
    cases = (
        Vector(fields["source"], fields, n % 4) for n, fields in enumerate(checks.long_vectors())
    )
    return [
        answers_of(case, checks.long_readers[case["op"]], lambda: _machine("fast"))
        for case in cases
    ]


@cache
def own_plan(scheme: str) -> Plan:
    return make_plan(scheme)


@cache
def _machine(profile: str, schemes: tuple[str, ...] = ()) -> Machine:
    return Machine(DEFAULT.narrowed(schemes).loaded(profile), traced=False)
