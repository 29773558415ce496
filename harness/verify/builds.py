"""The compilers and flags under which the library is checked."""

import os
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from gen.core.catalog import kernels
from gen.core.profiles import DEFAULT_TUNING, TUNINGS, build_name, profile_macro
from gen.derived.sources import sources, twin_sources
from harness.host import firmware
from harness.host.errors import HarnessError
from harness.host.paths import ROOT
from harness.verify.header import checked_prototypes

FOLDER = Path("build/verify")
HOST = "host-asan-ubsan"
BIG_ENDIAN = "big-endian"

_COMMANDS = {
    "gcc": "arm-none-eabi-gcc",
    "clang": "clang --target=arm-none-eabi -fuse-ld=lld -Qunused-arguments",
}
_SANITIZERS = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all")


@dataclass(frozen=True)
class Build:
    compiler: str
    level: str
    float_abi: str
    lto: bool = False
    frame_pointer: bool = False
    tuning: str = DEFAULT_TUNING

    def __str__(self) -> str:
        extras = "-lto" * self.lto + "-fp" * self.frame_pointer
        return f"{self.compiler}-O{self.level}-{self.float_abi}{extras}"

    @property
    def has_default_flags(self) -> bool:
        return replace(self, tuning=DEFAULT_TUNING) == DEFAULT

    def title(self, profile: str) -> str:
        return f"{build_name(profile, self.tuning)} {self}"

    def folder(self, profile: str) -> Path:
        return FOLDER / build_name(profile, self.tuning) / str(self)

    def image(self, profile: str) -> Path:
        return tracked_image(profile, self.tuning, **self.settings(profile))

    def firmware(self, profile: str, program: Iterable[Path]) -> Path:
        return firmware.build(
            *program, profile=profile, tuning=self.tuning, **self.settings(profile)
        )

    def settings(self, profile: str) -> dict[str, str]:
        flags = (
            ["-Werror"] + ["-flto"] * self.lto + ["-fno-omit-frame-pointer"] * self.frame_pointer
        )
        return {
            "BUILD": str(self.folder(profile)),
            "TARGET_CC": _COMMANDS[self.compiler],
            "OPT": f"-O{self.level}",
            "FLOAT_ABI": self.float_abi,
            "EXTRA_CFLAGS": " ".join(flags),
        }


DEFAULT = Build("gcc", "2", "soft")

# The default flags meet each tuning. Each compiler meets each level, each float ABI, LTO and a
# frame pointer.
COVERING_SET = (
    *(replace(DEFAULT, tuning=tuning) for tuning in TUNINGS),
    Build("gcc", "0", "softfp"),
    Build("gcc", "s", "hard", frame_pointer=True),
    Build("gcc", "3", "hard"),
    Build("gcc", "2", "softfp", lto=True),
    Build("clang", "0", "hard"),
    Build("clang", "s", "soft"),
    Build("clang", "2", "hard", frame_pointer=True),
    Build("clang", "3", "softfp", lto=True),
)
# What `make soak` adds.
FURTHER_SET = (
    Build("gcc", "g", "hard"),
    Build("gcc", "1", "soft", frame_pointer=True),
    Build("gcc", "s", "soft", lto=True),
    Build("gcc", "3", "hard", lto=True, frame_pointer=True),
    Build("clang", "1", "softfp"),
    Build("clang", "z", "hard", lto=True),
    *(
        Build(compiler, level, "soft", tuning=tuning)
        for tuning in TUNINGS
        if tuning != DEFAULT_TUNING
        for compiler, level in (("gcc", "s"), ("clang", "2"))
    ),
)


def tracked_image(profile: str, tuning: str, **settings: str) -> Path:
    """The library, the stand-ins and scripted_rng, with no start-up code. `settings` are make's."""
    settings = {"BUILD": f"build/{build_name(profile, tuning)}", **settings}
    settings |= {"PROFILE": profile, "TUNE": tuning}
    elf = Path(settings["BUILD"]) / "tracked.elf"
    kept = "".join(f"-Wl,-u,{function}\n" for function in checked_prototypes())
    write_if_changed(elf.with_suffix(".calls"), kept)
    firmware.make(str(elf), *(f"{name}={value}" for name, value in settings.items()))
    return ROOT / elf


def write_if_changed(source: Path, text: str) -> None:
    """Spares make from compiling it again. Another process never sees half of it."""
    if not (ROOT / source).exists() or (ROOT / source).read_text() != text:
        (ROOT / source).parent.mkdir(parents=True, exist_ok=True)
        partial = ROOT / f"{source}.{os.getpid()}"
        partial.write_text(text)
        partial.replace(ROOT / source)


def sanitized(program: Path, *inputs: str | Path) -> Path:
    """A host program under AddressSanitizer and UndefinedBehaviorSanitizer."""
    return _program(["cc", "-O1", "-g", *_SANITIZERS], program, inputs)


def big_endian(program: Path, *inputs: str | Path) -> Path:
    """A program for qemu-armeb, with no C library. It begins at `start`."""
    target = ("-mbig-endian", "-mcpu=cortex-a7", "-marm", "-mfloat-abi=soft")
    bare = ("-O2", "-ffreestanding", "-nostdlib", "-Wl,-e,start")
    return _program([_COMMANDS["gcc"], *target, *bare], program, inputs)


def _program(compiler: list[str], program: Path, inputs: Iterable[str | Path]) -> Path:
    flags = ("-std=c99", "-Wall", "-Wextra", "-Werror", "-Ic/include")
    command = [*compiler, *flags, *map(str, inputs), "-o", str(program)]
    done = subprocess.run(command, cwd=ROOT, text=True, capture_output=True)
    if done.returncode:
        raise HarnessError(f"cannot build {program}:\n{done.stderr.strip()}")
    return ROOT / program


def host_library(profile: str) -> list[str | Path]:
    """Flags and sources for a profile's C, with twins in the place of its assembly."""
    callers = [path for path in sources(profile) if path.endswith(".c")]
    twins = [f"-D{kernel.symbol}={kernel.twin}" for kernel in kernels(profile)]
    return [f"-D{profile_macro(profile)}", *twins, *dict.fromkeys([*callers, *twin_sources()])]
