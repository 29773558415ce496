"""The checks of OQUAKE and CPaceOQUAKE. The password, the secret context and all that is drawn are
secret, and so is ML-KEM's public key but for rho. A row that runs on two secrets changes the
password, so it compares the path of a right one with that of a wrong one."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from harness.schemes import mlkem
from harness.schemes.x25519 import LOW_ORDER_POINT, zero_verdict
from harness.verify.answers import Played
from harness.verify.header import error
from harness.verify.rows import (
    OK,
    In,
    InOut,
    Members,
    Out,
    OutStruct,
    Parameter,
    Reveals,
    Row,
    Scope,
    public,
    public_out,
    refused,
    rng,
    secret,
    stuck_rng,
)
from harness.verify.scheme_checks import SchemeChecks
from harness.verify.vectors import Call, Vector, drawing, struct

_NO_RANDOM, _BAD_MESSAGE, _BAD_STATE, _BAD_ARGUMENT = map(
    error, ("RNG", "PUBLIC_KEY", "SECRET_KEY", "ARGUMENT")
)
_TOO_LONG = 1 << 16
_FRAME = 34  # a length field and a point
_POINT = slice(2, _FRAME)
_KEY, _TH = Out("key", 32), public_out("th", 32)
_rng = partial(rng, size=272)

_MULTIPLES = 2**3128 // 3329**256
_MULTIPLE_BYTES, _DRAWN_BYTES = 17, 36


def _input(password_len: int = 6, context_len: int = 40, secret_len: int = 9) -> list[Parameter]:
    """A length that is too long comes with a short buffer, which the call must not read past."""
    context, secret_context = public(secret(40).content), secret(9)
    password = secret(password_len)
    return [Members(6), password, password_len, context, context_len, secret_context, secret_len]


_RIGHT, _WRONG = _input(), _input(password_len=7)
_LONG_CONTEXT, _LONG_SECRET = _input(context_len=_TOO_LONG), _input(secret_len=_TOO_LONG)


@dataclass(frozen=True)
class ParameterSet:
    n: int

    @property
    def offer(self) -> int:
        """s || T || rho."""
        return 64 + 391 * mlkem.SETS[self.n].k + 32

    @property
    def reply(self) -> int:
        """ct || h."""
        return mlkem.SETS[self.n].ct.size + 32

    def rho(self, at: int) -> Reveals:
        """It must follow from the drawn d alone, and so owe nothing to the password."""
        return Reveals(
            "rho", lambda call: [mlkem.SETS[self.n].rho_from(call.random_bytes[at:][:32])]
        )


def _oquake_rows(
    s: ParameterSet, scope: Scope, proved: bool, of_responder: list[Parameter]
) -> Iterator[Row]:
    init, respond, finish = (
        partial(Row, f"oquake03_{s.n}_{step}", scope=scope, proved=proved)
        for step in ("init", "respond", "finish")
    )
    state = OutStruct("state", f"tkem_oquake03_{s.n}_state")
    msg1, msg2 = public_out("msg1", s.offer), public_out("msg2", s.reply)
    ends, no_reply = (InOut("state"), In("msg2"), *_RIGHT, *_rng()), refused(32, 32, s.reply)

    yield init(state, msg1, *_RIGHT, *_rng(), returns=OK, reveals=[s.rho(0)])
    yield respond(_KEY, _TH, msg2, In("msg1"), *of_responder, *_rng(), returns=OK)
    yield finish(_KEY, _TH, *ends, returns=OK)
    yield finish(*refused(32, 32), *ends, returns=_BAD_STATE)

    yield init(state, *refused(s.offer), *_RIGHT, *_rng(fails=1), returns=_NO_RANDOM)
    yield init(state, *refused(s.offer), *_LONG_CONTEXT, *_rng(), returns=_BAD_ARGUMENT)
    yield respond(*no_reply, In("msg1"), *_RIGHT, *_rng(fails=1), returns=_NO_RANDOM)
    yield respond(*no_reply, In("msg1"), *_LONG_SECRET, *_rng(), returns=_BAD_ARGUMENT)


def _hybrid_rows(s: ParameterSet, scope: Scope, proved: bool) -> Iterator[Row]:
    prefix = f"cpaceoquake03_{s.n}"
    init, respond, client_finish, server_finish = (
        partial(Row, f"{prefix}_{step}", scope=scope, proved=proved)
        for step in ("init", "respond", "client_finish", "server_finish")
    )
    client, server = (OutStruct(role, f"tkem_{prefix}_{role}") for role in ("client", "server"))
    msg1, msg2 = public_out("msg1", _FRAME), public_out("msg2", _FRAME + s.offer)
    msg3, no_msg2 = public_out("msg3", s.reply), refused(msg2.size)
    client_ends = InOut("client"), In("msg2"), *_RIGHT, *_rng()
    server_ends = InOut("server"), In("msg3"), *_rng()
    of_msg1, of_msg2 = zero_verdict(2, _POINT), zero_verdict(4, _POINT)

    yield init(client, msg1, *_RIGHT, *_rng(), returns=OK)
    yield respond(
        server,
        msg2,
        In("msg1"),
        *_RIGHT,
        *_rng(),
        returns=OK,
        reveals=[of_msg1, s.rho(32)],
        draws=2,
    )
    yield client_finish(_KEY, _TH, msg3, *client_ends, returns=OK, reveals=[of_msg2])
    yield server_finish(_KEY, _TH, *server_ends, returns=OK)
    yield client_finish(*refused(32, 32, s.reply), *client_ends, returns=_BAD_STATE)
    yield server_finish(*refused(32, 32), *server_ends, returns=_BAD_STATE)

    yield init(client, *refused(_FRAME), *_RIGHT, *_rng(fails=1), returns=_NO_RANDOM)
    yield init(client, *refused(_FRAME), *_RIGHT, *stuck_rng(0), returns=_NO_RANDOM)
    yield init(client, *refused(_FRAME), *_LONG_CONTEXT, *_rng(), returns=_BAD_ARGUMENT)
    yield respond(server, *no_msg2, In("msg1"), *_RIGHT, *_rng(fails=1), returns=_NO_RANDOM)
    yield respond(server, *no_msg2, In("msg1", 1, b"\x21"), *_RIGHT, *_rng(), returns=_BAD_MESSAGE)
    if s.n == 768:  # the sets share this code, and it takes a ladder to get there
        low_order = In("msg1", 2, LOW_ORDER_POINT), *_RIGHT, *_rng()
        late = partial(respond, server, *no_msg2, reveals=[of_msg1], scope=Scope.SLOW)
        yield late(*low_order, returns=_BAD_MESSAGE)
        yield late(In("msg1"), *_RIGHT, *_rng(fails=2), returns=_NO_RANDOM)


def _context_rows() -> Iterator[Row]:
    parts = public(bytes(range(16))), 16, 0, 0, public(b"reader"), 6
    yield Row("pake03_encode_context", public_out("context", 34), 34, *parts, returns=OK)
    yield Row("pake03_encode_context", *refused(33), 33, *parts, returns=_BAD_ARGUMENT)


def drawn_for(multiple: int) -> bytes:
    """The least random number from which the library takes this multiple of q^256."""
    return (-((-multiple << 8 * _DRAWN_BYTES) // _MULTIPLES)).to_bytes(_DRAWN_BYTES, "little")


def _given_input(case: Vector) -> Iterator[Played]:
    yield Members(6)
    for field in ("password", "context", "secret_context"):
        yield from (case.given(field), case.size(field))


def _init_coins(case: Vector) -> bytes:
    """The seed's second half is ML-KEM's z, which the library has no use for."""
    listed = case.content("multiples")
    multiples = (
        int.from_bytes(listed[at : at + _MULTIPLE_BYTES], "little")
        for at in range(0, len(listed), _MULTIPLE_BYTES)
    )
    return case.content("seed")[:32] + b"".join(map(drawn_for, multiples)) + case.content("r")


def _read_oquake(case: Vector) -> Iterator[Call]:
    prefix, given = f"oquake03_{case['set']}", list(_given_input(case))
    state, results = struct(f"tkem_{prefix}_state"), (case.wanted("key"), case.wanted("th"))
    coins, m, unused = (
        drawing(_init_coins(case)),
        drawing(case.content("m")),
        drawing(secret(32).content),
    )
    yield Call(f"{prefix}_init", state, case.wanted("msg1"), *given, *coins, returns=OK)
    messages = case.wanted("msg2"), case.given("msg1")
    yield Call(f"{prefix}_respond", *results, *messages, *given, *m, returns=OK)
    yield Call(f"{prefix}_finish", *results, state, case.given("msg2"), *given, *unused, returns=OK)


def _read_hybrid(case: Vector) -> Iterator[Call]:
    prefix, given = f"cpaceoquake03_{case['set']}", list(_given_input(case))
    client, server = struct(f"tkem_{prefix}_client"), struct(f"tkem_{prefix}_server")
    results = case.wanted("key"), case.wanted("th")
    ya, m, unused = (
        drawing(case.content("ya")),
        drawing(case.content("m")),
        drawing(secret(32).content),
    )
    coins = drawing(case.content("yb") + _init_coins(case))
    yield Call(f"{prefix}_init", client, case.wanted("msg1"), *given, *ya, returns=OK)
    second = server, case.wanted("msg2"), case.given("msg1")
    yield Call(f"{prefix}_respond", *second, *given, *coins, returns=OK)
    third = case.wanted("msg3"), client, case.given("msg2")
    yield Call(f"{prefix}_client_finish", *results, *third, *given, *m, returns=OK)
    yield Call(f"{prefix}_server_finish", *results, server, case.given("msg3"), *unused, returns=OK)


CHECKS = SchemeChecks(
    rows=[
        *_context_rows(),
        # The hybrid contains OQUAKE, so the prover takes each protocol and each size once.
        *_oquake_rows(ParameterSet(768), Scope.CORE, proved=False, of_responder=_WRONG),
        *_oquake_rows(ParameterSet(1024), Scope.SLOW, proved=True, of_responder=_RIGHT),
        *_hybrid_rows(ParameterSet(768), Scope.USUAL, proved=True),
        *_hybrid_rows(ParameterSet(1024), Scope.SLOW, proved=False),
    ],
    readers={"oquake": _read_oquake, "cpaceoquake": _read_hybrid},
    vector_stride=7,
)
