"""At every instruction of every kernel, the unwind table must locate the caller's frame."""

import unittest
from bisect import bisect_right
from functools import cache

from elftools.dwarf.callframe import FDE
from elftools.elf.elffile import ELFFile

from gen.core.catalog import kernels
from harness.host.cases import typical_case
from harness.host.kernels import run
from harness.verify.fingerprints import distinct_kernels
from tests.suites import is_chosen
from tests.support import machine

SP, LR = 13, 14


@cache
def unwind_rows(path):
    """(start, end, row) for every row of .debug_frame, by address."""
    with path.open("rb") as stream:
        entries = ELFFile(stream).get_dwarf_info().CFI_entries()
        rows = []
        for entry in (entry for entry in entries if isinstance(entry, FDE)):
            end = entry["initial_location"] + entry["address_range"]
            rows += [(row["pc"], end, row) for row in entry.get_decoded().table]
    return sorted(rows, key=lambda row: row[0])


def unwind_errors(image, rows, trace):
    """Follows calls and returns, and compares each step's table row with the real frame."""
    starts = [start for start, _, _ in rows]
    frames, errors = [(None, int(trace.sp[0]))], set()
    steps = zip(trace.pc.tolist(), trace.sp.tolist(), trace.skipped.tolist(), strict=True)
    for pc, sp, skipped in steps:
        if pc == frames[-1][0]:
            frames.pop()
        _, end, row = rows[bisect_right(starts, pc) - 1]
        instruction = image.instruction(pc)
        if not starts[0] <= pc < end:
            errors.add(f"no unwind entry for {image.function_at(pc).name}")
        elif LR in row and row[LR].type == "UNDEFINED":
            pass  # a debugger stops here: the looped Keccak's frame slides
        elif row["cfa"].reg == SP and sp + row["cfa"].offset != frames[-1][1]:
            errors.add(f"wrong frame size at {image.describe(pc)}")
        elif instruction.writes >> LR & 1 and LR not in row:
            errors.add(f"the return address is lost at {image.describe(pc)}")
        if instruction.name in ("bl", "blx") and not skipped:
            frames.append((pc + instruction.size, sp))
    return sorted(errors)


class Unwinding(unittest.TestCase):
    def test_every_kernel_of_every_tuning(self):
        for profile, tuning, kernel in distinct_kernels():
            if not is_chosen(kernel):
                continue
            traced = machine(profile, traced=True, tuning=tuning)
            rows = unwind_rows(traced.image.path)
            with self.subTest(profile=profile, tuning=tuning, kernel=kernel.name):
                trace = run(traced, kernel, typical_case(kernel, 0)).call.trace
                self.assertEqual(unwind_errors(traced.image, rows, trace)[:3], [])

    def test_a_table_that_ignores_the_frame_is_caught(self):
        traced = machine("fast", traced=True)
        rows = unwind_rows(traced.image.path)
        entry = traced.image.symbol("tkem_ntt").address
        at_entry = next(row for start, _, row in rows if start == entry)
        frozen = [(start, end, at_entry) for start, end, _ in rows]
        kernel = next(kernel for kernel in kernels("fast") if kernel.name == "ntt")
        trace = run(traced, kernel, typical_case(kernel, 0)).call.trace
        self.assertIn("wrong frame size", " ".join(unwind_errors(traced.image, frozen, trace)))
