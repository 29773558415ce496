"""X-Wing (draft-connolly-cfrg-xwing-kem)."""

from dataclasses import replace

from gen.core import kem
from gen.core.scheme import Operation, ParameterSet, Scheme
from gen.core.targets import EVERY_PROFILE, Above

_BUFFERS = kem.buffers(ek=1216, dk=32, ct=1120, ss=32)
_OPERATIONS = kem.operations("tkem_xwing")
_SELF_TEST = kem.self_test("5299d28b1c9d51db")

SCHEME = Scheme(
    "xwing",
    "X-Wing",
    uses=("mlkem", "x25519"),
    sets=(
        ParameterSet("X-Wing", _BUFFERS, _OPERATIONS, _SELF_TEST),
        ParameterSet(
            "X-Wing expanded",
            {**_BUFFERS, "xdk": "tkem_xwing_xdk"},
            (
                *(replace(operation, measured=False) for operation in _OPERATIONS[:2]),
                Operation("expand_dk", "tkem_xwing_expand_dk(xdk, dk)"),
                Operation("decaps", "tkem_xwing_decaps_expanded(received, ct, xdk)"),
            ),
            _SELF_TEST,
        ),
    ),
    targets={
        EVERY_PROFILE: {
            "X-Wing/encaps/stack": Above("ML-KEM-768/stack", 512),
            "X-Wing/decaps/stack": Above("ML-KEM-768 seed/decaps/stack", 400),
            "X-Wing expanded/decaps/stack": Above("ML-KEM-768/stack", 512),
        }
    },
    is_hybrid=True,
)
