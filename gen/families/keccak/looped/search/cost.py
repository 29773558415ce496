"""Ranks finished schedules, with what the annealing leaves out."""

from typing import NamedTuple

from gen.families.keccak.definition import ROUNDS
from gen.families.keccak.looped import body, constants, frame
from gen.families.keccak.looped.edges import Edges
from gen.families.keccak.looped.schedule import Schedule


class Cost(NamedTuple):
    cycles: int  # of a round, with the fetch's stalls
    frame_words: int
    bytes: int  # of the loop, less 4 for each rotation that the edges are spared

    @property
    def total(self) -> float:
        """In cycles a call. A byte from flash takes about half of one; a stack word counts as 8."""
        return ROUNDS * self.cycles + self.bytes / 2 + 8 * self.frame_words


def cost(schedule: Schedule) -> Cost:
    slots = frame.pack(schedule)
    lines = body.instructions(schedule, slots)
    size = sum(map(body.size, lines)) - 4 * constants.upright_words(schedule)
    return Cost(schedule.cycles + _fetch_stalls(lines), Edges(schedule, slots).words, size)


def _fetch_stalls(lines: list[str]) -> int:
    """The first load of a run stalls before three 32-bit instructions off a word boundary."""
    stalls = address = 0
    for at, line in enumerate(lines):
        address += body.size(line)
        starts_run = line.startswith("ldr") and not lines[at - 1].startswith("ldr")
        are_wide = [body.size(after) for after in lines[at + 1 : at + 4]] == [4, 4, 4]
        stalls += starts_run and are_wide and address % 4 == 2
    return stalls
