"""Contracts of the sampling kernels."""

from dataclasses import replace
from functools import partial

from gen.core.contracts import (
    Buffer,
    Direction,
    Element,
    Kernel,
    Proof,
    Scalar,
    Scalars,
    TestedOnly,
)
from gen.core.ranges import Range
from gen.families.mldsa.arithmetic.contracts import CARRIER, ENTRY, PACKED, SHAPES, SUM, TRANSFORMED
from gen.families.mldsa.ring import N, Q
from gen.families.mldsa.sampling import definition
from gen.families.mldsa.sampling.definition import (
    BLOCK_CANDIDATES,
    BLOCK_WORDS,
    LANE_NIBBLES,
    SECRET_LANES,
)

_LAYOUT = "Each lane is two words: its even bits, then its odd bits."
_BLOCK = Buffer("lanes", Element.U32, BLOCK_WORDS, Direction.IN, secret=False, note=_LAYOUT)
_WANTED = Scalar("wanted", "size_t", Range(1, N), typical=N)
_ACCEPTED = "the candidates below q in one block of SHAKE128, but at most `wanted`"

_TERM = Range.magnitude(CARRIER.peak * Q // 2**32 + Q // 2 + 2)


def _room(scalars: Scalars) -> int:
    return min(scalars["wanted"], BLOCK_CANDIDATES)


def _sample_entry(rows: int, columns: int) -> Kernel:
    stride = rows * columns
    return Kernel(
        f"mldsa_sample_entry_{rows}x{columns}",
        f"out[{stride} i] = a[i], where a is {_ACCEPTED}. Returns their number.",
        (
            Buffer(
                "out",
                Element.I32,
                lambda s: stride * (_room(s) - 1) + 1,
                Direction.INOUT,
                note="Those written lie in [0, q), and the rest stay.",
                changed_to=ENTRY,
            ),
            _BLOCK,
            _WANTED,
        ),
        budget=512,
        definition=partial(definition.entry, stride),
        proof=TestedOnly("its path depends on the data"),
        returns="size_t",
    )


SAMPLE_ENTRY = {shape: _sample_entry(*shape) for shape in SHAPES}

SAMPLE_MULTIPLY = Kernel(
    "mldsa_sample_multiply",
    f"total[i] += a[i] * v[i] / 2^32, where a is {_ACCEPTED}. Returns their number.",
    (
        Buffer(
            "total",
            Element.I32,
            _room,
            Direction.INOUT,
            Range.magnitude(SUM.high - _TERM.high),
            SUM,
            modulus=Q,
            grows_by=_TERM,
        ),
        Buffer("v", Element.I32, _room, Direction.IN, CARRIER),
        _BLOCK,
        _WANTED,
    ),
    budget=704,
    definition=definition.multiply,
    profiles=("fast",),
    proof=TestedOnly("its path depends on the data"),
    returns="size_t",
)

SAMPLE_MULTIPLY_24 = replace(
    SAMPLE_MULTIPLY,
    name="mldsa_sample_multiply24",
    args=(
        replace(
            PACKED,
            name="total",
            length=lambda s: 3 * _room(s),
            direction=Direction.INOUT,
            modulus=Q,
        ),
        Buffer("v", Element.I32, _room, Direction.IN, TRANSFORMED),
        _BLOCK,
        _WANTED,
    ),
    budget=928,
    profiles=("compact",),
)

_SECRET_BLOCK = replace(_BLOCK, length=2 * SECRET_LANES, secret=True)
_REJECTED = Buffer("rejected", Element.U32, SECRET_LANES, Direction.OUT)

REJECT_NIBBLES = {
    eta: Kernel(
        f"mldsa_reject_nibbles_{eta}",
        f"Sets bit 2 n + 1 of rejected[i] if CoeffFromHalfByte, with eta = {eta}, rejects nibble n"
        " of lane i. Clears the other bits.",
        (_REJECTED, _SECRET_BLOCK),
        budget=48,
        definition=partial(definition.reject_nibbles, eta),
        proof=Proof.SOLVER,
    )
    for eta in (2, 4)
}

KEEP_NIBBLES = Kernel(
    "mldsa_keep_nibbles",
    "Writes each nibble that is not rejected to the low half of a byte, a lane at a time, until it"
    " has `wanted` or the block runs out. Returns their number.",
    (
        Buffer(
            "out",
            Element.U8,
            lambda s: s["wanted"] + LANE_NIBBLES - 1,
            Direction.INOUT,
            align=1,
            modulus=16,
            changed_to=Element.U8.range,
        ),
        _SECRET_BLOCK,
        replace(_REJECTED, direction=Direction.IN, secret=False),
        _WANTED,
    ),
    budget=240,
    definition=definition.keep_nibbles,
    proof=TestedOnly("its path depends on the data"),
    returns="size_t",
)

PACK_NIBBLES = {
    eta: Kernel(
        f"mldsa_pack_nibbles_{eta}",
        f"out = BitPack(s, {eta}, {eta}), where s[i] is CoeffFromHalfByte of the low half of"
        " nibbles[i].",
        (
            Buffer("out", Element.U8, N * width // 8, Direction.OUT, align=1, field_bits=width),
            Buffer("nibbles", Element.U8, N, Direction.IN),
        ),
        budget=128,
        definition=partial(definition.pack_nibbles, eta),
        proof=Proof.EXHAUSTION,
    )
    for eta, width in ((2, 3), (4, 4))
}

KERNELS = (
    *SAMPLE_ENTRY.values(),
    SAMPLE_MULTIPLY,
    SAMPLE_MULTIPLY_24,
    *REJECT_NIBBLES.values(),
    KEEP_NIBBLES,
    *PACK_NIBBLES.values(),
)
