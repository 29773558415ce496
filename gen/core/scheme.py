"""What the declaration of a scheme holds: whatever is tabular, and nothing that takes judgement."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Scheme:
    """`SCHEME` in gen/schemes/<name>.py.

    Its sources are c/<name>/*.c and c/<name>/<profile>/*.c. For each folder in `families`, they are
    also ref/<folder>/*.c, or asm/common/<folder>/*.S and asm/<profile>/<folder>/*.S.
    """

    name: str
    uses: tuple[str, ...] = ()  # the schemes whose code it calls
    families: tuple[str, ...] = ()  # folders directly under gen/families
    other_sources: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # globs, by profile
