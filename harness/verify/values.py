"""Turns a row of the table of calls into arguments, and keeps its outputs for later rows."""

from collections.abc import Sequence
from itertools import cycle

from harness.emulator.machine import UNWRITTEN, Machine
from harness.verify.answers import Answer, Exchange
from harness.verify.calls import Function, Given, In, InOut, Out, OutStruct, Parameter, Row, SizeOf
from harness.verify.header import size_of
from harness.verify.tracker import PUBLIC, SECRET, UNDEFINED, Argument, Tracked

_STRUCT_ALIGNMENT = 4


class Values:
    """Byte buffers take the offsets in turn, from one row to the next."""

    def __init__(self, machine: Machine, offsets: Sequence[int]) -> None:
        self._machine = machine
        self._offsets = cycle(offsets)
        self._bytes: dict[str, Tracked] = {}
        self._structs: dict[str, Tracked] = {}

    def arguments(self, row: Row) -> list[Argument]:
        return [self._argument(parameter, next(self._offsets)) for parameter in row.args]

    def keep(self, row: Row, args: Sequence[Argument]) -> None:
        for parameter, arg in zip(row.args, args, strict=True):
            if isinstance(parameter, OutStruct | InOut) and isinstance(arg, Tracked):
                self._structs[parameter.name] = arg
            elif isinstance(parameter, Out) and isinstance(arg, Tracked):
                kept = self._bytes[parameter.name] = Tracked(arg.data, SECRET, False)
                kept.taint[slice(*parameter.public)] = PUBLIC

    def _argument(self, parameter: Parameter, offset: int) -> Argument:
        match parameter:
            case Given(content, public, writable):
                given = Tracked(content, SECRET, writable, offset)
                given.taint[:public] = PUBLIC
                return given
            case Out(_, size):
                return Tracked(bytes([UNWRITTEN]) * size, UNDEFINED, True, offset)
            case OutStruct(_, ctype):
                content = bytes([UNWRITTEN]) * size_of(ctype)
                return Tracked(content, UNDEFINED, True, offset % 2 * _STRUCT_ALIGNMENT)
            case In(name, at, patch) if name in self._bytes:
                value = self._bytes[name]
                content = value.data[:at] + patch + value.data[at + len(patch) :]
                return Tracked(content, value.taint, False, offset)
            case In(name) | InOut(name):
                value = self._structs[name]
                return Tracked(value.data, value.taint, isinstance(parameter, InOut), value.offset)
            case SizeOf(ctype):
                return size_of(ctype)
            case Function(symbol):
                return self._machine.pointer_to(symbol)
        return parameter


def as_answer(row: Row, args: Sequence[Argument]) -> Answer:
    """A call that has been made, to be played again."""

    def recorded(parameter: Parameter, arg: Argument) -> Exchange | Function | int:
        if isinstance(arg, Tracked):
            return Exchange(arg.initial, arg.data, arg.offset)
        return parameter if isinstance(parameter, Function) else arg

    return Answer(str(row), row.function, tuple(map(recorded, row.args, args)), row.returns)


def untracked_answers(machine: Machine, rows: Sequence[Row]) -> list[Answer]:
    values, answers = Values(machine, (0, 1, 2, 3)), []
    for row in rows:
        args = values.arguments(row)
        machine.call(row.function, *args)
        values.keep(row, args)
        answers.append(as_answer(row, args))
    return answers
