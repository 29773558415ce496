"""Runs the table of operations in the speed firmware on the cycle model."""

import struct
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, takewhile
from pathlib import Path
from typing import Any

from harness.emulator.flash import ZERO_WAIT, MemorySystem
from harness.emulator.image import Image
from harness.emulator.machine import Memory
from harness.emulator.meter import Meter
from harness.host.errors import HarnessError

_SET = "<4I32x"  # the start of a workload_set
_TRIPLE = "<3I"  # a workload_operation or a workload_buffer
_FIRMWARE_SEEDS = 256  # workload_start hashes one byte
_ZEROS = 32  # the last field of workload_inputs


@dataclass(frozen=True)
class Operation:
    scheme: str  # the title of its set
    name: str
    runner: str  # the firmware's function that makes the call
    seeds: int
    measured: bool

    @property
    def title(self) -> str:
        return f"{self.scheme} {self.name}"

    @property
    def key(self) -> str:
        """As the figures name it."""
        return f"{self.scheme}/{self.name}"


@dataclass(frozen=True)
class Sample:
    """One call of the library, from its first instruction to its return."""

    function: str
    stack_bytes: int
    by_function: dict[str, dict[str, int]]  # cycles, by memory system

    def cycles(self, system: str = ZERO_WAIT.name) -> int:
        return sum(self.by_function[system].values())


class Workload:
    """Reads the tables of harness/firmware/workload/workload.h from a linked image."""

    def __init__(self, elf: Path) -> None:
        self.image = Image(elf)
        self.sets: dict[int, list[Operation]] = {}  # by the address of the set's entry
        for address, (_, title, seeds, operations) in self._rows("workload_sets", _SET):
            self.sets[address] = [
                Operation(
                    self._text(title),
                    self._text(name),
                    self._function(run),
                    seeds,
                    bool(measured),
                )
                for _, (name, run, measured) in self._rows(operations, _TRIPLE)
            ]
        self.operations = [op for steps in self.sets.values() for op in steps if op.measured]

    @property
    def compiler(self) -> str:
        return self._text(self.image.symbol("workload_compiler").address)

    def struct_bytes(self) -> dict[str, int]:
        """Only the stack program links this table."""
        rows = self._rows("workload_structs", _TRIPLE)
        return {self._text(name): size for _, (name, size, _) in rows}

    def run(
        self,
        seed: int,
        systems: Sequence[MemorySystem] = (ZERO_WAIT,),
        titles: Collection[str] | None = None,
    ) -> dict[Operation, Sample]:
        """The sets with these titles, or else all."""
        self._meter.call("workload_start", seed)
        if seed >= _FIRMWARE_SEEDS:
            inputs, longer = self.image.symbol("inputs"), Memory(seed.to_bytes(4, "little"))
            self._meter.call("tkem_shake256", inputs.address, inputs.size - _ZEROS, longer, 4)
        samples = {}
        for address, steps in self.sets.items():
            if titles is None or steps[0].scheme in titles:
                self._meter.call("workload_place", address, 0)
                for operation in steps:
                    if operation.measured:
                        reading = self._meter.read(systems, operation.runner)
                        status = reading.value
                        samples[operation] = Sample(
                            reading.callee, reading.stack_bytes, reading.by_function
                        )
                    else:
                        status = self._meter.call(operation.runner)
                    if status:
                        raise HarnessError(f"{operation.title} returned {status}")
        return samples

    @cached_property
    def _meter(self) -> Meter:
        return Meter(self.image)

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
