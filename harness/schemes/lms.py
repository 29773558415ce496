"""The checks of LMS and HSS verification (RFC 8554). Every input is public."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any

from harness.schemes.definitions import lms as oracle
from harness.schemes.definitions.lms import HASHES, Signed, Tree
from harness.verify.header import error
from harness.verify.rows import OK, Given, InOut, OutStruct, Row, Scope, public
from harness.verify.scheme_checks import SchemeChecks
from harness.verify.vectors import Call, Vector, struct

_INVALID, _BAD_KEY = error("SIGNATURE"), error("PUBLIC_KEY")
_MESSAGE = bytes(range(150))


def _sized(*contents: bytes) -> list[Given | int]:
    return [arg for content in contents for arg in (public(content), len(content))]


def _verify(name: str, signed: Signed, status: int, scope: Scope = Scope.USUAL) -> Row:
    args = _sized(signed.sig, signed.msg, signed.pk)
    return Row(f"{name}_verify", *args, returns=status, scope=scope)


def _in_pieces(name: str, signed: Signed, begun: int, status: int, scope: Scope) -> Iterator[Row]:
    args, state = _sized(signed.sig, signed.pk), OutStruct("state", f"tkem_{name}_state")
    yield Row(f"{name}_verify_init", state, *args, returns=begun, scope=scope)
    for piece in (signed.msg[:3], b"", signed.msg[3:]):
        yield Row(f"{name}_verify_update", InOut("state"), *_sized(piece), scope=scope)
    yield Row(f"{name}_verify_final", InOut("state"), *args, returns=status, scope=scope)


def _rows(hash_name: str) -> Iterator[Row]:
    """Narrow widths take the fewest hashes. Those of SHAKE are still slow."""
    lms, hss = f"lms_{hash_name}", f"hss_{hash_name}"
    is_quick = hash_name == "sha256"
    short, long = Tree(hash_name, 24, 5, 2), Tree(hash_name, 32, 5, 2)
    one, two = oracle.lms(short, _MESSAGE), oracle.hss([long, short], _MESSAGE)
    yield _verify(lms, one, OK, Scope.USUAL if is_quick else Scope.SLOW)
    yield _verify(hss, two, OK, Scope.SLOW)
    yield from _in_pieces(hss, two, OK, OK, Scope.SLOW)
    for name, signed in ((lms, one), (hss, two)):
        cut = replace(signed, sig=signed.sig[:-1])
        yield from _in_pieces(name, cut, _INVALID, _INVALID, Scope.USUAL)
        yield _verify(name, cut, _INVALID)
        yield _verify(name, replace(signed, sig=b""), _INVALID)
        yield _verify(name, replace(signed, pk=signed.pk[:-1]), _INVALID)
        yield Row(f"{name}_check_pk", *_sized(signed.pk), returns=OK)
        yield Row(f"{name}_check_pk", *_sized(signed.pk[:-1]), returns=_BAD_KEY)


def _read(case: Vector) -> Iterator[Call]:
    """A case with a `split` passes its message in two pieces, and must be well formed."""
    form = case["op"].removesuffix("_verify")
    name = f"{form}_{case['set']}"
    is_key = oracle.is_key(form, case["set"], case.content("pk"))
    status = OK if case["valid"] else _INVALID
    sig, msg, pk = ((case.given(field), case.size(field)) for field in ("sig", "msg", "pk"))
    yield Call(f"{name}_check_pk", *pk, returns=OK if is_key else _BAD_KEY)
    if "split" not in case.fields:
        yield Call(f"{name}_verify", *sig, *msg, *pk, returns=status)
        return
    state, at = struct(f"tkem_{name}_state"), 2 * case["split"]
    yield Call(f"{name}_verify_init", state, *sig, *pk, returns=OK)
    for text in (case["msg"][:at], case["msg"][at:]):
        piece = replace(case, fields={"msg": text})
        yield Call(f"{name}_verify_update", state, piece.given("msg"), piece.size("msg"))
    yield Call(f"{name}_verify_final", state, *sig, *pk, returns=status)


def _own_vectors() -> Iterator[dict[str, Any]]:
    def case(form: str, signed: Signed, valid: bool, **more: int) -> dict[str, Any]:
        fields = {name: content.hex() for name, content in asdict(signed).items()}
        labels = {"op": f"{form}_verify", "set": hash_name, "source": "from pyhsslms"}
        return {**labels, **fields, "valid": valid, **more}

    for hash_name in HASHES:
        two = oracle.hss([Tree(hash_name, 32, 25, 1), Tree(hash_name, 24, 5, 4)], _MESSAGE)
        one = oracle.lms(Tree(hash_name, 32, 10, 2), _MESSAGE)
        yield case("hss", two, True)
        yield case("lms", one, True, split=70)
        yield case("lms", replace(one, pk=one.pk[:-1] + bytes([one.pk[-1] ^ 1])), False)


CHECKS = SchemeChecks(
    rows=[row for hash_name in HASHES for row in _rows(hash_name)],
    readers={"lms_verify": _read, "hss_verify": _read},
    own_vectors=_own_vectors,
    vector_stride=8,
)
