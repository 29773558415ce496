"""The checks of Ed25519 (RFC 8032).

The key is secret, and so is the message while it is being signed.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from harness.schemes.definitions import ed25519 as oracle
from harness.verify.header import error
from harness.verify.rows import (
    OK,
    In,
    InOut,
    Out,
    OutStruct,
    Reveals,
    Row,
    Scope,
    SizeOf,
    blank,
    blank_verdict,
    public,
    public_out,
    refused,
    rng,
    secret,
)
from harness.verify.scheme_checks import SchemeChecks
from harness.verify.vectors import Call, Vector, struct

_INVALID = error("SIGNATURE")
_XSK = "tkem_ed25519_xsk"
_NO_POINT = oracle.as_bytes(2)
_UNCHANGED = Reveals("whether the message stayed the same", lambda _: [b"\1"])


def _verify(signed: oracle.Signed, status: int, scope: Scope = Scope.USUAL) -> Row:
    args = public(signed.sig), len(signed.sig), public(signed.msg), len(signed.msg)
    return Row("ed25519_verify", *args, public(signed.pk), returns=status, scope=scope)


def _rows() -> Iterator[Row]:
    keys, sig, message = (public_out("pk", 32), Out("sk", 32)), public_out("sig", 64), secret(150)
    yield Row("ed25519_keygen", *keys, *rng(), returns=OK)
    yield Row("ed25519_keygen_derand", *keys, secret(32))
    yield Row("ed25519_keygen", *refused(32, 32), *rng(True), returns=error("RNG"))
    xsk, of_key, no_key = OutStruct("xsk", _XSK), blank_verdict(-1), error("SECRET_KEY")
    wiped, erased = blank(32)
    yield Row("ed25519_sign", *refused(64), message, 150, wiped, returns=no_key, reveals=[of_key])
    yield Row("ed25519_expand_sk", xsk, erased, returns=no_key, reveals=[of_key])
    signing = sig, message, 150
    yield Row(
        "ed25519_sign",
        *signing,
        secret(32),
        returns=OK,
        reveals=[of_key, _UNCHANGED],
        scope=Scope.CORE,
    )
    yield Row("ed25519_expand_sk", xsk, secret(32), returns=OK, reveals=[of_key])
    yield Row("ed25519_sign_expanded", *signing, In("xsk"), returns=OK, reveals=[_UNCHANGED])
    yield Row("wipe", InOut("xsk"), SizeOf(_XSK))
    yield Row("ed25519_sign_expanded", *refused(64), message, 150, In("xsk"), returns=no_key)

    valid = oracle.mixed_order(1, 2, off_by=0)
    yield _verify(valid, OK)
    yield _verify(oracle.mixed_order(1, 2, off_by=4), _INVALID, Scope.SLOW)
    yield _verify(valid._replace(sig=valid.sig[:63]), _INVALID)
    yield _verify(valid._replace(sig=b""), _INVALID)
    yield _verify(next(oracle.with_larger_s(valid)), _INVALID)
    yield _verify(valid._replace(sig=_NO_POINT + valid.sig[32:]), _INVALID, Scope.SLOW)
    yield Row("ed25519_check_pk", public(valid.pk), returns=OK, scope=Scope.SLOW)
    yield Row("ed25519_check_pk", public(bytes(32)), returns=error("PUBLIC_KEY"))


def _read_signing(case: Vector) -> Iterator[Call]:
    seed, text, xsk = case.given("seed"), (case.given("msg"), case.size("msg")), struct(_XSK)
    yield Call("ed25519_keygen_derand", case.wanted("pk"), case.wanted("seed"), seed)
    yield Call("ed25519_sign", case.wanted("sig"), *text, seed, returns=OK)
    yield Call("ed25519_expand_sk", xsk, seed, returns=OK)
    yield Call("ed25519_sign_expanded", case.wanted("sig"), *text, xsk, returns=OK)
    yield Call("ed25519_verify", case.given("sig"), 64, *text, case.given("pk"), returns=OK)


def _read_verify(case: Vector) -> Iterator[Call]:
    args = case.given("sig"), case.size("sig"), case.given("msg"), case.size("msg")
    yield Call("ed25519_verify", *args, case.given("pk"), returns=OK if case["valid"] else _INVALID)


def _own_vectors() -> Iterator[dict[str, Any]]:
    """One honest signature, and one on either side of each rule of the policy."""
    seed, msg = secret(32).content, b"message"
    key = Ed25519PrivateKey.from_private_bytes(seed)
    honest = oracle.Signed(key.public_key().public_bytes_raw(), msg, key.sign(msg))

    def in_hex(signed: oracle.Signed) -> dict[str, str]:
        return {name: content.hex() for name, content in signed._asdict().items()}

    yield {"op": "ed25519", "source": "from cryptography", "seed": seed.hex(), **in_hex(honest)}
    for source, signed, valid in (
        ("torsion that cancels", oracle.mixed_order(3, 5, off_by=0), True),
        ("off by the point of order 2", oracle.mixed_order(3, 5, off_by=4), False),
        ("S + L", next(oracle.with_larger_s(honest)), False),
        ("a key of order 8", next(islice(oracle.small_order_keys(), 4, None)), False),
        ("a neutral R", next(oracle.small_order_commitments()), False),
    ):
        yield {"op": "ed25519_verify", "source": source, "valid": valid, **in_hex(signed)}


CHECKS = SchemeChecks(
    rows=list(_rows()),
    readers={"ed25519": _read_signing, "ed25519_verify": _read_verify},
    own_vectors=_own_vectors,
    vector_stride=16,
)
