"""Puts a contract into words, for assembly banners, headers and the manual."""

from gen.core.contracts import Bounds, Buffer, Kernel, Modulus, Scalar
from gen.core.ranges import Range


def argument(arg: Buffer | Scalar) -> str:
    if isinstance(arg, Scalar):
        return f"in {arg.values}" + ("" if arg.secret else ", public")
    facts = []
    if arg.is_read:
        facts.append(f"reads {_bounds(arg.before)}")
    if arg.is_written:
        facts.append(f"writes {_bounds(arg.after)}")
    if arg.is_written and arg.modulus:
        facts.append(f"defined modulo {_modulus(arg.modulus)}")
    if arg.note:
        facts.append(arg.note)
    if arg.may_alias:
        facts.append(f"may be {' or '.join(arg.may_alias)}")
    facts.append("any alignment" if arg.align == 1 else f"{arg.align}-byte aligned")
    if not arg.secret:
        facts.append("public")
    return "; ".join(facts)


def timing(kernel: Kernel) -> str:
    inputs = [a for a in kernel.args if isinstance(a, Scalar) or a.is_read]
    secrets = [arg.name for arg in inputs if arg.secret]
    return f"independent of {', '.join(secrets)}" if secrets else "takes public inputs only"


def lines(kernel: Kernel) -> list[str]:
    width = max(len(name) for name in ["Time", *(arg.name for arg in kernel.args)]) + 1
    rows = [(arg.name, argument(arg)) for arg in kernel.args] + [("Time", timing(kernel))]
    return [kernel.summary, *(f"{name + ':':{width}} {text}" for name, text in rows)]


def _bounds(bounds: Bounds | None) -> str:
    if bounds is None:
        return "any value"
    if isinstance(bounds, Range):
        return str(bounds)
    runs: list[tuple[Range, int]] = []
    for limb in bounds:
        repeats = runs.pop()[1] if runs and runs[-1][0] == limb else 0
        runs.append((limb, repeats + 1))
    return ", ".join(f"{n} x {limb}" if n > 1 else str(limb) for limb, n in runs) + " in turn"


def _modulus(modulus: int) -> str:
    return modulus.letter if isinstance(modulus, Modulus) else str(modulus)
