"""Runs a linter, unless it has passed on the same inputs: python -m tests.unless_passed COMMAND"""

import subprocess
import sys
from pathlib import Path

from harness.host import store
from tests import inputs


def main(command):
    before = inputs.checkout(with_pages=False)
    key = store.digest([*command, str(before), inputs.surroundings()])
    try:
        store.recall("linter", key)
    except KeyError:
        if status := subprocess.run(command).returncode:
            return status
        if before and before == inputs.checkout(with_pages=False):
            store.keep("linter", key, True)
    else:
        print(f"{Path(command[0]).name} was not run: it has passed with the same files and tools.")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
