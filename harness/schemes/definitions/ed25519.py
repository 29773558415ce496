"""Ed25519's policy of verification on Python's integers, and signatures at each of its edges."""

import hashlib
from collections.abc import Iterator
from functools import cache
from itertools import count
from typing import NamedTuple

Point = tuple[int, int]

P = 2**255 - 19
L = 2**252 + 27742317777372353535851937790883648493
D = -121665 * pow(121666, -1, P) % P
NEUTRAL = (0, 1)


class Signed(NamedTuple):
    pk: bytes
    msg: bytes
    sig: bytes


def as_bytes(number: int) -> bytes:
    return number.to_bytes(32, "little")


def as_number(content: bytes) -> int:
    return int.from_bytes(content, "little")


def _add(first: tuple[int, ...], second: tuple[int, ...]) -> tuple[int, ...]:
    """The curve's addition law with its denominators cleared, on (X : Y : Z)."""
    (x1, y1, z1), (x2, y2, z2) = first, second
    z, xx, yy = z1 * z2 % P, x1 * x2 % P, y1 * y2 % P
    below_x, below_y = (z * z + D * xx * yy) % P, (z * z - D * xx * yy) % P
    x, y = z * (x1 * y2 + y1 * x2) * below_y, z * (yy + xx) * below_x
    return x % P, y % P, below_x * below_y % P


def _affine(point: tuple[int, ...]) -> Point:
    inverse = pow(point[2], -1, P)
    return point[0] * inverse % P, point[1] * inverse % P


def add(first: Point, second: Point) -> Point:
    return _affine(_add((*first, 1), (*second, 1)))


def times(scalar: int, point: Point) -> Point:
    total: tuple[int, ...] = (*NEUTRAL, 1)
    for bit in bin(scalar % (8 * L))[2:]:
        total = _add(total, total)
        if bit == "1":
            total = _add(total, (*point, 1))
    return _affine(total)


def encode(point: Point) -> bytes:
    return as_bytes(point[1] | (point[0] & 1) << 255)


def decode_leniently(content: bytes) -> Point | None:
    """Takes y modulo p, and either sign for an x of 0."""
    sign, y = divmod(as_number(content), 2**255)
    square = (y * y - 1) * pow(D * y * y + 1, -1, P) % P
    root = pow(square, (P + 3) // 8, P)
    for x in (root, root * pow(2, (P - 1) // 4, P) % P):
        if x * x % P == square:
            return (x if x & 1 == sign else -x % P), y % P
    return None


def admitted(content: bytes) -> Point | None:
    point = decode_leniently(content)
    return point if point and encode(point) == content and times(8, point) != NEUTRAL else None


def challenge(r: bytes, pk: bytes, msg: bytes) -> int:
    return as_number(hashlib.sha512(r + pk + msg).digest()) % L


def is_valid(pk: bytes, msg: bytes, sig: bytes) -> bool:
    if len(sig) != 64 or not (a := admitted(pk)) or not (r := admitted(sig[:32])):
        return False
    s = as_number(sig[32:])
    return s < L and times(s, base()) == add(r, times(challenge(sig[:32], pk, msg), a))


@cache
def base() -> Point:
    point = decode_leniently(as_bytes(4 * pow(5, -1, P) % P))
    assert point
    return point


@cache
def torsion() -> list[Point]:
    """The multiples, from 0 to 7, of a point of order 8."""
    points = (times(L, point) for y in count(2) if (point := decode_leniently(as_bytes(y))))
    generator = next(point for point in points if times(4, point) != NEUTRAL)
    return [times(n, generator) for n in range(8)]


def encodings(point: Point) -> list[bytes]:
    """All that a lenient reader takes for this point. The canonical one comes first."""
    x, y = point
    ys = [value for value in (y, y + P) if value < 2**255]
    return [as_bytes(value | sign << 255) for value in ys for sign in ((x & 1,) if x else (0, 1))]


def sign_with(a: int, pk: bytes, r: int, commitment: bytes, msg: bytes) -> Signed:
    """Both encodings are the caller's, and need not be those of [a]B and [r]B."""
    return Signed(pk, msg, commitment + as_bytes((r + challenge(commitment, pk, msg) * a) % L))


_A, _R = (as_number(hashlib.sha512(name).digest()) % L for name in (b"key", b"nonce"))


@cache
def _encoded(scalar: int, part: int) -> bytes:
    return encode(add(times(scalar, base()), torsion()[part]))


def with_torsion(in_key: int, in_r: int, msg: bytes) -> Signed:
    """These multiples of the point of order 8 are added to an honest key and R."""
    return sign_with(_A, _encoded(_A, in_key), _R, _encoded(_R, in_r), msg)


def leftover(signed: Signed, in_key: int, in_r: int) -> int:
    """By which multiple of the point of order 8 its equation is off."""
    return (in_r + challenge(signed.sig[:32], signed.pk, signed.msg) * in_key) % 8


def _messages() -> Iterator[bytes]:
    return (b"message %d" % n for n in count())


def mixed_order(in_key: int, in_r: int, off_by: int) -> Signed:
    """It is valid if off_by is 0. That must be in_r plus a multiple of in_key, modulo 8."""
    candidates = (with_torsion(in_key, in_r, msg) for msg in _messages())
    return next(each for each in candidates if leftover(each, in_key, in_r) == off_by)


def small_order_keys() -> Iterator[Signed]:
    """In every encoding, each with a signature whose equation holds."""
    for part, point in enumerate(torsion()):
        for pk in encodings(point):
            candidates = (sign_with(0, pk, _R, _encoded(_R, 0), msg) for msg in _messages())
            yield next(each for each in candidates if leftover(each, part, 0) == 0)


def small_order_commitments() -> Iterator[Signed]:
    """R in every encoding, and an equation that holds under a key of mixed order."""
    for part, point in enumerate(torsion()):
        for r in encodings(point):
            candidates = (sign_with(_A, _encoded(_A, 1), 0, r, msg) for msg in _messages())
            yield next(each for each in candidates if leftover(each, 1, part) == 0)


def with_larger_s(signed: Signed) -> Iterator[Signed]:
    """S + L, S + 2L and so on, for as long as that fits."""
    for s in range(as_number(signed.sig[32:]) + L, 2**256, L):
        yield signed._replace(sig=signed.sig[:32] + as_bytes(s))
