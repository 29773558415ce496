"""The memory systems, and the cycles that a trace waits for their flash, through flash.c."""

import ctypes
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from harness.emulator.image import Image
from harness.emulator.tracer import Trace, native_library
from harness.host.errors import HarnessError

_MOST_LINES = 256


@dataclass(frozen=True)
class MemorySystem:
    """A part's flash at one clock. RAM has no wait states on any of them."""

    name: str
    part: str
    tuning: str  # the one that is made for it
    wait_states: int = 0
    read_bytes: int = 4
    line_bytes: int = 4  # of both caches; a line is filled a read at a time
    code_lines: int = 1
    data_lines: int = 0
    direct_mapped: bool = False  # the instruction cache; otherwise least recently used
    prefetches: bool = False
    provisional: bool = False

    def __post_init__(self) -> None:
        if not (0 < self.code_lines <= _MOST_LINES and 0 <= self.data_lines <= _MOST_LINES):
            raise ValueError(f"a cache has at most {_MOST_LINES} lines")


ZERO_WAIT = MemorySystem("zero-wait", "memory with no wait states", "zero-wait")
MEMORY_SYSTEMS = {
    system.name: system
    for system in (
        ZERO_WAIT,
        MemorySystem(
            "f407-168",
            "an STM32F407's flash at 168 MHz",
            "stm32f4",
            wait_states=5,
            read_bytes=16,
            line_bytes=16,
            code_lines=64,
            data_lines=8,
            prefetches=True,
        ),
        MemorySystem(
            "l476-80",
            "an STM32L476's flash at 80 MHz",
            "stm32l4",
            wait_states=4,
            read_bytes=8,
            line_bytes=32,
            code_lines=32,
            data_lines=8,
            prefetches=True,
        ),
        MemorySystem(
            "nrf52840",
            "an nRF52840's flash at 64 MHz",
            "nrf52",
            wait_states=3,
            read_bytes=8,
            line_bytes=8,
            code_lines=256,
            direct_mapped=True,
            provisional=True,
        ),
    )
}


def memory_system(name: str) -> MemorySystem:
    if name not in MEMORY_SYSTEMS:
        known = ", ".join(MEMORY_SYSTEMS)
        raise HarnessError(f"unknown memory system {name!r}; valid ones: {known}")
    return MEMORY_SYSTEMS[name]


def system_of_tuning(tuning: str) -> MemorySystem:
    return next(system for system in MEMORY_SYSTEMS.values() if system.tuning == tuning)


class _Trace(ctypes.Structure):
    _fields_ = (
        ("arrays", ctypes.c_void_p * 7),
        ("steps", ctypes.c_uint32),
        ("loads", ctypes.c_uint32),
    )


class FlashTraffic:
    """What a trace asks of flash, which is the same on every memory system."""

    def __init__(
        self, image: Image, trace: Trace, size: NDArray[np.uint8], cycles: NDArray[np.uint8]
    ) -> None:
        """`size` and `cycles` are each step's bytes, and its cycles with no wait states."""
        loads = np.flatnonzero(in_flash(image, trace.access_address))
        load_step = trace.access_step[loads]
        delay = loads - np.searchsorted(trace.access_step, load_step)
        self._arrays = [
            np.ascontiguousarray(array)
            for array in (
                trace.pc,
                size,
                cycles,
                in_flash(image, trace.pc),
                load_step,
                trace.access_address[loads],
                delay.astype(np.uint8),
            )
        ]
        pointers = tuple(array.ctypes.data for array in self._arrays)
        self._trace = _Trace(pointers, len(trace.pc), len(loads))

    def waits(self, system: MemorySystem) -> NDArray[np.int32]:
        """For each step, with cold caches at the first."""
        fields = (
            system.wait_states,
            system.read_bytes.bit_length() - 1,
            system.line_bytes.bit_length() - 1,
            system.code_lines,
            system.data_lines,
            system.direct_mapped,
            system.prefetches,
        )
        waits = np.empty(self._trace.steps, np.int32)
        native_library(Path(__file__).with_suffix(".c")).count_waits(
            (ctypes.c_uint32 * len(fields))(*fields),
            ctypes.byref(self._trace),
            ctypes.c_void_p(waits.ctypes.data),
        )
        return waits


def in_flash(image: Image, addresses: NDArray[np.uint32]) -> NDArray[np.bool_]:
    inside = np.zeros(len(addresses), np.bool_)
    for section in image.sections:
        if section.in_flash:
            inside |= addresses - np.uint32(section.address) < len(section.data)
    return inside
