"""Pairs with card.c by a PIN over a serial port, as the client of CPaceOQUAKE. EXPERIMENTAL."""

import argparse
import hmac
import secrets
import sys

from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDFExpand
from serial import Serial, SerialException

from examples.handshake.host import BAUD, HandshakeError, Link
from examples.pairing.draft03 import CPaceOquake, Input, encode_context, pieces
from harness.host.errors import run_main
from harness.host.user_input import ask_for_secret

NONCE_BYTES, MSG2_BYTES, TEXT_BYTES, TAG_BYTES = 16, 1303, 32, 32
REQUEST = b"who are you?".ljust(TEXT_BYTES, b"\0")

_PROTOCOL = CPaceOquake(768)
_POINT_LENGTH = (32).to_bytes(2, "big")


def pair(link: Link, pin: str) -> str:
    """Makes one attempt. Returns the card's authenticated reply."""
    nonce = secrets.token_bytes(NONCE_BYTES)
    with link.session(nonce):
        sid = nonce + link.receive("accept", NONCE_BYTES)
        given = Input(pin.encode(), encode_context(sid, b"reader", b"card"))
        key, th, msg3 = _exchange_keys(link, given)
        keys = HKDFExpand(SHA256(), 4 * 32, b"thumbkem pairing").derive(key)
        reader_confirms, card_confirms, reader_sends, card_sends = pieces(keys, 32)

        link.send("msg3", msg3 + _tag(reader_confirms, th))
        if not hmac.compare_digest(link.receive("confirm", TAG_BYTES), _tag(card_confirms, th)):
            raise HandshakeError("the card's confirmation is wrong")

        link.send("request", REQUEST + _tag(reader_sends, REQUEST))
        reply, tag = pieces(link.receive("reply", TEXT_BYTES + TAG_BYTES), TEXT_BYTES)
    if not hmac.compare_digest(tag, _tag(card_sends, REQUEST + reply)):
        raise HandshakeError("the reply is not authentic")
    return reply.rstrip(b"\0").decode("ascii", "replace")


def _exchange_keys(link: Link, given: Input) -> tuple[bytes, bytes, bytes]:
    scalar = secrets.token_bytes(32)
    msg1 = _PROTOCOL.init(given, scalar)
    link.send("msg1", msg1)
    msg2 = link.receive("msg2", MSG2_BYTES)
    if not msg2.startswith(_POINT_LENGTH):
        raise HandshakeError("the framing of the card's point is invalid")
    try:
        return _PROTOCOL.client_finish(given, scalar, msg1, msg2, secrets.token_bytes(32))
    except ValueError as error:
        raise HandshakeError("the card's point is invalid") from error


def _tag(key: bytes, message: bytes) -> bytes:
    return hmac.digest(key, message, "sha256")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m examples.pairing.reader", description=__doc__)
    parser.add_argument("port", help="the board's serial port, such as /dev/ttyUSB0")
    parser.add_argument("--baud", type=int, default=BAUD)
    parser.add_argument("--pin", help="default: ask for it")
    options = parser.parse_args()
    if options.baud <= 0:
        parser.error("the baud rate must be positive")
    pin = ask_for_secret("PIN: ") if options.pin is None else options.pin
    if not (pin.isascii() and pin.isdigit()):
        parser.error("a PIN is one or more digits; no attempt was made")
    try:
        with Serial(options.port, options.baud) as port:
            print(f"paired; the card's authenticated reply is {pair(Link(port), pin)!r}")
    except (HandshakeError, SerialException) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    run_main(main)
