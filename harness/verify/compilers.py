"""The compilers that the checks use, and the processors that they build for."""

from dataclasses import dataclass
from functools import cache

from harness.emulator import cores
from harness.emulator.cores import Core
from harness.host import tools

RECENT_GCC, RECENT_CLANG = "gcc14", "clang23"

_RECENT_GCC_PACKAGES = (
    "gcc-arm-none-eabi=15:14.2.rel1-1",
    "binutils-arm-none-eabi",
    *("libc6", "libgcc-s1", "libstdc++6", "libzstd1", "zlib1g"),
    *("libgmp10", "libisl23", "libmpc3", "libmpfr6"),
)


@dataclass(frozen=True)
class Cpu:
    core: Core
    flags: str = ""  # in place of make's, which are the Cortex-M4's
    needs_libgcc: bool = False
    multiplies: bool = True

    @property
    def triple(self) -> str:
        return "riscv64-unknown-elf" if self.core is cores.RV32 else "arm-none-eabi"


def _cortex(name: str, core: Core, needs_libgcc: bool) -> Cpu:
    return Cpu(core, f"-mcpu=cortex-{name} -mthumb -mfloat-abi=soft", needs_libgcc)


def _rv32(extensions: str) -> Cpu:
    flags = f"-march=rv32{extensions} -mabi=ilp32 -mno-relax"
    return Cpu(cores.RV32, flags, needs_libgcc=True, multiplies="m" in extensions)


DEFAULT_CPU = "m4"
CPUS = {
    DEFAULT_CPU: Cpu(cores.CORTEX_M4),
    "m3": _cortex("m3", cores.CORTEX_M3, needs_libgcc=False),
    "m0": _cortex("m0", cores.CORTEX_M0, needs_libgcc=True),
    "m23": _cortex("m23", cores.CORTEX_M23, needs_libgcc=True),
    "rv32im": _rv32("im"),
    "rv32i": _rv32("i"),
}


@cache
def command(compiler: str, cpu: str = DEFAULT_CPU) -> str:
    """Installs a recent compiler the first time that it is asked for."""
    triple = CPUS[cpu].triple
    if compiler == "gcc":
        return f"{triple}-gcc"
    if compiler == RECENT_GCC:
        return f"{tools.from_debian('trixie', *_RECENT_GCC_PACKAGES)}/usr/bin/{triple}-gcc"
    if compiler == RECENT_CLANG:
        compiler = f"{tools.from_conda_forge('clang-23=23.1.3')}/bin/clang-23"
    return f"{compiler} --target={triple.replace('64', '32')} -fuse-ld=lld -Qunused-arguments"


@cache
def runtime(compiler: str, cpu: str) -> str:
    """The library of routines that compiled code may call. Here clang uses gcc's."""
    if not CPUS[cpu].needs_libgcc:
        return ""
    gcc = command(RECENT_GCC if compiler == RECENT_GCC else "gcc", cpu)
    return tools.run(gcc, *CPUS[cpu].flags.split(), "-print-libgcc-file-name").strip()
