"""The cycle model: prices a trace by the Cortex-M4's timing rules, on a memory system."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from harness.emulator.decode import PC, Kind
from harness.emulator.flash import ZERO_WAIT, FlashTraffic, MemorySystem
from harness.emulator.image import Image
from harness.emulator.tracer import Trace

# A trace holds no operands, so a division costs its worst case. The library has none.
_DIVIDE_CYCLES = 12
# Addresses this close together are told apart by a table, which is faster than sorting.
_TABLE_SPAN = 1 << 20

_T = TypeVar("_T", bound=np.generic)


@dataclass(frozen=True)
class Cost:
    cycles: int
    instructions: int
    by_function: dict[str, int]  # each function's own cycles, largest first
    by_step: NDArray[np.int64]


def price(image: Image, trace: Trace, system: MemorySystem = ZERO_WAIT) -> Cost:
    return price_on(image, trace, [system])[0]


def price_on(image: Image, trace: Trace, systems: Sequence[MemorySystem]) -> list[Cost]:
    """One trace on several memory systems, which share most of the work."""
    addresses, which = _distinct(trace.pc)
    cycles = _price_steps(image, trace, addresses, which)
    functions = [image.function_at(address) for address in addresses]
    names = [image.label(function) if function else "(no symbol)" for function in functions]
    if any(system.wait_states for system in systems):
        sizes = np.array([image.instruction(address).size for address in addresses], np.uint8)
        traffic = FlashTraffic(image, trace, sizes.take(which), cycles)
    costs = []
    for system in systems:
        by_step = cycles.astype(np.int64)
        if system.wait_states:
            by_step += traffic.waits(system)
        by_function: Counter[str] = Counter()
        for name, spent in zip(names, np.bincount(which, by_step).tolist(), strict=True):
            by_function[name] += int(spent)
        costs.append(
            Cost(by_function.total(), len(which), dict(by_function.most_common()), by_step)
        )
    return costs


def _distinct(pc: NDArray[np.uint32]) -> tuple[list[int], NDArray[np.intp]]:
    """The addresses that occur, and each step's index among them."""
    lowest = pc.min()
    if pc.max() - lowest > _TABLE_SPAN:
        addresses, which = np.unique(pc, return_inverse=True)
        return addresses.tolist(), which
    offsets = (pc - lowest).astype(np.intp)
    occurs = np.bincount(offsets) > 0
    return (np.flatnonzero(occurs) + lowest).tolist(), (np.cumsum(occurs) - 1).take(offsets)


def _price_steps(
    image: Image, trace: Trace, addresses: list[int], which: NDArray[np.intp]
) -> NDArray[np.uint8]:
    """With no wait states."""
    instructions = [image.instruction(address) for address in addresses]

    def column(field: str) -> NDArray[np.uint16]:
        return np.array([getattr(i, field) for i in instructions], np.uint16).take(which)

    ran = ~trace.skipped
    kind = column("kind") * ran  # a skipped instruction costs what Kind.ALU does
    size, writes, addresses_with = column("size"), column("writes") * ran, column("addresses_with")
    load, store = kind == Kind.LOAD.value, kind == Kind.STORE.value
    load_multiple = kind == Kind.LOAD_MULTIPLE.value
    multiple = load_multiple | (kind == Kind.STORE_MULTIPLE.value)
    transfer = load | store | multiple
    register_offset = column("register_offset") != 0

    cycles = np.ones(len(kind), np.int8)
    cycles += load & ~_previous(load)
    cycles -= store & ~register_offset & _previous(load)
    cycles += store & register_offset
    cycles += (load | load_multiple) & _previous(store)
    cycles += transfer & (addresses_with & _previous(writes) != 0)
    cycles += multiple * _per_step(trace, trace.access_size // 4)
    cycles += (load | load_multiple) & (addresses_with == 1 << PC)
    cycles += _per_step(trace, _unaligned_penalty(trace))
    cycles += (kind == Kind.DIVIDE.value) * np.int8(_DIVIDE_CYCLES - 1)
    cycles -= (kind == Kind.IT.value) & _previous((kind == Kind.ALU.value) & (size == 2))

    # A wide instruction at 2 mod 4 straddles two fetches.
    straddles = (size == 4) & (trace.pc & 2 != 0)
    taken = _next(trace.pc) != trace.pc + size
    cycles += (cycles > 1) & ~taken & _next(straddles) & _next(straddles, 2) & _next(straddles, 3)
    cycles += taken
    cycles += taken & (kind != Kind.DIRECT_BRANCH.value)
    cycles += taken & _next(straddles)
    return cycles.astype(np.uint8)


def _unaligned_penalty(trace: Trace) -> NDArray[np.uint32]:
    address, size = trace.access_address, np.minimum(trace.access_size, 4)
    penalty = (address & (size - 1) != 0).astype(np.uint32) + ((size == 4) & (address & 1 == 1))
    return np.asarray(penalty, np.uint32)


def _per_step(trace: Trace, per_access: NDArray[np.uint32]) -> NDArray[np.int8]:
    return np.bincount(trace.access_step, per_access, len(trace.pc)).astype(np.int8)


def _previous(values: NDArray[_T]) -> NDArray[_T]:
    shifted = np.zeros_like(values)
    shifted[1:] = values[:-1]
    return shifted


def _next(values: NDArray[_T], distance: int = 1) -> NDArray[_T]:
    shifted = np.zeros_like(values)
    shifted[:-distance] = values[distance:]
    return shifted
