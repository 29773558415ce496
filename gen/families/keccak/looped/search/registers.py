"""Turns the search's choice of low or high into registers."""

from gen.core.registers import LOW_REGISTERS, REGISTERS
from gen.families.keccak.colouring import FOREVER, Lifetime, NoColouring, colour
from gen.families.keccak.looped.schedule import COMPUTE, STORE, Schedule, Step
from gen.families.keccak.looped.search.problem import Loop
from gen.families.keccak.looped.values import AND_NOT, CONSTANT


def allocate(loop: Loop) -> Schedule:
    """Raises NoColouring if the registers at the loop's end cannot meet those at its start."""
    register: dict[int, str] = {}
    for is_high, names in ((False, LOW_REGISTERS), (True, REGISTERS[len(LOW_REGISTERS) :])):
        chains = [chain for chain in _chains(loop) if loop.nodes[chain[0]].is_high == is_high]
        for chain, index in zip(chains, _colours(loop, chains, len(names)), strict=True):
            register |= dict.fromkeys(chain, names[index])
    steps = []
    for at, node in enumerate(loop.nodes):
        sources = tuple(register[source] for source, _ in node.operands)
        if node.action == STORE:
            pending = loop.nodes[node.operands[0][0]].pending
            steps.append(Step(STORE, node.value, sources[0], (), pending))
        else:
            steps.append(Step(node.action, node.value, register[at], sources, node.pending))
    return Schedule(loop.cycles, loop.drift or 0, tuple(steps))


def _last_read(loop: Loop, at: int) -> int:
    return max(
        reader + lag * len(loop.nodes)
        for reader, node in enumerate(loop.nodes)
        for source, lag in node.operands
        if source == at
    )


def _chains(loop: Loop) -> list[list[int]]:
    """Runs of results that share a register, since each 16-bit instruction overwrites the last."""
    heir = {}
    for at, node in enumerate(loop.nodes):
        if node.is_narrow and node.action == COMPUTE and node.value.kind != CONSTANT:
            operands = node.operands[: 1 if node.value.kind == AND_NOT else 2]
            dying = (s for s, lag in operands if _last_read(loop, s) == at + lag * len(loop.nodes))
            heir[next(dying)] = at
    results = {at for at, node in enumerate(loop.nodes) if node.action != STORE}
    chains = [[at] for at in sorted(results - set(heir.values()))]
    for chain in chains:
        while chain[-1] in heir:
            chain.append(heir[chain[-1]])
    return chains


def _colours(loop: Loop, chains: list[list[int]], count: int) -> list[int]:
    """A chain that runs past the loop's end is two lifetimes, which must get one colour."""
    length = len(loop.nodes)
    entry: dict[Lifetime, int] = {}
    leaving: dict[Lifetime, int] = {}
    lifetimes = []
    for chain in chains:
        end = chain[0] + sum(_last_read(loop, at) - at for at in chain)
        if end > chain[0] + length:
            raise NoColouring("a register is held for more than a round")
        lifetimes.append(Lifetime(chain[0], end if end < length else FOREVER))
        if end >= length:
            entry[Lifetime(-1 - len(leaving), end - length)] = leaving[lifetimes[-1]] = len(leaving)
    found = colour([*entry, *lifetimes], count, entry, leaving)
    return [found[lifetime] for lifetime in lifetimes]
