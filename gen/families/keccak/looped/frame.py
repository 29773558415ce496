"""The sliding frame: sp falls by a word in each round, so a round never overwrites the one before.

A word of the stack is thus at offset 0 for one round, at offset 4 for the next, and so on until it
leaves the frame. In that life it holds each stored value once. The frame has as many words as the
life has rounds, so packing it means lining the values up with the least idle time between them.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from gen.families.keccak.looped.schedule import COMPUTE, LOAD, STORE, Schedule
from gen.families.keccak.looped.values import Value

_Idle = dict[int, dict[int, int]]  # by two stores: steps from the last load of one to the other


@dataclass(frozen=True)
class Frame:
    push: int  # the step whose store also lowers sp
    slots: dict[int, int]  # by load or store: in words from sp
    between_rounds: dict[Value, int]  # the slots that the loop's first step finds filled
    words: int  # to reserve before the loop


def pack(schedule: Schedule) -> Frame:
    """The smallest frame. A transfer straight after the push would wait for sp."""
    steps = schedule.steps
    pushes = (
        at
        for at, step in enumerate(steps[:-1])
        if step.action == STORE and steps[at + 1].action == COMPUTE and steps[at + 1].sources[1:]
    )
    loads = {at: dict(_loads(schedule, at)) for at, s in enumerate(steps) if s.action == STORE}
    ends = {store: store + max(delays.values()) for store, delays in loads.items()}
    idle = {a: {b: (b - ends[a]) % len(steps) for b in loads} for a in loads}
    orders = (_nearest_first(push, idle) for push in pushes)
    order = min(orders, key=lambda order: _packed(schedule, loads, order).words)
    frames = (_packed(schedule, loads, o) for o in (order, _tightened(order, idle)))
    return min(frames, key=lambda frame: frame.words)


def _nearest_first(push: int, idle: _Idle) -> list[int]:
    order = [push]
    while waiting := idle.keys() - order:
        order.append(min(waiting, key=idle[order[-1]].__getitem__))
    return order


def _tightened(order: list[int], idle: _Idle) -> list[int]:
    """Exchanges two neighbouring runs of values for as long as that saves idle time."""

    def gap(before: int, after: int) -> int:
        return idle[order[before - 1]][order[after]] if after < len(order) else 0

    for i, j, k in combinations(range(1, len(order) + 1), 3):
        if gap(i, j) + gap(k, i) + gap(j, k) < gap(i, i) + gap(j, j) + gap(k, k):
            return _tightened([*order[:i], *order[j:k], *order[i:j], *order[k:]], idle)
    return order


def _loads(schedule: Schedule, store: int) -> Iterator[tuple[int, int]]:
    """The steps that load what this one stores, and how many steps later."""
    value = schedule.steps[store].value
    for at, step in enumerate(schedule.steps):
        if step.action == LOAD and step.value._replace(age=value.age) == value:
            yield at, at - store + (step.value.age - value.age) * len(schedule.steps)


def _packed(schedule: Schedule, loads: dict[int, dict[int, int]], order: list[int]) -> Frame:
    """Time counts the steps since the word was pushed."""
    length, push, time = len(schedule.steps), order[0], 0
    slots: dict[int, int] = {}
    between_rounds: dict[Value, int] = {}
    for store in order:
        time += (store - push - time) % length
        slots[store] = time // length
        slots |= {at: (time + delay) // length for at, delay in loads[store].items()}
        life = max(loads[store].values())
        if store + life >= length:
            between_rounds[schedule.steps[store].value.aged(1)] = (time + length - store) // length
        time += life
    # After the first push, the frame has a word more than was reserved.
    words = max(slot + (at < push) for at, slot in slots.items())
    return Frame(push, slots, between_rounds, max(words, 1 + max(between_rounds.values())))
