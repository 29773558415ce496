"""The formulas: every block of straight-line code, and where its elements lie."""

from collections.abc import Callable
from functools import cache

from gen.dataflow.graph import WORD, Block, Element, Home
from gen.families.curve25519.radix32 import field
from gen.families.curve25519.radix32.contracts import (
    ANY,
    LADDER_FRAME,
    LADDER_STATE,
    TIGHT,
    frame_offsets,
)

# The table entry (y + x)/2, (y - x)/2, d x y, and the mask that negates the point.
POINT_FRAME = frame_offsets(plus=32, minus=32, dxy=32, flip=4, spills=0)
_POINT_RANGES = {"e": ANY, "f": ANY, "g": TIGHT, "h": TIGHT}


def butterfly(b: Block, names: str, x: Element, y: Element) -> tuple[Element, Element]:
    plus, minus = names.split()
    difference = field.sub(b, minus, x, y)
    return field.add(b, plus, x, y), difference


def _load(b: Block, names: str) -> list[Element]:
    return [
        b.read(name, Home("sp", LADDER_FRAME[name]), LADDER_STATE[name]) for name in names.split()
    ]


def _store(b: Block, /, **elements: Element) -> None:
    for name, element in elements.items():
        b.write(element, Home("sp", LADDER_FRAME[name]), LADDER_STATE[name])


@cache
def ladder_add() -> Block:
    """Finishes the last step's differential addition, and starts this step's."""
    b = Block("ladder_add")
    u, s, w, plus, minus = _load(b, "u s w a b")
    b.begin("x")
    c, d = butterfly(b, "c d", field.sqr(b, "ss", s), w)
    b.begin("da")
    da = field.mul(b, "da", d, plus)
    b.begin("cb")
    s, t = butterfly(b, "s t", da, field.mul(b, "cb", c, minus))
    b.begin("tt")
    tt = field.sqr(b, "tt", t)
    b.begin("z")
    _store(b, c=c, d=d, s=s, w=field.mul(b, "w", tt, u))
    return b


@cache
def ladder_double() -> Block:
    """Doubles (c, d) if the GE flags are set, and (a, b) if they are clear."""
    b = Block("ladder_double")
    plus, minus, c, d, (a24,) = _load(b, "a b c d a24")
    b.begin("aa")
    aa = field.sqr(b, "aa", field.select(b, "plus", c, plus))
    b.begin("bb")
    bb = field.sqr(b, "bb", field.select(b, "minus", d, minus))
    e = field.sub(b, "e", aa, bb)
    f = field.scale_add(b, "f", e, a24, bb)
    b.begin("z")
    z = field.mul(b, "z", f, e)
    b.begin("x")
    plus, minus = butterfly(b, "a b", field.mul(b, "x", aa, bb), z)
    _store(b, a=plus, b=minus, z=z)
    return b


@cache
def ladder_result() -> Block:
    b = Block("ladder_result")
    plus, z = _load(b, "a z")
    b.begin("x")
    _store(b, x=field.sub(b, "x", plus, z))
    return b


@cache
def point_add() -> Block:
    """Mixed addition on the twisted Edwards curve, from and to x = e/g, y = h/f."""
    b = Block("point_add", reserved=("r0",))
    homes = {name: Home("r0", 32 * at) for at, name in enumerate(_POINT_RANGES)}
    e, f, g, h = (b.read(name, home, _POINT_RANGES[name]) for name, home in homes.items())
    in_frame = {"plus": ANY, "minus": ANY, "dxy": ANY, "flip": (WORD,)}
    plus, minus, dxy, (flip,) = (
        b.read(name, Home("sp", POINT_FRAME[name]), words) for name, words in in_frame.items()
    )
    b.begin("z")
    signed_g = field.negate_if(b, "signed_g", g, flip)
    z = field.mul(b, "z", signed_g, f)
    b.begin("x")
    x = field.mul(b, "x", e, f)
    b.begin("t")
    t = field.mul(b, "t", e, h)
    b.begin("c")
    g, f = butterfly(b, "new_g new_f", z, field.mul(b, "c", t, dxy))
    b.begin("y")
    y_plus_x, y_minus_x = butterfly(b, "y_plus_x y_minus_x", field.mul(b, "y", signed_g, h), x)
    b.begin("b")
    first = field.mul(b, "b", y_plus_x, plus)
    b.begin("a")
    h, e = butterfly(b, "new_h new_e", first, field.mul(b, "a", y_minus_x, minus))
    for element, (name, home) in zip((e, f, g, h), homes.items(), strict=True):
        b.write(element, home, _POINT_RANGES[name])
    return b


@cache
def single(name: str) -> Block:
    """One operation of field.py, on operands at r1 and r2, with its result at r0."""
    operation: Callable[..., Element] = getattr(field, name)
    operands = {"sqr": {"a": ANY}, "sub": {"a": ANY, "b": TIGHT}}.get(name, {"a": ANY, "b": ANY})
    b = Block(name, reserved=("r0", "r1", "r2")[: 1 + len(operands)])
    elements = [b.read(n, Home(f"r{at}", 0), operands[n]) for at, n in enumerate(operands, 1)]
    b.begin("r")
    b.write(operation(b, "r", *elements), Home("r0", 0), ANY if name == "sub" else TIGHT)
    return b


def all_blocks() -> list[Block]:
    singles = [single(name) for name in ("mul", "sqr", "add", "sub")]
    return [*singles, ladder_add(), ladder_double(), ladder_result(), point_add()]
