"""Contracts of the sampling kernels."""

from dataclasses import replace
from functools import partial

from gen.core.contracts import Buffer, Direction, Element, Kernel, Scalar, Scalars, TestedOnly
from gen.core.ranges import Range
from gen.families.mldsa.arithmetic.contracts import ENTRY, PACKED, SHAPES, SUM, TRANSFORMED
from gen.families.mldsa.ring import N, Q
from gen.families.mldsa.sampling import model
from gen.families.mldsa.sampling.model import BLOCK_CANDIDATES, BLOCK_WORDS

_LAYOUT = "each lane as its even bits, then its odd bits"
_BLOCK = Buffer("lanes", Element.U32, BLOCK_WORDS, Direction.IN, secret=False, note=_LAYOUT)
_WANTED = Scalar("wanted", "size_t", Range(1, N), typical=N)
_ACCEPTED = "the candidates below q in one block of SHAKE128, but at most `wanted`"

# Wide enough for a transformed coefficient whose low byte was chosen by adding a multiple of q.
_FACTOR = Range.magnitude(2**30 + 2**26)
_TERM = Range.magnitude(_FACTOR.high * Q // 2**32 + Q // 2 + 2)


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
                note="those written lie in [0, q), and the rest stay",
                changed_to=ENTRY,
            ),
            _BLOCK,
            _WANTED,
        ),
        budget=512,
        model=partial(model.entry, stride),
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
        Buffer("v", Element.I32, _room, Direction.IN, _FACTOR),
        _BLOCK,
        _WANTED,
    ),
    budget=704,
    model=model.multiply,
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

KERNELS = (*SAMPLE_ENTRY.values(), SAMPLE_MULTIPLY, SAMPLE_MULTIPLY_24)
