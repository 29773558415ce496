"""Between limbs and 255-bit strings: decoding, the final reduction, and the table scan."""

from gen.core.emit import Function
from gen.core.ranges import Range
from gen.families.curve25519.curve import P
from gen.families.curve25519.radix25.contracts import DECODE, ENCODE, LOOKUP
from gen.families.curve25519.radix25.limbs import CARRIED, FOLD, LIMBS, SHIFTS, WIDTHS
from gen.families.curve25519.radix25.table import SHAPE

_LANE_BITS = 16


def decode() -> Function:
    f = Function.of(DECODE, "Each field is read as signed, and its top bit joins the next limb.")
    f.name_registers(h="r0", s="r1", limb="r2", word="r3", carry="r12")
    f("ldrb word, [s, #31]")
    f("ubfx carry, word, #6, #1", "bit 254")
    f(f"movs word, #{FOLD}")
    f("mul carry, carry, word")
    for i, (shift, width) in enumerate(zip(SHIFTS, WIDTHS, strict=True)):
        byte, bit = divmod(shift, 8)
        f(f"ldr word, [s, #{byte}]")
        if i:
            f(f"str limb, [h, #{4 * i - 4}]")
        f(f"sbfx limb, word, #{bit}, #{width}")
        f("add limb, carry")
        if i < LIMBS - 1:
            f(f"ubfx carry, word, #{bit + width - 1}, #1")
    f(f"str limb, [h, #{4 * LIMBS - 4}]")
    f("bx lr")
    return f


def encode() -> Function:
    value = sum((CARRIED[i % 2] * (1 << SHIFTS[i]) for i in range(LIMBS)), Range(0, 0))
    value.within(Range.magnitude(P - 1), "a carried field element")
    f = Function.of(ENCODE, "The limbs' bounds keep |f| below p, so the result is f or f + p.")
    f.name_registers(out="r0", t="r1", **{f"f_{i}": f"r{2 + i}" for i in range(LIMBS)})
    f.push("r4-r11", "lr")
    f("ldm r1, {r2-r11}")
    f.comment("t = floor(f / 2^255): -1 or 0.")
    for i in range(1, LIMBS):
        f(f"add t, f_{i}, {'t' if i > 1 else 'f_0'}, asr #{WIDTHS[i - 1]}")
    f(f"asrs t, t, #{WIDTHS[-1]}")
    f.comment("f - tp = f + 19t modulo 2^255.")
    f(f"mov lr, #{FOLD}")
    f("mla f_0, t, lr, f_0")
    for i in range(1, LIMBS):
        f(f"add f_{i}, f_{i}, f_{i - 1}, asr #{WIDTHS[i - 1]}")
    for word in range(8):
        low, high = (i for i in range(LIMBS) if -WIDTHS[i] < SHIFTS[i] - 32 * word < 32)
        used = 32 * word - SHIFTS[low]
        kept = WIDTHS[low] - used
        f(f"ubfx t, f_{low}, #{used}, #{kept}")
        f(f"bfi t, f_{high}, #{kept}, #{min(32 - kept, WIDTHS[high])}")
        f(f"str t, [out, #{4 * word}]")
    f.pop("r4-r11", "pc")
    return f


def lookup() -> Function:
    if SHAPE.entries > _LANE_BITS:
        raise ValueError(f"tkem_fe25_lookup scans at most {_LANE_BITS} entries: add tables instead")
    f = Function.of(LOOKUP)
    f.name_registers(h="r0", column="r1", index="r2", marker="r2")
    f.name_registers(**{f"w{n}": f"r{4 + n}" for n in range(8)})
    f.name_registers(t0="r0", t1="r3", t2="r12", t3="lr")
    f.push("r0", "r4-r11", "lr")
    f.comment("A bit in each half of marker, which carries out into GE at entry `index`.")
    f("mov t1, #0x80008000")
    f("lsr marker, t1, index")
    f("ldm column!, {r4-r11}")
    f("uadd16 marker, marker, marker")
    f(f".rept {SHAPE.entries - 1}")
    f("uadd16 marker, marker, marker")
    for half in (0, 4):
        f("ldm column!, {r0, r3, r12, lr}")
        for n in range(4):
            f(f"sel w{half + n}, t{n}, w{half + n}")
    f(".endr")
    f.comment("The ten signed fields.")
    f("ldr h, [sp]")
    for i, (shift, width) in enumerate(zip(SHIFTS, WIDTHS, strict=True)):
        word, bit = divmod(shift, 32)
        if bit + width <= 32:
            f(f"sbfx t1, w{word}, #{bit}, #{width}")
        else:
            f(f"sbfx t1, w{word + 1}, #0, #{bit + width - 32}")
            f(f"lsls t1, t1, #{32 - bit}")
            f(f"add t1, t1, w{word}, lsr #{bit}")
        f(f"str t1, [h, #{4 * i}]")
    f.pop("r0", "r4-r11", "pc")
    return f
