"""Shows on standard error what a long run is doing."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Progress = Callable[[str], None]

_LOG_SECONDS = 5


@contextmanager
def showing(subject: str) -> Iterator[Progress]:
    """One line: rewritten on a terminal, and growing by a step every few seconds in a log."""
    started = logged = time.monotonic()
    on_terminal, start_over = sys.stderr.isatty(), f"\r\x1b[K{subject}: "

    def write(text: str) -> None:
        print(text, end="", file=sys.stderr, flush=True)

    def show(step: str) -> None:
        nonlocal logged
        if on_terminal:
            write(f"{start_over}{step} ...")
        elif time.monotonic() - logged >= _LOG_SECONDS:
            logged = time.monotonic()
            write(f"{step}, ")

    write(f"{subject}: ")
    try:
        yield show
        write(f"{start_over * on_terminal}done in {time.monotonic() - started:.0f} s")
    finally:
        write("\n")
