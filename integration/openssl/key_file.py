"""From a key file in any of OpenSSL's forms to a checked key, also for the secure boot signer."""

from itertools import islice

from harness.host.errors import HarnessError
from integration.openssl import der, encrypted, files, pem, pkcs12
from integration.openssl.keys import PARTS, Key, from_parts
from integration.openssl.schemes import Scheme

_MOST_KEYS = 8


def load(name: str, wanted: Scheme | None = None) -> tuple[Key, list[str]]:
    """The key, and the names of the parts that its file stores."""
    with files.about(name):
        stored = [der.read(_plain(entry, name)) for entry in _entries(files.read(name))]
        fitting = [(scheme, parts) for scheme, parts in stored if wanted in (None, scheme)]
        if wanted and not fitting:
            raise HarnessError(f"the key's algorithm is {stored[0][0].name}, and not {wanted.name}")
        keys = [from_parts(scheme, parts) for scheme, parts in fitting]
        return _the_one(keys), [part for _, parts in fitting for part in parts]


def _entries(data: bytes) -> list[bytes | pem.Locked]:
    entries = pem.keys_in(data)
    if entries is None:
        in_bundle = pkcs12.keys_in(data)
        if in_bundle == []:
            raise HarnessError("it is a PKCS#12 file in which no private key can be found")
        entries = [*(in_bundle or islice(der.keys_in(data), _MOST_KEYS + 1))]
    if len(entries) > _MOST_KEYS:
        raise _several(f"over {_MOST_KEYS}")
    return entries


def _plain(entry: bytes | pem.Locked, name: str) -> bytes:
    if isinstance(entry, pem.Locked):
        block = entry.block
    elif der.is_encrypted(entry):
        block = pem.wrap(entry, pem.ENCRYPTED)
    else:
        return entry
    return pem.unwrap(encrypted.decrypt(block, name))


def _the_one(keys: list[Key]) -> Key:
    """A private key may have its own public key beside it, or itself in another form."""
    fullest = max(keys, key=lambda key: (key.seed is not None, key.secret is not None))
    for key in keys:
        agrees = all(getattr(key, part) in (None, getattr(fullest, part)) for part in PARTS)
        if key.scheme != fullest.scheme or not agrees:
            raise _several(len(keys))
    return fullest


def _several(count: int | str) -> HarnessError:
    return HarnessError(f"it holds {count} keys; put the one that you want in its own file")
