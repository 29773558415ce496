"""Keeps verdicts and figures outside the checkout, under a hash of all that they depend on.

THUMBKEM_STORE names the folder, or is `off`. The store only saves time: an entry that is damaged
counts as absent, and one that cannot be written is left out.
"""

import ast
import gzip
import hashlib
import importlib.metadata
import json
import os
import shlex
import subprocess
import sys
import tempfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from harness.host.errors import HarnessError
from harness.host.paths import ROOT

VARIABLE = "THUMBKEM_STORE"
MOST_BYTES = 512 << 20

T = TypeVar("T")
Part = str | bytes | Path

# By kind: the results that `remembered` has served in this process, and those that it computed.
served: Counter[str] = Counter()
computed: Counter[str] = Counter()

_SHELVES = 256  # one for each first byte of a key, so that a writer has few entries to look over
_BLOCK_BYTES = 4096


def remembered(
    kind: str,
    key_parts: Iterable[Part],
    compute: Callable[[], T],
    passed: Callable[[T], bool] = lambda result: result is not False,
) -> T:
    """The result as JSON gives it back, whether served or computed: a tuple becomes a list.

    Nothing is kept if `compute` raises, or if its result has not `passed`.
    """
    key = digest(key_parts)
    result: T
    with suppress(KeyError):
        result = recall(kind, key)
        served[kind] += 1
        return result
    result = json.loads(json.dumps(compute()))
    computed[kind] += 1
    if passed(result):
        keep(kind, key, result)
    return result


def recall(kind: str, key: str) -> Any:
    """Raises KeyError if the store has no such entry."""
    if path := _entry(kind, key):
        with suppress(OSError, EOFError, zlib.error, ValueError, TypeError):
            name, result = json.loads(gzip.decompress(path.read_bytes()))
            if name == path.name:
                with suppress(OSError):
                    os.utime(path)
                return result
    raise KeyError(key)


def keep(kind: str, key: str, result: object) -> None:
    if not (path := _entry(kind, key)):
        return
    content = gzip.compress(json.dumps([path.name, result]).encode(), compresslevel=3)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, suffix=".entry", delete=False) as partial:
            partial.write(content)
        os.replace(partial.name, path)
        _drop_least_used(path.parent)


def folder() -> Path | None:
    if chosen := os.environ.get(VARIABLE):
        return None if chosen == "off" else ROOT / os.path.expanduser(chosen)
    caches = os.environ.get("XDG_CACHE_HOME", "")
    return Path(caches if os.path.isabs(caches) else os.path.expanduser("~/.cache")) / "thumbkem"


def digest(parts: Iterable[Part]) -> str:
    """A Path stands for its file's content, or for the names and contents of its folder's files."""
    whole = hashlib.sha256()
    for part in parts:
        if isinstance(part, Path):
            part = _folder_digest(ROOT / part) if (ROOT / part).is_dir() else _content(ROOT / part)
        whole.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return whole.hexdigest()


def sources(*paths: str | Path) -> str:
    """The digest of these files and folders of the checkout, with their names."""
    names = sorted({(ROOT / path).relative_to(ROOT) for path in paths})
    return digest(part for name in names for part in (name.as_posix(), name))


@cache
def modules(*names: str) -> str:
    """The digest of these modules, of all in the checkout that their import statements reach, of
    the C files beside those, and of the versions of Python and its packages."""
    found = list(dict.fromkeys(file for name in names for file in _files_of(name)))
    for file in found:
        found += [imported for imported in _imported_by(file) if imported not in found]
    beside = (path for home in {file.parent for file in found} for path in home.glob("*.[ch]"))
    return digest([sources(*found, *beside), python_versions()])


@cache
def tool_versions(*commands: str) -> str:
    """The digest of what each command prints for --version. It may have options: `clang -m32`."""
    return digest(map(_version, commands))


@cache
def python_versions() -> str:
    """Those of the interpreter, and of each package that requirements.txt names, as installed."""
    versions = [sys.version]
    for line in (ROOT / "requirements.txt").read_text().split():
        with suppress(importlib.metadata.PackageNotFoundError):
            versions.append(importlib.metadata.version(line.partition("==")[0]) + line)
    return digest(versions)


def _entry(kind: str, key: str) -> Path | None:
    name, home = digest([kind, key]), folder()
    return home / name[:2] / f"{name}.entry" if home else None


def _drop_least_used(shelf: Path) -> None:
    """What a killed writer left behind goes the same way."""
    entries = []
    for path in shelf.glob("*.entry"):
        with suppress(FileNotFoundError):
            status = path.stat()
            entries.append((status.st_mtime_ns, max(status.st_size, _BLOCK_BYTES), path))
    room = MOST_BYTES // _SHELVES
    for _, size, path in sorted(entries, reverse=True):
        if size > room:
            path.unlink(missing_ok=True)
        else:
            room -= size


def _content(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise HarnessError(f"cannot read {path}: {error.strerror}") from error


def _folder_digest(home: Path) -> str:
    files = sorted(p for p in home.rglob("*") if p.is_file() and p.parent.name != "__pycache__")
    return digest(part for file in files for part in (file.relative_to(home).as_posix(), file))


def _files_of(module: str) -> Iterator[Path]:
    """Those of the checkout that importing it runs: its own, and its packages'."""
    path = ROOT
    for name in module.split("."):
        path /= name
        yield from filter(Path.is_file, (path / "__init__.py", path.with_name(f"{name}.py")))


@cache
def _imported_by(file: Path) -> list[Path]:
    names = []
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            package = file.relative_to(ROOT).parts[: -node.level] if node.level else ()
            base = ".".join(filter(None, (*package, node.module)))
            names += [f"{base}.{alias.name}" for alias in node.names]
    return list(dict.fromkeys(path for name in names for path in _files_of(name)))


@cache
def _version(command: str) -> str:
    try:
        done = subprocess.run([*shlex.split(command), "--version"], capture_output=True, text=True)
    except OSError as error:
        raise HarnessError(f"cannot run {command}: {error.strerror}") from error
    return (done.stdout + done.stderr).replace(str(ROOT), "")
