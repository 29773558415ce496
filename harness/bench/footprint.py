"""The bytes of an image that holds only what some calls reach."""

import subprocess
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from harness.emulator.image import Image
from harness.host.errors import HarnessError
from harness.host.paths import ROOT

_LAYOUT = ("-nostdlib", "-Wl,--gc-sections,--strip-all", "-T", str(ROOT / "ldscripts/library.ld"))


@dataclass(frozen=True)
class Footprint:
    flash_bytes: int  # with the code that start-up copies to RAM
    table_bytes: int
    ram_bytes: int  # of code


class Footprints:
    def __init__(self, compile_command: list[str], archive: Path) -> None:
        self._command, self._archive = compile_command, archive
        self._known: dict[tuple[str, ...], Footprint] = {}

    def of(self, functions: Iterable[str]) -> Footprint:
        if (roots := tuple(dict.fromkeys(functions))) not in self._known:
            self._known[roots] = self._link(roots)
        return self._known[roots]

    def _link(self, roots: tuple[str, ...]) -> Footprint:
        keep = [f"-Wl,--undefined={root},--entry={root}" for root in roots]
        with tempfile.TemporaryDirectory() as folder:
            elf = Path(folder) / "footprint.elf"
            command = [*self._command, *_LAYOUT, *keep, str(self._archive), "-o", str(elf)]
            if (link := subprocess.run(command, capture_output=True, text=True)).returncode:
                raise HarnessError(f"cannot link {self._archive}:\n{link.stderr.strip()}")
            sections = Image(elf).sections
        return Footprint(
            flash_bytes=sum(len(s.data) for s in sections),
            table_bytes=sum(len(s.data) for s in sections if not s.is_code),
            ram_bytes=sum(len(s.data) for s in sections if not s.in_flash),
        )
