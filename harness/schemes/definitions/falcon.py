"""Falcon's verification in plain Python, after the specification (version 1.2), and keys that are
made to fit any chosen signature."""

import hashlib
import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import isqrt

import numpy as np
from numpy.typing import NDArray

Q = 12289
NONCE = bytes(range(40))
OK, BAD_KEY, BAD_SIGNATURE = 0, -2, -4

Poly = Sequence[int]

_CODE = re.compile("([01])([01]{7})(0{0,15})1")


@dataclass(frozen=True)
class Degree:
    """Table 3.3 of the specification."""

    n: int
    bound: int
    padded_bytes: int

    @property
    def log_n(self) -> int:
        return self.n.bit_length() - 1


DEGREES = {512: Degree(512, 34_034_726, 666), 1024: Degree(1024, 70_265_242, 1280)}


def bits_of(data: bytes) -> str:
    return "".join(f"{byte:08b}" for byte in data)


def bytes_of(bits: str) -> bytes:
    """The last byte is filled with zeros."""
    return bytes(int(bits[at : at + 8].ljust(8, "0"), 2) for at in range(0, len(bits), 8))


def code(x: int) -> str:
    return f"{x < 0:b}{abs(x) % 128:07b}{'0' * (abs(x) // 128)}1"


def encode_key(d: Degree, h: Poly) -> bytes:
    return bytes([d.log_n]) + bytes_of("".join(f"{x:014b}" for x in h))


def decode_key(pk: bytes) -> list[int]:
    return [int(field, 2) for field in re.findall(".{14}", bits_of(pk[1:]))]


def is_key(d: Degree, pk: bytes) -> bool:
    return pk[0] == d.log_n and max(decode_key(pk)) < Q


def encode_signature(d: Degree, codes: Sequence[str], nonce: bytes = NONCE) -> bytes:
    return bytes([0x30 + d.log_n]) + nonce + bytes_of("".join(codes))


def padded(d: Degree, sig: bytes) -> bytes:
    return sig.ljust(d.padded_bytes, b"\0")


def decode_signature(d: Degree, sig: bytes) -> list[int] | None:
    """s2, if encoding that again gives sig in one of its two forms."""
    bits, at, s2 = bits_of(sig[41:]), 0, []
    for _ in range(d.n):
        if not (found := _CODE.match(bits, at)):
            return None
        s2.append((int(found[2], 2) + 128 * len(found[3])) * (-1) ** int(found[1]))
        at = found.end()
    again = encode_signature(d, list(map(code, s2)), sig[1:41])
    return s2 if sig in (again, padded(d, again)) else None


def hash_to_point(n: int, data: bytes) -> list[int]:
    stream = hashlib.shake_256(data).digest(4 * n)
    c = [int(t) % Q for t in np.frombuffer(stream, ">u2") if t < 5 * Q][:n]
    assert len(c) == n
    return c


def product(a: Poly, b: Poly) -> list[int]:
    full = np.append(np.convolve(np.array(a, np.int64), np.array(b, np.int64)), 0)
    return [int(x) % Q for x in full[: len(a)] - full[len(a) :]]


def squared_norm(*polynomials: Poly) -> int:
    return sum(x * x for p in polynomials for x in p)


def verify(d: Degree, sig: bytes, msg: bytes, pk: bytes) -> int:
    """Algorithm 16, with the library's status codes."""
    if not is_key(d, pk) or (s2 := decode_signature(d, sig)) is None:
        return BAD_SIGNATURE
    c, h = hash_to_point(d.n, sig[1:41] + msg), decode_key(pk)
    s1 = [(x - y + Q // 2) % Q - Q // 2 for x, y in zip(c, product(s2, h), strict=True)]
    return OK if squared_norm(s1, s2) <= d.bound else BAD_SIGNATURE


@cache
def _powers_of_roots(n: int) -> NDArray[np.int64]:
    """Row i holds the powers of the i-th root of X^n + 1."""
    root = next(x for x in range(Q) if pow(x, n, Q) == Q - 1)
    powers = np.array([pow(root, e, Q) for e in range(2 * n)], np.int64)
    return powers[np.outer(np.arange(1, 2 * n, 2), np.arange(n)) % (2 * n)]


def key_for(d: Degree, s1: Poly, s2: Poly, msg: bytes, nonce: bytes = NONCE) -> bytes:
    """The key h = (c - s1) / s2. Raises ValueError for the one s2 in 25 or 12 with no inverse."""
    powers, c = _powers_of_roots(d.n), np.array(hash_to_point(d.n, nonce + msg))
    over_s2 = [pow(int(x) * d.n, -1, Q) for x in powers @ np.array(s2)]
    values = powers @ (c - np.array(s1)) % Q * over_s2 % Q
    return encode_key(d, (values[::-1] @ powers % Q).tolist())  # the last root is 1 / the first


def with_norm(n: int, norm: int) -> list[int]:
    """A polynomial of that squared norm, which its last coefficients make up."""
    p: list[int] = []
    while norm:
        p.append(min(isqrt(norm), Q // 2) * (-1) ** len(p))
        norm -= p[-1] ** 2
    return [0] * (n - len(p)) + p[::-1]


def constructed(
    d: Degree, msg: bytes, norm: int | None = None, fixed: Sequence[tuple[int, int]] = ()
) -> tuple[bytes, list[int]]:
    """A key and an s2 for which (s1, s2) has that squared norm, or else the largest that is valid.

    s2 is like a signer's, but for the positions and values in `fixed`.
    """
    draw = random.Random(msg)
    while True:
        s2 = [round(draw.gauss(0, 160)) for _ in range(d.n)]
        for position, value in fixed:
            s2[position] = value
        s1 = with_norm(d.n, (d.bound if norm is None else norm) - squared_norm(s2))
        try:
            return key_for(d, s1, s2, msg), s2
        except ValueError:
            continue
