"""Which of the library's sources and kernels some schemes need. No schemes means all of them."""

from collections.abc import Sequence

from gen.core import catalog
from gen.core.contracts import Kernel
from gen.derived.sources import all_parts, needs, sources_of


def parts_of(schemes: Sequence[str]) -> list[str]:
    needed = {name for scheme in schemes for name in needs(catalog.schemes()[scheme])}
    return [part.name for part in all_parts() if part.name in needed or not schemes]


def sources_for(schemes: Sequence[str], profile: str) -> list[str]:
    names = parts_of(schemes)
    return [p for part in all_parts() if part.name in names for p in sources_of(part, profile)]


def own_kernels(scheme: str) -> list[Kernel]:
    """Those of its families, whether or not its calls reach them."""
    folders = catalog.schemes()[scheme].families
    families = catalog.families().items()
    return [k for name, members in families if name.split("/")[0] in folders for k in members]
