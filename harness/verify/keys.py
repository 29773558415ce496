"""What a verdict depends on, besides the machine code that it speaks of."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from gen.core.catalog import families
from gen.core.contracts import Kernel
from harness.host import store
from harness.host.paths import ROOT
from harness.verify.builds import Build
from harness.verify.compilers import CPUS, command, runtime
from harness.verify.marks import LABEL
from harness.verify.parts import parts_of
from harness.verify.scheme_checks import checks_of
from harness.verify.vectors import Vector

_BUILD_RULES = (
    *("thumbkem.mk", "mk/settings.mk", "mk/library.mk", "mk/firmware.mk", "mk/verify.mk"),
    *("ldscripts", "harness/verify/player"),
)


@cache
def checker(module: str) -> str:
    """The host's compiler builds the tracer, and the target's reads the public headers."""
    tools = store.tool_versions("cc", "arm-none-eabi-gcc")
    return store.digest([store.modules(module), store.sources(*_BUILD_RULES), tools])


def toolchain(build: Build) -> str:
    """With the build's flags, but neither its tuning nor its folder."""
    linker = "ld.lld" if build.compiler.startswith("clang") else f"{CPUS[build.cpu].triple}-ld"
    tools = store.tool_versions(command(build.compiler, build.cpu), linker)
    routines = runtime(build.compiler, build.cpu)
    return store.digest([str(build), tools, Path(routines) if routines else ""])


@cache
def firmware() -> str:
    """What plays calls under QEMU."""
    home = ROOT / "harness/firmware"
    files = store.sources(*home.glob("*.[chS]"), home / "boards")
    return store.digest([files, store.tool_versions("qemu-system-arm")])


@cache
def rows(scheme: str) -> str:
    """A scheme's file of checks, its oracles, and the headers that give them sizes and errors."""
    headers = [
        *(ROOT / f"c/include/thumbkem_{part}.h" for part in parts_of([scheme])),
        ROOT / f"harness/schemes/stand_ins/{scheme}.h",
    ]
    files = store.sources(*filter(Path.exists, headers))
    return store.digest([scheme, store.modules(f"harness.schemes.{scheme}"), files])


@cache
def labels(scheme: str) -> str:
    """The labels of what is declassified are in the sources alone."""
    files = [path for part in parts_of([scheme]) for path in (ROOT / "c" / part).rglob("*.[ch]")]
    files += (ROOT / "ref").rglob("*.[ch]")
    files += (ROOT / "harness/schemes/stand_ins").glob(f"{scheme}.[ch]")
    return store.sources(*(path for path in files if LABEL.search(path.read_text())))


def vectors(scheme: str, cases: Iterable[Vector]) -> str:
    its_own = (case for case in cases if case["op"] in checks_of(scheme).readers)
    return store.digest(json.dumps([case.fields, case.offset]) for case in its_own)


def contract(kernel: Kernel) -> str:
    """With its definition. One name may have a contract for each profile."""
    family, number = _homes()[id(kernel)]
    module = f"gen.families.{family.replace('/', '.')}.contracts"
    return store.digest([kernel.symbol, str(number), store.modules(module)])


@cache
def _homes() -> dict[int, tuple[str, int]]:
    return {
        id(kernel): (family, number)
        for family, members in families().items()
        for number, kernel in enumerate(members)
    }
