"""Gives lifetimes registers or stack slots, with some fixed on entry and some on exit.

A loop must hand its values back where it found them. A linear scan comes close; then two
colours that are free at one moment trade everything after it, until the exit is right too.
"""

import random
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from gen.core.registers import LOW_REGISTERS

_TRADES = 80_000
FOREVER = 1 << 20
LOW_COLOURS = len(LOW_REGISTERS)


class Lifetime(NamedTuple):
    """Another may begin at `end`, since an instruction reads before it writes."""

    start: int
    end: int
    transfers: int = 0  # loads and stores, which have a short encoding in the low colours


class NoColouring(Exception):
    pass


_Track = list[Lifetime]


def colour(
    lifetimes: Sequence[Lifetime],
    colours: int,
    entry: Mapping[Lifetime, int],
    leaving: Mapping[Lifetime, int],
) -> dict[Lifetime, int]:
    """No two lifetimes may be equal."""
    tracks = _scan(lifetimes, colours, entry, leaving)
    _repair_exit(tracks, entry, leaving)
    while _lower_transfers(tracks):
        pass
    return {lifetime: index for index, track in enumerate(tracks) for lifetime in track}


def _scan(
    lifetimes: Sequence[Lifetime],
    colours: int,
    entry: Mapping[Lifetime, int],
    leaving: Mapping[Lifetime, int],
) -> list[_Track]:
    tracks: list[_Track] = [[] for _ in range(colours)]
    for lifetime, index in entry.items():
        tracks[index].append(lifetime)
    needed_at = {index: lifetime.start for lifetime, index in leaving.items()}
    for lifetime in sorted(set(lifetimes) - set(entry)):
        free = [i for i, track in enumerate(tracks) if not track or track[-1].end <= lifetime.start]
        if not free:
            raise NoColouring(f"more than {colours} values are live at step {lifetime.start}")
        unclaimed = [i for i in free if needed_at.get(i, lifetime.end) >= lifetime.end] or free
        usual = unclaimed[0 if lifetime.transfers else -1]
        tracks[leaving[lifetime] if leaving.get(lifetime) in free else usual].append(lifetime)
    return tracks


def _cut(track: _Track, time: int) -> int | None:
    """How many lifetimes lie before `time`, if none spans it."""
    count = bisect_left(track, (time,))
    return count if count == 0 or track[count - 1].end <= time else None


def _repair_exit(
    tracks: list[_Track], entry: Mapping[Lifetime, int], leaving: Mapping[Lifetime, int]
) -> None:
    rng = random.Random(0)

    def misplaced(track: _Track, index: int) -> bool:
        return bool(track) and leaving.get(track[-1], index) != index

    def pick(choices: Sequence[int]) -> int:
        return choices[int(rng.random() * len(choices))]  # only random() is stable across versions

    for _ in range(_TRADES):
        wrong = [index for index, track in enumerate(tracks) if misplaced(track, index)]
        if not wrong:
            return
        a = pick(wrong if rng.random() < 0.5 else range(len(tracks)))
        moments = (time for lifetime in tracks[a] for time in lifetime[:2] if 0 <= time < FOREVER)
        time = pick([-FOREVER, *moments])
        cuts = {b: cut for b, track in enumerate(tracks) if (cut := _cut(track, time)) is not None}
        fixed = entry.values() if time < 0 else ()
        free = [b for b in cuts if b != a and b not in fixed]
        if not free or a in fixed:
            continue
        home = leaving.get(tracks[a][-1], a) if tracks[a] else a
        b = home if home in free else pick(free)
        new_a = tracks[a][: cuts[a]] + tracks[b][cuts[b] :]
        new_b = tracks[b][: cuts[b]] + tracks[a][cuts[a] :]
        worse = misplaced(new_a, a) + misplaced(new_b, b) - (a in wrong) - (b in wrong)
        if rng.random() < (2 / len(tracks)) ** worse:
            tracks[a], tracks[b] = new_a, new_b
    raise NoColouring(f"the exit does not meet the entry in {len(tracks)} colours")


def _lower_transfers(tracks: list[_Track]) -> bool:
    """Trades stretches between a low and a high colour where that shortens the code."""
    improved = False
    for low, high in product(tracks[:LOW_COLOURS], tracks[LOW_COLOURS:]):
        if not any(lifetime.transfers for lifetime in high):
            continue
        moments = sorted({life.start for life in low + high if life.start >= 0})
        both_free = [t for t in moments if _cut(low, t) is not None and _cut(high, t) is not None]
        for start, end in pairwise(both_free):
            ours, theirs = (slice(_cut(track, start), _cut(track, end)) for track in (low, high))
            if sum(x.transfers for x in high[theirs]) > sum(x.transfers for x in low[ours]):
                low[ours], high[theirs] = high[theirs], low[ours]
                improved = True
    return improved
