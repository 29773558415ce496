"""Prints the tables of docs/slhdsa.md: python -m harness.schemes.reports.slhdsa [PROFILE ...]

Most sets sign for too long to emulate. So this writes smaller numbers of trees and smaller heights
into a set's descriptor, measures the public calls on those, and scales each part up.
"""

import hashlib
import shlex
import sys
from dataclasses import dataclass
from statistics import mean
from typing import NamedTuple

from harness.bench.builds import Build
from harness.bench.footprint import Footprints
from harness.emulator.flash import ZERO_WAIT
from harness.emulator.image import Image
from harness.emulator.machine import Machine, Memory
from harness.emulator.meter import Meter
from harness.host.errors import HarnessError, run_main
from harness.schemes.definitions.slhdsa import STANDARD

_MESSAGE_BYTES = 59
_BENCHMARK = "[benchmark](../results/README.md)"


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


def _millions(cycles: float) -> str:
    return f"{float(f'{cycles / 1e6:.3g}'):,g}"


def main() -> int:
    for build in map(Build, sys.argv[1:] or ("fast", "compact")):
        command = shlex.split(build.make("library", "compile-command"))
        image = Image(build.folder / "library.elf")
        footprints = Footprints(command, build.folder / "libthumbkem.a")
        print(f"\n{build.profile}")
        for name in STANDARD:
            if name.endswith("s"):  # the f set that follows has the same parts
                parts = Parts.of(image, name)
            cycles = map(_millions, parts.scaled(shape_of(name)))
            verify = _BENCHMARK if "128s" in name else _millions(_verify_cycles(image, name))
            calls = [f"tkem_slhdsa_{name}_{call}" for call in ("verify", "keygen", "sign")]
            flash = (footprints.of(roots).flash_bytes for roots in (calls, calls[:1]))
            sizes = (f"{size:,}" for size in (*_stack_bytes(image, name), *flash))
            cells = f"`{name}`", *cycles, verify, *sizes
            print(f"| {' | '.join(cells)} |", flush=True)
    return 0


if __name__ == "__main__":
    run_main(main)
