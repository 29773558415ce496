"""Contracts of the packing kernels."""

from dataclasses import dataclass, replace
from functools import partial

from gen.core.contracts import Buffer, Direction, Element, Kernel, Proof
from gen.core.ranges import Range
from gen.families.mldsa.encoding import definition
from gen.families.mldsa.ring import N


@dataclass(frozen=True)
class Packing:
    """A coefficient is `top` minus its field, or the field itself if there is no top."""

    name: str
    bits: int
    top: int | None

    @property
    def size(self) -> int:
        return N * self.bits // 8

    @property
    def coefficients(self) -> Range:
        fields = Range.unsigned(self.bits)
        return fields if self.top is None else -fields + self.top

    def source(self, name: str) -> Buffer:
        return Buffer(name, Element.U8, self.size, Direction.IN, align=1)

    def target(self, name: str) -> Buffer:
        return Buffer(name, Element.U8, self.size, Direction.OUT, align=1, field_bits=self.bits)


T1 = Packing("t1", 10, None)
T0 = Packing("t0", 13, 2**12)
S = {2: Packing("s_2", 3, 2), 4: Packing("s_4", 4, 4)}  # by eta
Z = {bits: Packing(f"z_{bits}", bits, 2 ** (bits - 1)) for bits in (18, 20)}
PARTS = Packing("parts", 24, None)  # what decompose leaves


def _unpack(packing: Packing) -> Kernel:
    fields = f"the {packing.bits}-bit fields of data"
    return Kernel(
        f"mldsa_unpack_{packing.name}",
        f"p = {fields}." if packing.top is None else f"p = {packing.top} minus {fields}.",
        (
            Buffer("p", Element.I32, N, Direction.OUT, after=packing.coefficients),
            packing.source("data"),
        ),
        budget=160,
        definition=partial(definition.unpack, packing.bits, packing.top),
        proof=Proof.EXHAUSTION,
    )


def _unpack_pair(eta: int) -> Kernel:
    packing, weight = S[eta], 1 << definition.PAIR_BITS
    after = packing.coefficients + packing.coefficients * weight
    return Kernel(
        f"mldsa_unpack_pair_{eta}",
        f"p = a + {weight} b, where data holds a and then b, as sk does for eta = {eta}.",
        (
            Buffer("p", Element.I32, N, Direction.OUT, after=after),
            replace(packing.source("data"), length=2 * packing.size),
        ),
        budget=224,
        definition=partial(definition.unpack_pair, packing.bits, eta),
        proof=Proof.EXHAUSTION,
    )


UNPACK = {packing: _unpack(packing) for packing in (T1, T0, *S.values(), *Z.values())}
UNPACK_PAIR = {eta: _unpack_pair(eta) for eta in S}

KERNELS = (*UNPACK.values(), *UNPACK_PAIR.values())
