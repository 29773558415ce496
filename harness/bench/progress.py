"""Shows on standard error what a long run is doing."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Progress = Callable[[str], None]


@contextmanager
def showing(subject: str) -> Iterator[Progress]:
    """One line: rewritten on a terminal, and growing by a dot a step in a log."""
    started, on_terminal = time.monotonic(), sys.stderr.isatty()
    start_over = f"\r\x1b[K{subject}: "

    def write(text: str) -> None:
        print(text, end="", file=sys.stderr, flush=True)

    write(f"{subject}: ")
    try:
        yield lambda step: write(f"{start_over}{step} ..." if on_terminal else ".")
        write(f"{start_over if on_terminal else ' '}done in {time.monotonic() - started:.0f} s")
    finally:
        write("\n")
