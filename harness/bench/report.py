"""What `make report` runs. It reads the files in results/ alone, and measures nothing."""

import argparse
from functools import partial
from pathlib import Path

from harness.bench import blocks, plots, results, signatures, tables
from harness.bench.recorded import Recorded
from harness.host.errors import run_main
from harness.host.paths import ROOT

_PLOTS = {
    "speedups": plots.speed_ups,
    "time": plots.time,
    "memory": plots.memory,
    "signatures": signatures.plot,
}


def draw(recorded: Recorded, suffix: str = "svg") -> dict[str, bytes]:
    return {
        f"{name}.{suffix}": plots.rendered(partial(plot, recorded), suffix)
        for name, plot in _PLOTS.items()
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder.expanduser()
    recorded = Recorded.load(folder)
    # A trial in another folder stays out of the manual.
    pages = blocks.stale(recorded) if folder.resolve() == results.FOLDER else {}
    files = draw(recorded)
    files["README.md"] = tables.markdown(recorded.builds, recorded.peers).encode()
    results.write_files(folder, files)
    print(f"Wrote {', '.join(files)} in {folder}")
    for page, text in pages.items():
        results.write_files(page.parent, {page.name: text.encode()})
        print(f"Wrote the figures in {page.relative_to(ROOT)}")
    return 0


if __name__ == "__main__":
    run_main(main)
