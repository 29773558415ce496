"""Runs the tasks whose results the store lacks, side by side, and keeps those that pass."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from harness.host import store
from harness.host.paths import ROOT

_SOURCE_FOLDERS = ("asm", "c", "gen", "harness", "ldscripts", "mk", "ref")


@dataclass(frozen=True)
class Task:
    key: str  # the digest of all that its result depends on
    run: Callable[[], dict[str, Any]]  # it has failed if the result has any "failures"


class Ledger:
    """Make it before any key: nothing is kept once a source has been edited since."""

    def __init__(self, kind: str) -> None:
        self._kind = kind
        self._edits = _edit_times()
        self._known: dict[str, dict[str, Any]] = {}
        self.served: set[str] = set()

    def lacks(self, key: str) -> bool:
        if key not in self._known:
            with suppress(KeyError):
                self._known[key] = store.recall(self._kind, key)
                self.served.add(key)
        return key not in self._known

    def results(
        self, pool: Executor, batches: Iterable[Sequence[Task]]
    ) -> Iterator[list[dict[str, Any]]]:
        """One process runs a batch, so its tasks may share their set-up. Each key runs once."""
        pending, taken = [], set[str]()
        for batch in batches:
            due = {
                task.key: task for task in batch if task.key not in taken and self.lacks(task.key)
            }
            taken.update(due)
            pending.append((batch, pool.submit(_run, list(due.values())) if due else None))
        for batch, future in pending:
            if future:
                self._known |= (fresh := future.result())
                self._keep(fresh)
            yield [self._known[task.key] for task in batch]

    def summary(self, what: str) -> str:
        return f"{len(self.served)} of {len(self._known)} {what} came from the store"

    def _keep(self, results: dict[str, dict[str, Any]]) -> None:
        if _edit_times() == self._edits:
            for key, result in results.items():
                if not result.get("failures"):
                    store.keep(self._kind, key, result)


def _run(tasks: Sequence[Task]) -> dict[str, dict[str, Any]]:
    return {task.key: json.loads(json.dumps(task.run())) for task in tasks}


def _edit_times() -> dict[str, int]:
    times = {}
    for folder in _SOURCE_FOLDERS:
        for path in (ROOT / folder).rglob("*.*"):
            if path.suffix in (".c", ".h", ".S", ".py", ".ld", ".mk"):
                with suppress(FileNotFoundError):
                    times[str(path)] = path.stat().st_mtime_ns
    return times
