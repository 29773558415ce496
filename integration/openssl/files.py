"""Reads a file, and writes one whole or not at all. The name - is the standard stream."""

import codecs
import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from harness.host.errors import HarnessError
from harness.host.user_input import MEGABYTE, read_at_most

STREAM = "-"


@contextmanager
def about(name: str) -> Iterator[None]:
    """Puts the file's name before each refusal."""
    try:
        yield
    except HarnessError as error:
        subject = "the standard input" if name == STREAM else name
        raise HarnessError(f"{subject}: {error}") from None


def read(name: str) -> bytes:
    data = read_at_most(0 if name == STREAM else Path(name), MEGABYTE, "which no key file is")
    if not data:
        raise HarnessError("it is empty")
    return data


def as_text(data: bytes) -> str:
    """Windows PowerShell's > writes UTF-16."""
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if wide else "utf-8-sig", errors="replace")


def write(name: str, data: bytes, source: str, private: bool, force: bool) -> None:
    if name == STREAM:
        if sys.stdout.isatty() and not data.isascii():
            raise HarnessError("raw bytes would garble the terminal; give -o a file")
        try:
            with open(1, "wb", closefd=False) as stream:
                stream.write(data)
        except OSError as error:
            raise HarnessError(f"cannot write the standard output: {error.strerror}") from None
        return
    try:
        path = Path(name)
        if path.exists() and not path.is_file():
            raise HarnessError(f"{name} is not a regular file; -o - writes to the standard output")
        if path.exists() and os.path.samestat(
            path.stat(), os.stat(0 if source == STREAM else source)
        ):
            raise HarnessError(f"{name} is the input too; give -o another file")
        _place(Path(os.path.realpath(path)) if force else path, data, private, force)
    except FileExistsError:
        raise HarnessError(f"{name} exists; --force replaces it") from None
    except OSError as error:
        raise HarnessError(f"cannot write {name}: {error.strerror}") from None


def _place(path: Path, data: bytes, private: bool, force: bool) -> None:
    partial = path.parent / f".thumbkem-key-{secrets.token_hex(8)}"
    new = os.O_WRONLY | os.O_CREAT | os.O_EXCL
    try:
        with open(os.open(partial, new, 0o600 if private else 0o666), "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if not force:
            os.close(os.open(path, new, 0o600))  # claims the name, also where there are no links
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
