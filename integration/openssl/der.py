"""Keys as PKCS#8 (RFC 5958) and SubjectPublicKeyInfo (RFC 5280)."""

from collections.abc import Iterator
from typing import Any

from pyasn1.codec.der import encoder
from pyasn1.type import univ
from pyasn1.type.namedtype import NamedType, OptionalNamedType

from harness.host.errors import HarnessError
from integration.openssl import schemes
from integration.openssl.asn1 import decoded, explicit, first, implicit, sequence
from integration.openssl.keys import Key
from integration.openssl.schemes import Curve25519, Scheme

_ALGORITHM = NamedType(
    "algorithm",
    sequence(
        NamedType("oid", univ.ObjectIdentifier()), OptionalNamedType("parameters", univ.Any())
    ),
)
_PUBLIC = sequence(_ALGORITHM, NamedType("public", univ.BitString()))
_PRIVATE = sequence(
    # As bytes, since the decoder takes an integer that has lost its content for 0.
    NamedType("version", univ.OctetString(tagSet=univ.Integer.tagSet)),
    _ALGORITHM,
    NamedType("private", univ.OctetString()),
    OptionalNamedType("attributes", implicit(0, univ.SetOf(componentType=univ.Any()))),
    OptionalNamedType("public", implicit(1, univ.BitString())),
)

# What the private field holds for ML-KEM and ML-DSA. The curves have `secret` alone.
_SEED = implicit(0, univ.OctetString())
_SECRET = univ.OctetString()
_BOTH = sequence(NamedType("seed", univ.OctetString()), NamedType("secret", univ.OctetString()))

CERTIFICATE = (
    "it is a certificate; pipe `openssl x509 -pubkey -noout -in FILE` into this command, "
    "with - as its file"
)
_ENCRYPTED = sequence(_ALGORITHM, NamedType("data", univ.OctetString()))
_SIGNED = sequence(NamedType("body", univ.Any()), _ALGORITHM, NamedType("by", univ.BitString()))
_EC = sequence(
    NamedType("version", univ.Integer()),
    NamedType("private", univ.OctetString()),
    *(OptionalNamedType(str(n), explicit(n, univ.Any())) for n in (0, 1)),
)
_RSA = sequence(*(NamedType(str(n), univ.Integer()) for n in range(9)))


def keys_in(data: bytes) -> Iterator[bytes]:
    """The keys at the start of a binary file. Like OpenSSL, it ignores whatever follows them."""
    if not (size := _size_of_key(data)):
        raise _diagnosis(data)
    while size:
        yield data[:size]
        size = _size_of_key(data := data[size:])


def _size_of_key(data: bytes) -> int:
    return len(data) - min(len(first(data, kind)[1]) for kind in (_PRIVATE, _PUBLIC, _ENCRYPTED))


def is_encrypted(data: bytes) -> bool:
    return first(data, _ENCRYPTED)[0] is not None


def read(data: bytes) -> tuple[Scheme, dict[str, bytes]]:
    """The scheme, and the parts that are stored."""
    if (info := first(data, _PRIVATE)[0]) is not None:
        if bytes(info["version"]) not in (b"\0", b"\1"):
            raise HarnessError("the file is damaged: PKCS#8 has no such version")
        scheme = _scheme(info)
        parts = _private_parts(scheme, bytes(info["private"]))
    elif (info := first(data, _PUBLIC)[0]) is not None:
        scheme, parts = _scheme(info), {}
    else:
        raise _diagnosis(data)
    if info["public"].isValue:
        if len(info["public"]) % 8:
            raise HarnessError("the file is damaged: its public key is not made of whole bytes")
        parts["public"] = info["public"].asOctets()
    return scheme, parts


def _scheme(info: Any) -> Scheme:
    scheme = schemes.by_oid(str(info["algorithm"]["oid"]))
    if info["algorithm"]["parameters"].isValue:
        raise HarnessError(f"the file gives parameters to {scheme.name}, which has none")
    return scheme


def _private_parts(scheme: Scheme, field: bytes) -> dict[str, bytes]:
    # SLH-DSA's key is bare, and OpenSSL can write ML-KEM's and ML-DSA's so. The size tells.
    if len(field) == scheme.secret_bytes and not isinstance(scheme, Curve25519):
        return {"secret": field}
    if scheme.seed_bytes:
        if len(field) == scheme.seed_bytes:
            return {"seed": field}
        if (both := decoded(field, _BOTH)) is not None:
            return {"seed": bytes(both["seed"]), "secret": bytes(both["secret"])}
        if (seed := decoded(field, _SEED)) is not None:
            return {"seed": bytes(seed)}
    if (wrapped := decoded(field, _SECRET)) is None:
        raise HarnessError(f"the file is damaged: it holds no form of an {scheme.name} key")
    secret, cut = bytes(wrapped), scheme.secret_bytes
    if len(secret) == cut + scheme.public_bytes:  # the form that OpenSSL calls oqskeypair
        return {"secret": secret[:cut], "public": secret[cut:]}
    return {"secret": secret}


def _diagnosis(data: bytes) -> HarnessError:
    for kind, error in (
        (_SIGNED, HarnessError(CERTIFICATE)),
        (_EC, schemes.wrong_algorithm("EC")),
        (_RSA, schemes.wrong_algorithm("RSA")),
    ):
        if decoded(data, kind) is not None:
            return error
    return HarnessError(
        "it is damaged or cut short, or is no PKCS#8, PKCS#12 or SubjectPublicKeyInfo file"
    )


def write(key: Key, seed_only: bool = False) -> bytes:
    """By default a seed is stored with its expanded key, as OpenSSL does."""
    info = (_PUBLIC if key.secret is None else _PRIVATE).clone()
    info["algorithm"]["oid"] = key.scheme.oid
    if key.secret is None:
        info["public"] = univ.BitString.fromOctetString(key.public)
    else:
        info["version"] = b"\0"
        info["private"] = _private_field(key, seed_only)
    return bytes(encoder.encode(info))


def _private_field(key: Key, seed_only: bool) -> bytes:
    if key.seed is not None and seed_only:
        value = _SEED.clone(key.seed)
    elif key.seed is not None:
        value = _BOTH.clone()
        value["seed"], value["secret"] = key.seed, key.secret
    elif key.scheme.seed_bytes or isinstance(key.scheme, Curve25519):
        value = _SECRET.clone(key.secret)
    else:
        return key.part("secret")
    return bytes(encoder.encode(value))
