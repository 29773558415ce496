"""The block and the frame of a WOTS chain with SHA-256.

The address fills W[0] to W[4] and half of W[5], where the step's index lies. The node follows.
"""

from collections.abc import Sequence
from itertools import count

from gen.core.contracts import Kernel
from gen.core.registers import listed
from gen.families.sha2.chain import FIXED_ROUNDS, FIXED_WORDS, Chain, slot
from gen.families.sha2.definition import SHA256
from gen.families.sha2.sha256 import CONSTANTS, RING, ring_at, two_rounds
from gen.families.slhdsa.sha2.definition import padding

# The frame in words, above the schedule.
_AFTER_FIXED = SHA256.rounds  # a to h before round 6
_SEEDED = _AFTER_FIXED + 8  # the state that every step adds to its result
_END_INDEX = _SEEDED + 8  # the address's last word once all steps are done
_LEFT = _END_INDEX + 1  # steps, in the upper half as the index is
_SPARE = _LEFT + 1


class WotsChain(Chain):
    """Between steps, the end index is in `words` and the steps left are in `constants`."""

    def __init__(self, kernel: Kernel, n: int, is_unrolled: bool) -> None:
        super().__init__(kernel, is_unrolled, varying_words=n // 4 + 1, spare_slots=count(_SPARE))
        self._n, self._node = n, RING[: n // 4]
        last_slot = max(each.slot for each in self.plan.once) if is_unrolled else _LEFT
        self._frame = last_slot + 2 & ~1

    def enter(self) -> None:
        f = self.f
        f.push("r0", "r4-r11", "lr")
        f.reserve(4 * self._frame)
        f(f"add first, r1, #{4 * 8}")
        f("lsl third, r2, #16")
        f("ldm first, {r2-r7}", "the address")
        f("add r7, third")
        f(
            f"strd r7, third, {slot(_END_INDEX)}",
            "the index after the last step, and the steps left",
        )
        f("movs r7, #0")
        f("stm sp, {r2-r7}", "W[0] to W[5]")
        for zero in range(self.varying.stop, 15):
            f(f"str r7, {slot(zero)}")
        f(f"movw r7, #{int.from_bytes(bytes(padding(self._n)[-4:]))}", "the length in bits")
        f(f"str r7, {slot(15)}")
        f("mov one, #1")
        f(f"ldm r1, {listed(RING)}")
        self._keep(self._node, _SEEDED)

    def run_fixed_rounds(self) -> None:
        f = self.f
        if self.is_unrolled:
            self.unroll_rounds(range(FIXED_ROUNDS))
            self._keep(ring_at(FIXED_ROUNDS), _AFTER_FIXED)
            return
        f.load_address("constants", CONSTANTS.symbol)
        f.comment("Rounds 0 to 5, two a pass. The way through the frame turns the ring.")
        f("mov.w words, sp")
        top = f.label("fixed_rounds")
        two_rounds(f, RING, [(f"[constants, #{at}]", f"[words, #{at}]") for at in (0, 4)])
        self._keep(ring_at(2), _AFTER_FIXED)
        f(f"add.w first, sp, #{4 * _AFTER_FIXED}")
        f(f"add.w second, sp, #{4 * FIXED_ROUNDS}")
        f("add.w constants, constants, #8")
        f("add.w words, words, #8")
        f(f"ldm first, {listed(RING)}")
        f("cmp words, second")
        f(f"bne {top}")

    def load_value(self) -> None:
        f = self.f
        f.comment("The node, as big-endian words.")
        f(f"ldr first, {slot(self._frame)}")
        self._load_counters()
        f(f"ldm first, {listed(self._node)}")
        self._reverse_node()

    def fill_block(self) -> None:
        f, node = self.f, self._node
        f.comment(
            "The node starts in the middle of W[5], so each word takes halves of two of its own."
        )
        f("sub.w words, words, constants")
        f(f"lsr.w first, {node[0]}, #16")
        f("pkhbt words, first, words", "W[5], below the index")
        for number, register in enumerate(node, 1):
            name = f"W[{FIXED_WORDS + number}]"
            f(f"{'lsl.w' if self.is_unrolled else 'lsls'} {register}, {register}, #16")
            if number < len(node):
                f(f"orr.w {register}, {register}, {node[number]}, lsr #16", name)
            else:
                f(f"orr.w {register}, {register}, #0x8000", f"{name}, with the padding's first bit")
        if not self.is_unrolled:
            f(f"add first, sp, #{4 * (FIXED_WORDS + 1)}")
            f(f"str words, {slot(FIXED_WORDS)}")
            f(f"stm first, {listed(node)}")
            f(f"add {RING[0]}, sp, #{4 * 9}")
            f(f"ldm {RING[0]}!, {listed(RING[1:])}", "W[9] to W[15]")

    def resume(self) -> None:
        self.f(f"ldr first, {slot(FIXED_WORDS)}", "W[5]")
        for number, register in enumerate(ring_at(FIXED_ROUNDS), _AFTER_FIXED):
            self.f(f"ldr {register}, {slot(number)}")

    def finish_step(self) -> None:
        f, pending = self.f, list(self._node)
        f.comment("The next node.")
        spare = [*RING[len(pending) :], "first", "second", "third"]
        if len(pending) > len(spare):
            wider = ("words", "constants", "first", "second", "third")
            f(f"add words, sp, #{4 * _SEEDED}")
            f(f"ldm words, {{{', '.join(wider)}}}")
            for register in wider:
                f(f"add {pending.pop(0)}, {register}")
        self._load_counters()
        for total, register in zip(pending, spare, strict=False):
            f(f"ldr {register}, {slot(_SEEDED + RING.index(total))}")
        for total, register in zip(pending, spare, strict=False):
            f(f"add {total}, {register}")
        f("subs constants, #0x10000")
        f(f"str constants, {slot(_LEFT)}")

    def leave(self) -> None:
        f = self.f
        f(f"ldr first, {slot(self._frame)}")
        self._reverse_node()
        f(f"stm first, {listed(self._node)}")
        f.release(4 * self._frame + 4)
        f.pop("r4-r11", "pc")

    def _keep(self, registers: Sequence[str], first_slot: int) -> None:
        for number, register in enumerate(registers, first_slot):
            self.f(f"str {register}, {slot(number)}")

    def _load_counters(self) -> None:
        self.f(f"ldr words, {slot(_END_INDEX)}")
        self.f(f"ldr constants, {slot(_LEFT)}")

    def _reverse_node(self) -> None:
        for register in self._node:
            self.f(f"rev {register}, {register}")
