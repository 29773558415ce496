"""The round constants as the loop needs them: turned with the lanes, and with its exit flag."""

from dataclasses import replace

from gen.families.keccak.definition import ROUND_CONSTANTS, ROUNDS, interleave
from gen.families.keccak.looped.schedule import Schedule
from gen.families.keccak.looped.values import EVEN, FLAG_HALF, ODD, STATE, Value

ROUND_BYTES = 8


def _rotate_right(number: int, count: int, width: int) -> int:
    return (number >> count % width | number << -count % width) & (1 << width) - 1


def _halves(schedule: Schedule, half: int) -> list[int]:
    """After round n the lanes have turned by n + 1 drifts."""
    lanes = [
        _rotate_right(constant, -(round + 1) * schedule.drift, 64)
        for round, constant in enumerate(ROUND_CONSTANTS)
    ]
    pending = schedule.pending(Value(STATE, 0, (0,), half))
    return [_rotate_right(word, pending, 32) for word in interleave(lanes)[half::2]]


def flag_shift(schedule: Schedule) -> str | None:
    """The shift that drops the flag into the carry. It needs an end bit that no constant has."""
    words = _halves(schedule, FLAG_HALF)
    if not any(word & 1 for word in words):
        return "lsl"
    return None if any(word >> 31 for word in words) else "lsr"


def table(schedule: Schedule) -> list[int]:
    """The flag is set in every round but the last."""
    halves = [_halves(schedule, EVEN), _halves(schedule, ODD)]
    to_left = flag_shift(schedule) == "lsl"
    halves[FLAG_HALF] = [
        word >> 1 | (round < ROUNDS - 1) << 31 if to_left else word << 1 | (round < ROUNDS - 1)
        for round, word in enumerate(halves[FLAG_HALF])
    ]
    return [word for pair in zip(*halves, strict=True) for word in pair]


def final_rotation(schedule: Schedule) -> int:
    """How far each word has drifted to the left when the loop ends."""
    return ROUNDS * schedule.drift // 2 % 32


def with_best_offset(schedule: Schedule) -> Schedule | None:
    """Adding one number to all pending rotations changes no instruction of the loop. This adds the
    one that leaves room for the flag and saves the most rotations on the way in and out."""

    def shifted(offset: int) -> Schedule:
        steps = (step._replace(pending=(step.pending + offset) % 32) for step in schedule.steps)
        return replace(schedule, steps=tuple(steps))

    candidates = filter(flag_shift, map(shifted, range(32)))
    return max(candidates, key=upright_words, default=None)


def upright_words(schedule: Schedule) -> int:
    """How many state words need no rotation as they enter the loop, or as they leave it."""
    words = {s.value._replace(age=0): s.pending for s in schedule.steps if s.value.kind == STATE}
    return sum(pending in (0, final_rotation(schedule)) for pending in words.values())
