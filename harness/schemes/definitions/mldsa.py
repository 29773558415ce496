"""What ML-DSA may reveal, and signatures made to order, from dilithium-py's arithmetic."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, islice
from typing import Any

from dilithium_py import ml_dsa

MOST_ATTEMPTS = 1000

_BLOCK_BYTES = 136


def standard(number: int) -> Any:
    return getattr(ml_dsa, f"ML_DSA_{number}")


def shake(content: bytes, size: int = 64) -> bytes:
    return hashlib.shake_256(content).digest(size)


def mu_of(tr: bytes, message: bytes, context: bytes) -> bytes:
    return shake(tr + bytes([0, len(context)]) + context + message)


def key_seeds(number: int, xi: bytes) -> tuple[bytes, bytes]:
    """rho and rho'."""
    seeds = shake(xi + bytes([standard(number).k, standard(number).l]), 96)
    return seeds[:32], seeds[32:]


def rejected_nibbles(number: int, xi: bytes) -> Iterator[bytes]:
    """Each block that ExpandS reads, as two bits a nibble: 2 if it is rejected, or else 0."""
    s, (_, seed) = standard(number), key_seeds(number, xi)
    for index in range(s.l + s.k):
        accepted = 0
        for blocks in count(1):
            block = shake(seed + index.to_bytes(2, "little"), _BLOCK_BYTES * blocks)[-_BLOCK_BYTES:]
            marks = [[n >= (15 if s.eta == 2 else 9) for n in (b & 15, b >> 4)] for b in block]
            bits = sum(2 * low + 8 * high << 4 * i for i, (low, high) in enumerate(marks))
            yield bits.to_bytes(_BLOCK_BYTES // 2, "little")
            accepted += 2 * len(block) - sum(map(sum, marks))
            if accepted >= 256:
                break


@dataclass(frozen=True)
class Attempt:
    digest: bytes  # c~
    rejects: tuple[bool, ...]  # up to the first: each r0, each z, and then ct0 and the hint as one
    z: bytes  # each polynomial that passes, packed, if all of r0 does
    hints: bytes = b""  # one bit a coefficient, if nothing rejects


@lru_cache(maxsize=256)
def attempts(number: int, sk: bytes, mu: bytes, rnd: bytes) -> tuple[Attempt, ...]:
    return tuple(islice(_attempts(standard(number), sk, mu, rnd), MOST_ATTEMPTS))


def _attempts(s: Any, sk: bytes, mu: bytes, rnd: bytes) -> Iterator[Attempt]:
    rho, key, _, *secrets = s._unpack_sk(sk)
    matrix, seed, step = s._expand_matrix_from_seed(rho), shake(key + rnd + mu), 2 * s.gamma_2
    transformed = [vector.to_ntt() for vector in secrets]
    for kappa in count(0, s.l):
        y = s._expand_mask_vector(seed, kappa)
        w = (matrix @ y.to_ntt()).from_ntt()
        digest = shake(mu + w.high_bits(step).bit_pack_w(s.gamma_2), s.c_tilde_bytes)
        c = s.R.sample_in_ball(digest, s.tau).to_ntt()
        cs1, cs2, ct0 = (vector.scale(c).from_ntt() for vector in transformed)
        hints = (-ct0).make_hint(w - cs2 + ct0, step)
        rejects = (
            *(p.check_norm_bound(s.gamma_2 - s.beta) for p in _entries((w - cs2).low_bits(step))),
            *(p.check_norm_bound(s.gamma_1 - s.beta) for p in _entries(y + cs1)),
            ct0.check_norm_bound(s.gamma_2) or hints.sum_hint() > s.omega,
        )
        passed = (*rejects, True).index(True)
        z = b"".join(p.bit_pack_z(s.gamma_1) for p in _entries(y + cs1)[: max(0, passed - s.k)])
        if any(rejects):
            yield Attempt(digest, rejects[: passed + 1], z)
            continue
        bits = (bit for p in _entries(hints) for bit in p.coeffs)
        packed = sum(bit << n for n, bit in enumerate(bits)).to_bytes(32 * s.k, "little")
        yield Attempt(digest, rejects, z, packed)
        return


def _entries(vector: Any) -> list[Any]:
    return [p for row in vector._data for p in row]


def keyless_pk(number: int) -> bytes:
    """A public key with t1 2^d = -1 in each row, under which c moves w by 1 at most. So nearly any
    z and any hint make a signature, though no polynomial is blank."""
    return shake(b"keyless", 32) + (1023).to_bytes(320, "little") * int(standard(number).k)


def keyless_signature(
    number: int,
    mu: bytes,
    z: Sequence[Sequence[int]],
    hints: Sequence[Sequence[int]],
) -> bytes:
    """It leaves out c t1, and is valid if z is small enough and that moves no high part of w.
    `hints` holds the positions in each row."""
    s = standard(number)
    vector = s.M.vector([s.R(list(p)) for p in z])
    h = s.M.vector([s.R([int(n in row) for n in range(256)]) for row in hints])
    w = (s._expand_matrix_from_seed(keyless_pk(number)[:32]) @ vector.to_ntt()).from_ntt()
    w1 = h.use_hint(w, 2 * s.gamma_2).bit_pack_w(s.gamma_2)
    return bytes(s._pack_sig(shake(mu + w1, s.c_tilde_bytes), vector, h))


def forgery(number: int, mu: bytes) -> bytes:
    """z = 0, no hints and the digest of w1 = 0: by the standard, valid under any blank t1."""
    s = standard(number)
    w1 = bytes(s.k * (192 if number == 44 else 128))
    z = s.R([0] * 256).bit_pack_z(s.gamma_1) * s.l
    return bytes(shake(mu + w1, s.c_tilde_bytes) + z + bytes(s.omega + s.k))
