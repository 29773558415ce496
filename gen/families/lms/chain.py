"""The block and the frame of a chain of LM-OTS with SHA-256.

The block has I and q in W[0] to W[4]; i, j and the value's first byte in W[5]; the rest of the
value in W[6] to W[13]; and the length in W[15].
"""

from gen.core.contracts import Kernel
from gen.core.registers import listed
from gen.families.lms.definition import HEAD_BYTES
from gen.families.sha2.chain import BLOCK_REGISTERS, FIXED_ROUNDS, Chain, slot
from gen.families.sha2.chain_schedule import Style
from gen.families.sha2.definition import SHA256
from gen.families.sha2.sha256 import RING

_TEMPORARIES = ("words", "constants", "first", "second", "third")

# The frame in words, above the schedule. The arguments lie above it.
_AFTER_FIXED = SHA256.rounds  # a to h before round 6
_INITIAL = _AFTER_FIXED + 8
_FRAME = _INITIAL + 10
_POSITION = slot(_FRAME - 2)  # i || j || 0
_PAD = slot(_FRAME - 1)  # the last byte of W[13]
_LINK, _STEPS = slot(_FRAME), slot(_FRAME + 1)


class LmsChain(Chain):
    set_up_style = Style(is_wide=False)
    step_style = Style(most_unstored=5)  # any more would crowd out words that are needed sooner

    def __init__(self, kernel: Kernel, is_unrolled: bool) -> None:
        # After the fixed rounds, the fixed parts of W[16] to W[19] can replace W[0] to W[3].
        super().__init__(kernel, is_unrolled, varying_words=9, spare_slots=range(4))

    def enter(self) -> None:
        f = self.f
        f.push("r0-r2", "r4-r11", "lr")
        f.reserve(4 * _FRAME)
        f("mov one, #1")
        self._store_fixed_words()
        f.comment("The initial state.")
        for register, value in zip(RING, SHA256.initial_state, strict=True):
            f.load_constant(register, value)
        self._store_ring(_INITIAL)

    def run_fixed_rounds(self) -> None:
        self.unroll_rounds(range(FIXED_ROUNDS))
        self._store_ring(_AFTER_FIXED)

    def load_value(self) -> None:
        self.f.comment("The value.")
        self._transfer_value("loaded", "ldr {word}, {address}", "rev {word}, {word}")

    def fill_block(self) -> None:
        f = self.f
        # The loop takes W[9] to W[15] in the ring's last seven.
        places = BLOCK_REGISTERS if self.is_unrolled else ("words", *RING[:3], *RING[1:6])
        f.comment("W[5] to W[13] are the value, moved down by three bytes.")
        f(f"ldr first, {_POSITION}")
        f(f"ldr second, {_PAD}")
        f("add third, first, #0x100")
        f(f"str third, {_POSITION}")
        f("cmp second, #0")
        f("itt eq")
        f(f"moveq {RING[6]}, #0x80000000", "a short value's padding")
        f(f"moveq.w {RING[7]}, #0", "wide, which keeps all that follows aligned")
        for t, place in zip(self.varying, places, strict=True):
            if t == 5:
                f(f"add {place}, first, {RING[0]}, lsr #24")
            elif t == 13:
                f(f"add {place}, second, {RING[7]}, lsl #8")
            else:
                f(f"lsls {place}, {RING[t - 6]}, #8")
                f(f"add {place}, {place}, {RING[t - 5]}, lsr #24")
            if not self.is_unrolled:
                f(f"str {place}, {slot(t)}")
        if not self.is_unrolled:
            f(f"movs {RING[6]}, #0")
            f(f"ldr {RING[7]}, {slot(15)}")

    def resume(self) -> None:
        self.f(f"add second, sp, #{4 * _AFTER_FIXED}")
        self.f(f"ldr first, {slot(5)}")
        self.f(f"ldm second, {listed(RING)}")

    def finish_step(self) -> None:
        f = self.f
        f.comment("The next value.")
        for part in (range(4), range(4, 8)):
            for k, register in zip(part, _TEMPORARIES, strict=False):
                f(f"ldr {register}, {slot(_INITIAL + k)}")
            if part.start:
                f(f"ldr third, {_STEPS}")
            for k, register in zip(part, _TEMPORARIES, strict=False):
                f(f"add {RING[k]}, {register}")
        f("subs third, #1")
        f(f"str third, {_STEPS}")

    def leave(self) -> None:
        self._transfer_value("stored", "rev {word}, {word}", "str {word}, {address}")
        self.f.release(4 * _FRAME + 12)
        self.f.pop("r4-r11", "pc")

    def _store_fixed_words(self) -> None:
        f = self.f
        f.comment("What no step changes: W[0] to W[4], W[14] and W[15].")
        f("subs r1, r2, #24")
        f("lsls r1, r1, #4")
        f(f"str r1, {_PAD}", "0x80 for n = 32, and else 0")
        f(f"adds r2, #{HEAD_BYTES}")
        f("lsls r2, r2, #3")
        f(f"str r2, {slot(15)}")
        for t, register in enumerate(RING[1:7]):
            f(f"ldr {register}, [r0, #{4 * t}]")
        for register in RING[1:7]:
            f(f"rev {register}, {register}")
        f(f"bic first, {RING[6]}, #0xff")
        f(f"movs {RING[6]}, #0", "W[5] for the fixed rounds")
        f(f"stm sp, {listed(RING[1:7])}")
        f(f"str {RING[6]}, {slot(14)}")
        f(f"str first, {_POSITION}")

    def _store_ring(self, first_slot: int) -> None:
        self.f(f"add words, sp, #{4 * first_slot}")
        self.f(f"stm words, {listed(RING)}")

    def _transfer_value(self, label: str, *steps: str) -> None:
        """Between the link and the ring. A short value has six words."""
        f = self.f
        f(f"ldr first, {_LINK}")
        f(f"ldr second, {_PAD}")
        f("cmp second, #0")
        for part in (range(6), range(6, 8)):
            if part.start:
                f(f"beq {f.local(label)}")
            for step in steps:
                for k in part:
                    f(step.format(word=RING[k], address=f"[first, #{HEAD_BYTES + 4 * k}]"))
        f.label(label)
