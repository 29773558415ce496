"""The ladder's sums and choices, as blocks that run between calls of the product and the square.

Each takes the last call's result from its registers, and leaves the next call's factor in its own.
Values that only live within a step borrow the slot of one that is no longer needed.
"""

from functools import cache

from gen.dataflow.graph import Block, Element, Home
from gen.families.curve25519.radix32 import field
from gen.families.curve25519.radix32.contracts import ANY, LADDER_FRAME, LADDER_STATE, TIGHT
from gen.families.curve25519.radix32.routines import LOWER, UPPER

FRAME = LADDER_FRAME | {
    name: LADDER_FRAME[slot] for name, slot in {"da": "s", "aa": "a", "bb": "b", "e": "z"}.items()
}
_RANGES = LADDER_STATE | {"da": TIGHT, "aa": TIGHT, "bb": TIGHT, "e": ANY}


def _after(name: str, registers: tuple[str, ...]) -> tuple[Block, Element]:
    b = Block(f"after_{name}")
    b.begin("acc")
    return b, b.receive(name, registers, TIGHT)


def _load(b: Block, name: str) -> Element:
    return b.read(name, Home("sp", FRAME[name]), _RANGES[name])


def _store(b: Block, element: Element) -> Element:
    name = b.name_of(*element)
    b.write(element, Home("sp", FRAME[name]), _RANGES[name])
    return element


@cache
def after_ss() -> Block:
    b, ss = _after("ss", LOWER)
    w = _load(b, "w")
    b.leave(_store(b, field.sub(b, "d", ss, w)), LOWER, ANY)
    _store(b, field.add(b, "c", ss, w))
    return b


@cache
def after_cb() -> Block:
    b, cb = _after("cb", UPPER)
    da = _load(b, "da")
    b.leave(field.sub(b, "t", cb, da), LOWER, ANY)
    _store(b, field.add(b, "s", cb, da))
    return b


@cache
def choose_minus() -> Block:
    b = Block("choose_minus")
    b.begin("acc")
    b.leave(field.select(b, "minus", _load(b, "d"), _load(b, "b")), LOWER, ANY)
    return b


@cache
def after_bb() -> Block:
    b, bb = _after("bb", LOWER)
    _store(b, bb)
    b.leave(field.select(b, "plus", _load(b, "c"), _load(b, "a")), LOWER, ANY)
    return b


@cache
def after_aa() -> Block:
    b, aa = _after("aa", LOWER)
    bb, (a24,) = _load(b, "bb"), _load(b, "a24")
    e = _store(b, field.sub(b, "e", _store(b, aa), bb))
    b.leave(field.scale_add(b, "f", e, a24, bb), LOWER, ANY)
    return b


@cache
def after_x() -> Block:
    b, x = _after("x", UPPER)
    z = _load(b, "z")
    _store(b, field.sub(b, "b", x, z))
    _store(b, field.add(b, "a", x, z))
    return b


def all_blocks() -> list[Block]:
    return [after_ss(), after_cb(), choose_minus(), after_bb(), after_aa(), after_x()]
