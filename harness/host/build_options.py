"""The options with which the developers' measuring tools choose a build and memory systems."""

import argparse

from gen.core.profiles import DEFAULT_TUNING, PROFILES, TUNINGS
from harness.emulator.flash import MEMORY_SYSTEMS, ZERO_WAIT, MemorySystem, system_of_tuning


def add_to(parser: argparse.ArgumentParser, profiles: tuple[str, ...] = PROFILES) -> None:
    parser.add_argument("profile", choices=profiles)
    parser.add_argument("--tune", choices=TUNINGS, default=DEFAULT_TUNING)
    parser.add_argument(
        "--memory",
        choices=[*MEMORY_SYSTEMS, "all"],
        action="append",
        help="a memory system to show beside zero-wait (default: the tuning's own)",
    )


def memory_systems(options: argparse.Namespace) -> list[MemorySystem]:
    names = options.memory or [system_of_tuning(options.tune).name]
    return [s for s in MEMORY_SYSTEMS.values() if s is ZERO_WAIT or {s.name, "all"} & set(names)]
