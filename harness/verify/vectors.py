"""Turns test vectors into calls with known results. Each scheme says how its cases are read."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness.emulator.machine import UNWRITTEN, Machine, Memory
from harness.host.errors import HarnessError
from harness.host.user_input import MEGABYTE, read_at_most
from harness.verify.answers import Answer, Carried, Exchange, Played
from harness.verify.effects import Violation
from harness.verify.header import checked_prototypes, size_of
from harness.verify.rows import RNG, Function, Members, rng_script


@dataclass(frozen=True, eq=False)
class Computed:
    """An output that the case does not spell out. In a later call of the case it is an input."""

    size: int
    sha3_256: bytes | None = None


class Call:
    def __init__(self, name: str, *args: Played | Computed, returns: int | None = None) -> None:
        self.function = f"tkem_{name}"
        self.args = args
        self.returns = returns  # None: void


@dataclass(frozen=True)
class Vector:
    """One case. Its byte strings are in hex."""

    label: str
    fields: Mapping[str, Any]
    offset: int = 0

    def __getitem__(self, field: str) -> Any:
        return self.fields[field]

    def content(self, field: str) -> bytes:
        return bytes.fromhex(self[field])

    def size(self, field: str) -> int:
        return len(self.content(field))

    def given(self, *fields: str) -> Exchange:
        """An input that holds these fields, one after the other."""
        content = b"".join(map(self.content, fields))
        return Exchange(content, content, self.offset)

    def wanted(self, field: str) -> Exchange:
        """An output that must equal the field."""
        return _output(self.content(field), self.offset)

    def hashed(self, field: str, size: int) -> Computed:
        """An output whose SHA3-256 must equal the field."""
        return Computed(size, self.content(field))


Reader = Callable[[Vector], Iterable[Call]]


def struct(ctype: str) -> Carried:
    """The case's one struct of that type."""
    return Carried(ctype, size_of(ctype))


def drawing(stream: bytes) -> tuple[Function, Exchange]:
    """A random source and its context. The call must draw the whole stream."""
    return RNG, Exchange(rng_script(stream), rng_script(stream, drawn=len(stream)))


def load(folder: Path, offered: Iterable[str]) -> list[Vector]:
    """The cases of these operations in the folder's JSON Lines files, at offsets 0 to 3 in turn.

    Other operations are skipped, with one notice for each file.
    """
    operations, cases = set(offered), []
    for path in sorted(folder.glob("*.jsonl")):
        in_file = list(_cases_in(path))
        cases += [case for case in in_file if case["op"] in operations]
        if skipped := [case["op"] for case in in_file if case["op"] not in operations]:
            names = ", ".join(dict.fromkeys(skipped))
            print(f"{path.name}: skipped {len(skipped)} cases; the library does not offer {names}")
    if not cases:
        raise HarnessError(f"VECTORS={folder} holds no test vector for this library")
    return cases


def answers_of(case: Vector, reader: Reader, machine: Callable[[], Machine]) -> list[Answer]:
    """The machine finds the `Computed` outputs. Any build may, since their hashes are checked."""
    try:
        calls = list(reader(case))
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise HarnessError(f"{case.label} is not a test vector: {error!r}") from error
    for call in calls:
        if call.function not in checked_prototypes():
            raise HarnessError(f"{case.label}: there is no call {call.function}")
    must_run = any(isinstance(arg, Computed) for call in calls for arg in call.args)
    memory: dict[Carried | Computed, Memory] = {}
    answers = []
    for call in calls:
        inputs = set(memory)
        if must_run:
            machine().call(
                call.function, *(_in_memory(arg, memory, machine()) for arg in call.args)
            )
        args: list[Played] = []
        for arg in call.args:
            if isinstance(arg, Computed):
                content = memory[arg].data
                if arg.sha3_256 not in (None, hashlib.sha3_256(content).digest()):
                    raise Violation(f"{call.function} gives a wrong result ({case.label})")
                given = Exchange(content, content, case.offset)
                args.append(given if arg in inputs else _output(content, case.offset))
            else:
                args.append(arg)
        answers.append(Answer(case.label, call.function, tuple(args), call.returns))
    return answers


def _cases_in(path: Path) -> Iterator[Vector]:
    try:
        content = read_at_most(path, 512 * MEGABYTE, "the limit for a file of vectors")
    except HarnessError as error:
        raise HarnessError(f"{path}: {error}") from error
    text = content.decode("utf-8-sig", errors="replace")
    for number, line in enumerate(text.splitlines(), 1):
        if not line.strip():
            continue
        label = f"{path}, line {number}"
        try:
            fields = json.loads(line)
        except ValueError as error:
            raise HarnessError(f"{label} is not a test vector: {error}") from error
        if not isinstance(fields, dict) or not isinstance(fields.get("op"), str):
            raise HarnessError(f"{label} is not a test vector: it names no op")
        yield Vector(label, fields, number % 4)


def _output(content: bytes, offset: int) -> Exchange:
    return Exchange(bytes(byte ^ 0xFF for byte in content), content, offset)


def _in_memory(
    arg: Played | Computed, memory: dict[Carried | Computed, Memory], machine: Machine
) -> Memory | int:
    if isinstance(arg, Carried | Computed):
        return memory.setdefault(arg, Memory(bytes([UNWRITTEN]) * arg.size))
    if isinstance(arg, Function):
        return machine.pointer_to(arg.symbol)
    if isinstance(arg, Members):
        return Memory(4 * arg.count, members=arg.count)
    return Memory(arg.before) if isinstance(arg, Exchange) else arg
