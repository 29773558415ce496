"""A real log of the speed firmware, from an emulated board whose cycle counter is scripted."""

from functools import cache
from itertools import chain, count
from unittest import mock

from harness.bench import sampling
from harness.bench.workload import Sample, Workload
from harness.emulator.machine import Machine
from harness.host import firmware

UART, DWT = 0x40004000, 0xE0001000
STEP = 1000
RETURN_ZERO = bytes.fromhex("0020 7047")


@cache
def speed_log():
    """Its figures are STEP, 2 * STEP, 3 * STEP and so on. The counter wraps round on the way."""
    workload = Workload(firmware.build("speed"))
    image = workload.image
    for operation in chain(*workload.sets.values()):  # only the printing matters here
        image = image.patched(image.symbol(operation.runner).address, RETURN_ZERO)
    machine = Machine(image, traced=False)
    output = bytearray()
    overhead = 7

    def readings():
        yield from (0, 1)  # the check that it runs
        for n in count():
            yield 2**32 - 5
            yield (n * STEP + overhead - 5) % 2**32

    counter = readings()
    machine.emulator.mmio_map(DWT, 0x1000, lambda *_: next(counter), None, None, None)
    machine.emulator.mmio_map(
        UART, 0x1000, lambda *_: 0, None, lambda _uc, _at, _size, byte, _: output.append(byte), None
    )
    assert machine.call("main").value == 0
    return output.decode() + "\n#\n"


def modelled_as(cycles):
    """Stands in for the slow run of the model: every operation takes these cycles, by system."""

    def start(elf, systems, _seeds):
        sample = Sample("f", 0, {system.name: {"f": cycles[system.name]} for system in systems})
        return {operation: [sample] * operation.seeds for operation in Workload(elf).operations}

    return mock.patch.multiple(sampling, start=start, collect=lambda samples, _: samples)
