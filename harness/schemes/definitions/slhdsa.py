"""FIPS 205 on hashlib, for any parameters. A test holds it to the `slh-dsa` package.

It follows the standard's recursive algorithms, where the library builds each tree in one sweep.
"""

import hashlib
import hmac
import struct
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

WOTS_HASH, WOTS_PK, TREE, FORS_TREE, FORS_ROOTS, WOTS_PRF, FORS_PRF = range(7)


@dataclass(frozen=True)
class Parameters:
    """A WOTS key signs the first `signed_bytes` of a node, which is all n in a standard set."""

    family: str
    n: int
    d: int
    height: int
    a: int
    k: int
    m: int
    signed_bytes: int

    @property
    def chains(self) -> int:
        return 2 * self.signed_bytes + 3

    @property
    def sig_bytes(self) -> int:
        return self.n * (1 + self.k * (self.a + 1) + self.d * (self.chains + self.height))

    @property
    def wide_hash(self) -> str:
        return "sha256" if self.n == 16 else "sha512"


STANDARD = {  # table 2
    f"{family}_{8 * n}{aim}": Parameters(family, n, d, height, a, k, m, n)
    for family in ("sha2", "shake")
    for n, aim, d, height, a, k, m in (
        (16, "s", 7, 9, 12, 14, 30),
        (16, "f", 22, 3, 6, 33, 34),
        (24, "s", 7, 9, 14, 17, 39),
        (24, "f", 22, 3, 8, 33, 42),
        (32, "s", 8, 8, 14, 22, 47),
        (32, "f", 17, 4, 9, 35, 49),
    )
}


class Signed(NamedTuple):
    sig: bytes
    digest: bytes
    roots: tuple[bytes, ...]  # the FORS key, and the root of each layer's tree


@dataclass(frozen=True)
class _Tree:
    """One tree of the hypertree, with the FORS keys below it."""

    p: Parameters
    sk_seed: bytes
    pk_seed: bytes
    layer: int = 0
    tree: int = 0

    def hash(self, kind: int, key_pair: int, word: int, index: int, data: bytes) -> bytes:
        """F, H, T_l and PRF."""
        p, fields = self.p, (self.layer, self.tree, kind, key_pair, word, index)
        if p.family == "shake":
            address = struct.pack(">I4xQ4I", *fields)
            return hashlib.shake_256(self.pk_seed + address + data).digest(p.n)
        h = hashlib.new("sha256" if len(data) == p.n else p.wide_hash)
        h.update(self.pk_seed.ljust(h.block_size, b"\0") + struct.pack(">BQB3I", *fields) + data)
        return h.digest()[: p.n]

    def chain(self, leaf: int, i: int, steps: int) -> bytes:
        node = self.hash(WOTS_PRF, leaf, i, 0, self.sk_seed)
        for step in range(steps):
            node = self.hash(WOTS_HASH, leaf, i, step, node)
        return node

    def wots_sign(self, leaf: int, node: bytes) -> bytes:
        digits = [int(digit, 16) for digit in node[: self.p.signed_bytes].hex()]
        digits += [int(digit, 16) for digit in f"{sum(15 - digit for digit in digits):03x}"]
        return b"".join(self.chain(leaf, i, digit) for i, digit in enumerate(digits))

    def node(self, i: int, z: int) -> bytes:
        if z:
            children = self.node(2 * i, z - 1) + self.node(2 * i + 1, z - 1)
            return self.hash(TREE, 0, z, i, children)
        ends = b"".join(self.chain(i, chain, 15) for chain in range(self.p.chains))
        return self.hash(WOTS_PK, i, 0, 0, ends)

    def fors_secret(self, leaf: int, i: int) -> bytes:
        return self.hash(FORS_PRF, leaf, 0, i, self.sk_seed)

    def fors_node(self, leaf: int, i: int, z: int) -> bytes:
        if z:
            children = self.fors_node(leaf, 2 * i, z - 1) + self.fors_node(leaf, 2 * i + 1, z - 1)
            return self.hash(FORS_TREE, leaf, z, i, children)
        return self.hash(FORS_TREE, leaf, 0, i, self.fors_secret(leaf, i))


@cache
def secret_key(p: Parameters, seed: bytes) -> bytes:
    """Its second half is the public key."""
    return seed + _Tree(p, seed[: p.n], seed[2 * p.n :], p.d - 1).node(0, p.height)


@cache
def sign(p: Parameters, sk: bytes, message: bytes, context: bytes, rnd: bytes) -> Signed:
    text, sk_prf = bytes([0, len(context)]) + context + message, sk[p.n : 2 * p.n]
    if p.family == "shake":
        r = hashlib.shake_256(sk_prf + rnd + text).digest(p.n)
    else:
        r = hmac.digest(sk_prf, rnd + text, p.wide_hash)[: p.n]
    return sign_digest(p, sk, r, _digest(p, r, sk[2 * p.n :], text))


def sign_digest(p: Parameters, sk: bytes, r: bytes, digest: bytes) -> Signed:
    md_bytes, tree_bits = (p.k * p.a + 7) // 8, (p.d - 1) * p.height
    md, rest = int.from_bytes(digest[:md_bytes]), digest[md_bytes:]
    tree_bytes, leaf_bytes = (tree_bits + 7) // 8, (p.height + 7) // 8
    leaf = int.from_bytes(rest[tree_bytes : tree_bytes + leaf_bytes]) % 2**p.height
    index = int.from_bytes(rest[:tree_bytes]) % 2**tree_bits
    t, sig = _Tree(p, sk[: p.n], sk[2 * p.n : 3 * p.n], 0, index), r
    for i in range(p.k):
        chosen = (i << p.a) + (md >> 8 * md_bytes - (i + 1) * p.a) % 2**p.a
        sig += t.fors_secret(leaf, chosen)
        sig += b"".join(t.fors_node(leaf, chosen >> z ^ 1, z) for z in range(p.a))
    fors_roots = b"".join(t.fors_node(leaf, i, p.a) for i in range(p.k))
    roots = [t.hash(FORS_ROOTS, leaf, 0, 0, fors_roots)]
    for _ in range(p.d):
        sig += t.wots_sign(leaf, roots[-1])
        sig += b"".join(t.node(leaf >> z ^ 1, z) for z in range(p.height))
        roots.append(t.node(0, p.height))
        t, leaf = replace(t, layer=t.layer + 1, tree=t.tree >> p.height), t.tree % 2**p.height
    return Signed(sig, digest, tuple(roots))


def _digest(p: Parameters, r: bytes, pk: bytes, text: bytes) -> bytes:
    if p.family == "shake":
        return hashlib.shake_256(r + pk + text).digest(p.m)
    seed = r + pk[: p.n] + hashlib.new(p.wide_hash, r + pk + text).digest()
    return b"".join(hashlib.new(p.wide_hash, seed + c.to_bytes(4)).digest() for c in (0, 1))[: p.m]
