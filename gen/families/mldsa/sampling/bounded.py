"""Sampling s1 and s2 from nibbles, in three steps.

Which nibbles are rejected says nothing about the others. So one kernel finds that out, its caller
declares it public, and a second steers its stores by it. A third packs what was kept.

Nibble n of a lane is bits 2n and 2n + 1 of its two words: even, odd, even, odd from the lowest.
"""

from gen.core.bits import exchange
from gen.core.contracts import Kernel
from gen.core.emit import Function
from gen.families.mldsa.ring import N
from gen.families.mldsa.sampling.contracts import KEEP_NIBBLES
from gen.families.mldsa.sampling.definition import LANE_NIBBLES, SECRET_LANES


def reject_nibbles(kernel: Kernel, eta: int) -> Function:
    f = Function.of(kernel)
    f.name_registers(rejected="r0", lanes="r1", even="r2", odd="r3", end="r12")
    f(f"add.w end, rejected, #{4 * SECRET_LANES}")
    top = f.label("lane")
    f("ldr odd, [lanes, #4]")
    f("ldr even, [lanes], #8")
    if eta == 2:
        f("ands even, odd")
        f("and even, even, even, lsl #1", "all four bits")
    else:
        f("orr even, even, even, lsl #1")
        f("orr even, even, odd, lsl #1", "any of the lower three bits")
        f("ands even, odd", "and the highest")
    f("and even, even, #0xaaaaaaaa")
    f("str even, [rejected], #4")
    f("cmp rejected, end")
    f(f"bne {top}")
    f("bx lr")
    return f


def keep_nibbles() -> Function:
    f = Function.of(KEEP_NIBBLES)
    f.name_registers(out="r0", lanes="r1", rejected="r2", marks="r3", even="r4", odd="r5")
    f.name_registers(spare="r6", start="r7", full="r12", end="lr")
    f.push("r4-r7", "lr")
    f("mov start, out")
    f("add.w full, out, r3")
    f(f"add.w end, rejected, #{4 * SECRET_LANES}")
    f(".p2align 2")
    top = f.label("lane")
    f("ldr odd, [lanes, #4]")
    f("ldr marks, [rejected], #4")
    f("ldr even, [lanes], #8")
    exchange(f, "even", "odd", "spare", 1)
    exchange(f, "even", "odd", "spare", 2)
    f.comment("The words now hold the even and the odd nibbles.")
    for n in range(LANE_NIBBLES):
        word = "odd" if n % 2 else "even"
        if n >= 2:
            f(f"lsrs {word}, {word}, #4")
        f("lsrs marks, marks, #2", f"nibble {n}")
        f("it cc")
        f(f"strbcc {word}, [out], #1")
    f("cmp out, full")
    f("it lo")
    f("cmplo rejected, end")
    f(f"blo {top}")
    f("subs r0, out, start")
    f.pop("r4-r7", "pc")
    return f


def pack_nibbles(kernel: Kernel, eta: int) -> Function:
    width = (2 * eta).bit_length()
    f = Function.of(kernel)
    f.name_registers(out="r0", nibbles="r1", x="r2", y="r3", t="r4", end="r12")
    saved = "r4-r6" if eta == 2 else "r4"
    f.push(saved, "lr")
    if eta == 2:
        f.name_registers(five="r5", thirteen="r6", two_bits="lr")
        f("movs five, #5")
        f("movs thirteen, #13")
        f("mov.w two_bits, #0x03030303")
    f(f"add.w end, nibbles, #{N}")
    f(".p2align 2")
    top = f.label("pass")
    f("ldr.w y, [nibbles, #4]")
    f("ldr x, [nibbles], #8")
    for word in "xy":
        f(f"and {word}, {word}, #0x0f0f0f0f")
        if eta == 2:
            f(f"mul t, {word}, thirteen")
            f("and t, two_bits, t, lsr #6", "13 n / 64 rounds down to n / 5")
            f(f"mls {word}, t, five, {word}")
        f(f"orr {word}, {word}, {word}, lsr #{8 - width}", "two fields in bytes 0 and 2")
        f(f"uxtb16 {word}, {word}")
    f("pkhbt t, x, y, lsl #16")
    f("pkhtb y, y, x, asr #16")
    f(f"orr x, t, y, lsl #{2 * width}", "four fields in each half")
    if eta == 2:
        f("lsrs t, x, #16")
        f("bfi x, t, #12, #4")
        f("lsrs t, t, #4")
        f("strb t, [out, #2]")
        f("strh x, [out], #3")
    else:
        f("str x, [out], #4")
    f("cmp nibbles, end")
    f(f"bne {top}")
    f.pop(saved, "pc")
    return f
