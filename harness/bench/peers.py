"""The recorded figures of other implementations, from results/peers.json."""

from dataclasses import dataclass, field
from pathlib import Path

from harness.bench.results import FOLDER, read_versioned


@dataclass(frozen=True)
class Peer:
    source: str
    method: str
    comparable: bool  # priced by the same rules, and with no secret-dependent address
    figures: dict[str, int]  # named as in Results.figures
    # Where a figure is a typical mean: the mean over the benchmark's seeds, and one more attempt.
    mean_of_seeds: dict[str, int] = field(default_factory=dict)
    per_attempt: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Peers:
    peers: dict[str, Peer]

    def having(self, figure: str) -> dict[str, int]:
        return {name: p.figures[figure] for name, p in self.peers.items() if figure in p.figures}

    def best(self, figure: str) -> tuple[str, int] | tuple[None, None]:
        """The comparable peer whose figure is the least."""
        found = [item for item in self.having(figure).items() if self.peers[item[0]].comparable]
        return min(found, key=lambda item: item[1]) if found else (None, None)


def load(folder: Path = FOLDER) -> Peers:
    """From the folder's own file, or else the committed one."""
    own = folder / "peers.json"
    return read_versioned(own if own.exists() else FOLDER / own.name, Peers)
