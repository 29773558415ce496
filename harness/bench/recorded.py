"""All that a folder of results holds, as the report reads it."""

from dataclasses import dataclass
from pathlib import Path

from gen.core.profiles import ASSEMBLY_PROFILES
from harness.bench import peers, results
from harness.bench.peers import Peers
from harness.bench.results import Results
from harness.host.errors import HarnessError

PROFILES = ("fast", "compact")  # in the order of a page's columns


@dataclass(frozen=True)
class Recorded:
    builds: dict[str, Results]
    peers: Peers

    @staticmethod
    def load(folder: Path = results.FOLDER) -> "Recorded":
        needed = {profile: results.load(profile, folder) for profile in ASSEMBLY_PROFILES}
        return Recorded(results.load_present(folder=folder) | needed, peers.load(folder))

    def figures(self, source: str) -> dict[str, int]:
        """Of a build or a peer; none if the folder has neither."""
        found = self.builds.get(source) or self.peers.peers.get(source)
        return found.figures if found else {}

    def figure(self, source: str, name: str) -> int:
        if name not in self.figures(source):
            raise HarnessError(f"the results of {source} have no figure {name}")
        return self.figures(source)[name]
