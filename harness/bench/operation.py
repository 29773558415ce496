"""Builds the speed firmware, and shows where single operations spend their modelled cycles.

python -m harness.bench.operation fast "768 keygen" --tune stm32l4
"""

import argparse

from harness.bench.table import Cell, Table
from harness.bench.workload import Workload
from harness.emulator.cycles import price_on
from harness.emulator.machine import Machine
from harness.host import build_options, firmware
from harness.host.errors import run_main


def main() -> int:
    parser = argparse.ArgumentParser(description="Modelled cycles of operations, by function.")
    build_options.add_to(parser)
    parser.add_argument("names", nargs="+", help='parts of "scheme operation"')
    parser.add_argument("--ram-section", default="", help="as make's RAM_SECTION")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_intermixed_args()
    systems = build_options.memory_systems(options)
    settings = {"RAM_SECTION": options.ram_section} if options.ram_section else {}
    workload = Workload(
        firmware.build("speed", profile=options.profile, tuning=options.tune, **settings)
    )
    titles = {f"{op.scheme} {op.name}": op for op in workload.operations}
    chosen = [t for t in titles if any(name.lower() in t.lower() for name in options.names)]
    if not chosen:
        parser.error(f"no operation matches; there are: {', '.join(titles)}")
    machine = Machine(workload.image)
    machine.call("workload_start", options.seed)
    schemes = {titles[title].scheme for title in chosen}
    for title, operation in titles.items():
        if operation.scheme in schemes:  # an operation takes its inputs from the earlier ones
            trace = machine.call(operation.runner).trace
        if title in chosen:
            costs = [cost.by_function for cost in price_on(workload.image, trace, systems)]
            names = [name for name in costs[-1] if name != operation.runner]
            rows: list[list[Cell]] = [["all", *(sum(c[name] for name in names) for c in costs)]]
            rows += [[name, *(cost[name] for cost in costs)] for name in names]
            header = ["function", *(system.name for system in systems)]
            print(Table(title, "", header, rows).text())
    return 0


if __name__ == "__main__":
    run_main(main)
