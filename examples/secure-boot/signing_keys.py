"""The two kinds of signing keys, on OpenSSL (through `cryptography`) and on `pyhsslms`."""

import fcntl
import hashlib
import re
import struct
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.asymmetric.mldsa import MLDSA44PrivateKey, MLDSA44PublicKey
from dilithium_py.ml_dsa import ML_DSA_44
from pyhsslms import pyhsslms

from harness.host.errors import HarnessError
from image_format import ED25519, LMS, MLDSA44, Signature, key_id
from integration.openssl import arrays, files, key_file, schemes
from integration.openssl.keys import Key
from whole_files import opened_folder, replacing

PUBLIC_KEYS = "public_keys.h"
_ED25519_FILE, _MLDSA44_FILE, _LMS_FILE = "ed25519.pem", "mldsa44.pem", "lms.key"
_PAIR_LABEL = b"boot image, Ed25519 and ML-DSA-44"
_BANNER = "Written by sign.py"
_HEX = re.compile(r"0x[0-9a-f]+")


@dataclass(frozen=True)
class SeedlessKey:
    """An ML-DSA-44 key whose file has only the expanded form, which `cryptography` cannot load."""

    key: Key

    def public_key(self) -> MLDSA44PublicKey:
        return MLDSA44PublicKey.from_public_bytes(self.key.public)

    def sign(self, message: bytes) -> bytes:
        return bytes(ML_DSA_44.sign(self.key.secret, message))


@dataclass(frozen=True)
class PairKeys:
    ed25519: Ed25519PrivateKey
    mldsa44: MLDSA44PrivateKey | SeedlessKey

    @classmethod
    def generate(cls) -> Self:
        return cls(Ed25519PrivateKey.generate(), MLDSA44PrivateKey.generate())

    @classmethod
    def load(cls, folder: Path) -> Self:
        ed25519 = _private_key(folder / _ED25519_FILE, "Ed25519")
        mldsa44 = _private_key(folder / _MLDSA44_FILE, "ML-DSA-44")
        return cls(
            Ed25519PrivateKey.from_private_bytes(ed25519.part("secret")),
            MLDSA44PrivateKey.from_seed_bytes(seed)
            if (seed := mldsa44.seed)
            else SeedlessKey(mldsa44),
        )

    def files(self) -> dict[str, bytes]:
        assert isinstance(self.mldsa44, MLDSA44PrivateKey), "only new keys are written"
        form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
        return {
            _ED25519_FILE: self.ed25519.private_bytes(*form, serialization.NoEncryption()),
            _MLDSA44_FILE: self.mldsa44.private_bytes(*form, serialization.NoEncryption()),
            PUBLIC_KEYS: self.header(),
        }

    def header(self) -> bytes:
        return _header("pair", self._blanks())

    def blank_signatures(self) -> list[Signature]:
        """Of the right sizes, and all zeros."""
        return list(self._blanks().values())

    def sign(self, signed: bytes) -> list[Signature]:
        message = _PAIR_LABEL + hashlib.sha256(signed).digest()
        contents = self.ed25519.sign(message), self.mldsa44.sign(message)
        return [
            Signature(blank.kind, blank.public_key, content)
            for blank, content in zip(self.blank_signatures(), contents, strict=True)
        ]

    def _blanks(self) -> dict[str, Signature]:
        return {
            "ed25519": Signature(ED25519, self.ed25519.public_key().public_bytes_raw(), bytes(64)),
            "mldsa44": Signature(
                MLDSA44, self.mldsa44.public_key().public_bytes_raw(), bytes(2420)
            ),
        }


@dataclass(frozen=True)
class LmsKey:
    """One tree, and the number of its next leaf. To make or load it computes every leaf."""

    tree: pyhsslms.LmsPrivateKey
    path: Path | None = None  # None for a key that is only in memory

    @classmethod
    def generate(cls, height: int, width: int) -> Self:
        tree_type = getattr(pyhsslms, f"lms_sha256_m32_h{height}")
        return cls(
            pyhsslms.LmsPrivateKey(tree_type, getattr(pyhsslms, f"lmots_sha256_n32_w{width}"))
        )

    @classmethod
    def load(cls, folder: Path) -> Self:
        path = folder / _LMS_FILE
        if path.is_symlink() or path.stat().st_nlink > 1:
            raise HarnessError(f"{path} is a link, and its other name could use a leaf again")
        with files.about(str(path)):
            content = files.read(str(path))
        hashes = pyhsslms.lms_params.get(content[:4]), pyhsslms.lmots_params.get(content[4:8])
        n = hashes[0][1] if hashes[0] else 0
        if len(content) != 28 + n or not all(h and h[:2] == ("sha256", n) for h in hashes):
            raise HarnessError(f"{path} is not the private key of one LMS tree with SHA-256")
        schemes.refuse_blank(content[8 : 8 + n], f"the seed in {path}")
        return cls(pyhsslms.LmsPrivateKey.deserialize(content), path)

    def files(self) -> dict[str, bytes]:
        return {_LMS_FILE: self.tree.serialize(), PUBLIC_KEYS: self.header()}

    def header(self) -> bytes:
        return _header("lms", {"lms": self.blank_signatures()[0]})

    def blank_signatures(self) -> list[Signature]:
        _, n, height = pyhsslms.lms_params[self.tree.lms_type]
        chains = pyhsslms.lmots_params[self.tree.lmots_type][2]
        size = 12 + n * (1 + chains + height)
        return [Signature(LMS, self.tree.publicKey().serialize(), bytes(size))]

    def sign(self, signed: bytes) -> list[Signature]:
        """Two signatures by one leaf allow forgery, so the disk first records that it is spent."""
        if self.tree.remaining() <= 0:
            raise HarnessError(
                f"the LMS key has made all its {self.tree.maxSignatures()} signatures"
            )
        content = self.tree.sign(signed)
        if self.path:
            with replacing(self.path) as write:
                write(self.tree.serialize())
        return [Signature(LMS, self.tree.publicKey().serialize(), content)]


Keys = PairKeys | LmsKey


@contextmanager
def opened_keys(folder: Path) -> Iterator[Keys]:
    """Holds a lock on the folder, so that two signers cannot read the same state."""
    with opened_folder(folder) as descriptor:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield LmsKey.load(folder) if (folder / _LMS_FILE).exists() else PairKeys.load(folder)


def _private_key(path: Path, scheme: str) -> Key:
    try:
        key, _ = key_file.load(str(path), schemes.by_name(scheme))
    except HarnessError as error:
        raise HarnessError(f"cannot read a private key from {error}") from None
    if key.secret is None:
        raise HarnessError(f"{path} holds only a public key")
    return key


def stored_header(folder: Path) -> str | None:
    """The text of the folder's header, if it has one."""
    path = folder / PUBLIC_KEYS
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return None
    with files.about(str(path)):
        text = files.as_text(files.read(str(path)))
    if _BANNER not in " ".join(text.split()):
        raise HarnessError(f"{path} was not written by sign.py; move it away, and run `export`")
    return text


def is_header_of(keys: Keys, text: str) -> bool:
    """By its keys and their ids alone, since a copy may have another layout or more comments."""
    ours, theirs = (
        _HEX.findall(arrays.without_comments(t)) for t in (keys.header().decode(), text)
    )
    return ours == theirs


def _header(setting: str, signatures: dict[str, Signature]) -> bytes:
    lines = [f"/* {_BANNER}, for SIGNATURES={setting}. */", "#include <stdint.h>"]
    for name, signature in signatures.items():
        key = signature.public_key
        first, second = struct.unpack("<II", key_id(key))
        lines += [
            "",
            f"#define {name.upper()}_SIG_BYTES {len(signature.content)}",
            f"#define {name.upper()}_KEY_ID {{{first:#010x}, {second:#010x}}}",
            f"static const uint8_t {name}_key[{len(key)}] = {{",
            textwrap.indent(textwrap.fill(" ".join(f"{byte:#04x}," for byte in key), 96), "    "),
            "};",
        ]
    return "\n".join([*lines, ""]).encode()
