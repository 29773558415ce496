"""Doublings and one addition of a public point, with the products inlined or called."""

from gen.core.emit import Function
from gen.core.registers import listed
from gen.dataflow.accumulator import Accumulator
from gen.dataflow.graph import Block, Home
from gen.dataflow.listing import Listing, describe_frame
from gen.families.curve25519.edwards import blocks
from gen.families.curve25519.edwards.contracts import SMALL_STEPS, STEPS
from gen.families.curve25519.edwards.definition import ADD, HAS_Z, NEGATE
from gen.families.curve25519.radix32 import routines
from gen.families.curve25519.radix32.contracts import frame_offsets
from gen.families.curve25519.radix32.orders import ORDERS

_LEGEND = (
    "",
    "The point is (x : y : z : t) = (e f : g h : f g : e h). The entry is plus, minus, dxy and "
    "twice_z. Its negative has plus and minus exchanged, and t is negated in place of dxy.",
)
_SMALL_FRAME = frame_offsets(x=32, y=32, xx=32, p=4, plus_at=4, minus_at=4, spills=0)


def inlined() -> Function:
    orders = ORDERS.read()
    before_a = (blocks.double(), blocks.extend(), blocks.negate_t())
    double, extend, negate_t = (Listing(block, orders) for block in before_a)
    after_a = (blocks.add_a(), blocks.add_z(), blocks.add_c(), blocks.add_b())
    add_a, add_z, add_c, add_b = (Listing(block, orders, spill_offset=32) for block in after_a)
    frame = max(listing.frame for listing in (double, extend, add_z, add_a, add_c, add_b))
    at = frame_offsets(spills=frame, entry=4, doublings=4, stages=4)
    f = Function.of(STEPS, *_LEGEND, describe_frame(at))
    f.hot = True
    _enter(f, frame)
    double.write(f)
    _repeat(f, at)
    extend.write(f)
    f(f"ldr.w r1, [sp, #{at['entry']}]")
    f(f"ldr.w r3, [sp, #{at['stages']}]")
    _branch_unless(f, ADD, "done")

    f.label("add")
    _branch_unless(f, NEGATE, "signed")
    negate_t.write(f)
    f("sub.w r1, r1, #32", "plus takes the place of minus")
    f.label("signed")
    add_a.write(f)
    f(f"ldr.w r3, [sp, #{at['stages']}]")
    f(f"ldr.w r1, [sp, #{at['entry']}]")
    _branch_unless(f, HAS_Z, "scaled")
    add_z.write(f)
    f.label("scaled")
    add_c.write(f)
    f(f"ldr.w r3, [sp, #{at['stages']}]")
    f(f"and r3, r3, #{NEGATE}")
    f("add.w r1, r1, r3, lsl #2", "plus, or minus in its place")
    add_b.write(f)
    _leave(f, frame)
    return f


def small() -> list[Function]:
    """Little runs between two calls of the product, so it stays in a cache of 1 KB."""
    f = Function.of(SMALL_STEPS, *_LEGEND, describe_frame(_SMALL_FRAME), "r1-r3 lie above it.")
    f.hot = True
    places = {name: Home("sp", offset) for name, offset in _SMALL_FRAME.items()}
    places |= {name: Home("p", offset) for name, offset in blocks.OFFSETS.items()}
    acc = Accumulator(f, places, _routines(), _SMALL_FRAME["spills"], ORDERS.read())
    at = _SMALL_FRAME | frame_offsets(frame=acc.frame, entry=4, doublings=4, stages=4)
    places |= {"entry": Home("sp", at["entry"]), "dxy": Home("entry", 64)}
    places |= {"twice_z": Home("entry", 96)}
    places |= {"plus": Home("plus_at", 0), "minus": Home("minus_at", 0)}

    _enter(f, acc.frame, point_at=at["p"])
    _double_by_calls(acc)
    _repeat(f, at)
    _extend_by_calls(acc)
    f(f"ldr.w r3, [sp, #{at['stages']}]")
    _branch_unless(f, ADD, "done")
    _add_by_calls(f, acc, at)
    _leave(f, acc.frame)
    return [f, *acc.subroutines(f.symbol, SMALL_STEPS.budget)]


def _double_by_calls(acc: Accumulator) -> None:
    """Products and squares take turns, so that neither is long out of use."""
    multiply, square, butterfly = _routines()
    acc.load("e")
    acc.apply(multiply, "f", "x = e * f")
    acc.store("x")
    acc.apply(square, None, "xx = x^2")
    acc.store("xx")
    acc.load("g")
    acc.apply(multiply, "h", "y = g * h")
    acc.store("y")
    acc.apply(butterfly, "x", "x = y + x")
    acc.load("y")
    acc.apply(square, None, "yy = y^2")
    acc.store("h")
    acc.load("g")
    acc.apply(multiply, "f", "z = g * f")
    acc.store("f")
    acc.load("xx")
    acc.apply(butterfly, "h", "h, g = xx + yy, xx - yy")
    acc.store("g")
    acc.load("f")
    acc.apply(square, None, "zz = z^2")
    acc.apply(blocks.twice_plus(), "g", "f = 2 zz + g")
    acc.store("f")
    acc.load("x")
    acc.apply(square, None, "ss = (x + y)^2")
    acc.store("x")
    acc.load("h")
    acc.apply(butterfly, "x", "e = h - ss")
    acc.store("e")
    acc.flush()


def _extend_by_calls(acc: Accumulator) -> None:
    multiply, _, butterfly = _routines()
    for result, place, left, right in ("yygh", "zzgf", "tteh", "xeef"):
        acc.load(left)
        acc.apply(multiply, right, f"{result} = {left} * {right}")
        acc.store(place)
    acc.load("y")
    acc.apply(butterfly, "y_plus_x", "y + x and y - x")
    acc.store("y_minus_x")
    acc.flush()


def _add_by_calls(f: Function, acc: Accumulator, at: dict[str, int]) -> None:
    """A butterfly leaves its sum in its operand's place, so c waits in g and a in h."""
    multiply, _, butterfly = _routines()
    f.label("add")
    f(f"ldr.w r1, [sp, #{at['entry']}]")
    f("add.w r2, r1, #32")
    f(f"strd r1, r2, [sp, #{at['plus_at']}]", "and minus_at")
    _branch_unless(f, NEGATE, "signed")
    f(f"strd r2, r1, [sp, #{at['plus_at']}]")
    acc.apply(blocks.load_negative(), "t", "-t")
    acc.store("t")
    acc.flush()
    f.label("signed")
    f(f"ldr r1, [sp, #{at['p']}]")
    f(f"adds r1, #{blocks.OFFSETS['z']}")
    f(f"ldr.w r3, [sp, #{at['stages']}]")
    f(f"ldm r1, {listed(routines.UPPER)}", "z, where a product would leave it")
    _branch_unless(f, HAS_Z, "scaled")
    acc.load("z")
    acc.apply(multiply, "twice_z", "z * twice_z")
    acc.flush()
    f.label("scaled")
    acc.store("y")
    acc.load("t")
    acc.apply(multiply, "dxy", "c = t * dxy")
    acc.store("g")
    acc.load("y_minus_x")
    acc.apply(multiply, "minus", "a = (y - x) * minus")
    acc.store("h")
    acc.load("y")
    acc.apply(butterfly, "g", "g, f = z + c, z - c")
    acc.store("f")
    acc.load("y_plus_x")
    acc.apply(multiply, "plus", "b = (y + x) * plus")
    acc.apply(butterfly, "h", "h, e = b + a, b - a")
    acc.store("e")
    acc.flush()


def _routines() -> list[Block]:
    return [routines.multiply(), routines.square(), routines.butterfly(0)]


def _enter(f: Function, frame: int, point_at: int | None = None) -> None:
    f.push("r1-r11", "lr")
    f.reserve(frame, wide=True)
    if point_at is not None:
        f(f"str.w r0, [sp, #{point_at}]", "p")
    f(f"cbnz r2, {f.local('double')}")
    f("lsls r2, r3, #31", "EXTEND")
    f(f"bne.w {f.local('extend')}")
    f(f"b.w {f.local('add')}")
    f.label("double")


def _repeat(f: Function, at: dict[str, int]) -> None:
    f(f"ldr r2, [sp, #{at['doublings']}]")
    f("subs r2, #1")
    f(f"str.w r2, [sp, #{at['doublings']}]")
    f(f"bne.w {f.local('double')}")
    f.label("extend")


def _branch_unless(f: Function, stage: int, label: str) -> None:
    f(f"tst r3, #{stage}")
    f(f"beq.w {f.local(label)}")


def _leave(f: Function, frame: int) -> None:
    f.label("done")
    f.release(frame + 12)
    f.pop("r4-r11", "pc")
