"""Finds the private keys in a .p12 or .pfx file (RFC 7292). Its MAC is not checked."""

from collections.abc import Iterator
from typing import Any

from pyasn1.type import univ
from pyasn1.type.namedtype import NamedType, OptionalNamedType

from integration.openssl.asn1 import decoded, explicit, first, sequence

_DATA = "1.2.840.113549.1.7.1"
_KEY_BAGS = ("1.2.840.113549.1.12.10.1.1", "1.2.840.113549.1.12.10.1.2")  # plain, and encrypted

# A ContentInfo and a SafeBag have this shape.
_ITEM = sequence(
    NamedType("oid", univ.ObjectIdentifier()),
    NamedType("content", explicit(0, univ.Any())),
    OptionalNamedType("attributes", univ.SetOf(componentType=univ.Any())),
)
_ITEMS = univ.SequenceOf(componentType=_ITEM)
_PFX = sequence(
    NamedType("version", univ.Integer()),
    NamedType("safes", _ITEM),
    OptionalNamedType("mac", univ.SequenceOf(componentType=univ.Any())),
)


def keys_in(data: bytes) -> list[bytes] | None:
    """Each as PKCS#8, which may be encrypted. None for any other kind of file."""
    pfx, _ = first(data, _PFX)
    if pfx is None:
        return None
    bags = (bag for safe in _items(pfx["safes"]) for bag in _items(safe))
    return [bytes(bag["content"]) for bag in bags if str(bag["oid"]) in _KEY_BAGS]


def _items(holder: Any) -> Iterator[Any]:
    """A safe that is encrypted as a whole holds the certificates, and is passed over."""
    if str(holder["oid"]) == _DATA:
        content = decoded(bytes(holder["content"]), univ.OctetString())
        if content is not None and (items := decoded(bytes(content), _ITEMS)) is not None:
            yield from items
