"""Contracts of the block kernels."""

from collections.abc import Callable
from dataclasses import replace

from gen.core.contracts import Buffer, Direction, Element, Kernel, Proof, Scalar, Scalars
from gen.core.ranges import Range
from gen.families.bytes.blocks import definition

BLOCK = 32


def _bytes(name: str, direction: Direction, length: int | Callable[[Scalars], int]) -> Buffer:
    return Buffer(name, Element.U8, length, direction, align=1)


def _len(scalars: Scalars) -> int:
    return scalars["len"]


def _whole_blocks(scalars: Scalars) -> bool:
    return scalars["len"] % BLOCK == 0


_LEN = Scalar("len", "size_t", Range(BLOCK, 2048), typical=320)

COPY = Kernel(
    "copy_blocks",
    f"Copies len bytes, a multiple of {BLOCK}.",
    (
        replace(_bytes("out", Direction.OUT, _len), may_alias=("source",), copy_of="source"),
        _bytes("source", Direction.IN, _len),
        replace(_LEN, proved_at=(BLOCK, 2 * BLOCK)),
    ),
    budget=96,
    definition=definition.copy,
    requires=_whole_blocks,
)

DISTANCE = Kernel(
    "block_distance",
    f"Returns the sum of |a[i] - b[i]| over len bytes, a multiple of {BLOCK}: 0 only if a = b.",
    (
        _bytes("a", Direction.IN, _len),
        _bytes("b", Direction.IN, _len),
        replace(_LEN, proved_at=(32, 128, 160, 320, 352)),  # a hash, and compressed polynomials
    ),
    budget=128,
    definition=definition.distance,
    result=Range(0, 255 * _LEN.values.high),
    returns="uint32_t",
    requires=_whole_blocks,
)

REPLACE_IF_ZERO = Kernel(
    "replace_block_if_zero",
    "Overwrites out with source if condition is 0.",
    (
        _bytes("out", Direction.INOUT, BLOCK),
        _bytes("source", Direction.IN, BLOCK),
        Scalar("condition", "uint32_t", Range(0, 2**31 - 1), typical=0, secret=True),
    ),
    budget=64,
    definition=definition.replace_if_zero,
    proof=Proof.CIRCUIT,
)

KERNELS = (COPY, DISTANCE, REPLACE_IF_ZERO)
