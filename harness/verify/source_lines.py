"""Finds the line of C that an instruction came from, in an image's debug information.

GNU addr2line would do, but it misreads what clang writes under link-time optimization.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from elftools.dwarf.lineprogram import LineProgram
from elftools.elf.elffile import ELFFile

from harness.emulator.image import Image


def source_line(image: Image, pc: int) -> tuple[Path, int] | None:
    return next(((path, line) for span, path, line in _table(image) if pc in span), None)


@lru_cache(maxsize=4)
def _table(image: Image) -> list[tuple[range, Path, int]]:
    table: list[tuple[range, Path, int]] = []
    with image.path.open("rb") as stream:
        dwarf = ELFFile(stream).get_dwarf_info()
        for unit in dwarf.iter_CUs():
            about = unit.get_top_DIE().attributes
            program = dwarf.line_program_for_CU(unit)
            if program and not about["DW_AT_name"].value.endswith(b".S"):
                table += _rows(program, Path(about["DW_AT_comp_dir"].value.decode()))
    return table


def _rows(program: LineProgram, home: Path) -> Iterator[tuple[range, Path, int]]:
    # Before DWARF 5, folders and files count from 1.
    first = int(program["version"] < 5)
    folders = [home] * first + [home / name.decode() for name in program["include_directory"]]
    files = [folders[entry.dir_index] / entry.name.decode() for entry in program["file_entry"]]
    states = (entry.state for entry in program.get_entries() if entry.state)
    for state, following in pairwise(states):
        if not state.end_sequence:
            yield range(state.address, following.address), files[state.file - first], state.line
