"""A chain of SHA-256 blocks, each made of the last one's result, which stays in words throughout.

W[0] to W[4] are the same in all steps. Round 5 adds W[5] to a and to e and to nothing else. So six
rounds run once, with W[5] = 0, and each step adds W[5] and runs the other 58.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from gen.core.contracts import Kernel
from gen.core.emit import Function
from gen.families.sha2 import chain_schedule, sha256
from gen.families.sha2.definition import SHA256
from gen.families.sha2.sha256 import CONSTANTS, NAMES, RING, ring_at, two_rounds

FIXED_WORDS = 5
FIXED_ROUNDS = 6
# Where the schedule's straight code finds W[5] and the words after it.
BLOCK_REGISTERS = ("words", *RING)


def slot(number: int) -> str:
    """A word of the frame, which starts with W[0] to W[63]."""
    return f"[sp, #{4 * number}]"


class Chain(ABC):
    """A scheme gives the layout of its block and of the frame, in the abstract methods."""

    set_up_style = step_style = chain_schedule.Style()  # of the schedule's straight code

    def __init__(
        self, kernel: Kernel, is_unrolled: bool, varying_words: int, spare_slots: Iterable[int]
    ) -> None:
        """So many words from W[5] on change with each step. The rest are 0, up to W[14]."""
        self.f, self.is_unrolled = Function.of(kernel), is_unrolled
        self.varying = range(FIXED_WORDS, FIXED_WORDS + varying_words)
        self.plan = chain_schedule.plan(self.varying, range(self.varying.stop, 15), spare_slots)

    def write(self) -> Function:
        f = self.f
        f.hot = True
        f.name_registers(**NAMES)
        self.enter()
        f(".p2align 2")
        self.run_fixed_rounds()
        if self.is_unrolled:
            f.comment("What no step changes of the schedule.")
            chain_schedule.Summer(f, {}, self.set_up_style).write(self.plan.once)
        self.load_value()

        f(".p2align 2")
        top = f.label("step")
        self.fill_block()
        if self.is_unrolled:
            block = dict(zip(self.varying, BLOCK_REGISTERS, strict=False))
            chain_schedule.Summer(f, block, self.step_style).write(self.plan.each_step)
        else:
            sha256.schedule(f)
        self._run_other_rounds()
        self.finish_step()
        f(f"bne.w {top}")
        self.leave()
        return f

    def unroll_rounds(self, rounds: range) -> None:
        self.f.load_address("constants", CONSTANTS.symbol)
        for t in rounds[::2]:
            self.f.comment(f"Rounds {t} and {t + 1}.")
            operands = [(f"[constants, #{4 * u}]", slot(u)) for u in (t, t + 1)]
            two_rounds(self.f, ring_at(t), operands, fourth="words")

    def _run_other_rounds(self) -> None:
        f, (a, _, _, _, e, *_) = self.f, ring_at(FIXED_ROUNDS)
        f.comment("a to h after round 5.")
        self.resume()
        f(f"add {a}, first")
        f(f"add {e}, first")
        if self.is_unrolled:
            self.unroll_rounds(range(FIXED_ROUNDS, SHA256.rounds))
        else:
            f("mov words, sp")
            sha256.rounds(f, FIXED_ROUNDS)

    @abstractmethod
    def enter(self) -> None:
        """Makes the frame, with the fixed words and W[5] = 0. Sets `one` and the ring."""

    @abstractmethod
    def run_fixed_rounds(self) -> None:
        """Keeps their result in the frame."""

    @abstractmethod
    def load_value(self) -> None:
        """Into the ring, as big-endian words."""

    @abstractmethod
    def fill_block(self) -> None:
        """From the value: into BLOCK_REGISTERS if unrolled, else as `sha256.schedule` takes it."""

    @abstractmethod
    def resume(self) -> None:
        """Loads W[5] into `first`, and the result of the fixed rounds into ring_at(6)."""

    @abstractmethod
    def finish_step(self) -> None:
        """Leaves the next value in the ring, and sets Z after the last step."""

    @abstractmethod
    def leave(self) -> None:
        """Stores the value, and returns."""
