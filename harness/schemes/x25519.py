"""The checks of X25519 (RFC 7748). The scalar and the result are secret."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey

from harness.verify.header import error
from harness.verify.rows import (
    OK,
    In,
    Out,
    Reveals,
    Row,
    Scope,
    blank,
    blank_verdict,
    public_out,
    refused,
    secret,
)
from harness.verify.scheme_checks import SchemeChecks
from harness.verify.vectors import Call, Vector

LOW_ORDER_POINT = bytes(32)

_P, _A = 2**255 - 19, 486662
_BASE_POINT = (9).to_bytes(32, "little")
_LAST_POINT = slice(-32, None)


def zero_verdict(position: int, point: slice = _LAST_POINT) -> Reveals:
    """A word that says whether the peer's point, a part of that argument, has low order."""
    return Reveals(
        "x25519 result is zero",
        lambda call: [_has_low_order(call.before[position][point]).to_bytes(4, "little")],
    )


def _has_low_order(point: bytes) -> bool:
    """Whether three doublings take it to infinity."""
    x, z = int.from_bytes(point, "little") % 2**255, 1
    for _ in range(3):
        x, z = (x * x - z * z) ** 2 % _P, 4 * x * z * (x * x + _A * x * z + z * z) % _P
    return z == 0


def _rows() -> Iterator[Row]:
    row = partial(Row, reveals=[blank_verdict(1)], scope=Scope.CORE)
    shared = partial(
        row, "x25519", Out("ss", 32), secret(32), reveals=[blank_verdict(1), zero_verdict(2)]
    )
    yield row("x25519_public_key", public_out("point", 32), secret(32), returns=OK)
    for key in blank(32):
        yield row("x25519_public_key", *refused(32), key, returns=error("SECRET_KEY"))
        yield row("x25519", *refused(32), key, In("point"), returns=error("SECRET_KEY"))
    yield shared(In("point"), returns=OK)
    yield shared(In("point", 0, LOW_ORDER_POINT), returns=error("PUBLIC_KEY"))


def _read(case: Vector) -> Iterator[Call]:
    status = OK if any(case.content("out")) else error("PUBLIC_KEY")
    yield Call("x25519", case.wanted("out"), case.given("scalar"), case.given("u"), returns=status)
    if case.content("u") == _BASE_POINT:
        yield Call("x25519_public_key", case.wanted("out"), case.given("scalar"), returns=OK)


def _own_vectors() -> Iterator[dict[str, Any]]:
    """The least and the greatest scalar, from keys that are one clamped bit away from blank."""
    for scalar in (b"\1" + bytes(31), b"\xff" * 31 + b"\x7f", secret(32).content):
        for u in (_BASE_POINT, b"\xff" * 32):
            key = X25519PrivateKey.from_private_bytes(scalar)
            out = key.exchange(X25519PublicKey.from_public_bytes(u))
            fields = {"scalar": scalar.hex(), "u": u.hex(), "out": out.hex()}
            yield {"op": "x25519", "source": "from cryptography", **fields}


CHECKS = SchemeChecks(rows=list(_rows()), readers={"x25519": _read}, own_vectors=_own_vectors)
