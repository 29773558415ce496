"""Gives each web a register, so that as many instructions as possible have a 16-bit form."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from gen.core.registers import LOW_REGISTERS
from gen.dataflow import programs

IsWide = Callable[[int], bool]  # of an event's number, with the registers that the webs have now

_TIDYING_PASSES = 3


@dataclass(eq=False)
class Web:
    """One stay in a register: a value, and unless they have twins, those written over it."""

    events: list[int] = field(default_factory=list)
    start: int = 0  # twice the event's number, plus one if it is written there
    end: int = 0
    register: str = ""
    fixed: str = ""  # the register in which it arrives or leaves; any other costs a move
    is_moved: bool = False  # loaded or stored
    gain: int = 0  # the bytes that a low register may save
    # The two results of a UMAAL take the registers of its two addends, in either order.
    twin: "Web | None" = None
    addend: "Web | None" = None


def colour(webs: Sequence[Web], usable: Sequence[str], is_wide: IsWide) -> None:
    """`webs` come in the order of their starts."""
    busy_until = dict.fromkeys(usable, -2)
    for web in webs:
        free = [register for register in usable if busy_until[register] < web.start]
        if web.addend:
            web.register = web.addend.register
        else:
            web.register = web.fixed if web.fixed in free else free[0 if web.is_moved else -1]
        busy_until[web.register] = web.end
    if any(web.fixed for web in webs):
        _anneal(webs, usable)
    for _ in range(_TIDYING_PASSES):
        _shorten(webs, usable, is_wide)


def _anneal(webs: Sequence[Web], usable: Sequence[str]) -> None:
    """Descent alone seldom finds a way from the registers at the start to those at the end."""
    numbers = [len(usable), len(set(usable) & set(LOW_REGISTERS)), len(webs)]
    for web in webs:
        fixed = usable.index(web.fixed) if web.fixed else -1
        twin = webs.index(web.twin) if web.twin else -1
        numbers += [web.start, web.end, usable.index(web.register), fixed, web.gain, twin]
    rows = programs.run("colour", numbers, "choose registers")
    for web, (number,) in zip(webs, rows, strict=True):
        web.register = usable[int(number)]


def _shorten(webs: Sequence[Web], usable: Sequence[str], is_wide: IsWide) -> None:
    """Exchanges two registers over a stretch of code wherever that makes it no longer."""
    for turn, one in enumerate(usable):
        for other in usable[turn + 1 :] if one in LOW_REGISTERS else ():
            for stretch in _stretches(webs, one, other):
                if any(web.fixed for web in stretch):
                    continue
                touched = {at for web in stretch for at in web.events}
                before = sum(map(is_wide, touched))
                _exchange(stretch, one, other)
                if sum(map(is_wide, touched)) > before:
                    _exchange(stretch, one, other)


def _stretches(webs: Sequence[Web], *registers: str) -> list[list[Web]]:
    """Splits the webs of two registers wherever both are free, or both are addends."""
    stretches: list[list[Web]] = []
    reach = -2
    for web in webs:
        if web.register in registers:
            if web.start > reach and (not web.twin or web.twin.register in registers):
                stretches.append([])
            stretches[-1].append(web)
            reach = max(reach, web.end)
    return stretches


def _exchange(webs: Sequence[Web], one: str, other: str) -> None:
    for web in webs:
        web.register = other if web.register == one else one
