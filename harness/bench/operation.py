"""Builds the speed firmware, and shows where single operations spend their modelled cycles.

python -m harness.bench.operation fast keygen --tune stm32l4
"""

import argparse

from harness.bench.builds import Build
from harness.bench.table import Cell, Table
from harness.bench.workload import Workload
from harness.host import build_options
from harness.host.errors import run_main


def main() -> int:
    parser = argparse.ArgumentParser(description="Modelled cycles of operations, by function.")
    build_options.add_to(parser)
    parser.add_argument("names", nargs="+", help='parts of "set operation"')
    parser.add_argument("--ram-section", default="", help="as make's RAM_SECTION")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_intermixed_args()
    systems = build_options.memory_systems(options)
    workload = Workload(Build(options.profile, options.tune, options.ram_section).firmware("speed"))
    names = [name.lower() for name in options.names]
    chosen = [op for op in workload.operations if any(name in op.title.lower() for name in names)]
    if not chosen:
        known = ", ".join(operation.title for operation in workload.operations)
        parser.error(f"no operation matches; there are: {known}")
    samples = workload.run(options.seed, systems, {operation.scheme for operation in chosen})
    for operation in chosen:
        costs = list(samples[operation].by_function.values())
        rows: list[list[Cell]] = [["all", *(sum(cost.values()) for cost in costs)]]
        rows += [[name, *(cost.get(name, 0) for cost in costs)] for name in costs[-1]]
        header = ["function", *(system.name for system in systems)]
        print(Table(operation.title, "", header, rows).text())
    return 0


if __name__ == "__main__":
    run_main(main)
