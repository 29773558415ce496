"""The Montgomery ladder, with its products inlined or called."""

from collections.abc import Mapping

from gen.core.emit import Function
from gen.dataflow.accumulator import Accumulator
from gen.dataflow.graph import Home
from gen.dataflow.listing import Listing, describe_frame
from gen.families.curve25519.radix32 import between_calls, blocks, routines
from gen.families.curve25519.radix32.contracts import (
    CALLING_LADDER,
    LADDER,
    LADDER_FRAME,
    SMALL_LADDER,
    SMALL_LADDER_FRAME,
)
from gen.families.curve25519.radix32.definition import A24
from gen.families.curve25519.radix32.orders import ORDERS

_LEGEND = (
    "",
    "A step doubles one point and adds both. The point last doubled is (x : z), and the last sum "
    "is (s^2 : w).",
    "a, b = x + z, x - z. c, d = s^2 + w, s^2 - w. u is the point that was given.",
    "Bit n of swaps is set where bits n + 1 and n + 2 of k differ, and `bit` is the next n.",
)
_ADD = "Add the two points. Their difference is u, and their order does not matter."
_DOUBLE = "Double (c, d) if the GE flags are set, and (a, b) if they are clear."


def inlined() -> Function:
    at = LADDER_FRAME
    parts = (blocks.ladder_add(), blocks.ladder_double(), blocks.ladder_result())
    add, double, result = listings = [
        Listing(block, ORDERS.read(), at["spills"]) for block in parts
    ]
    frame = max(listing.frame for listing in listings)
    f = Function.of(LADDER, *_LEGEND, describe_frame(at))
    f.hot = True
    f.alignment = 16  # one read of an STM32F4's flash, so that the time does not vary with the link
    _enter(f, at, frame, cleared="a b", ones="a b")
    f(f"b.w {_label('choose')}")

    f(".p2align 4")
    _start_part(f, "add", _ADD)
    add.write(f)
    _start_part(f, "double", _DOUBLE)
    double.write(f)
    _choose(f, at)
    _branch_back(f)

    f.symbol_label(_label("result"))
    result.write(f)
    f.symbol_label(_label("exit"))
    _leave(f, at, frame)
    return f


def calling() -> list[Function]:
    """The product and the square are subroutines, so that a step fits a cache of 2 KB."""
    at, multiply, square = between_calls.FRAME, routines.multiply(), routines.square()
    f = Function.of(CALLING_LADDER, *_LEGEND, describe_frame(at))
    f.hot = True
    acc = Accumulator(f, _places(at), [multiply, square], at["spills"], ORDERS.read())
    _enter(f, at, acc.frame, cleared="a b", ones="a b")
    f(f"b.w {_label('choose')}")

    f(".p2align 2")
    _start_part(f, "add", _ADD)
    acc.load("s")
    acc.apply(square, None, "ss = s^2")
    acc.apply(between_calls.after_ss(), None, "c, d = ss + w, ss - w")
    acc.apply(multiply, "a", "da = d * a")
    acc.store("da")
    acc.load("c")
    acc.apply(multiply, "b", "cb = c * b")
    acc.apply(between_calls.after_cb(), None, "s, t = cb + da, cb - da")
    acc.apply(square, None, "t^2")
    acc.apply(multiply, "u", "w = t^2 * u")
    acc.store("w")
    acc.flush()

    _start_part(f, "double", _DOUBLE)
    acc.apply(between_calls.choose_minus(), None, "minus = GE ? d : b")
    acc.apply(square, None, "bb = minus^2")
    acc.apply(between_calls.after_bb(), None, "plus = GE ? c : a")
    acc.apply(square, None, "aa = plus^2")
    acc.apply(between_calls.after_aa(), None, "e = aa - bb, and f = bb + a24 * e")
    acc.apply(multiply, "e", "z = f * e")
    acc.store("z")
    acc.load("aa")
    acc.apply(multiply, "bb", "x = aa * bb")
    acc.apply(between_calls.after_x(), None, "a, b = x + z, x - z")
    acc.flush()
    _choose(f, at)
    _branch_back(f)

    f.symbol_label(_label("result"))
    Listing(blocks.ladder_result(), ORDERS.read()).write(f)
    f.symbol_label(_label("exit"))
    _leave(f, at, acc.frame)
    return [f, *acc.subroutines(_label("add"), 2048)]


def small() -> list[Function]:
    """Whatever a step does more than once is a subroutine.

    A cache of 1 KB keeps the product and the square only if little else runs between two calls of
    either. So a square and a product lie between the doubling's factors and the next butterfly, and
    the loop wraps around where no butterfly is near.
    """
    at = SMALL_LADDER_FRAME
    multiply, square, butterfly = routines.multiply(), routines.square(), routines.butterfly(32)
    select = routines.select()
    f = Function.of(SMALL_LADDER, *_LEGEND, describe_frame(at))
    f.hot = True
    acc = Accumulator(
        f, _places(at), [multiply, square, butterfly, select], at["spills"], ORDERS.read()
    )
    _enter(f, at, acc.frame, cleared="x z", ones="x")
    f(f"b.w {_label('choose')}")

    f.symbol_label(_label("exit"))
    with f.exit_path():
        _leave(f, at, acc.frame)

    def prepare_doubled_point() -> None:
        acc.load("x")
        acc.apply(butterfly, "z", "a, b = x + z, x - z")
        acc.store("b")

    last_steps = f.label("last_steps")
    f("adds r2, #3", "-1 and -2 are the two steps with no sum")
    f(f"beq {_label('exit')}")
    f.symbol_label(_label("no_sum"))
    prepare_doubled_point()
    acc.flush()

    f(".p2align 5")
    _start_part(f, "double", _DOUBLE)
    acc.apply(select, "d", "GE ? d : b")
    acc.apply(square, None, "bb, its square")
    acc.store("bb")
    acc.apply(select, "c", "GE ? c : a")
    acc.apply(square, None, "aa, its square")
    acc.store("aa")
    acc.apply(multiply, "bb", "x = aa * bb")
    acc.store("x")
    acc.load("aa")
    acc.apply(routines.doubling_factors(), "bb", "e = aa - bb, and f = bb + a24 * e")
    acc.apply(multiply, "e", "z = f * e")
    acc.store("z")
    acc.flush()
    _choose(f, at)
    f(f"bmi.w {last_steps}")

    _start_part(f, "add", _ADD)
    acc.load("s")
    acc.apply(square, None, "s^2")
    acc.apply(butterfly, "w", "c, d = s^2 + w, s^2 - w")
    acc.store("d")
    prepare_doubled_point()
    acc.apply(multiply, "c", "cb = b * c")
    acc.store("cb")
    acc.load("d")
    acc.apply(multiply, "a", "da = d * a")
    acc.apply(butterfly, "cb", "s, t = da + cb, da - cb")
    acc.apply(square, None, "t^2")
    acc.apply(multiply, "u", "w = t^2 * u")
    acc.store("w")
    acc.flush()
    f(f"b {_label('double')}")
    return [f, *acc.subroutines(_label("multiply"), 960)]


def _label(name: str) -> str:
    return f"{LADDER.symbol}_{name}"


def _places(at: Mapping[str, int]) -> dict[str, Home]:
    return {name: Home("sp", offset) for name, offset in at.items()}


def _start_part(f: Function, name: str, heading: str) -> None:
    f.comment(heading)
    f.symbol_label(_label(name))


def _enter(f: Function, at: Mapping[str, int], frame: int, cleared: str, ones: str) -> None:
    """The point at infinity is the elements `cleared`, with 1 in the low word of `ones`."""
    f.push("r0-r1", "r4-r11", "lr")
    f.reserve(frame)
    f.comment("Start from (x : z) = (1 : 0), the point at infinity, and (s^2 : w) = (u^2 : u).")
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
    for register, names in (("word", "u s w"), ("small", cleared)):
        for name in names.split():
            f(f"str {register}, [slot, #{at[name]}]", name)
    f("lsrs word, bits, #1")
    f("eor word, word, bits, lsr #2")
    f("eor word, word, above, lsl #31")
    f("eor word, word, above, lsl #30")
    f(f"str word, [slot, #{at['swaps']}]", "swaps")
    f("mov above, bits")
    f("subs offset, #4")
    f(f"bpl {loop}")
    for value, names in ((1, ones), (253, "bit")):
        f(f"movs small, #{value}")
        for name in names.split():
            f(f"str small, [sp, #{at[name]}]", name)
    f.load_constant("word", 2 * A24, "a24, doubled")
    f(f"str word, [sp, #{at['a24']}]")


def _choose(f: Function, at: Mapping[str, int]) -> None:
    """Leaves r2 and the N flag negative once no sum is needed, and r2 at -3 after the last step."""
    f.comment("GE = the next bit of swaps. The two lowest bits of k need no sum, and read a 0.")
    f.symbol_label(_label("choose"))
    f.name_registers(bit="r0", word="r1", left="r2")
    f(f"ldr bit, [sp, #{at['bit']}]")
    f("ubfx word, bit, #5, #3")
    f("subs left, bit, #1")
    f("ldr word, [sp, word, lsl #2]")
    f(f"str left, [sp, #{at['bit']}]")
    f("ror word, word, bit")
    f("sbfx word, word, #0, #1")
    f("uadd8 word, word, word")


def _branch_back(f: Function) -> None:
    f(f"bpl.w {_label('add')}")
    f("adds left, #3")
    f(f"bne.w {_label('double')}")


def _leave(f: Function, at: Mapping[str, int], frame: int) -> None:
    assert at["z"] == at["x"] + 32
    f(f"add r2, sp, #{at['x']}", "z follows it")
    f(f"ldr r0, [sp, #{frame}]")
    f(f"ldr r1, [sp, #{frame + 4}]")
    for destination in ("r0", "r1"):
        f("ldm r2!, {r3-r10}")
        f(f"stm {destination}, {{r3-r10}}")
    f.release(frame + 8)
    f.pop("r4-r11", "pc")
