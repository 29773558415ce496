"""Which test modules a make target runs, and in which order. A suite is a folder of tests/."""

import os
from functools import cache

from gen.core.catalog import ROOT, families, schemes

OF_THE_LIBRARY = ("kernels", "schemes")  # `make test`; each other NAME has `make NAME-test`
DOWNLOADING = "integration"  # it installs other people's packages

# These start first, so that no core is left waiting for one of them at the end.
SLOWEST = (
    "test_kernels",
    "test_slhdsa",
    "test_mlkem_faults",
    "test_misuse",
    "test_bench",
    "test_verify_source_mutants",
    "test_verify_soak",
    "test_programs",
    "test_tarball",
    "test_cmake",
    "test_far_sections",
    "test_rust",
    "test_wolfssl",
    "test_mbedtls",
)


def suite_of(module):
    return module.split(".")[1]


def every_module():
    paths = (path.relative_to(ROOT) for path in (ROOT / "tests").rglob("test_*.py"))
    return sorted(".".join(path.with_suffix("").parts) for path in paths)


def chosen_modules(suite, names=(), scheme=""):
    """Those of one suite, or with none given the library's. Names then reach into every suite,
    but into the one that downloads only if they mean nothing else."""
    modules = every_module()
    if suite or not names:
        modules = [m for m in modules if suite_of(m) in ([suite] if suite else OF_THE_LIBRARY)]
    if names:
        modules = {module for name in names for module in _named(name, modules)}
    if scheme:
        modules = [module for module in modules if _bears_on(module, scheme)]
    return sorted(modules, key=_place)


def is_chosen(kernel):
    """By KERNELS, a part of its name, and by SCHEME."""
    scheme = os.environ.get("SCHEME")
    is_reached = not scheme or id(kernel) in _kernels_under(scheme)
    return is_reached and os.environ.get("KERNELS", "") in kernel.symbol


def _named(name, modules):
    found = [module for module in modules if name in module]
    return [module for module in found if suite_of(module) != DOWNLOADING] or found


def _place(module):
    name = module.rpartition(".")[2]
    return (*SLOWEST, name).index(name), module


def _bears_on(module, scheme):
    """A module's name holds those of the schemes or families that it tests; with none, it tests
    what they share. A scheme's kernels include those of the schemes that it uses."""
    words = set(module.rpartition(".")[2].split("_"))
    subjects = words & {*schemes(), *_claimed_families()}
    ours = {scheme, *schemes()[scheme].families}
    if suite_of(module) == "kernels":
        ours |= _families_under(scheme)
    return not subjects or bool(subjects & ours)


def _claimed_families():
    return {family for scheme in schemes().values() for family in scheme.families}


def _families_under(name):
    scheme = schemes()[name]
    return set(scheme.families).union(*map(_families_under, scheme.uses))


@cache
def _kernels_under(scheme):
    others = _claimed_families() - _families_under(scheme)
    return {
        id(kernel)
        for family, kernels in families().items()
        if family.split("/")[0] not in others
        for kernel in kernels
    }
