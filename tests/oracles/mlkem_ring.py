"""ML-KEM's ring from its definition, with no butterflies, and a way to pass it to a kernel."""

import random

import numpy as np

from harness.emulator.machine import Memory

Q, N = 3329, 256
GAMMAS = np.array([pow(17, 2 * int(f"{i:07b}"[::-1], 2) + 1, Q) for i in range(N // 2)])
_POWERS = np.array([[pow(int(gamma), n, Q) for n in range(N // 2)] for gamma in GAMMAS])


def ntt(p):
    """The residues modulo each X^2 - gamma."""
    return (_POWERS @ np.reshape(p, (-1, 2))).ravel() % Q


def ntt_product(a, b):
    even = a[0::2] * b[0::2] + a[1::2] * b[1::2] * GAMMAS
    odd = a[0::2] * b[1::2] + a[1::2] * b[0::2]
    return np.stack([even, odd], axis=1).ravel() % Q


def ring_product(a, b):
    full = np.append(np.convolve(a, b), 0)
    return (full[:N] - full[N:]) % Q


def samples(low, high, count=6, length=N):
    """Constant extremes, every square wave that butterflies add up, and seeded random values."""
    rng = random.Random(f"{low} {high} {length}")
    index = np.arange(length)
    yield from (np.full(length, low), np.full(length, high))
    for bit in range(8):
        yield np.where(index >> bit & 1, low, high)
    for _ in range(count):
        yield np.array([rng.choice((low, high)) for _ in index])
        yield np.array([rng.randint(low, high) for _ in index])


def memory(values, dtype="<i2"):
    return Memory(np.asarray(values).astype(dtype).tobytes())


def values(buffer, dtype="<i2"):
    return np.frombuffer(buffer.data, dtype).astype(np.int64)


def transform(machine, function, p):
    machine.call(function, buffer := memory(p))
    return values(buffer)


def combine(machine, function, a, b):
    machine.call(function, result := Memory(2 * N), memory(a), memory(b))
    return values(result)
