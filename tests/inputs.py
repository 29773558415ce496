"""The key under which the store keeps a pass: a digest of all that a test or a linter can read.

It is coarse on purpose. Tests start make and compilers, so their imports do not show what they use.
"""

import importlib.metadata
import os
import platform
import re
import shutil
import subprocess
import sys
from functools import cache
from itertools import product
from pathlib import Path

from elftools.elf.elffile import ELFFile

from gen.core.profiles import PROFILES, TUNINGS
from harness.host import store
from harness.host.paths import ROOT, library_elf

TOOLS = (
    *("cc", "gcc", "ld", "ldd", "clang", "ld.lld", "riscv64-unknown-elf-gcc"),
    *("arm-none-eabi-gcc", "arm-none-eabi-ld", "qemu-system-arm", "qemu-armeb"),
    *("make", "cmake", "ninja", "git", "tar", "cppcheck"),
)

# The tests do not see these, so they cannot depend on them.
_WITHHELD = ("MAKEFLAGS", "MAKELEVEL", "MAKEOVERRIDES", "MFLAGS", "TESTS", "STACK")
# These say where things lie. What lies there is in the key, where it matters.
_PLACES = ("HOME", "PATH", "PWD", "TMPDIR", "VECTORS", "VENV", "XDG_CACHE_HOME", store.VARIABLE)
_READ_BY_TOOLS = re.compile(
    r"(PYTHON|CMAKE_|RUSTC|RUSTDOC|CARGO_(BUILD|TARGET|PROFILE)|GCC_|CCC_|LD_|LC_|QEMU_).*"
    r"|.*(FLAGS|SAN_OPTIONS|_INCLUDE_PATH)|AR|AS|CC|CXX|CPATH|LANG|(COMPILER|LIBRARY)_PATH|MYPYPATH"
)


def environment():
    return {name: value for name, value in os.environ.items() if name not in _WITHHELD}


def checkout(with_pages):
    """The digest of the files that git does not ignore, or None where git cannot list them."""
    if not (files := _files(with_pages)):
        return None
    return store.digest(
        part for file in files for part in (f"{file} {os.access(ROOT / file, os.X_OK)}", file)
    )


@cache
def surroundings():
    """The digest of the tools, and of the variables that they or any file of ours may read."""
    text = b"\n".join((ROOT / file).read_bytes() for file in _files(with_pages=False))
    words = {word.decode() for word in set(re.findall(rb"\b[A-Z][A-Z0-9_]*\b", text))}
    variables = [
        f"{name}={value!r}"
        for name, value in environment().items()
        if value and name not in _PLACES and (name in words or _READ_BY_TOOLS.fullmatch(name))
    ]
    packages = [f"{each.name} {each.version}" for each in importlib.metadata.distributions()]
    tools = [f"{tool} {store.tool_versions(tool)}" for tool in TOOLS if shutil.which(tool)]
    host = (sys.version, platform.machine(), _newlib())
    return store.digest([*sorted(variables), *sorted(set(packages)), *tools, *host])


def vectors():
    folder = os.environ.get("VECTORS")
    return store.digest([Path(folder).resolve()]) if folder else ""


def libraries():
    """Their machine code, so that a pass on a stale build does not count for today's sources."""
    parts = []
    for path in filter(Path.exists, (library_elf(*each) for each in product(PROFILES, TUNINGS))):
        with path.open("rb") as stream:
            segments = ELFFile(stream).iter_segments("PT_LOAD")
            parts += [path.parent.name, *(segment.data() for segment in segments)]
    return store.digest(parts)


def _files(with_pages):
    if not (ROOT / ".git").exists():  # a repository around this copy may ignore any part of it
        return []
    listing = _output("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    files = sorted({Path(name) for name in listing.split("\0") if (ROOT / name).is_file()})
    return [file for file in files if with_pages or file.suffix != ".md"]


def _newlib():
    macros = _output("arm-none-eabi-gcc", "-E", "-dM", "-include", "newlib.h", "-xc", os.devnull)
    return "".join(re.findall(r"_NEWLIB_VERSION .*", macros))


def _output(*command):
    """Empty if the program is missing or fails."""
    if not shutil.which(command[0]):
        return ""
    done = subprocess.run(command, cwd=ROOT, capture_output=True)
    return "" if done.returncode else os.fsdecode(done.stdout)
