"""The emulated part: a bootloader, and what its flash holds beside it."""

import struct
import tempfile
from collections.abc import Sequence
from pathlib import Path

from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from harness.emulator.image import Image, Section
from harness.host import qemu
from harness.host.errors import HarnessError
from image_format import ERASED

IMAGE_GOOD, IMAGE_STRUCT_BYTES = 0x5A, 68  # of image.h


class Device:
    def __init__(self, bootloader: Path) -> None:
        self.bootloader = bootloader
        self.flash_bytes = sum(size for _, size in Image(bootloader).flash_ranges)
        with bootloader.open("rb") as stream:
            table = ELFFile(stream).get_section_by_name(".symtab")
            assert isinstance(table, SymbolTableSection)
            self._addresses = {symbol.name: symbol["st_value"] for symbol in table.iter_symbols()}
        if "slot_start" not in self._addresses:
            raise HarnessError(f"{bootloader} is not linked with this example's memory.ld")
        self.slot_bytes = self._addresses["slot_end"] - self._addresses["slot_start"]

    def flash(self, image: bytes, versions: Sequence[int]) -> dict[int, bytes]:
        """The slot and the log of versions, by address. What they do not hold is erased."""
        log = b"".join(struct.pack("<I", ~version % 2**32) for version in versions)
        regions = {}
        for name, content in (("slot", image), ("versions", log)):
            start, end = (self._addresses[f"{name}_{edge}"] for edge in ("start", "end"))
            if len(content) > end - start:
                raise HarnessError(
                    f"{len(content):,} bytes do not fit the {name}'s {end - start:,}"
                )
            regions[start] = content.ljust(end - start, ERASED)
        return regions

    def with_flash(self, image: bytes, versions: Sequence[int]) -> Image:
        """For calls of single functions on the cycle model, where flash cannot be written."""
        linked = Image(self.bootloader)
        for address, content in self.flash(image, versions).items():
            linked.sections.append(Section(address, content, writable=False, is_code=False))
            linked.flash_ranges.append((address, len(content)))
        return linked

    def boot(self, image: bytes, versions: Sequence[int] = ()) -> list[str]:
        """What the bootloader and the application print under QEMU."""
        with tempfile.TemporaryDirectory() as folder:
            options = []
            for address, content in self.flash(image, versions).items():
                (path := Path(folder) / str(address)).write_bytes(content)
                options += ["-device", f"loader,file={path},addr={address:#x},force-raw=on"]
            return qemu.run(self.bootloader, options=options)
