"""Reads what a user hands to a tool, up to a limit: it may be a disk image, or have no end."""

import getpass
import sys
import warnings
from pathlib import Path

from harness.host.errors import HarnessError

MEGABYTE = 1 << 20
_LONGEST_SECRET = 1024  # OpenSSL's limit for a password


def read_at_most(source: Path | int, most: int, limit: str) -> bytes:
    """All of a file or a descriptor. `limit` ends the refusal; the caller names the file."""
    try:
        with open(source, "rb", closefd=isinstance(source, Path)) as file:
            data = file.read(most + 1)
    except OSError as error:
        raise HarnessError(f"cannot read it: {error.strerror}") from None
    if len(data) > most:
        size = f"{most:,} bytes" if most % MEGABYTE else f"{most // MEGABYTE} MB"
        raise HarnessError(f"it is over {size}, {limit}")
    return data


def ask_for_secret(prompt: str) -> str:
    """From the terminal, or without one a line of the standard input. Empty if none comes."""
    try:
        # getpass warns before it falls back on the standard input, which it reads with no limit.
        with warnings.catch_warnings(action="error", category=getpass.GetPassWarning):
            return getpass.getpass(prompt)
    except EOFError:
        return ""
    except getpass.GetPassWarning:
        line = sys.stdin.buffer.readline(_LONGEST_SECRET + 2).rstrip(b"\r\n")
    if len(line) > _LONGEST_SECRET:
        raise HarnessError(f"the line on the standard input is over {_LONGEST_SECRET:,} bytes")
    return line.decode("utf-8-sig", "surrogateescape")
