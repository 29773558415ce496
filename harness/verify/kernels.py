"""Holds each kernel to the secrecy, the buffers and the alignment in its contract."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from gen.core.contracts import Kernel
from harness.host.cases import Case, pack, random_case, typical_case
from harness.verify.effects import Violation, is_nop
from harness.verify.tracker import (
    PUBLIC,
    SECRET,
    UNDEFINED,
    Argument,
    Run,
    SecretWord,
    Tracked,
    Tracker,
    require_same_trace,
)

Unreached = dict[str, list[int]]  # the offsets of instructions, by their function

_OFFSETS = range(4)
_SCALAR_DRAWS = 12


def check_kernel(tracker: Tracker, kernel: Kernel) -> None:
    for number, case in enumerate(_cases(kernel)):
        other = _with_other_secrets(kernel, case, number)
        for offset in _OFFSETS if any(b.align < 4 for b in kernel.buffers) else [0]:
            first, second = (_run(tracker, kernel, c, offset) for c in (case, other))
            require_same_trace(kernel.symbol, tracker.image, first, second)


def unreached_below(tracker: Tracker, kernel: Kernel) -> Unreached:
    """In each function that the kernel reaches, what the tracker's runs have not come to."""
    image, addresses = tracker.image, tracker.unreached()
    return {
        f"{Path(function.source).name}:{function.name}".lstrip(":"): [
            address - function.address
            for address in addresses
            if 0 <= address - function.address < function.size
            and not is_nop(image.instruction(address))
        ]
        for function in image.reachable(kernel.symbol)
    }


def require_all_reached(kernels: Iterable[Unreached]) -> None:
    """Tracking speaks only for the code that ran, so all of the assembly must have."""
    left: dict[str, set[int]] = {}
    for unreached in kernels:
        for name, offsets in unreached.items():
            left.setdefault(name, set(offsets)).intersection_update(offsets)
    missed = [f"{name}+{offset:#x}" for name in sorted(left) for offset in sorted(left[name])]
    if missed:
        counts = Counter(place.partition("+")[0] for place in missed)
        listing = ", ".join(f"{count} in {name}" for name, count in counts.items())
        raise Violation(f"instructions that no run reached: {listing}; the first is {missed[0]}")


def _cases(kernel: Kernel) -> Iterator[Case]:
    """Public inputs choose the path, so a kernel that has some gets more cases."""
    yield typical_case(kernel, 0)
    if any(not arg.secret for arg in kernel.args):
        yield from (random_case(kernel, seed) for seed in range(_SCALAR_DRAWS))


def _with_other_secrets(kernel: Kernel, case: Case, seed: int) -> Case:
    secrets = {arg.name for arg in kernel.args if arg.secret}

    def mixed(ours: Mapping[str, Any], theirs: Mapping[str, Any]) -> dict[str, Any]:
        return {name: (theirs if name in secrets else ours)[name] for name in ours}

    scalars = mixed(case.scalars, random_case(kernel, ~seed).scalars)
    return Case(case.label, scalars, mixed(case.inputs, random_case(kernel, ~seed, scalars).inputs))


def _run(tracker: Tracker, kernel: Kernel, case: Case, offset: int) -> Run:
    memory = {}
    for b in kernel.buffers:
        content, taint = bytes(b.count(case.scalars) * b.element.size), UNDEFINED
        if b.is_read:
            content, taint = pack(b.element, case.inputs[b.name]), SECRET if b.secret else PUBLIC
        memory[b.name] = Tracked(content, taint, b.is_written, offset - offset % b.align)
    arguments: dict[str, Argument] = {**memory, **case.scalars}
    arguments |= {s.name: SecretWord(case.scalars[s.name]) for s in kernel.scalars if s.secret}

    run = tracker.run(kernel.symbol, *(arguments[arg.name] for arg in kernel.args))
    if run.marks:
        raise Violation(f"{kernel.symbol}: a kernel may declassify nothing")
    for b in kernel.buffers:
        if not b.secret and (memory[b.name].taint & SECRET).any():
            raise Violation(f"{kernel.symbol}: a secret reaches the public buffer {b.name}")
    return run
