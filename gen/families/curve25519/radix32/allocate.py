"""Gives a plan its registers, frame slots and instruction widths."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from gen.core.instructions import Instruction, choose_widths
from gen.core.registers import LOW_REGISTERS, REGISTERS
from gen.families.curve25519.radix32.graph import Block, Home, Op, Value
from gen.families.curve25519.radix32.plan import Transfer

Event = Op | Transfer

_LOW = frozenset(LOW_REGISTERS)
_TIDYING_PASSES = 3


@dataclass(frozen=True)
class Allocation:
    code: list[Instruction]  # one for each event; it starts and ends on a word boundary
    frame: int  # in bytes
    registers: frozenset[str]  # those that the code uses


@dataclass(eq=False)
class _Web:
    """One stay in a register: a value, and those that UMAALs write over it."""

    events: list[int] = field(default_factory=list)
    start: int = 0  # twice the event's number, plus one if it is written there
    end: int = 0
    register: str = ""


def allocate(block: Block, events: list[Event], spill_offset: int) -> Allocation:
    homes, frame = _assign_homes(block, events, spill_offset)
    coder = _Coder(events, homes)
    usable = [register for register in REGISTERS if register not in block.reserved]
    _colour(coder, usable)
    for _ in range(_TIDYING_PASSES):
        _shorten(coder, usable)
    code = choose_widths([coder.instruction(at) for at in range(len(events))])
    return Allocation(code, frame, frozenset(web.register for web in coder.webs))


def _assign_homes(block: Block, events: list[Event], base: int) -> tuple[dict[Value, Home], int]:
    homes = block.inputs | block.outputs
    transfers = [event for event in events if isinstance(event, Transfer)]
    last = {transfer.value: at for at, transfer in enumerate(transfers)}
    busy_until = {home: last.get(value, -1) for value, home in block.inputs.items()}
    for at, transfer in enumerate(transfers):
        if transfer.mnemonic == "str":
            slots = (Home("sp", offset) for offset in count(base, 4))
            free = (slot for slot in slots if busy_until.get(slot, -1) < at)
            home = homes.setdefault(transfer.value, next(free))
            if busy_until.get(home, -1) > at:
                raise ValueError(f"{block.name} overwrites {home} before its last use")
            busy_until[home] = last[transfer.value]
    return homes, max([base, *(home.offset + 4 for home in homes.values() if home.base == "sp")])


class _Coder:
    """Spells each event in its shortest encoding, for the registers that its webs have."""

    def __init__(self, events: list[Event], homes: dict[Value, Home]) -> None:
        self.events, self._homes = events, homes
        self.webs: list[_Web] = []
        self.operands = list(self._find_webs())
        self._carry_is_live = []
        live = False
        for event in reversed(events):
            self._carry_is_live.append(live)
            if isinstance(event, Op):
                live = event.reads_carry or (live and not event.sets_carry)
        self._carry_is_live.reverse()

    def _find_webs(self) -> Iterator[list[_Web]]:
        current: dict[Value, _Web] = {}
        for at, event in enumerate(self.events):
            if isinstance(event, Op):
                written, read = event.results, [current[value] for value in event.sources]
                reused = [current.pop(value) for value in event.addends]
            elif event.mnemonic == "ldr":
                written, read, reused = (event.value,), [], []
            else:
                written, read, reused = (), [current[event.value]], []
            results = reused or [_Web(start=2 * at + 1) for _ in written]
            self.webs += [] if reused else results
            current.update(zip(written, results, strict=True))
            for web in (*read, *results):
                web.end = 2 * at + (web in results)
                web.events.append(at)
            yield [*results, *read]

    def instruction(self, at: int) -> Instruction:
        event, registers = self.events[at], tuple(web.register for web in self.operands[at])
        short = self.short_form(at)
        if isinstance(event, Op):
            text = short or event.text
        else:
            home = self._homes[event.value]
            text = f"{event.mnemonic} {{0}}, [{home.base}, #{home.offset}]"
        text = text.format(*registers)
        if not short:
            return Instruction(text)
        wide = text.replace("muls", "mul") if "muls" in text else text.replace(" ", ".w ", 1)
        return Instruction(wide, short=text)

    def short_form(self, at: int) -> str | None:
        event, r = self.events[at], [web.register for web in self.operands[at]]
        low = _LOW.issuperset(r)
        if isinstance(event, Transfer):
            home = self._homes[event.value]
            return (
                event.mnemonic
                if low and home.offset < (1024 if home.base == "sp" else 128)
                else None
            )
        if event.text == "mov {0}, {1}":
            return event.text
        mnemonic = event.text.split()[0]
        if not low or (self._carry_is_live[at] and not event.sets_carry):
            return None
        if mnemonic in ("adds", "subs"):
            return event.text
        if mnemonic in ("mov", "lsr"):
            return event.text.replace(" ", "s ", 1)
        if mnemonic in ("adcs", "sbcs", "sbc", "eor") and len(r) == 3 and r[0] == r[1]:
            return f"{mnemonic.removesuffix('s')}s {{0}}, {{2}}"
        if mnemonic == "mul" and r[0] in r[1:]:
            return f"muls {{0}}, {{{2 if r[0] == r[1] else 1}}}, {{0}}"
        return None


def _colour(coder: _Coder, usable: list[str]) -> None:
    """Webs that are loaded or stored get low registers first."""
    busy_until = dict.fromkeys(usable, -1)
    for web in coder.webs:
        free = [register for register in usable if busy_until[register] < web.start]
        moved = any(isinstance(coder.events[at], Transfer) for at in web.events)
        web.register = free[0 if moved else -1]
        busy_until[web.register] = web.end


def _shorten(coder: _Coder, usable: list[str]) -> None:
    """Exchanges two registers over a stretch of code wherever that makes it no longer."""
    for turn, one in enumerate(usable):
        for other in (register for register in usable[turn + 1 :] if one in _LOW):
            for stretch in _stretches([w for w in coder.webs if w.register in (one, other)]):
                touched = {at for web in stretch for at in web.events}
                before = sum(coder.short_form(at) is None for at in touched)
                _exchange(stretch, one, other)
                if sum(coder.short_form(at) is None for at in touched) > before:
                    _exchange(stretch, one, other)


def _stretches(webs: list[_Web]) -> list[list[_Web]]:
    """Splits the webs of two registers wherever both are free."""
    stretches: list[list[_Web]] = []
    reach = -1
    for web in webs:
        if web.start > reach:
            stretches.append([])
        stretches[-1].append(web)
        reach = max(reach, web.end)
    return stretches


def _exchange(webs: list[_Web], one: str, other: str) -> None:
    for web in webs:
        web.register = other if web.register == one else one
