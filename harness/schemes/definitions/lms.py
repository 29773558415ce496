"""LMS and HSS signatures for tests, whose one-time signatures and verdicts come from pyhsslms.

A verifier sees one leaf of a tree. So the siblings on its path are drawn from a seed and the root
follows from them, which makes a tree of height 25 as cheap as one of height 5.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from unittest.mock import patch

from pyhsslms import pyhsslms

HASHES = ("sha256", "shake")


def word(value: int) -> bytes:
    return value.to_bytes(4, "big")


@dataclass(frozen=True)
class Tree:
    hash: str
    n: int
    h: int
    w: int
    leaf: int | None = None  # None: drawn from the seed

    @property
    def type(self) -> bytes:
        return bytes(getattr(pyhsslms, f"lms_{self.hash}_m{self.n}_h{self.h}"))

    @property
    def ots_type(self) -> bytes:
        return bytes(getattr(pyhsslms, f"lmots_{self.hash}_n{self.n}_w{self.w}"))


@dataclass(frozen=True)
class Signed:
    pk: bytes
    msg: bytes
    sig: bytes


def lms(tree: Tree, msg: bytes, seed: bytes = b"") -> Signed:
    def drawn(label: str, size: int = tree.n) -> bytes:
        return hashlib.shake_128(seed + label.encode()).digest(size)

    def node_hash(node: int, *parts: bytes) -> bytes:
        algorithm = pyhsslms.lms_params[tree.type][0]
        return bytes(pyhsslms.H(algorithm, b"".join((identifier, word(node), *parts)), tree.n))

    identifier = drawn("I", 16)
    q = int.from_bytes(drawn("q")) % 2**tree.h if tree.leaf is None else tree.leaf
    key = pyhsslms.LmotsPrivateKey(identifier, word(q), drawn("seed"), tree.ots_type)
    with patch.object(pyhsslms, "randBytes", lambda size: drawn("C", size)):
        sig = word(q) + key.sign(msg) + tree.type
    node = 2**tree.h + q
    value = node_hash(node, pyhsslms.D_LEAF, key.publicKey().K)
    for height in range(tree.h):
        sibling = drawn(f"sibling {height}")
        children = (sibling, value) if node % 2 else (value, sibling)
        node //= 2
        value = node_hash(node, pyhsslms.D_INTR, *children)
        sig += sibling
    return Signed(tree.type + tree.ots_type + identifier + value, msg, sig)


def hss(trees: Sequence[Tree], msg: bytes, seed: bytes = b"") -> Signed:
    """The top tree comes first."""
    level = lms(trees[-1], msg, seed)
    sig = level.sig
    for tree in reversed(trees[:-1]):
        level = lms(tree, level.pk, level.pk)
        sig = level.sig + level.msg + sig
    return Signed(word(len(trees)) + level.pk, msg, word(len(trees) - 1) + sig)


def accepts(form: str, signed: Signed) -> bool:
    """`form` is "lms" or "hss". Unlike the RFC, pyhsslms lets bytes follow a key or a signature."""
    key_class = pyhsslms.HssPublicKey if form == "hss" else pyhsslms.LmsPublicKey
    try:
        return bool(key_class.deserialize(signed.pk).verify(signed.msg, signed.sig))
    except ValueError:
        return False


def is_key(form: str, hash_name: str, pk: bytes) -> bool:
    if form == "hss":
        return 1 <= int.from_bytes(pk[:4]) <= 8 and is_key("lms", hash_name, pk[4:])
    tree, ots = pyhsslms.lms_params.get(pk[:4]), pyhsslms.lmots_params.get(pk[4:8])
    if not tree or not ots or tree[:2] != ots[:2]:
        return False
    return bool(tree[0].startswith(hash_name) and len(pk) == 24 + tree[1])
