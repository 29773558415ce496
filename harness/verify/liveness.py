"""Finds the registers and flags that are live at each instruction, across calls and returns."""

from collections.abc import Iterator

from harness.emulator.decode import PC, Instruction, Kind
from harness.emulator.image import Image
from harness.verify.effects import LOCATIONS, Action, Effect, Violation, effects

_EVERYTHING = (1 << len(LOCATIONS)) - 1


class Liveness:
    """A set of locations is a bit mask, as in `Effect`. Code outside the image reads nothing."""

    def __init__(self, image: Image) -> None:
        self._code = {i.address: (i, effect) for i, effect in effects(image)}
        for instruction, _ in self._code.values():
            if instruction.name in ("tbb", "tbh"):
                where = image.describe(instruction.address)
                raise Violation(f"cannot follow `{instruction}` at {where}")
        # On some path from each instruction to its routine's return:
        self._read = dict.fromkeys(self._code, 0)  # read before anything writes it
        self._kept = dict.fromkeys(self._code, 0)  # never written
        self._awaited = dict.fromkeys(self._code, 0)  # read by a caller after that return
        while sum(map(self._summarize, sorted(self._code, reverse=True))):
            pass
        while sum(map(self._pass_on_awaited, sorted(self._code))):
            pass

    def before(self, address: int) -> int:
        return self._read[address] | self._kept[address] & self._awaited[address]

    def when_taken(self, branch: Instruction) -> int:
        """What is live on the way from a direct branch or call to its target."""
        read, kept = self._summary(branch.target)
        is_call = branch.name == "bl"
        later = self.before(_next(branch)) if is_call else self._awaited[branch.address]
        return read | kept & later

    def _summary(self, address: int | None) -> tuple[int, int]:
        if address is None or address not in self._code:
            return 0, _EVERYTHING
        return self._read[address], self._kept[address]

    def _summarize(self, address: int) -> bool:
        """Returns whether it learned anything."""
        instruction, effect = self._code[address]
        read = kept = 0
        for successor in _successors(instruction, effect):
            later_read, later_kept = self._summary(successor)
            read, kept = read | later_read, kept | later_kept
        if _is_call(instruction):
            callee_read, callee_kept = self._summary(instruction.target)
            read, kept = callee_read | callee_kept & read, callee_kept & kept
        reads, overwrites = _accesses(effect)
        known = self._summary(address)
        self._read[address], self._kept[address] = reads | read & ~overwrites, kept & ~overwrites
        return self._summary(address) != known

    def _pass_on_awaited(self, address: int) -> bool:
        instruction, effect = self._code[address]
        gains = [(at, self._awaited[address]) for at in _successors(instruction, effect)]
        if _is_call(instruction) and _next(instruction) in self._code:
            gains.append((instruction.target, self.before(_next(instruction))))
        learned = False
        for at, locations in gains:
            if at in self._awaited and locations & ~self._awaited[at]:
                self._awaited[at] |= locations
                learned = True
        return learned


def _next(instruction: Instruction) -> int:
    return instruction.address + instruction.size


def _is_call(instruction: Instruction) -> bool:
    return instruction.name in ("bl", "blx")


def _successors(instruction: Instruction, effect: Effect) -> Iterator[int | None]:
    """Within the routine, so a call leads to the instruction after it. None is the return."""
    is_branch = instruction.kind in (Kind.DIRECT_BRANCH, Kind.INDIRECT_BRANCH)
    leaves = (is_branch or instruction.writes >> PC & 1) and not _is_call(instruction)
    if leaves:
        yield instruction.target
    is_conditional = instruction.kind is Kind.DIRECT_BRANCH and effect.steered_by
    if not leaves or is_conditional or effect.condition:
        yield _next(instruction)


def _accesses(effect: Effect) -> tuple[int, int]:
    """What an instruction may read, and what it is certain to overwrite."""
    moved = sum(1 << register for register in effect.registers)
    is_load = effect.action is Action.LOAD
    reads = effect.reads | effect.steered_by | effect.condition | (0 if is_load else moved)
    return reads, 0 if effect.condition else effect.writes | (moved if is_load else 0)
