"""The ML-KEM calls of one profile and parameter set, as Python functions on bytes."""

import hashlib
import struct
from functools import cache

from kyber_py.ml_kem import ML_KEM_512, ML_KEM_768, ML_KEM_1024

from gen.core.profiles import PROFILES
from harness.emulator.machine import Machine, Memory
from harness.host.paths import library_elf
from harness.verify.header import error
from tests.support import link, routine

Q = 3329
OK = 0
ERR_RNG, ERR_PUBLIC_KEY, ERR_SECRET_KEY = map(error, ("RNG", "PUBLIC_KEY", "SECRET_KEY"))
ORACLES = {512: ML_KEM_512, 768: ML_KEM_768, 1024: ML_KEM_1024}

# Its context is the result to give, a count of calls, a count of bytes, and then the bytes to give.
_RNG = routine(
    "test_rng",
    """
    ldr r3, [r0, #4]; adds r3, #1; str r3, [r0, #4]
    ldr r3, [r0, #8]; add r3, r2; str r3, [r0, #8]
    add r12, r0, #12
1:  ldrb r3, [r12], #1; strb r3, [r1], #1; subs r2, #1; bne 1b
    ldr r0, [r0]; bx lr
    """,
)


@cache
def image_with_rng(profile):
    library = library_elf(profile).with_name("libthumbkem.a")
    return link(_RNG, library, flags=["-Wl,--whole-archive"])


@cache
def _machine(profile):
    return Machine(image_with_rng(profile), traced=False)


def seeded(label, size):
    return hashlib.shake_128(str(label).encode()).digest(size)


def with_coefficient(key, position, value):
    """The key with its 12-bit field number `position` replaced."""
    number = int.from_bytes(key, "little") & ~(0xFFF << 12 * position) | value << 12 * position
    return number.to_bytes(len(key), "little")


def flipped(data, position, bit=0):
    return data[:position] + bytes([data[position] ^ 1 << bit]) + data[position + 1 :]


class Rng:
    """Gives these bytes, even when it then reports failure."""

    def __init__(self, content, result=0):
        self.context = Memory(struct.pack("<iII", result, 0, 0) + content)

    @property
    def calls_and_bytes(self):
        return struct.unpack_from("<II", self.context.data, 4)


class Kem:
    """A call returns its status, if it has one, and its outputs. Byte buffers lie at `offset`."""

    def __init__(self, profile, size, machine=None, offset=0):
        self.profile, self.size, self.offset = profile, size, offset
        self.machine = machine or _machine(profile)
        self.oracle = ORACLES[size]
        self.k = k = size // 256
        self.ek_bytes, self.dk_bytes = 384 * k + 32, 768 * k + 96
        self.ct_bytes = {2: 768, 3: 1088, 4: 1568}[k]
        self.xek_bytes = 36 + 512 * k * (k + 1)
        self.xdk_bytes = 68 + 512 * k * (k + 2)

    def __str__(self):
        return f"{self.profile} ML-KEM-{self.size}"

    def _call(self, name, outputs, *inputs):
        outputs = [o if isinstance(o, Memory) else Memory(o, self.offset) for o in outputs]
        arguments = list(outputs)
        for given in inputs:
            if isinstance(given, Rng):
                arguments += [self.machine.pointer_to("test_rng"), given.context]
            elif given is None:
                arguments += [0, 0]
            else:
                arguments.append(given if isinstance(given, Memory) else Memory(given, self.offset))
        self.last_call = self.machine.call(f"tkem_mlkem{self.size}_{name}", *arguments)
        return (self.last_call.value, *(output.data for output in outputs))

    def _randomized(self, name, outputs, key, source):
        return self._call(name + "_derand" * isinstance(source, bytes), outputs, key, source)

    def keygen(self, rng):
        return self._call("keygen", (self.ek_bytes, self.dk_bytes), rng)

    def keygen_derand(self, seed):
        return self._call("keygen_derand", (self.ek_bytes, self.dk_bytes), seed)[1:]

    def encaps(self, ek, m_or_rng):
        return self._randomized("encaps", (self.ct_bytes, 32), ek, m_or_rng)

    def decaps(self, ct, dk):
        return self._call("decaps", (32,), ct, dk)[1]

    def check_ek(self, ek):
        return self._call("check_ek", (), ek)[0]

    def check_dk(self, dk):
        return self._call("check_dk", (), dk)[0]

    def check_pair(self, dk, rng):
        return self._call("check_pair", (), dk, rng)[0]

    def keygen_seed(self, rng):
        return self._call("keygen_seed", (self.ek_bytes, 64), rng)

    def derive_ek(self, seed):
        return self._call("derive_ek", (self.ek_bytes,), seed)[1]

    def decaps_seed(self, ct, seed):
        return self._call("decaps_seed", (32,), ct, seed)[1]

    def expand_ek(self, ek, old=None):
        return self._call("expand_ek", (Memory(old or self.xek_bytes, 4),), ek)

    def expand_dk(self, dk, old=None):
        return self._call("expand_dk", (Memory(old or self.xdk_bytes, 4),), dk)

    def keygen_expanded(self, rng):
        return self._call("keygen_expanded", (self.ek_bytes, Memory(self.xdk_bytes)), rng)

    def encaps_expanded(self, xek, m_or_rng):
        return self._randomized("encaps_expanded", (self.ct_bytes, 32), Memory(xek), m_or_rng)

    def decaps_expanded(self, ct, xdk):
        return self._call("decaps_expanded", (32,), ct, Memory(xdk))


def kems(profiles=PROFILES, sizes=tuple(ORACLES)):
    return [Kem(profile, size) for profile in profiles for size in sizes]


@cache
def exchange(size, label="exchange"):
    """seed, ek, dk, m, ct and ss of one exchange, by kyber-py."""
    seed, m = seeded((label, size, "seed"), 64), seeded((label, size, "m"), 32)
    ek, dk = ORACLES[size].key_derive(seed)
    ss, ct = ORACLES[size]._encaps_internal(ek, m)
    return seed, ek, dk, m, ct, ss


def rejection_key(dk, ct):
    return hashlib.shake_256(dk[-32:] + ct).digest(32)
