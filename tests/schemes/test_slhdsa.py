"""SLH-DSA against the `slh-dsa` package and test vectors, and the faults that others have had."""

import hashlib
import re
import unittest
from functools import cache
from itertools import product

from gen.core.profiles import ASSEMBLY_PROFILES, PROFILES
from harness.emulator.machine import Memory
from harness.host.paths import ROOT, library_elf
from harness.schemes.definitions import slhdsa as small_oracle
from harness.schemes.definitions.slhdsa import STANDARD
from tests.oracles import slhdsa as oracle
from tests.oracles import stored
from tests.oracles.self_test import answer, declared
from tests.schemes.slhdsa import (
    ERR_ARGUMENT,
    ERR_RNG,
    ERR_SECRET_KEY,
    ERR_SIGNATURE,
    OK,
    Set,
    counted,
    emulated,
    host,
)
from tests.support import link, vectors

FAST_SETS = [name for name in STANDARD if name.endswith("f")]
SMALLEST = ("sha2_128f", "shake_128f")
MESSAGE, CONTEXT = b"a message", b"a context"


def noise(label, size):
    return hashlib.shake_128(label.encode()).digest(size)


def flipped(content, at):
    return content[:at] + bytes([content[at] ^ 1 << at % 8]) + content[at + 1 :]


@cache
def keys(name):
    return Set(host(), name).key_pair(noise(name, 3 * STANDARD[name].n))


@cache
def signature(name):
    status, sig = Set(host(), name).sign(keys(name)[1], MESSAGE, CONTEXT)
    assert status == OK
    return sig


@cache
def made_up(name, digest):
    """Arbitrary bytes, and the key under which they sign the digest. That takes no signing."""
    p = STANDARD[name]
    sig, pk_seed = noise(name, p.sig_bytes), noise("seed", p.n)
    return sig, pk_seed + oracle.root_of(name, sig, digest, pk_seed)


class AgainstThePackage(unittest.TestCase):
    def test_the_header_has_the_standards_sizes(self):
        header = (ROOT / "c/include/thumbkem_slhdsa.h").read_text()
        for name, p in STANDARD.items():
            q = oracle.parameters(name)
            self.assertEqual((p.n, p.d, p.height, p.a, p.k, p.m), (q.n, q.d, q.h_m, q.a, q.k, q.m))
            sizes = re.findall(rf"#define TKEM_SLHDSA_{name.upper()}_(\w+)_BYTES (\d+)", header)
            wanted = {"PK": 2 * p.n, "SK": 4 * p.n, "SIG": p.sig_bytes, "SEED": 3 * p.n, "RND": p.n}
            self.assertEqual({part: int(size) for part, size in sizes}, wanted)

    def test_keys_and_signatures_of_the_fast_sets_are_equal(self):
        for name in FAST_SETS:
            pk, sk = oracle.key_pair(name, noise(name, 3 * STANDARD[name].n))
            self.assertEqual(keys(name), (pk, sk), name)
            self.assertEqual(signature(name), oracle.sign(name, sk, MESSAGE, CONTEXT), name)

    def test_it_accepts_signatures_with_the_tallest_trees(self):
        for name in ("sha2_192s", "sha2_256s"):
            self.assertTrue(oracle.verify(name, keys(name)[0], MESSAGE, signature(name), CONTEXT))

    def test_the_stored_signatures_are_its_own_and_ours(self):
        for family in ("sha2", "shake"):
            name, title = f"{family}_128s", f"SLH-DSA-{family.upper()}-128s"
            records = stored.records(title)
            for seed, record in enumerate(records):
                self.assertEqual(record["msg"], stored.message(seed))
                self.assertEqual(record["pk"][:16], stored.key_seed(seed, 48)[32:])
                self.assertTrue(oracle.verify(name, record["pk"], record["msg"], record["sig"]))
            pk, sk = Set(host(), name).key_pair(stored.key_seed(0, 48))
            _, sig = Set(host(), name).sign(sk, stored.message(0))
            self.assertEqual((pk, sig), (records[0]["pk"], records[0]["sig"]))
            self.assertEqual(declared(title), answer(pk, sig))

    def test_the_oracle_of_the_checks_agrees(self):
        for name in ("sha2_128f", "sha2_192f", "shake_128f"):
            p, (pk, sk) = STANDARD[name], keys(name)
            self.assertEqual(small_oracle.secret_key(p, sk[: 3 * p.n]), sk)
            signed = small_oracle.sign(p, sk, MESSAGE, CONTEXT, pk[: p.n])
            self.assertEqual((signed.sig, signed.roots[-1]), (signature(name), pk[p.n :]))

    def test_messages_around_every_block_boundary(self):
        for name in ("sha2_128f", "sha2_192f", "shake_128f"):
            s, (pk, sk) = Set(host(), name), keys(name)
            for size, context in ((0, b""), (5, b""), (6, b""), (86, b""), (5000, bytes(255))):
                text, rnd = noise("text", size), noise("rnd", s.p.n)
                status, sig = s.sign(sk, text, context, rnd)
                self.assertEqual((status, s.verify(pk, text, sig, context)), (OK, OK))
                self.assertTrue(oracle.verify(name, pk, text, sig, context), (name, size))


class OnTheAssembly(unittest.TestCase):
    def test_a_whole_key_and_signature(self):
        s, (pk, sk) = Set(emulated("fast"), "sha2_128f"), keys("sha2_128f")
        self.assertEqual(s.key_pair(sk[:48]), (pk, sk))
        self.assertEqual(s.sign(sk, MESSAGE, CONTEXT), (OK, signature("sha2_128f")))

    def test_every_set_verifies_where_all_bits_of_the_address_count(self):
        digest = b"\xff" * 64
        for number, name in enumerate(STANDARD):
            sig, pk = made_up(name, digest)
            for profile in ASSEMBLY_PROFILES if name.endswith("s") else ["fast"]:
                s = Set(emulated(profile), name)
                self.assertEqual(s.call("probe_verify_digest", number, sig, digest, pk), OK, name)

    def test_an_image_has_one_hash_family_and_no_needless_hash(self):
        def linked(profile, *calls):
            archive = library_elf(profile).with_name("libthumbkem.a")
            flags = ["-Wl,--gc-sections,-e,0", *(f"-Wl,-u,tkem_slhdsa_{call}" for call in calls)]
            return " ".join(link(archive, flags=flags).symbols)

        for profile in PROFILES:
            for name, wanted, unwanted in (
                ("shake_192s", "keccak", "sha2|sha512|hmac|_16|_32"),
                ("sha2_128s", "hmac_start", "keccak|shake|sha512|_24|_32"),
                ("sha2_256f", "sha512", "keccak|shake|_16|_24"),
            ):
                whole = linked(profile, *(f"{name}_{c}" for c in ("keygen", "sign", "verify")))
                self.assertIn(wanted, whole)
                self.assertNotRegex(whole, unwanted)
                self.assertNotRegex(linked(profile, f"{name}_verify"), "hmac_start|build_tree")


class Faults(unittest.TestCase):
    def test_digests_of_all_zeros_and_all_ones(self):
        digests = bytes(64), b"\xff" * 64, noise("digest", 64)
        for name, digest in product(STANDARD, digests):
            s, (sig, pk) = Set(host(), name), made_up(name, digest)
            self.assertEqual(s.call("probe_verify_digest", s.number, sig, digest, pk), OK, name)
        for name, digest in product((*SMALLEST, "sha2_256f", "sha2_128s"), digests[:2]):
            s, (pk, sk), sig = Set(host(), name), keys(name), Memory(STANDARD[name].sig_bytes)
            self.assertEqual(s.call("probe_sign_digest", s.number, sig, digest, sk), OK)
            self.assertEqual(oracle.root_of(name, sig.data, digest, pk[: s.p.n]), pk[s.p.n :])

    def test_the_checksum_takes_every_value(self):
        for name in ("sha2_128s", "sha2_192s", "sha2_256s"):
            s = Set(host(), name)
            for total in range(30 * s.p.n + 1):
                digits = [min(max(total - 15 * i, 0), 15) for i in range(2 * s.p.n)]
                node, out = bytes.fromhex("".join(f"{d:x}" for d in digits)), Memory(s.p.chains)
                s.call("probe_digits", s.number, out, node)
                checksum = 30 * s.p.n - total
                self.assertEqual([*out.data], [*digits, checksum >> 8, *divmod(checksum % 256, 16)])

    def test_each_block_of_a_signature_counts(self):
        for family in ("sha2", "shake"):
            s = Set(host(), f"{family}_128s")
            pk, text, sig = stored.records(f"SLH-DSA-{family.upper()}-128s")[1].values()
            self.assertEqual(s.verify(pk, text, sig), OK)
            for block in range(len(sig) // 16):
                altered = flipped(sig, 16 * block + block % 16)
                self.assertEqual(s.verify(pk, text, altered), ERR_SIGNATURE, block)

    def test_some_blocks_of_every_other_set_count(self):
        digest = noise("digest", 64)
        for name in STANDARD:
            s, (sig, pk) = Set(host(), name), made_up(name, digest)
            for at in range(len(sig) - 1, s.p.n, -len(sig) // 20):
                status = s.call("probe_verify_digest", s.number, flipped(sig, at), digest, pk)
                self.assertEqual(status, ERR_SIGNATURE, (name, at))
            for at in (0, s.p.n - 1, s.p.n, 2 * s.p.n - 1):
                status = s.call("probe_verify_digest", s.number, sig, digest, flipped(pk, at))
                self.assertEqual(status, ERR_SIGNATURE, (name, at))

    def test_the_message_and_the_context_count_and_stay_apart(self):
        for name in SMALLEST:
            s, pk, sig = Set(host(), name), keys(name)[0], signature(name)
            self.assertEqual(s.verify(pk, MESSAGE, sig, CONTEXT), OK)
            for text, context in (
                (MESSAGE[:-1], CONTEXT),
                (MESSAGE, flipped(CONTEXT, 8)),
                (CONTEXT + MESSAGE, b""),
            ):
                self.assertEqual(s.verify(pk, text, sig, context), ERR_SIGNATURE)

    def test_a_signature_of_another_length_is_not_read(self):
        for name, p in STANDARD.items():
            s, size = Set(emulated("fast"), name), p.sig_bytes
            for length in (0, 1, size - 1, size + 1, size + 2**16, 2**32 - 1):
                self.assertEqual(s.call("verify", 0, length, 0, 0, 0, 0, 0), ERR_SIGNATURE)

    def test_a_long_context_or_no_random_source_leaves_zeros(self):
        for name, p in STANDARD.items():
            s, sk, zeros = Set(emulated("fast"), name), noise("sk", 4 * p.n), bytes(p.sig_bytes)
            for size, status in ((255, ERR_RNG), (256, ERR_ARGUMENT), (257, ERR_ARGUMENT)):
                sig, context = Memory(p.sig_bytes), bytes(size)
                self.assertEqual(s.call("sign", sig, 0, 0, *counted(context), sk, 0, 0), status)
                self.assertEqual(sig.data, zeros)
                if status == ERR_ARGUMENT:
                    self.assertEqual(s.sign(sk, MESSAGE, context), (status, zeros))
                    self.assertEqual(s.verify(sk[2 * p.n :], MESSAGE, zeros, context), status)

    def test_a_damaged_or_wiped_key_signs_nothing(self):
        for name in SMALLEST:
            s, sk = Set(host(), name), keys(name)[1]
            for bad in (flipped(sk, 0), flipped(sk, 47), flipped(sk, 63), bytes(64)):
                self.assertEqual(s.sign(bad, MESSAGE), (ERR_SECRET_KEY, bytes(s.p.sig_bytes)))


class Vectors(unittest.TestCase):
    """On the host. `make verify` plays the cases of verification on the assembly."""

    def cases(self, op):
        for case in vectors("slhdsa.jsonl", op):
            words = ("op", "set", "source", "valid")
            fields = {k: v if k in words else bytes.fromhex(v) for k, v in case.items()}
            yield Set(host(), case["set"]), fields

    def test_keygen(self):
        for s, c in self.cases("slhdsa_keygen"):
            seed = c["sk_seed"] + c["sk_prf"] + c["pk_seed"]
            self.assertEqual(s.key_pair(seed), (c["pk"], c["sk"]), c["source"])

    def test_sign(self):
        for s, c in self.cases("slhdsa_sign"):
            status, sig = s.sign(c["sk"], c["msg"], c["ctx"], c["rnd"])
            digest = hashlib.sha3_256(sig).digest()
            self.assertEqual((status, digest), (OK, c["sig_sha3"]), c["source"])

    def test_verify(self):
        for s, c in self.cases("slhdsa_verify"):
            status = s.verify(c["pk"], c["msg"], c["sig"], c["ctx"])
            self.assertEqual(status, OK if c["valid"] else ERR_SIGNATURE, c["source"])
