"""The hybrids in every profile, against kyber-py, OpenSSL and hashlib."""

import hashlib
import random
import unittest
from functools import cache
from itertools import product

from kyber_py.ml_kem import ML_KEM_768

from gen.core.profiles import PROFILES
from harness.emulator.machine import Machine, Memory
from tests.oracles.curve25519 import encode, low_order_points, openssl_public_key, openssl_x25519
from tests.schemes.mlkem import (
    ERR_PUBLIC_KEY,
    ERR_RNG,
    ERR_SECRET_KEY,
    OK,
    Q,
    Rng,
    flipped,
    image_with_rng,
    with_coefficient,
)
from tests.support import vectors

EK_BYTES, CT_BYTES, XWING_XDK_BYTES = 1216, 1120, 7812
STACK_ALLOWANCE = 512
LOW_ORDER = [encode(u) for u in low_order_points()]


def x25519(sk, peer):
    return bytes(32) if peer in LOW_ORDER else openssl_x25519(sk, peer)


class TlsGroup:
    prefix, seed_bytes, dk_bytes, ss_bytes = "tkem_x25519mlkem768", 96, 2432, 64

    @staticmethod
    def keygen(seed):
        ek, dk = ML_KEM_768.key_derive(seed[:64])
        return ek + openssl_public_key(seed[64:]), dk + seed[64:]

    @staticmethod
    def encaps(ek, seed):
        ss, ct = ML_KEM_768._encaps_internal(ek[:-32], seed[:32])
        return ct + openssl_public_key(seed[32:]), ss + x25519(seed[32:], ek[-32:])

    @staticmethod
    def decaps(ct, dk):
        return ML_KEM_768.decaps(dk[:-32], ct[:-32]) + x25519(dk[-32:], ct[-32:])


class XWing:
    prefix, seed_bytes, dk_bytes, ss_bytes = "tkem_xwing", 32, 32, 32

    @staticmethod
    def expand(seed):
        return TlsGroup.keygen(hashlib.shake_256(seed).digest(96))

    @staticmethod
    def combine(secrets, ct, ek):
        label = bytes.fromhex("5c2e2f2f5e5c")
        return hashlib.sha3_256(secrets + ct[-32:] + ek[-32:] + label).digest()

    @classmethod
    def keygen(cls, seed):
        return cls.expand(seed)[0], seed

    @classmethod
    def encaps(cls, ek, seed):
        ct, secrets = TlsGroup.encaps(ek, seed)
        return ct, cls.combine(secrets, ct, ek)

    @classmethod
    def decaps(cls, ct, dk):
        ek, long_dk = cls.expand(dk)
        return cls.combine(TlsGroup.decaps(ct, long_dk), ct, ek)


SCHEMES = (TlsGroup, XWing)


@cache
def machine(profile, traced):
    return Machine(image_with_rng(profile), traced=traced)


class Library:
    """One hybrid of one profile. Each method gives the call's outputs, and keeps the call."""

    def __init__(self, profile, scheme, offset=0, traced=False):
        self.machine, self.scheme, self.offset = machine(profile, traced), scheme, offset
        self.call = None

    def words(self, given):
        if isinstance(given, Rng):
            return self.machine.pointer_to("test_rng"), given.context
        if given is None:
            return 0, 0
        return (Memory(given, self.offset) if isinstance(given, bytes) else given,)

    def run(self, name, sizes, *inputs):
        outputs = [Memory(size, self.offset) for size in sizes]
        arguments = [word for given in inputs for word in self.words(given)]
        self.call = self.machine.call(f"{self.scheme.prefix}_{name}", *outputs, *arguments)
        return tuple(output.data for output in outputs)

    def keygen(self, source):
        name = "keygen_derand" if isinstance(source, bytes) else "keygen"
        return self.run(name, (EK_BYTES, self.scheme.dk_bytes), source)

    def encaps(self, ek, source):
        name = "encaps_derand" if isinstance(source, bytes) else "encaps"
        return self.run(name, (CT_BYTES, self.scheme.ss_bytes), ek, source)

    def decaps(self, ct, dk):
        return self.run("decaps", (self.scheme.ss_bytes,), ct, dk)[0]

    def expand(self, dk):
        xdk = Memory(XWING_XDK_BYTES)
        self.run("expand_dk", (), xdk, dk)
        return xdk.data

    def decaps_expanded(self, ct, xdk):
        return self.run("decaps_expanded", (32,), ct, Memory(xdk))[0]


class Hybrids(unittest.TestCase):
    def setUp(self):
        self.rng = random.Random(self.id())

    def each(self, scheme, **options):
        for profile in PROFILES:
            yield Library(profile, scheme, **options)

    def exchange(self, scheme):
        ek, dk = scheme.keygen(self.rng.randbytes(scheme.seed_bytes))
        return ek, dk, scheme.encaps(ek, self.rng.randbytes(64))[0]

    def check_decaps(self, library, ct, dk, ss):
        self.assertEqual(library.decaps(ct, dk), ss)
        if library.scheme is XWing:
            self.assertEqual(library.decaps_expanded(ct, library.expand(dk)), ss)
        self.assertEqual(library.call.value, OK)

    def assert_refused(self, library, outputs, status):
        self.assertEqual(library.call.value, status)
        self.assertFalse(any(b"".join(outputs)))

    def test_random_seeds_at_every_alignment(self):
        for scheme, offset in product(SCHEMES, range(4)):
            key_seed, seed = self.rng.randbytes(scheme.seed_bytes), self.rng.randbytes(64)
            ek, dk = scheme.keygen(key_seed)
            ct, ss = scheme.encaps(ek, seed)
            for library in self.each(scheme, offset=offset, traced=offset == 1):
                self.assertEqual(library.keygen(key_seed), (ek, dk))
                rng = Rng(key_seed)
                self.assertEqual(library.keygen(rng), (ek, dk))
                self.assertEqual(library.call.value, OK)
                self.assertEqual(rng.calls_and_bytes, (1, scheme.seed_bytes))
                for source in (seed, Rng(seed)):
                    self.assertEqual(library.encaps(ek, source), (ct, ss))
                    self.assertEqual(library.call.value, OK)
                self.check_decaps(library, ct, dk, ss)

    def test_xwing_vectors(self):
        for case, library in product(vectors("xwing.jsonl", "xwing"), self.each(XWing)):
            dk, seed, ek, ct, ss = (
                bytes.fromhex(case[k]) for k in ("seed", "eseed", "pk", "ct", "ss")
            )
            self.assertEqual(library.keygen(dk), (ek, dk))
            self.assertEqual(library.encaps(ek, seed), (ct, ss))
            self.check_decaps(library, ct, dk, ss)

    def test_damaged_ciphertexts(self):
        for scheme in SCHEMES:
            _, dk, ct = self.exchange(scheme)
            for at in (0, 1087, 1088, 1119):  # the last is the bit that X25519 ignores
                damaged = flipped(ct, at, bit=7)
                ss = scheme.decaps(damaged, dk)
                for library in self.each(scheme):
                    self.check_decaps(library, damaged, dk, ss)

    def test_a_coefficient_of_q_is_refused(self):
        for scheme, at in product(SCHEMES, (0, 767)):
            ek = self.exchange(scheme)[0]
            bad, seed = with_coefficient(ek, at, Q), bytes(range(64))
            for library in self.each(scheme):
                for source in (seed, Rng(seed)):
                    self.assert_refused(library, library.encaps(bad, source), ERR_PUBLIC_KEY)

    def test_the_tls_group_refuses_low_order_points(self):
        ek, dk, ct = self.exchange(TlsGroup)
        for point, library in product(LOW_ORDER, self.each(TlsGroup)):
            outputs = library.encaps(ek[:-32] + point, self.rng.randbytes(64))
            self.assert_refused(library, outputs, ERR_PUBLIC_KEY)
            self.assert_refused(library, [library.decaps(ct[:-32] + point, dk)], ERR_PUBLIC_KEY)

    def test_xwing_accepts_low_order_points(self):
        ek, dk, ct = self.exchange(XWing)
        for point in LOW_ORDER:
            weak_ek, weak_ct, seed = ek[:-32] + point, ct[:-32] + point, self.rng.randbytes(64)
            sent, received = XWing.encaps(weak_ek, seed), XWing.decaps(weak_ct, dk)
            for library in self.each(XWing):
                self.assertEqual((library.encaps(weak_ek, seed), library.call.value), (sent, OK))
                self.check_decaps(library, weak_ct, dk, received)

    def test_a_failing_random_source(self):
        for scheme in SCHEMES:
            ek = self.exchange(scheme)[0]
            for library in self.each(scheme):
                for source in (None, Rng(b"\xff" * 96, result=1)):
                    self.assert_refused(library, library.keygen(source), ERR_RNG)
                    self.assert_refused(library, library.encaps(ek, source), ERR_RNG)

    def test_a_wiped_or_unexpanded_xwing_key_is_refused(self):
        ct = self.exchange(XWing)[2]
        for library, fill in product(self.each(XWing), (b"\x00", b"\xa5")):
            ss = library.decaps_expanded(ct, fill * XWING_XDK_BYTES)
            self.assert_refused(library, [ss], ERR_SECRET_KEY)

    def test_a_wiped_or_erased_tls_group_key_is_refused(self):
        _, dk, ct = self.exchange(TlsGroup)
        for library, fill in product(self.each(TlsGroup), (b"\x00", b"\xff", b"\xa5")):
            for share in (ct, bytes(CT_BYTES)):
                self.assert_refused(
                    library, [library.decaps(share, fill * len(dk))], ERR_SECRET_KEY
                )

    def test_a_tls_group_key_whose_hash_alone_is_blank_is_refused(self):
        _, dk, ct = self.exchange(TlsGroup)
        for library in self.each(TlsGroup):
            ss = library.decaps(ct, dk[:2336] + bytes(32) + dk[2368:])
            self.assert_refused(library, [ss], ERR_SECRET_KEY)

    def test_a_tls_group_key_whose_hash_is_nearly_blank_is_no_wiped_one(self):
        _, dk, ct = self.exchange(TlsGroup)
        for library, at in product(self.each(TlsGroup), (0, 1, 31)):
            library.decaps(ct, dk[:2336] + flipped(bytes(32), at) + dk[2368:])
            self.assertEqual(library.call.value, OK)

    def test_the_tls_groups_check_of_a_key(self):
        dk = self.exchange(TlsGroup)[1]
        damaged = [flipped(dk, at) for at in (1152, 2335, 2336, 2367)] + [bytes(len(dk))]
        for library, key in product(self.each(TlsGroup), [dk, *damaged]):
            call = library.machine.call("tkem_x25519mlkem768_check_dk", Memory(key, offset=1))
            self.assertEqual(call.value, OK if key is dk else ERR_SECRET_KEY)

    def test_stack_stays_near_mlkem_768s(self):
        for scheme in SCHEMES:
            ek, dk, ct = self.exchange(scheme)
            for library in self.each(scheme, traced=True):
                outputs = Memory(1088), Memory(32), Memory(ek), Memory(bytes(32))
                alone = library.machine.call("tkem_mlkem768_encaps_derand", *outputs)
                limit = alone.trace.stack_bytes + STACK_ALLOWANCE
                source = Rng(bytes(96))
                last = (library.decaps, ct, dk)
                if scheme is XWing:
                    last = (library.decaps_expanded, ct, library.expand(dk))
                for method, *inputs in (
                    (library.keygen, source),
                    (library.encaps, ek, source),
                    last,
                ):
                    method(*inputs)
                    self.assertLessEqual(library.call.trace.stack_bytes, limit, method.__name__)
