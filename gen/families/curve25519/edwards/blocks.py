"""The straight-line parts of a point's steps. The point is at r0, and the entry at r1."""

from functools import cache

from gen.dataflow.accumulator import POINTER
from gen.dataflow.graph import Block, Element, Home
from gen.families.curve25519.radix32 import field
from gen.families.curve25519.radix32.blocks import butterfly
from gen.families.curve25519.radix32.contracts import ANY, TIGHT
from gen.families.curve25519.radix32.routines import LOWER

# The extended form takes the places of e, f, g and h.
OFFSETS = {
    name: 32 * at
    for form in ("e f g h", "y_plus_x y_minus_x z t")
    for at, name in enumerate(form.split())
}
_A = Home("sp", 0)


def _load(b: Block, names: str) -> list[Element]:
    return [b.read(name, Home("r0", OFFSETS[name]), ANY) for name in names.split()]


def _store(b: Block, /, **elements: Element) -> None:
    for name, element in elements.items():
        b.write(element, Home("r0", OFFSETS[name]), ANY)


@cache
def double() -> Block:
    """Each product is squared while it is still in registers."""
    b = Block("double", reserved=("r0",))
    e, f, g, h = _load(b, "e f g h")
    b.begin("z")
    z = field.mul(b, "z", g, f)
    b.begin("zz")
    zz = field.sqr(b, "zz", z)
    b.begin("x")
    x = field.mul(b, "x", e, f)
    b.begin("xx")
    xx = field.sqr(b, "xx", x)
    b.begin("y")
    y = field.mul(b, "y", g, h)
    b.begin("yy")
    h, g = butterfly(b, "new_h new_g", xx, field.sqr(b, "yy", y))
    b.begin("f")
    f = field.twice_plus(b, "new_f", zz, g)
    b.begin("s")
    s = field.add(b, "s", x, y)
    b.begin("ss")
    e = field.sub(b, "new_e", h, field.sqr(b, "ss", s))
    _store(b, e=e, f=f, g=g, h=h)
    return b


@cache
def extend() -> Block:
    b = Block("extend", reserved=("r0",))
    e, f, g, h = _load(b, "e f g h")
    b.begin("y")
    y = field.mul(b, "y", g, h)
    b.begin("z")
    z = field.mul(b, "z", g, f)
    b.begin("t")
    t = field.mul(b, "t", e, h)
    b.begin("x")
    y_plus_x, y_minus_x = butterfly(b, "y_plus_x y_minus_x", y, field.mul(b, "x", e, f))
    _store(b, t=t, z=z, y_minus_x=y_minus_x, y_plus_x=y_plus_x)
    return b


@cache
def negate_t() -> Block:
    b = Block("negate_t", reserved=("r0", "r1"))
    t = b.read("t", Home("r0", OFFSETS["t"]), TIGHT)
    b.begin("t")
    _store(b, t=field.negate(b, "minus_t", t))
    return b


def _product(result: str, own: str, of_entry: str, offset: int) -> tuple[Block, Element]:
    b = Block(f"add_{result}", reserved=("r0", "r1"))
    (factor,) = _load(b, own)
    b.begin("r")
    return b, field.mul(b, result, factor, b.read(of_entry, Home("r1", offset), ANY))


@cache
def add_z() -> Block:
    b, z = _product("d", "z", "twice_z", 96)
    _store(b, z=z)
    return b


@cache
def add_a() -> Block:
    b, a = _product("a", "y_minus_x", "minus", 32)
    b.write(a, _A, TIGHT)
    return b


@cache
def add_c() -> Block:
    b, c = _product("c", "t", "dxy", 64)
    (z,) = _load(b, "z")
    g, f = butterfly(b, "g f", z, c)
    _store(b, f=f, g=g)
    return b


@cache
def add_b() -> Block:
    b, product = _product("b", "y_plus_x", "plus", 0)
    h, e = butterfly(b, "h e", product, b.read("a", _A, TIGHT))
    _store(b, e=e, h=h)
    return b


@cache
def twice_plus() -> Block:
    """On the accumulator of routines.py, as is the next."""
    b = Block("twice_plus", reserved=(POINTER,))
    acc, operand = b.receive("acc", LOWER, ANY), b.read("operand", Home(POINTER, 0), ANY)
    b.begin("acc")
    b.leave(field.twice_plus(b, "sum", acc, operand), LOWER, TIGHT)
    return b


@cache
def load_negative() -> Block:
    b = Block("load_negative", reserved=(POINTER,))
    operand = b.read("operand", Home(POINTER, 0), TIGHT)
    b.begin("acc")
    b.leave(field.negate(b, "negative", operand), LOWER, ANY)
    return b


def all_blocks() -> list[Block]:
    additions = [negate_t(), add_z(), add_a(), add_c(), add_b()]
    return [double(), extend(), *additions, twice_plus(), load_negative()]
