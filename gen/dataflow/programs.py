"""Runs the searches in this folder that are written in C. Each reads and prints numbers."""

import subprocess
import tempfile
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from gen.core.searches import compile_search


def run(name: str, numbers: Iterable[int], purpose: str) -> list[list[str]]:
    """Returns the words of each line that `name`.c prints."""
    text = " ".join(str(int(number)) for number in numbers)
    done = subprocess.run([_program(name)], input=text, text=True, capture_output=True, check=False)
    if done.returncode:
        raise ValueError(f"cannot {purpose}: {done.stderr.strip()}")
    return [line.split() for line in done.stdout.splitlines()]


@cache
def _program(name: str) -> Path:
    return compile_search(Path(__file__).with_name(f"{name}.c"), _folder().name)


@cache
def _folder() -> "tempfile.TemporaryDirectory[str]":
    return tempfile.TemporaryDirectory()
