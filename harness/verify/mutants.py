"""Changes one instruction of a kernel at random, and asks which check notices."""

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from gen.core.contracts import Kernel, TestedOnly
from gen.core.profiles import build_name
from harness.emulator.decode import Instruction, decode
from harness.emulator.image import Image
from harness.emulator.machine import Machine
from harness.host import equivalence
from harness.host.errors import HarnessError
from harness.host.paths import library_elf
from harness.prove.kernel import prove_kernel
from harness.prove.stretch import prove_stretches
from harness.verify.effects import effect_of, is_nop
from harness.verify.fingerprints import distinct_kernels, library_objects
from harness.verify.kernels import check_kernel
from harness.verify.plan import Plan, own_plan
from harness.verify.rows import Scope
from harness.verify.scheme_checks import checks_of, scheme_names
from harness.verify.suite import Pass, Report, check_rows
from harness.verify.tracker import Tracker

_NOPS = {2: bytes.fromhex("00bf"), 4: bytes.fromhex("aff30080")}
_DELETION_CHANCE = 0.1
_SEEDS = 24
_STEP_LIMIT = 3_000_000


@dataclass(frozen=True)
class Mutant:
    kernel: Kernel
    image: Image
    original: Instruction
    changed: Instruction

    def __str__(self) -> str:
        place = self.image.describe(self.original.address)
        return f"{self.kernel.symbol}, at {place}: `{self.original}` -> `{self.changed}`"


@dataclass(frozen=True)
class Trial:
    mutant: str
    catcher: str | None
    is_proved: bool  # if so, a survivor is proved to keep the kernel's whole contract


def draw(image: Image, kernel: Kernel, rng: random.Random) -> Mutant:
    """Deletes an instruction, or flips a bit that makes it another that the tracker knows."""
    functions = sorted(image.reachable(kernel.symbol), key=lambda function: function.address)
    original = rng.choice([i for f in functions for i in image.instructions(f) if not is_nop(i)])
    code = int.from_bytes(original.detail.bytes, "little")
    while rng.random() > _DELETION_CHANCE:
        flipped = code ^ 1 << rng.randrange(8 * original.size)
        try:
            changed = decode(flipped.to_bytes(original.size, "little"), original.address)
            effect_of(image, changed)
        except HarnessError:
            continue
        if changed.size == original.size and str(changed) != str(original):
            return Mutant(kernel, image, original, changed)
    return Mutant(kernel, image, original, decode(_NOPS[original.size], original.address))


def catcher(mutant: Mutant, plans: Iterable[Plan]) -> str | None:
    """The first check that fails on the mutant. None if it survives them all."""
    image = mutant.image.patched(mutant.original.address, bytes(mutant.changed.detail.bytes))
    for name, check in _checks(image, mutant.kernel, plans):
        try:
            check()
        except HarnessError:
            return name
    return None


def trial(seed: int, number: int) -> Trial:
    """The kernels take turns, those of every profile and tuning."""
    profile, tuning, kernel = _kernels()[number % len(_kernels())]
    mutant = draw(_library(profile, tuning), kernel, random.Random(f"{seed} {number}"))
    objects = library_objects(profile, tuning)
    users = [s for s in scheme_names() if objects.reaches(checks_of(s).functions, kernel.symbol)]
    is_proved = not isinstance(kernel.proof, TestedOnly) and not any(
        scalar.proved_at for scalar in kernel.scalars
    )
    return Trial(
        f"{build_name(profile, tuning)} {mutant}", catcher(mutant, map(own_plan, users)), is_proved
    )


def _checks(
    image: Image, kernel: Kernel, plans: Iterable[Plan]
) -> Iterator[tuple[str, Callable[[], object]]]:
    machine = Machine(image, step_limit=_STEP_LIMIT)
    yield "twin and definition", lambda: equivalence.check_kernel(machine, kernel, _SEEDS)
    yield "prover", lambda: prove_stretches(image, kernel)
    if not isinstance(kernel.proof, TestedOnly):
        yield "prover", lambda: prove_kernel(image, kernel)
    tracker = cache(lambda: Tracker(image))
    yield "tracker", lambda: check_kernel(tracker(), kernel)
    yield "tracker", lambda: _check_calls(tracker(), plans)


def _check_calls(tracker: Tracker, plans: Iterable[Plan]) -> None:
    """What a kernel does for its callers, such as wiping, shows only in a whole call."""
    for plan in plans:
        check_rows(Report("", stops_at_failure=True), plan, tracker, Pass((1,), (Scope.CORE,)))


@cache
def _library(profile: str, tuning: str) -> Image:
    return Image(library_elf(profile, tuning))


_kernels = cache(distinct_kernels)
