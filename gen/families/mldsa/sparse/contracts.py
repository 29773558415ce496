"""The contract of the sparse product."""

from gen.core.contracts import Buffer, Direction, Element, Kernel, Scalar, TestedOnly
from gen.core.ranges import Range
from gen.families.mldsa.encoding.contracts import T0, UNPACK_PAIR
from gen.families.mldsa.ring import N
from gen.families.mldsa.sparse import definition

MOST_TAU = 60

_FACTOR = Range.magnitude((T0.coefficients | UNPACK_PAIR[4].buffers[0].range_after(0)).peak)

MULTIPLY_SPARSE = Kernel(
    "mldsa_multiply_sparse",
    "p = c p, where c is 1 at the first `plus` of the tau positions, and -1 at the others.",
    (
        Buffer("p", Element.I32, N, Direction.INOUT, _FACTOR, _FACTOR * MOST_TAU),
        Buffer("positions", Element.U8, lambda s: s["tau"], Direction.IN, align=1, secret=False),
        Scalar("plus", "size_t", Range(0, MOST_TAU), typical=20),
        Scalar("tau", "size_t", Range(1, MOST_TAU), typical=39),
    ),
    budget=224,
    definition=definition.multiply,
    profiles=("compact",),
    requires=lambda s: s["plus"] <= s["tau"],
    proof=TestedOnly("its addresses depend on the positions"),
)

KERNELS = (MULTIPLY_SPARSE,)
