"""The bytes of a signed image, as image.c reads them."""

import hashlib
import struct
from collections.abc import Iterable
from dataclasses import dataclass

MAGIC, END = b"TKB1", b"DONE"
APPLICATION_OFFSET = 512
SLOT_BYTES, LARGEST_SLOT = 512 * 1024, 256 * 1024 * 1024
ERASED = b"\xff"
ED25519, MLDSA44, LMS = 1, 2, 3
_RECORD_START = 16  # the kind, the length and the key's id


@dataclass(frozen=True)
class Signature:
    kind: int
    public_key: bytes
    content: bytes

    @property
    def record(self) -> bytes:
        start = struct.pack("<II", self.kind, len(self.content))
        return start + key_id(self.public_key) + self.content


def key_id(public_key: bytes) -> bytes:
    """It lets a refusal name a wrong key. Nothing is trusted because of it."""
    return hashlib.sha256(public_key).digest()[:8]


def signed_part(application: bytes, version: int) -> bytes:
    application += ERASED * (-len(application) % 4)
    header = MAGIC + struct.pack("<II", version, len(application))
    return header.ljust(APPLICATION_OFFSET, b"\0") + application


def whole(signed: bytes, signatures: Iterable[Signature]) -> bytes:
    return signed + b"".join(signature.record for signature in signatures) + END


def is_image(content: bytes) -> bool:
    """Whether `whole` could have made it, under any keys."""
    if not content.startswith(MAGIC):
        return False
    at = APPLICATION_OFFSET + int.from_bytes(content[8:12], "little")
    while at + _RECORD_START <= len(content):
        kind, size = struct.unpack_from("<II", content, at)
        if kind not in (ED25519, MLDSA44, LMS):
            return False
        at += _RECORD_START + size
    return content[at:] == END
