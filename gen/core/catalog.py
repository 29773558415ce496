"""Finds the families of kernels and the declarations of schemes.

A family's `contracts.py` holds `KERNELS`. It may also hold `CONSTANTS`, numbers by name that its C
header defines.
"""

import importlib
from functools import cache
from pathlib import Path
from types import ModuleType

from gen.core.contracts import Kernel, Modulus
from gen.core.profiles import DEFAULT_TUNING
from gen.core.scheme import ParameterSet, Scheme

ROOT = Path(__file__).resolve().parents[2]

_FAMILIES = ROOT / "gen/families"


def family_modules(module: str) -> dict[str, ModuleType]:
    """That module of every family that has one, by the family's path, such as "bytes/blocks"."""
    folders = (path.parent.relative_to(_FAMILIES) for path in _FAMILIES.rglob(f"{module}.py"))
    return {
        folder.as_posix(): importlib.import_module(
            f"gen.families.{'.'.join(folder.parts)}.{module}"
        )
        for folder in sorted(folders)
    }


@cache
def families() -> dict[str, tuple[Kernel, ...]]:
    return {name: tuple(module.KERNELS) for name, module in family_modules("contracts").items()}


def moduli_of(kernel: Kernel) -> list[Modulus]:
    """Those that its buffers have, or that its family's `contracts.py` names."""
    values: list[object] = [buffer.modulus for buffer in kernel.buffers]
    for module in _contract_modules():
        if any(kernel.name == other.name for other in module.KERNELS):
            values += vars(module).values()
    return list(dict.fromkeys(value for value in values if isinstance(value, Modulus)))


@cache
def _contract_modules() -> tuple[ModuleType, ...]:
    return tuple(family_modules("contracts").values())


def kernels(profile: str, tuning: str = DEFAULT_TUNING) -> tuple[Kernel, ...]:
    """The assembly kernels of a build."""
    every = (kernel for family in families().values() for kernel in family)
    return tuple(k for k in every if profile in k.profiles and tuning in k.tunings)


@cache
def schemes() -> dict[str, Scheme]:
    names = sorted(path.stem for path in (ROOT / "gen/schemes").glob("[a-z]*.py"))
    return {name: importlib.import_module(f"gen.schemes.{name}").SCHEME for name in names}


def parameter_sets() -> dict[str, ParameterSet]:
    """Those of all schemes, by title."""
    return {each.title: each for scheme in schemes().values() for each in scheme.sets}
