"""What the cycle model needs to know of a run, laid out as in steps.h."""

import ctypes
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from harness.emulator.decode import Kind
from harness.emulator.image import Image
from harness.emulator.tracer import Trace

INSTRUCTION = np.dtype(
    [
        ("pc", "u4"),
        *((name, "u2") for name in ("writes", "addresses_with")),
        *((name, "u1") for name in ("size", "kind", "register_offset", "in_flash")),
    ]
)
STEP = np.dtype([("instruction", "u4"), ("skipped", "u1"), ("data_cycles", "u1"), ("cycles", "u2")])
FLASH_LOAD = np.dtype([(name, "u4") for name in ("step", "address", "delay")])

# Addresses this close together are told apart by a table, which is faster than sorting.
_TABLE_SPAN = 1 << 20


class Run(ctypes.Structure):
    _fields_ = (
        *((name, ctypes.c_void_p) for name in ("instructions", "steps", "loads")),
        *((name, ctypes.c_uint32) for name in ("step_count", "load_count")),
    )


@dataclass(frozen=True)
class Steps:
    instructions: NDArray[np.void]
    steps: NDArray[np.void]
    loads: NDArray[np.void]

    def as_run(self) -> Run:
        arrays = (self.instructions, self.steps, self.loads)
        return Run(*(array.ctypes.data for array in arrays), len(self.steps), len(self.loads))


def instruction_row(image: Image, address: int) -> tuple[int, ...]:
    i = image.form_at(address)
    in_flash = any(0 <= address - start < size for start, size in image.flash_ranges)
    return address, i.writes, i.addresses_with, i.size, i.kind, i.register_offset, in_flash


def in_flash(image: Image, addresses: NDArray[np.uint32]) -> NDArray[np.bool_]:
    inside = np.zeros(len(addresses), np.bool_)
    for start, size in image.flash_ranges:
        inside |= addresses - np.uint32(start) < size
    return inside


def steps_of(image: Image, trace: Trace) -> Steps:
    addresses, which = _distinct(trace.pc)
    instructions = np.array([instruction_row(image, at) for at in addresses], INSTRUCTION)

    address, size = trace.access_address, np.minimum(trace.access_size, 4)
    unaligned = (address & (size - 1) != 0).astype(np.uint32) + ((size == 4) & (address & 1 == 1))
    multiples = np.isin(instructions["kind"], (Kind.LOAD_MULTIPLE, Kind.STORE_MULTIPLE))
    words = multiples[which[trace.access_step]] * (trace.access_size // 4)
    steps = np.empty(len(which), STEP)
    steps["instruction"], steps["skipped"] = which, trace.skipped
    steps["data_cycles"] = np.bincount(trace.access_step, unaligned + words, len(steps))

    chosen = np.flatnonzero(in_flash(image, address))
    loads = np.empty(len(chosen), FLASH_LOAD)
    loads["step"], loads["address"] = trace.access_step[chosen], address[chosen]
    first_of_step = address[np.searchsorted(trace.access_step, loads["step"])]
    loads["delay"] = (loads["address"] - first_of_step) // 4
    return Steps(instructions, steps, loads)


def _distinct(pc: NDArray[np.uint32]) -> tuple[list[int], NDArray[np.intp]]:
    """The addresses that occur, and each step's index among them."""
    lowest = pc.min()
    if pc.max() - lowest > _TABLE_SPAN:
        addresses, which = np.unique(pc, return_inverse=True)
        return addresses.tolist(), which
    offsets = (pc - lowest).astype(np.intp)
    occurs = np.bincount(offsets) > 0
    return (np.flatnonzero(occurs) + lowest).tolist(), (np.cumsum(occurs) - 1).take(offsets)
