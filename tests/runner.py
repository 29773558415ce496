"""Runs the test modules side by side, one process each. A run of no tests is a failure.

A module that has passed on the same inputs is not run again; inputs.py says what those are.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
import unittest
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from pathlib import Path

from gen.core.catalog import schemes
from harness.host import store
from tests import inputs, suites

MODULE_SECONDS = 900
KIND = "test module"


def run_here(module, tally_file):
    suite = unittest.defaultTestLoader.loadTestsFromName(module)
    result = unittest.TextTestRunner(stream=sys.stdout).run(suite)

    def tests_in(entries):
        return {getattr(test, "test_case", test).id() for test, _ in entries}

    failed = len(tests_in(result.failures + result.errors)) + len(result.unexpectedSuccesses)
    skipped = len(tests_in(result.skipped))
    passed = max(result.testsRun - failed - skipped, 0)
    tally_file.write_text(json.dumps({"passed": passed, "failed": failed, "skipped": skipped}))


def run_apart(module):
    """The module's tally, its output and its seconds. A crash or a hang is one failure."""
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        tally_file, log = Path(folder) / "tally", Path(folder) / "log"
        command = [sys.executable, "-m", "tests.runner", "--tally", tally_file, module]
        environment = {**inputs.environment(), "PYTHONPATH": os.getcwd(), "PYTHONSAFEPATH": "1"}
        with log.open("w") as stream:
            try:
                status = subprocess.run(
                    command, stdout=stream, stderr=stream, env=environment, timeout=MODULE_SECONDS
                ).returncode
                cause = f"exited with status {status}"
            except subprocess.TimeoutExpired:
                status, cause = 1, f"hung for {MODULE_SECONDS} seconds"
        output = log.read_text(errors="replace")
        tally = Counter(json.loads(tally_file.read_text()) if tally_file.exists() else {})
    if status or not tally.total():
        output += f"{module} {cause if status else 'holds no test'}\n"
        tally["failed"] += 1
    return tally, output, time.monotonic() - started


def summary(tally):
    skipped = f", {tally['skipped']} skipped" if tally["skipped"] else ""
    return f"{tally['passed']} passed, {tally['failed']} failed{skipped}"


class Passes:
    """The tallies in the store, for the inputs as they were when this run began."""

    def __init__(self):
        self.checkouts = {pages: inputs.checkout(pages) for pages in (False, True)}
        self.others = (inputs.surroundings(), inputs.vectors(), inputs.libraries())

    def recall(self, module):
        with suppress(KeyError):
            return Counter(store.recall(KIND, self._key(module)))
        return None

    def keep(self, module, tally):
        pages = self._may_read_pages(module)
        is_unedited = self.checkouts[pages] and self.checkouts[pages] == inputs.checkout(pages)
        if is_unedited and not tally["failed"]:
            store.keep(KIND, self._key(module), tally)

    def _key(self, module):
        checkout = self.checkouts[self._may_read_pages(module)]
        return store.digest([module, str(checkout), *self.others])

    @staticmethod
    def _may_read_pages(module):
        return suites.suite_of(module) not in suites.OF_THE_LIBRARY


def run_all(modules):
    passes, total, waiting = Passes(), Counter(), []
    for module in modules:
        if tally := passes.recall(module):
            print(f"{module:56}  stored   ({summary(tally)})", flush=True)
            total += tally
        else:
            waiting.append(module)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        running = {pool.submit(run_apart, module): module for module in waiting}
        for finished in as_completed(running):
            tally, output, seconds = finished.result()
            print(f"{running[finished]:56} {seconds:5.0f} s   ({summary(tally)})", flush=True)
            if tally["failed"]:
                print(output, flush=True)
            passes.keep(running[finished], tally)
            total += tally
    if served := len(modules) - len(waiting):
        print(
            f"{served} of {len(modules)} modules were not run: they have passed with the same "
            f"files, tools and settings.\n{store.VARIABLE}=off runs them again."
        )
    return total


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tally", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--suite", help="a folder of tests/, in the place of kernels and schemes")
    parser.add_argument("names", nargs="*", help="parts of module names")
    options = parser.parse_args()
    if options.tally:
        run_here(options.names[0], options.tally)
        return 0
    if (folder := os.environ.get("VECTORS")) and not Path(folder).is_dir():
        sys.exit(f"error: VECTORS={folder} is not a folder")
    if (scheme := os.environ.get("SCHEME")) and scheme not in schemes():
        sys.exit(f"error: unknown SCHEME '{scheme}'; valid schemes: {' '.join(schemes())}")

    total = run_all(suites.chosen_modules(options.suite, options.names, scheme))
    if not total["passed"] + total["failed"]:
        print("error: no test ran")
    print(summary(total))
    return 0 if total["passed"] and not total["failed"] else 1


if __name__ == "__main__":
    sys.exit(main())
