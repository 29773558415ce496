"""Code that differs between tunings by one parameter, such as how far a loop is unrolled."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import TypeVar

from gen.core.emit import ForTunings, Function
from gen.core.profiles import TUNINGS

_Choice = TypeVar("_Choice", bound=Hashable)


def by_tuning(
    choices: Mapping[str, _Choice], write: Callable[[_Choice], Iterable[Function]]
) -> list[ForTunings]:
    """`choices` has a value for every tuning. Tunings with the same value share their code."""
    return [
        ForTunings(tuple(t for t in TUNINGS if choices[t] == choice), *write(choice))
        for choice in dict.fromkeys(choices[tuning] for tuning in TUNINGS)
    ]
