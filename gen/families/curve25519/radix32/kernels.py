"""The prologues, loops and table scan around the planned blocks."""

from gen.core.contracts import Kernel
from gen.core.emit import Function
from gen.core.registers import CALLEE_SAVED
from gen.families.curve25519.radix32 import blocks
from gen.families.curve25519.radix32.contracts import (
    LADDER,
    LADDER_ADD,
    LADDER_DOUBLE,
    LADDER_FRAME,
    LADDER_RESULT,
    POINT_ADD,
)
from gen.families.curve25519.radix32.listing import Listing
from gen.families.curve25519.radix32.model import A24, ENTRIES, ENTRY_WORDS


def single(kernel: Kernel) -> Function:
    listing = Listing(blocks.single(kernel.name.removeprefix("fe32_")))
    saved = [register for register in CALLEE_SAVED if register in listing.registers]
    f = Function.of(kernel)
    f.push(*saved, "lr", wide=True)
    if listing.frame:
        f.reserve(listing.frame, wide=True)
    listing.write(f)
    if listing.frame:
        f.release(listing.frame)
    f.pop(*saved, "pc")
    return f


def ladder() -> Function:
    at = LADDER_FRAME
    parts = (blocks.ladder_add(), blocks.ladder_double(), blocks.ladder_result())
    add, double, result = listings = [Listing(block, at["spills"]) for block in parts]
    frame = max(listing.frame for listing in listings)
    f = Function.of(LADDER, _describe_frame(at))
    f.hot = True
    f.push("r0-r1", "r4-r11", "lr")
    f.reserve(frame)
    _prepare_ladder(f)
    f(f"b.w {LADDER_DOUBLE.end}")

    f(".p2align 2")
    f.landmark(LADDER_ADD.start)
    add.write(f)
    f.landmark(LADDER_DOUBLE.start)
    double.write(f)

    f.landmark(LADDER_DOUBLE.end)
    f.comment("GE = the next bit of swaps. The two lowest bits of k need no sum, and read a 0.")
    f.name_registers(bit="r0", word="r1", left="r2")
    f(f"ldr bit, [sp, #{at['bit']}]")
    f("ubfx word, bit, #5, #3")
    f("subs left, bit, #1")
    f("ldr word, [sp, word, lsl #2]")
    f(f"str left, [sp, #{at['bit']}]")
    f("ror word, word, bit")
    f("sbfx word, word, #0, #1")
    f("uadd8 word, word, word")
    f(f"bpl.w {LADDER_ADD.start}")
    f("adds left, #3")
    f(f"bne.w {LADDER_DOUBLE.start}")

    f.landmark(LADDER_RESULT.start)
    result.write(f)
    f.landmark(LADDER_RESULT.end)
    f(f"add r2, sp, #{at['x']}", "z follows it")
    f(f"ldr r0, [sp, #{frame}]")
    f(f"ldr r1, [sp, #{frame + 4}]")
    for destination in ("r0", "r1"):
        f("ldm r2!, {r3-r10}")
        f(f"stm {destination}, {{r3-r10}}")
    f.release(frame + 8)
    f.pop("r4-r11", "pc")
    return f


def _prepare_ladder(f: Function) -> None:
    at = LADDER_FRAME
    f.comment(
        "Start from (a, b) = (1, 1), the point at infinity, and (s^2 : w) = (u^2 : u).",
        "Bit n of swaps is set where bits n + 1 and n + 2 of k differ.",
    )
    f.name_registers(offset="r0", slot="r1", k="r2", u="r3", word="r4", bits="r5", above="r6")
    f.name_registers(small="r7")
    for register, value in (("offset", 28), ("above", 0), ("small", 0)):
        f(f"movs {register}, #{value}")
    f("ldr word, [u, offset]")
    f("bic word, word, #0x80000000")
    f(f"b {f.local('top_word')}")
    loop = f.label("prepare")
    f("ldr word, [u, offset]")
    f.label("top_word")
    f("add slot, sp, offset")
    f("ldr bits, [k, offset]")
    for register, names in (("word", "u s w"), ("small", "a b")):
        for name in names.split():
            f(f"str {register}, [slot, #{at[name]}]", name)
    f("lsrs word, bits, #1")
    f("eor word, word, bits, lsr #2")
    f("eor word, word, above, lsl #31")
    f("eor word, word, above, lsl #30")
    f(f"str word, [slot, #{at['swaps']}]")
    f("mov above, bits")
    f("subs offset, #4")
    f(f"bpl {loop}")
    for value, names in ((1, "a b"), (253, "bit")):
        f(f"movs small, #{value}")
        for name in names.split():
            f(f"str small, [sp, #{at[name]}]", name)
    f.load_constant("word", 2 * A24, "a24, doubled")
    f(f"str word, [sp, #{at['a24']}]")


def point_add() -> Function:
    at = blocks.POINT_FRAME
    listing = Listing(blocks.point_add(), at["spills"])
    f = Function.of(POINT_ADD, _describe_frame(at))
    f.hot = True
    f.push("r4-r11", "lr")
    f.reserve(listing.frame)
    _scan_table(f)
    listing.write(f)
    f.release(listing.frame)
    f.pop("r4-r11", "pc")
    return f


def _scan_table(f: Function) -> None:
    """Each store waits for the next run of loads, after which it is free."""
    at, bits = blocks.POINT_FRAME, {"bit0": "r11", "bit1": "r12", "bit2": "lr"}
    f.name_registers(table="r1", **bits)
    f("negs r3, r3", "flip, as a mask")
    for position, bit in enumerate(bits):
        f(f"ubfx {bit}, r2, #{position}, #1")
    f.comment("Each word of the entry is a polynomial in the index's bits, by Horner's rule.")
    waiting, free, slot = "r3", "r2", at["flip"]
    for word in range(ENTRY_WORDS):
        terms = [free, *(f"r{n}" for n in range(4, 3 + ENTRIES))]
        for term, register in enumerate(terms):
            f(f"ldr.w {register}, [table, #{4 * (ENTRIES * word + term)}]")
        f(f"str.w {waiting}, [sp, #{slot}]")
        for bit in bits:
            for without, with_bit in zip(terms[::2], terms[1::2], strict=True):
                f(f"mla {without}, {with_bit}, {bit}, {without}")
            terms = terms[::2]
        waiting, free, slot = free, waiting, at["plus"] + 4 * word
    f(f"str.w {waiting}, [sp, #{slot}]")


def _describe_frame(offsets: dict[str, int]) -> str:
    slots = (f"{name} {offset}" for name, offset in offsets.items())
    return f"Frame: {', '.join(slots)}."
