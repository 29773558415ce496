"""Runs the table of operations in the speed firmware on the cycle model."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count, takewhile
from pathlib import Path
from typing import Any

from harness.emulator.cycles import price
from harness.emulator.image import Image
from harness.emulator.machine import Call, Machine
from harness.host.errors import HarnessError

_SET = "<4I32x"  # the start of a workload_set
_TRIPLE = "<3I"  # a workload_operation or a workload_buffer


@dataclass(frozen=True)
class Operation:
    scheme: str  # the title of its set
    name: str
    runner: str  # the firmware's function that makes the call
    seeds: int
    measured: bool


@dataclass(frozen=True)
class Sample:
    """One call of the library, from its first instruction to its return."""

    function: str
    cycles: int
    stack_bytes: int
    by_function: dict[str, int]


class Workload:
    """Reads the tables of harness/firmware/workload/workload.h from a linked image."""

    def __init__(self, elf: Path, thinning: int = 1) -> None:
        """`thinning` divides each operation's number of seeds."""
        self.image = Image(elf)
        self._sets: dict[int, list[Operation]] = {}  # by the address of the set's entry
        for address, (_, title, seeds, operations) in self._rows("workload_sets", _SET):
            self._sets[address] = [
                Operation(
                    self._text(title),
                    self._text(name),
                    self._function(run),
                    -(-seeds // thinning),
                    bool(measured),
                )
                for _, (name, run, measured) in self._rows(operations, _TRIPLE)
            ]
        self.operations = [op for steps in self._sets.values() for op in steps if op.measured]
        self.seeds = max(operation.seeds for operation in self.operations)

    @property
    def compiler(self) -> str:
        return self._text(self.image.symbol("workload_compiler").address)

    def struct_bytes(self) -> dict[str, int]:
        """Only the stack program links this table."""
        rows = self._rows("workload_structs", _TRIPLE)
        return {self._text(name): size for _, (name, size, _) in rows}

    def run(self, seed: int) -> dict[Operation, Sample]:
        self._machine.call("workload_start", seed)
        samples = {}
        for address, steps in self._sets.items():
            if seed < steps[0].seeds:
                self._machine.call("workload_place", address, 0)
                for operation in steps:
                    call = self._call(operation)
                    if operation.measured:
                        samples[operation] = self._sample(operation, call)
        return samples

    @cached_property
    def _machine(self) -> Machine:
        return Machine(self.image)

    def _call(self, operation: Operation) -> Call:
        call = self._machine.call(operation.runner)
        if call.value:
            raise HarnessError(f"{operation.scheme} {operation.name} returned {call.value}")
        return call

    def _sample(self, operation: Operation, call: Call) -> Sample:
        runner, trace = self.image.symbol(operation.runner), call.trace
        entry = int((trace.pc - runner.address >= runner.size).argmax())
        cost = price(self.image, trace)
        by_function = {name: n for name, n in cost.by_function.items() if name != runner.name}
        return Sample(
            function=self._function(int(trace.pc[entry])),
            cycles=sum(by_function.values()),
            stack_bytes=int(trace.sp[entry]) - int(trace.sp.min()),
            by_function=by_function,
        )

    def _rows(self, table: str | int, layout: str) -> Iterator[tuple[int, tuple[Any, ...]]]:
        """The address and the fields of each entry before the one of zeros."""
        start = self.image.symbol(table).address if isinstance(table, str) else table
        size = struct.calcsize(layout)
        rows = ((at, struct.unpack(layout, self.image.read(at, size))) for at in count(start, size))
        return takewhile(lambda row: any(row[1]), rows)

    def _text(self, address: int) -> str:
        return self.image.read(address, 256).partition(b"\0")[0].decode()

    def _function(self, address: int) -> str:
        function = self.image.function_at(address & ~1)
        if function is None:
            raise HarnessError(f"{self.image.path} has no function at {address:#x}")
        return function.name
