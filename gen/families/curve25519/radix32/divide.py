"""Final reduction, and division by Bernstein and Yang's divsteps, with delta starting at 1/2.

(f, g) starts as (p, z) and (d, e) as (0, x), and every step keeps d z = f x and e z = g x modulo p.
When g has reached 0, f is 1 or -1. Each number has nine signed limbs of 30 bits, held times 4: the
low word of a sum of products is then a limb as it stands, and the high word is its carry.

The 30-bit form is libsecp256k1's: rounds of 30 steps on signed 30-bit limbs, delta kept as
zeta = -delta - 1/2, and a multiple of p that makes each round's division of (d, e) exact.
"""

import math

from sympy import mod_inverse

from gen.core.emit import Function
from gen.core.ranges import Range
from gen.families.curve25519.curve import P
from gen.families.curve25519.radix32.contracts import DIVIDE, REDUCE

# So many divsteps take g to 0 whenever 0 <= g < f <= 2^256. github.com/sipa/safegcd-bounds proves
# that in Coq, as hddivsteps590_prime_inverse.
_STEPS_THAT_SUFFICE = 590
_HALF_ROUND = 15  # divsteps whose matrix still fits halfwords
ROUNDS = math.ceil(_STEPS_THAT_SUFFICE / (2 * _HALF_ROUND))
_UNROLLED = 5
_LIMBS = 9
# A pair of numbers has its limbs interleaved, and then the two multiples of p being added.
_MULTIPLES = 8 * _LIMBS
_PAIR = _MULTIPLES + 8
_FRAME = 2 * _PAIR + 4
_CREDIT = "Bernstein and Yang's divsteps, in the 30-bit form that libsecp256k1 gave them."


def reduce() -> Function:
    f = Function.of(REDUCE)
    words = [f"r{n}" for n in range(2, 8)] + ["r12", "lr"]
    listed = "{r2-r7, r12, lr}"
    f.name_registers(small="r1", top="lr")
    f.push("r4-r7", "lr")
    f(f"ldm r1, {listed}")
    f.comment("Fold bit 255 and add 19 more: bit 255 is then set if the folded value reaches p.")
    f("movs small, #19")
    f("and small, small, top, asr #31")
    f("adds small, #19")
    f("bic top, top, #0x80000000")
    f("adds r2, r2, small")
    for word in words[1:]:
        f(f"adcs {word}, {word}, #0")
    f.comment("Drop that bit, or else take the 19 off again.")
    f("movs small, #19")
    f("bic small, small, top, asr #31")
    f("bic top, top, #0x80000000")
    f("subs r2, r2, small")
    for word in words[1:]:
        f(f"sbcs {word}, {word}, #0")
    f(f"stm r0, {listed}")
    f.pop("r4-r7", "pc")
    return f


def divide() -> Function:
    f = Function.of(DIVIDE, _CREDIT, f"Frame: (f, g) at 0, (d, e) at {_PAIR}.")
    f.push("r0-r1", "r4-r11", "lr")
    f.reserve(_FRAME)
    _split(f)
    f.comment(f"{ROUNDS} rounds of {2 * _HALF_ROUND} divsteps; {_STEPS_THAT_SUFFICE} suffice.")
    f.symbol_label(f"{DIVIDE.symbol}_rounds")
    f.name_registers(zeta="r7", count="lr")
    f("mvn zeta, #0", "-delta - 1/2")
    f(f"mov count, #{4 * ROUNDS}", "two half rounds and two pairs in each round")
    f(".p2align 2")
    loop = f.label("round")
    _divsteps(f)
    _apply_matrix(f)
    f("cmp count, #0")
    f(f"bne {loop}")
    _join(f)
    f.release(_FRAME + 8)
    f.pop("r4-r11", "pc")
    return f


def _split(f: Function) -> None:
    f.comment("The bound on the steps needs z below p. It waits where (d, e) will be.")
    f(f"add r0, sp, #{_PAIR}")
    f("mov r1, r2")
    f(f"bl {REDUCE.symbol}")
    f.comment("g = z and then e = x, with f = d = 0. Word i is worth 4^i in limb i.")
    f.name_registers(source="r0", limbs="r1", word="r2", low="r3", high="r4", weight="r5")
    f.name_registers(zero="r6", limb="r7")
    f(f"add source, sp, #{_PAIR}")
    f("mov limbs, sp")
    f("movs zero, #0")
    number = f.label("split_number")
    f("movs low, #0")
    f("movs high, #0")
    f("movs weight, #4")
    word = f.label("split_word")
    f("ldm source!, {word}")
    f("umlal low, high, word, weight")
    f("mov limb, low")
    f("stm limbs!, {zero, limb}")
    f("add low, high, low, lsr #31")
    f("lsls low, low, #2")
    f("movs high, #0")
    f("lsls weight, weight, #2")
    f(f"lsrs word, weight, #{2 * _LIMBS}")
    f(f"beq {word}")
    f("strd zero, low, [limbs], #16")
    f(f"ldr source, [sp, #{_FRAME + 4}]", "x")
    f(f"add word, sp, #{_PAIR}")
    f("cmp limbs, word")
    f(f"beq {number}")
    f(f"mvn low, #{4 * 19 - 1}", "f = 2^255 - 19")
    f("str low, [sp, #0]")
    f("lsrs weight, weight, #1")
    f(f"str weight, [sp, #{8 * (_LIMBS - 1)}]")


def _divsteps(f: Function) -> None:
    """After n steps |u| + |v| <= 2^n in each row. One entry alone reaches that only in f's row,
    by doubling one of the identity's: in g's row it would take two parallel rows."""
    f.comment(
        f"Twice {_HALF_ROUND} divsteps on the low limbs. Each row of the matrix is packed as",
        "u + 2^16 v, negated because an entry can be 2^15 but never -2^15.",
    )
    f.name_registers(f="r0", g="r1", f_row="r2", g_row="r3", odd="r4", swap="r5", left="r6")
    f.name_registers(first_f="r8", first_g="r9")
    f("ldrd f, g, [sp]")
    half = f.label("half_round")
    f("mov first_f, f_row")
    f("mov first_g, g_row")
    f("mvn f_row, #0")
    f("lsls g_row, f_row, #16")
    f(f"movs left, #{_HALF_ROUND // _UNROLLED}")
    steps = f.label("divsteps")
    for step in range(_UNROLLED):
        for instruction, comment in (
            ("sbfx odd, g, #2, #1", "-1 if g is odd"),
            ("and swap, odd, zeta, asr #31", "-1 if delta is positive as well"),
            ("rsb odd, odd, swap, lsl #1", "add f to g, subtract it, or neither"),
            ("mla g, odd, f, g", ""),
            ("mla g_row, odd, f_row, g_row", ""),
            ("mls f, swap, g, f", "f + (g - f) is the old g"),
            ("mls f_row, swap, g_row, f_row", ""),
            ("asrs g, g, #1", ""),
            ("lsls f_row, f_row, #1", ""),
            ("eors zeta, swap", "delta = 1 - delta or 1 + delta"),
            ("subs zeta, #1", ""),
        ):
            f(instruction, "" if step else comment)
    f("subs left, #1")
    f(f"bne {steps}")
    _repeat_once(f, half, "left")

    f.comment("The product of the two matrices. Adding 2^15 undoes u's borrow from v.")
    f.name_registers(u="r10", v="r11", q="r8", r="r9")
    f("add r0, f_row, #0x8000")
    f("add r1, g_row, #0x8000")
    f("add r4, first_f, #0x8000")
    f("add r5, first_g, #0x8000")
    f("smulbb u, f_row, first_f")
    f("smlatb u, r0, first_g, u")
    f("smulbt v, f_row, r4")
    f("smlatt v, r0, r5, v")
    f("smulbb q, g_row, first_f")
    f("smlatb q, r1, first_g, q")
    f("smulbt r, g_row, r4")
    f("smlatt r, r1, r5, r")


def _apply_matrix(f: Function) -> None:
    # |u| + |v| is at most 2^30, and the multiple of p at most 2^29 in magnitude.
    total = Range.signed(32) * (2**30 + 2**15) + Range.signed(32) * 4
    total.within(Range.signed(63), "a column")
    largest = Range.magnitude(2**256 + ROUNDS * P // 2)
    top = (((largest >> 240) + Range.magnitude(1)) * 4).within(Range.signed(32), "the top limb")
    f.comment(
        "(s, t) = (u s + v t, q s + r t)/2^30 for both pairs, after adding the multiple of p that",
        f"clears the low limb; for (f, g) that is 0. A round adds at most p/2: top limbs {top}.",
    )
    f.name_registers(pair="r0", s="r1", t="r2", s_low="r3", t_low="r4", s_high="r5", t_high="r6")
    f.name_registers(four="r12")
    f("mov pair, sp")
    f(".p2align 2")
    loop = f.label("pair")
    rows = (("s", "u", "v"), ("t", "q", "r"))

    def accumulate(first: str = "smlal") -> None:
        for name, left, right in rows:
            f(f"{first} {name}_low, {name}_high, {left}, s")
            f(f"smlal {name}_low, {name}_high, {right}, t")

    def round_carries() -> None:
        for name in "st":
            f(f"add {name}_high, {name}_high, {name}_low, lsr #31")

    def transfer(mnemonic: str, suffix: str, offset: int) -> None:
        f(f"{mnemonic} s{suffix}, [pair, #{offset}]")
        f(f"{mnemonic} t{suffix}, [pair, #{offset + 4}]")

    transfer("ldr", "", 0)
    accumulate("smull")
    f.load_constant("t", int(mod_inverse(19, 2**32)), "-1/p modulo 2^32")
    f("mul s, s_low, t")
    f("mul t, t_low, t")
    transfer("str", "", _MULTIPLES)
    f("mvn four, #18", "-19, for a moment")
    f("smlal s_low, s_high, s, four")
    f("smlal t_low, t_high, t, four")
    f("mov four, #4")
    for limb in range(1, _LIMBS):
        transfer("ldr", "", 8 * limb)
        if limb > 1:
            transfer("str", "_low", 8 * (limb - 2))
        for name in "st":
            f(f"smull {name}_low, {name}_high, {name}_high, four")
        accumulate()
        if limb == _LIMBS - 1:
            transfer("ldr", "", _MULTIPLES)
            f("mov four, #0x8000", "p's top limb")
            f("smlal s_low, s_high, s, four")
            f("smlal t_low, t_high, t, four")
        round_carries()
    transfer("str", "_low", 8 * (_LIMBS - 2))
    f("lsls s, s_high, #2")
    f("lsls t, t_high, #2")
    transfer("str", "", 8 * (_LIMBS - 1))
    f(f"adds pair, #{_PAIR}")
    _repeat_once(f, loop, "s")


def _repeat_once(f: Function, label: str, scratch: str) -> None:
    f("sub count, count, #1")
    f(f"lsls {scratch}, count, #31")
    f(f"bne {label}")


def _join(f: Function) -> None:
    f.comment(
        "Back to words: f d, less the multiple of p that leaves it between 0 and 2^256. If z is 0,",
        "so is d, and f does not matter.",
    )
    f.symbol_label(f"{DIVIDE.symbol}_join")
    f.name_registers(out="r0", limbs="r1", limb="r2", low="r3", high="r4", weight="r5")
    f.name_registers(excess="r6", left="r7")
    f("ldr weight, [sp, #0]", "4 f")
    f(f"ldr excess, [sp, #{_PAIR + 8 * (_LIMBS - 1)}]")
    f(f"ldr low, [sp, #{_PAIR}]")
    f(f"ldr out, [sp, #{_FRAME}]")
    f("asrs weight, weight, #2")
    f("muls excess, weight, excess")
    f("asrs excess, excess, #17")
    f("subs excess, #1")
    f("asrs low, low, #2")
    f("muls low, weight, low")
    f("movs limb, #19")
    f("mla low, excess, limb, low")
    f("lsls weight, weight, #28")
    f(f"add limbs, sp, #{_PAIR}")
    f("movs left, #8")
    loop = f.label("join")
    f("ldr limb, [limbs, #8]!")
    f("asrs high, low, #31")
    f("smlal low, high, limb, weight")
    f("stm out!, {low}")
    f("mov limb, low")
    f("mov low, high")
    f("asrs weight, weight, #2")
    f("subs left, #1")
    f(f"bne {loop}")
    f("sub limb, limb, excess, lsl #31")
    f("subs out, #32")
    f("str limb, [out, #28]")
    f("mov r1, out")
    f(f"bl {REDUCE.symbol}")
