"""Runs the table of operations in the speed firmware on the cycle model."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from harness.emulator.cycles import price
from harness.emulator.image import Image
from harness.emulator.machine import Machine
from harness.host.errors import HarnessError


@dataclass(frozen=True)
class Operation:
    scheme: str
    name: str
    runner: str  # the firmware's function that makes the call
    seeds: int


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
        self.compiler = self._text(self.image.symbol("workload_compiler").address)
        self.operations = [
            Operation(
                self._text(scheme), self._text(name), self._function(run), -(-seeds // thinning)
            )
            for scheme, name, run, seeds in self._rows("workload_operations", "<4I")
        ]
        self.seeds = max(operation.seeds for operation in self.operations)

    def struct_bytes(self) -> dict[str, int]:
        """Only the stack program links this table."""
        return {self._text(name): size for name, size in self._rows("workload_structs", "<2I")}

    def run(self, seed: int) -> dict[Operation, Sample]:
        self._machine.call("workload_start", seed)
        return {op: self._sample(op) for op in self.operations if seed < op.seeds}

    @cached_property
    def _machine(self) -> Machine:
        return Machine(self.image)

    def _sample(self, operation: Operation) -> Sample:
        call = self._machine.call(operation.runner)
        if call.value:
            raise HarnessError(f"{operation.scheme} {operation.name} returned {call.value}")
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

    def _rows(self, table: str, layout: str) -> Iterator[tuple[Any, ...]]:
        symbol = self.image.symbol(table)
        rows = struct.iter_unpack(layout, self.image.read(symbol.address, symbol.size))
        return (row for row in rows if any(row))

    def _text(self, address: int) -> str:
        return self.image.read(address, 256).partition(b"\0")[0].decode()

    def _function(self, address: int) -> str:
        function = self.image.function_at(address & ~1)
        if function is None:
            raise HarnessError(f"{self.image.path} has no function at {address:#x}")
        return function.name
