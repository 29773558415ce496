"""SLH-DSA's derived figures, and its tables in the report.

Most sets sign for too long to emulate. So this writes smaller numbers of trees and smaller heights
into a set's descriptor, measures the public calls on those, and scales each part up.
"""

import hashlib
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from gen.core.catalog import parameter_sets
from harness.bench import sampling
from harness.bench.footprint import Footprints
from harness.bench.progress import Progress
from harness.bench.recorded import PROFILES, Recorded
from harness.bench.table import Cell, Table
from harness.emulator.flash import ZERO_WAIT
from harness.emulator.image import Image
from harness.emulator.machine import Machine, Memory
from harness.emulator.meter import Meter
from harness.host import store
from harness.host.errors import HarnessError
from harness.schemes.definitions.slhdsa import STANDARD

_MESSAGE_BYTES = 59
_COLUMNS = {
    "keygen, derived": "keygen/cycles",
    "sign, derived": "sign/cycles",
    "verify": "verify/cycles",
    "Stack of sign": "sign/stack",
    "Of verify": "verify/stack",
    "Flash": "every call/flash",
    "Verify alone": "verify/flash",
}


class Shape(NamedTuple):
    """In the order of a descriptor."""

    d: int
    height: int
    a: int
    k: int


_BASE = Shape(d=1, height=1, a=4, k=1)


class Cycles(NamedTuple):
    keygen: int
    sign: int


def shape_of(name: str) -> Shape:
    p = STANDARD[name]
    return Shape(p.d, p.height, p.a, p.k)


def reshaped(image: Image, name: str, shape: Shape) -> Image:
    descriptor = image.symbol(f"slhdsa_{name}_set")
    at = image.read(descriptor.address, descriptor.size).rindex(bytes(shape_of(name)))
    return image.patched(descriptor.address + at, bytes(shape))


def _noise(label: str, size: int) -> Memory:
    return Memory(hashlib.shake_128(label.encode()).digest(size))


def _metered(meter: Meter, function: str, *args: Memory | int) -> tuple[int, int]:
    reading = meter.read([ZERO_WAIT], function, *args)
    return sum(reading.by_function[ZERO_WAIT.name].values()), reading.value


def measure(image: Image, name: str, shape: Shape) -> Cycles:
    p, meter = STANDARD[name], Meter(reshaped(image, name, shape))
    pk, sk, prefix = Memory(2 * p.n), Memory(4 * p.n), f"tkem_slhdsa_{name}"
    keygen, _ = _metered(meter, f"{prefix}_keygen_derand", pk, sk, _noise("key", 3 * p.n))
    text = _noise("msg", _MESSAGE_BYTES), _MESSAGE_BYTES, 0, 0
    sign, status = _metered(meter, f"{prefix}_sign_derand", Memory(p.sig_bytes), *text, sk, pk)
    if status:
        raise HarnessError(f"{prefix}_sign_derand returned {status} for {shape}")
    return Cycles(keygen, sign)


@dataclass(frozen=True)
class Parts:
    """Cycles for the base shape, and for one more of each part. A leaf includes its parent."""

    base: Cycles
    wots_leaf: Cycles
    layer: int  # of the base height, and likewise a FORS tree
    fors_tree: int
    fors_leaf: float

    @classmethod
    def of(cls, image: Image, name: str) -> "Parts":
        base = measure(image, name, _BASE)

        def added(**change: int) -> Cycles:
            more = measure(image, name, _BASE._replace(**change))
            return Cycles(more.keygen - base.keygen, more.sign - base.sign)

        two_leaves = added(height=2)
        leaf = Cycles(two_leaves.keygen // 2, two_leaves.sign // 2)
        return cls(base, leaf, added(d=2).sign, added(k=2).sign, added(a=6).sign / (2**6 - 2**4))

    def scaled(self, shape: Shape) -> Cycles:
        wots_leaves, fors_leaves = 2**shape.height - 2**_BASE.height, 2**shape.a - 2**_BASE.a
        hypertree = (shape.d - 1) * self.layer + shape.d * wots_leaves * self.wots_leaf.sign
        fors = (shape.k - 1) * self.fors_tree + shape.k * fors_leaves * self.fors_leaf
        keygen = self.base.keygen + wots_leaves * self.wots_leaf.keygen
        return Cycles(keygen, round(self.base.sign + hypertree + fors))


def _verification(name: str, label: str) -> tuple[Memory | int, ...]:
    """Arbitrary bytes take as long as a valid signature, since only the root is compared."""
    p = STANDARD[name]
    text = _noise("msg", _MESSAGE_BYTES), _MESSAGE_BYTES, 0, 0
    return _noise(label, p.sig_bytes), p.sig_bytes, *text, _noise("pk", 2 * p.n)


def _verify_cycles(image: Image, name: str) -> float:
    """Few layers make the time vary more."""
    meter, labels = Meter(image), "abcd" if name.endswith("s") else "a"
    call = f"tkem_slhdsa_{name}_verify"
    return mean(_metered(meter, call, *_verification(name, label))[0] for label in labels)


def _stack_bytes(image: Image, name: str) -> tuple[int, int]:
    """Of signing, which wipes as deep when it refuses a context, and of verification."""
    p, machine = STANDARD[name], Machine(reshaped(image, name, _BASE))
    refused = Memory(p.sig_bytes), 0, 0, Memory(256), 256, Memory(4 * p.n), Memory(p.n)
    return (
        machine.call(f"tkem_slhdsa_{name}_sign_derand", *refused).trace.stack_bytes,
        machine.call(f"tkem_slhdsa_{name}_verify", *_verification(name, "a")).trace.stack_bytes,
    )


def _title(name: str) -> str:
    family, shape = name.split("_")
    return f"SLH-DSA-{family.upper()}-{shape}"


def _emulated(image: Image, names: tuple[str, ...]) -> dict[str, int]:
    """For sets with the same parts."""
    parts = Parts.of(image, names[0])
    figures: dict[str, int] = {}
    for name in names:
        title, cycles = _title(name), parts.scaled(shape_of(name))
        sign_stack, verify_stack = _stack_bytes(image, name)
        figures |= {f"{title}/keygen/cycles": cycles.keygen, f"{title}/sign/cycles": cycles.sign}
        figures[f"{title}/sign/stack"] = sign_stack
        if title not in parameter_sets():
            figures[f"{title}/verify/cycles"] = round(_verify_cycles(image, name))
            figures[f"{title}/verify/stack"] = verify_stack
    return figures


def _remembered(elf: Path, key: str, names: tuple[str, ...]) -> dict[str, int]:
    return store.remembered("derived", [key, *names], lambda: _emulated(Image(elf), names))


def derived_figures(image: Image, footprints: Footprints, progress: Progress) -> dict[str, int]:
    key = store.digest([sampling.image_digest(image), store.modules(__name__), *parameter_sets()])
    pairs = [(name, f"{name[:-1]}f") for name in STANDARD if name.endswith("s")]
    figures: dict[str, int] = {}
    runs = sampling.pool().map(partial(_remembered, image.path, key), pairs)
    for names, emulated in zip(pairs, runs, strict=True):
        progress(_title(names[0]))
        figures |= emulated
    for name in STANDARD:
        calls = [f"tkem_slhdsa_{name}_{call}" for call in ("verify", "keygen", "sign")]
        figures[f"{_title(name)}/every call/flash"] = footprints.of(calls).flash_bytes
        if _title(name) not in parameter_sets():
            figures[f"{_title(name)}/verify/flash"] = footprints.of(calls[:1]).flash_bytes
    return dict(sorted(figures.items()))


def _table(profile: str, recorded: Recorded) -> Table:
    def cell(name: str) -> Cell:
        figure = recorded.figure(profile, name)
        return f"{float(f'{figure / 1e6:.3g}'):,g}" if name.endswith("cycles") else figure

    rows: list[list[Cell]] = [
        [f"`{name}`", *(cell(f"{_title(name)}/{figure}") for figure in _COLUMNS.values())]
        for name in STANDARD
    ]
    return Table("", "", [f"`{profile}`", *_COLUMNS], rows)


BLOCKS = {f"slhdsa-{profile}": partial(_table, profile) for profile in PROFILES}
SIGNATURE_SIZES = {
    _title(name): (2 * p.n, 4 * p.n, p.sig_bytes) for name, p in STANDARD.items() if "128" in name
}
