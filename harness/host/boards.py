"""What the host knows of each platform, from the board.toml beside its firmware."""

import tomllib
from dataclasses import dataclass

from harness.emulator.flash import ZERO_WAIT, MemorySystem, memory_system
from harness.host.errors import HarnessError
from harness.host.paths import ROOT

DEFAULT_PLATFORM = "mps2-an386"

_FOLDER = ROOT / "harness/firmware/boards"


@dataclass(frozen=True)
class Hardware:
    openocd: str  # its configuration script
    probes: list[str]  # USB ids that show the board is plugged in
    baud: int
    wiring: str


@dataclass(frozen=True)
class Board:
    name: str
    qemu: list[str]  # empty if QEMU has no such machine
    uart: int
    hardware: Hardware | None
    memory: dict[int, MemorySystem]  # by the clock, in Hz

    def memory_at(self, clock_hz: int) -> MemorySystem:
        return self.memory.get(clock_hz, ZERO_WAIT)


def platforms() -> list[str]:
    return sorted(path.parent.name for path in _FOLDER.glob("*/board.toml"))


def board(platform: str) -> Board:
    if platform not in platforms():
        raise HarnessError(f"unknown platform {platform!r}; valid ones: {' '.join(platforms())}")
    fields = tomllib.loads((_FOLDER / platform / "board.toml").read_text())
    hardware = Hardware(**fields["hardware"]) if "hardware" in fields else None
    memory = {int(hz): memory_system(name) for hz, name in fields.get("memory", {}).items()}
    return Board(platform, fields.get("qemu", []), fields.get("uart", 0), hardware, memory)
