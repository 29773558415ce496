"""Refuses what the model cannot price: another architecture, or a symbol that is no Thumb code."""

from contextlib import suppress
from pathlib import Path

from elftools.common.exceptions import ELFError
from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile

from harness.emulator.image import Image, Symbol
from harness.host.errors import HarnessError
from harness.host.user_input import MEGABYTE

# Values of Tag_CPU_arch that a Cortex-M4 can run: v7 (with the M profile), v6-M, v6S-M, v7E-M.
_RUNNABLE = (10, 11, 12, 13)
_MOST_MEGABYTES = 512


def load(path: Path, functions: list[str]) -> Image:
    _check_size(path)
    image = Image(path)
    with path.open("rb") as stream:
        _check_architecture(path, ELFFile(stream))
    if not image.symbols:
        raise HarnessError(f"{path} has no symbols: it was stripped")
    for name in functions:
        _check_function(image, name)
    return image


def only_symbol(image: Image, name: str) -> Symbol:
    if len(namesakes := image.namesakes(name)) > 1:
        choices = (f"\n  {image.label(s)}  ({s.source or 'global'})" for s in namesakes)
        raise HarnessError(
            f"{image.path} has {len(namesakes)} symbols named {name}; say which:{''.join(choices)}"
        )
    return image.symbol(name)


def _check_size(path: Path) -> None:
    """A small file can declare gigabytes of zeros. Image names every other fault of a file."""
    with suppress(OSError, ELFError), path.open("rb") as stream:
        loaded = (s for s in ELFFile(stream).iter_sections() if s["sh_flags"] & SH_FLAGS.SHF_ALLOC)
        if (size := sum(section["sh_size"] for section in loaded)) > _MOST_MEGABYTES * MEGABYTE:
            raise HarnessError(f"{path} loads {size:,} bytes; the limit is {_MOST_MEGABYTES} MB")


def _check_architecture(path: Path, elf: ELFFile) -> None:
    try:
        tags = {
            attribute.tag: attribute.value
            for section in elf.iter_sections("SHT_ARM_ATTRIBUTES")
            for vendor in section.iter_subsections("aeabi")  # type: ignore[attr-defined]
            for scope in vendor.iter_subsubsections()
            for attribute in scope.iter_attributes()
        }
    except (ELFError, KeyError):
        return  # tags from a newer toolchain; an instruction that the core lacks still faults
    if "TAG_CPU_ARCH" in tags and not (
        tags["TAG_CPU_ARCH"] in _RUNNABLE and tags.get("TAG_CPU_ARCH_PROFILE") == ord("M")
    ):
        raise HarnessError(
            f"{path} is built for ARM {tags.get('TAG_CPU_NAME', 'of another kind')}, not for a "
            "Cortex-M4: compile and link it with -mcpu=cortex-m4 -mthumb"
        )


def _check_function(image: Image, name: str) -> None:
    symbol = only_symbol(image, name)
    in_code = any(
        section.is_code and 0 <= symbol.address - section.address < len(section.data)
        for section in image.sections
    )
    if not symbol.is_function and (not in_code or image.mode_at(symbol.address) == "d"):
        raise HarnessError(f"{name} in {image.path} is data, not a function")
    if image.mode_at(symbol.address) == "a":
        raise HarnessError(f"{name} in {image.path} is ARM code, and a Cortex-M4 runs only Thumb")
