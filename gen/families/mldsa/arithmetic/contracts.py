"""Contracts of the transforms and products.

Every product is a Montgomery product, and so carries the factor 2^-32. The inverse transform takes
it out again.
"""

from dataclasses import replace
from functools import partial

from gen.core.contracts import Buffer, Direction, Element, Kernel
from gen.core.ranges import Range
from gen.families.mldsa.arithmetic import definition
from gen.families.mldsa.ring import N, Q

SHAPES = ((4, 4), (6, 5), (8, 7))  # rows and columns of the matrix

ENTRY = Range(0, Q - 1)
TRANSFORMED = Range.magnitude(6 * Q)
PRODUCT = Range.magnitude(3 * Q // 4)  # so a value below q / 4 in magnitude can only be itself
SUM = Range.magnitude(15 * Q)
CARRIER = TRANSFORMED + Range.signed(8) * Q  # with a low byte of our choice

PACKED = Buffer(
    "packed",
    Element.U8,
    3 * N,
    Direction.IN,
    align=1,
    limb_shifts=(0, 8, 16),
    signed_limbs=True,
    note="Each coefficient is three bytes of two's complement, the lowest first.",
)


def _polynomial(name: str, before: Range | None, after: Range | None = None) -> Buffer:
    """It is read if it has bounds before the call, and written if it has bounds after it."""
    direction = Direction.IN if not after else Direction.INOUT if before else Direction.OUT
    return Buffer(name, Element.I32, N, direction, before, after, modulus=Q)


def _by_profile(kernel: Kernel, compact_budget: int) -> dict[str, Kernel]:
    return {
        "compact": replace(kernel, budget=compact_budget, profiles=("compact",)),
        "fast": replace(kernel, profiles=("fast",)),
    }


NTT = _by_profile(
    Kernel(
        "mldsa_ntt",
        "p = NTT(p).",
        (_polynomial("p", Range.magnitude(2**23), TRANSFORMED),),
        budget=1920,
        definition=definition.ntt,
    ),
    compact_budget=672,
)

INVNTT = _by_profile(
    Kernel(
        "mldsa_invntt",
        "p = NTT^-1(p) * 2^32.",
        (_polynomial("p", SUM, PRODUCT),),
        budget=2048,
        definition=definition.inverse_ntt,
    ),
    compact_budget=384,
)

MULTIPLY = Kernel(
    "mldsa_multiply",
    "r = a * b / 2^32, coefficient by coefficient.",
    (
        replace(_polynomial("r", None, PRODUCT), may_alias=("a", "b")),
        _polynomial("a", TRANSFORMED),
        _polynomial("b", TRANSFORMED),
    ),
    budget=256,
    definition=lambda a, b: {"r": definition.product(a, b)},
    profiles=("fast",),
)


def _matrix_product(rows: int, columns: int, budget: int) -> Kernel:
    before = (TRANSFORMED,) * (columns * N) + (Element.I32.range,) * ((rows - columns) * N)
    return Kernel(
        f"mldsa_matrix_product_{rows}x{columns}",
        f"w = matrix * v / 2^32, where v is the first {columns} polynomials of w.",
        (
            Buffer("w", Element.I32, rows * N, Direction.INOUT, before, PRODUCT, modulus=Q),
            Buffer(
                "matrix",
                Element.I32,
                N * rows * columns,
                Direction.IN,
                ENTRY,
                note="It is ordered by coefficient, then by row, then by column.",
            ),
        ),
        budget=budget,
        definition=partial(definition.matrix_product, rows, columns),
    )


MATRIX_PRODUCT = {
    shape: _matrix_product(*shape, budget)
    for shape, budget in zip(SHAPES, (512, 512, 832), strict=True)
}

HIDE = Kernel(
    "mldsa_hide",
    "Adds to carriers[256 b + i] the multiple of q that makes its low byte byte b of p[i], which is"
    " first reduced to 24 bits.",
    (
        Buffer("carriers", Element.I32, 3 * N, Direction.INOUT, TRANSFORMED, CARRIER),
        _polynomial("p", TRANSFORMED),
    ),
    budget=128,
    definition=definition.hide,
    profiles=("fast",),
)

MULTIPLY_HIDDEN = Kernel(
    "mldsa_multiply_hidden",
    "p = p * h / 2^32, coefficient by coefficient, where h is hidden in the carriers.",
    (
        _polynomial("p", TRANSFORMED, PRODUCT),
        Buffer("carriers", Element.I32, 3 * N, Direction.IN, CARRIER),
    ),
    budget=208,
    definition=definition.multiply_hidden,
    profiles=("fast",),
)

LOAD_24 = Kernel(
    "mldsa_load24",
    "p = packed.",
    (Buffer("p", Element.I32, N, Direction.OUT, after=Range.signed(24)), PACKED),
    budget=96,
    definition=lambda packed: {"p": packed},
    profiles=("compact",),
)

STORE_24 = Kernel(
    "mldsa_store24",
    "packed = the low 24 bits of p.",
    (replace(PACKED, direction=Direction.OUT), _polynomial("p", None)),
    budget=96,
    definition=definition.low_24_bits,
    profiles=("compact",),
)

STORE_24_REDUCED = Kernel(
    "mldsa_store24_reduced",
    "packed = p.",
    (replace(PACKED, direction=Direction.OUT, modulus=Q), _polynomial("p", SUM)),
    budget=128,
    definition=lambda p: {"packed": p},
    profiles=("compact",),
)

MULTIPLY_24 = Kernel(
    "mldsa_multiply24",
    "p = p * packed / 2^32, coefficient by coefficient.",
    (_polynomial("p", TRANSFORMED, PRODUCT), PACKED),
    budget=128,
    definition=lambda p, packed: {"p": definition.product(p, packed)},
    profiles=("compact",),
)

KERNELS = (
    *NTT.values(),
    *INVNTT.values(),
    MULTIPLY,
    *MATRIX_PRODUCT.values(),
    HIDE,
    MULTIPLY_HIDDEN,
    LOAD_24,
    STORE_24,
    STORE_24_REDUCED,
    MULTIPLY_24,
)
