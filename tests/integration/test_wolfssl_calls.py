"""wolfCrypt's own calls on the device, against independent implementations."""

import hashlib
import hmac
import random
import struct
from itertools import accumulate

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from dilithium_py.ml_dsa import ML_DSA_44, ML_DSA_65, ML_DSA_87
from kyber_py.ml_kem import ML_KEM_512, ML_KEM_768, ML_KEM_1024

from harness.emulator.machine import Memory
from tests.integration.wolfssl import builds
from tests.integration.wolfssl.crypt import (
    DEVICE_ID,
    NO_DEVICE,
    THEIR_KERNELS,
    CryptTest,
    value_of,
    word,
)

DRAW_FAILED = "DRBG_CONT_FIPS_E"  # what platform.c makes the generator answer
MESSAGE = random.Random(1).randbytes(1200)
LITTLE_ENDIAN, BIG_ENDIAN = 0, 1
WC_SHA256, WC_SHA512 = 6, 8


class Hashes(CryptTest):
    # wolfSSL's name, that of hashlib, the bytes of a block, and our call that ends it
    KINDS = (
        ("Sha224", "sha224", 64, "tkem_sha224_final"),
        ("Sha256", "sha256", 64, "tkem_sha256_final"),
        ("Sha384", "sha384", 128, "tkem_sha384_final"),
        ("Sha512", "sha512", 128, "tkem_sha512_final"),
        ("Sha512_224", "sha512_224", 128, "tkem_sha512_final"),
        ("Sha512_256", "sha512_256", 128, "tkem_sha512_final"),
        *(
            (f"Sha3_{n}_", f"sha3_{n}", 200 - n // 4, f"tkem_sha3_{n}_final")
            for n in (224, 256, 384, 512)
        ),
        *((f"Shake{n}_", f"shake_{n}", 200 - n // 4, "tkem_shake_squeeze") for n in (128, 256)),
    )

    def start(self, name, device=DEVICE_ID):
        init = f"wc_Init{name[:-1]}" if name.endswith("_") else f"wc_Init{name}_ex"
        return self.new(init, 0, device)

    def feed(self, name, state, data):
        self.ok(f"wc_{name}Update", state, Memory(data, offset=1), len(data))
        self.assertFalse(self.reached & THEIR_KERNELS)

    def check_end(self, kind, state, message, call="Final"):
        name, oracle, _, ours = kind
        length = (300,) * oracle.startswith("shake")
        expected = hashlib.new(oracle, message).digest(*length)
        self.by_us(ours, f"wc_{name}{call}", state, out := Memory(len(expected)), *length)
        self.assertEqual(out.data, expected)

    def test_one_object_hashes_many_messages_in_pieces(self):
        for kind in self.KINDS:
            name, _, block, _ = kind
            state = self.start(name)
            for pieces in (
                (),
                (block - 9,),
                (block - 1, 1),
                (block, 1),
                (1, 3 * block, 0, block - 1, 5),
            ):
                with self.subTest(name, pieces=pieces):
                    for end, size in zip(accumulate(pieces), pieces, strict=True):
                        self.feed(name, state, MESSAGE[end - size : end])
                    self.check_end(kind, state, MESSAGE[: sum(pieces)])

    def test_a_copy_goes_its_own_way_and_outlives_the_original(self):
        for kind in self.KINDS:
            with self.subTest(name := kind[0]):
                original, copy = self.start(name), self.start(name)
                self.feed(name, original, MESSAGE[:200])
                self.feed(name, copy, MESSAGE[500:800])
                self.ok(f"wc_{name}Copy", original, copy)
                self.feed(name, original, MESSAGE[200:400])
                if not name.startswith("Shake"):
                    self.check_end(kind, original, MESSAGE[:400], "GetHash")
                self.check_end(kind, original, MESSAGE[:400])
                self.call(f"wc_{name}Free", original)
                self.feed(name, copy, b"end")
                self.check_end(kind, copy, MESSAGE[:200] + b"end")
                self.call("free", original)
                self.call("free", copy)

    def test_ending_or_freeing_wipes_the_message(self):
        for kind in self.KINDS:
            for ends in (True, False):
                with self.subTest(name := kind[0], ends=ends):
                    state = self.start(name)
                    self.feed(name, state, MESSAGE[: kind[2] + 48])
                    self.assertTrue(self.holds(MESSAGE[kind[2] :]))
                    if ends:
                        self.check_end(kind, state, MESSAGE[: kind[2] + 48])
                    else:
                        self.call(f"wc_{name}Free", state)
                    self.assertFalse(self.holds(MESSAGE[kind[2] :]))
                    self.call("free", state)

    def test_wolfssl_can_go_on_from_our_state(self):
        shake = self.start("Shake128_")
        self.by_us("tkem_shake_absorb", "wc_Shake128_Update", shake, MESSAGE, 400)
        self.ok("wc_Shake128_Absorb", shake, MESSAGE[400:], 100)
        self.by_wolfssl("wc_Shake128_SqueezeBlocks", shake, out := Memory(168), 1)
        self.assertEqual(out.data, hashlib.shake_128(MESSAGE[:500]).digest(168))

        # TLS 1.2 pads by itself and reads the state, to hide the length of a CBC record.
        padded = MESSAGE[:100] + b"\x80" + struct.pack(">19xQ", 800)
        self.by_us(
            "tkem_sha256_update", "wc_Sha256Update", sha := self.start("Sha256"), padded, 128
        )
        self.ok("wc_Sha256FinalRaw", sha, out := Memory(32))
        self.assertEqual(out.data, hashlib.sha256(MESSAGE[:100]).digest())

    def test_a_hash_of_no_device_is_left_to_wolfssl(self):
        for name in ("Sha256", "Sha512", "Sha3_256_"):
            self.by_wolfssl(f"wc_{name}Final", self.start(name, NO_DEVICE), Memory(64))

    def test_the_padding_of_old_keccak_is_left_to_wolfssl(self):
        keccak = self.start("Sha3_256_")
        self.ok("wc_Sha3_SetFlags", keccak, 0x10000)
        self.by_wolfssl("wc_Sha3_256_Final", keccak, out := Memory(32))
        self.assertEqual(out.data[:4].hex(), "c5d24601")

    def test_hmac_and_hkdf(self):
        key, salt, info = MESSAGE[:40], MESSAGE[40:60], MESSAGE[60:90]
        for kind, oracle, ours in (
            (WC_SHA256, hashes.SHA256(), "tkem_hkdf_sha256_expand"),
            (WC_SHA512, hashes.SHA512(), "tkem_sha512_final"),
        ):
            mac = self.new("wc_HmacInit", 0, DEVICE_ID)
            self.ok("wc_HmacSetKey", mac, kind, key, len(key))
            self.ok("wc_HmacUpdate", mac, MESSAGE, len(MESSAGE))
            out = Memory(oracle.digest_size)
            self.by_us(f"tkem_{oracle.name}_final", "wc_HmacFinal", mac, out)
            self.assertEqual(out.data, hmac.digest(key, MESSAGE, oracle.name))
            for given in (salt, None):
                inputs = (key, len(key), given or 0, len(given or b""), info, len(info))
                self.by_us(ours, "wc_HKDF_ex", kind, *inputs, out := Memory(100), 100, 0, DEVICE_ID)
                self.assertEqual(out.data, HKDF(oracle, 100, given, info).derive(key))

    def test_hkdf_with_a_length_but_no_info(self):
        for device in (NO_DEVICE, DEVICE_ID):
            call = ("wc_HKDF_Expand_ex", WC_SHA256, MESSAGE, 32, 0, 5, Memory(32), 32, 0, device)
            self.assertEqual(self.call(*call), builds.error("BAD_FUNC_ARG"))


class MlKem(CryptTest):
    SETS = ((0, 512, ML_KEM_512), (1, 768, ML_KEM_768), (2, 1024, ML_KEM_1024))

    def key(self, kind=1, device=DEVICE_ID):
        return self.new("wc_MlKemKey_Init", kind, 0, device)

    def generate(self, key, n=768, oracle=ML_KEM_768):
        self.by_us(f"tkem_mlkem{n}_keygen_expanded", "wc_MlKemKey_MakeKey", key, self.rng)
        return oracle.key_derive(self.read("last_draw"))

    def check_decaps(self, ours, key, oracle, ek):
        secret, ct = oracle.encaps(ek)
        self.by_us(ours, "wc_MlKemKey_Decapsulate", key, out := Memory(32), ct, len(ct))
        self.assertEqual(out.data, secret)

    def test_a_generated_key_stays_expanded_and_can_be_exported(self):
        for kind, n, oracle in self.SETS:
            with self.subTest(n):
                ek, dk = self.generate(key := self.key(kind), n, oracle)
                for half, expected in (("Public", ek), ("Private", dk)):
                    out = Memory(len(expected))
                    self.ok(f"wc_MlKemKey_Encode{half}Key", key, out, len(expected))
                    self.assertEqual((out.data, self.reached), (expected, set()))  # no hashing
                self.check_decaps(f"tkem_mlkem{n}_decaps_expanded", key, oracle, ek)

    def test_imported_keys(self):
        for kind, n, oracle in self.SETS:
            with self.subTest(n):
                (ek, dk), key = oracle.key_derive(MESSAGE[:64]), self.key(kind)
                self.ok("wc_MlKemKey_DecodePublicKey", key, ek, len(ek))
                ct, secret = Memory(len(oracle.encaps(ek)[1])), Memory(32)
                self.by_us(
                    f"tkem_mlkem{n}_encaps", "wc_MlKemKey_Encapsulate", key, ct, secret, self.rng
                )
                self.assertEqual(oracle.decaps(dk, ct.data), secret.data)
                self.ok("wc_MlKemKey_DecodePrivateKey", key, dk, len(dk))
                self.check_decaps(f"tkem_mlkem{n}_decaps", key, oracle, ek)

    def test_a_key_that_replaces_ours_is_the_one_used(self):
        other_ek, other_dk = ML_KEM_768.key_derive(MESSAGE[:64])
        self.generate(key := self.key())
        self.ok("wc_MlKemKey_MakeKeyWithRandom", key, MESSAGE, 64)
        self.check_decaps("tkem_mlkem768_decaps", key, ML_KEM_768, other_ek)
        for part in (slice(0, None), slice(0, 1152), slice(1152, -32), slice(-32, None)):
            ek, dk = self.generate(key)
            mixed = bytearray(dk)
            mixed[part] = other_dk[part]
            self.ok("wc_MlKemKey_DecodePrivateKey", key, bytes(mixed), len(dk))
            for ct in (ML_KEM_768.encaps(ek)[1], MESSAGE[:1088]):
                self.by_us(
                    "tkem_mlkem768_decaps",
                    "wc_MlKemKey_Decapsulate",
                    key,
                    out := Memory(32),
                    ct,
                    1088,
                )
                self.assertEqual(out.data, ML_KEM_768.decaps(bytes(mixed), ct))

    def test_freeing_leaves_no_secret_and_no_block(self):
        before, key = self.number("heap_in_use"), self.key()
        self.generate(key)
        ek, dk = self.generate(key)
        packed = int.from_bytes(dk[:1152], "little")
        vector = struct.pack("<768H", *(packed >> 12 * i & 0xFFF for i in range(768)))
        self.assertTrue(self.holds(vector) and self.holds(dk[-32:]))
        self.ok("wc_MlKemKey_DecodePrivateKey", loaded := self.key(), dk, len(dk))
        self.check_decaps("tkem_mlkem768_decaps", loaded, ML_KEM_768, ek)
        self.assertFalse(self.holds(dk[:1152]))
        self.ok("wc_MlKemKey_Free", loaded)
        self.ok("wc_MlKemKey_Free", key)
        self.assertFalse(self.holds(vector) or self.holds(dk[-32:]))
        self.assertEqual(self.number("heap_in_use"), before)

    def test_failures_are_errors_and_leave_no_key(self):
        before, ct, secret = self.number("heap_in_use"), Memory(1088), Memory(32)
        for kind, error in (("draw", DRAW_FAILED), ("allocation", "MEMORY_E")):
            self.fail_next(kind)
            self.fails(error, "wc_MlKemKey_MakeKey", key := self.key(), self.rng)
            self.fails("BAD_STATE_E", "wc_MlKemKey_Decapsulate", key, secret, ct, 1088)
            self.generate(key)
            self.fail_next(kind)
            self.fails(error, "wc_MlKemKey_Encapsulate", key, ct, secret, self.rng)
            self.ok("wc_MlKemKey_Free", key)
        self.assertEqual(self.number("heap_in_use"), before)

    def test_a_key_of_no_device_is_left_to_wolfssl(self):
        self.by_wolfssl("wc_MlKemKey_MakeKey", self.key(device=NO_DEVICE), self.rng)


class X25519(CryptTest):
    PEER = X25519PrivateKey.from_private_bytes(MESSAGE[:32])

    def key(self, public=None):
        key = self.new("wc_curve25519_init_ex", 0, DEVICE_ID)
        if public:
            self.ok("wc_curve25519_import_public_ex", public, 32, key, LITTLE_ENDIAN)
        else:
            self.by_us("tkem_x25519_public_key", "wc_curve25519_make_key", self.rng, 32, key)
        return key

    def test_agreement_in_both_byte_orders(self):
        key, peer = self.key(), self.key(self.PEER.public_key().public_bytes_raw())
        own = X25519PrivateKey.from_private_bytes(self.read("last_draw")[:32]).public_key()
        self.ok("wc_curve25519_export_public_ex", key, out := Memory(32), word(32), LITTLE_ENDIAN)
        self.assertEqual(out.data, own.public_bytes_raw())
        for order, step in ((LITTLE_ENDIAN, 1), (BIG_ENDIAN, -1)):
            length = word(40)
            self.by_us(
                "tkem_x25519", "wc_curve25519_shared_secret_ex", key, peer, out, length, order
            )
            self.assertEqual((out.data[::step], value_of(length)), (self.PEER.exchange(own), 32))
            self.assertFalse(self.holds(out.data))

    def test_calls_on_bare_bytes(self):
        scalar, out = bytes([8, *MESSAGE[1:31], 64]), Memory(32)
        oracle, peer = X25519PrivateKey.from_private_bytes(scalar), self.PEER.public_key()
        self.by_us("tkem_x25519_public_key", "wc_curve25519_make_pub", 32, out, 32, scalar)
        self.assertEqual(out.data, oracle.public_key().public_bytes_raw())
        for point, expected in ((peer.public_bytes_raw(), oracle.exchange(peer)), (bytes(32),) * 2):
            self.by_us("tkem_x25519", "wc_curve25519_generic", 32, out, 32, scalar, 32, point)
            self.assertEqual(out.data, expected)

    def test_failures_are_errors(self):
        key, low_order = self.key(), self.key(b"\1" + bytes(31))
        agree = ("wc_curve25519_shared_secret", key, low_order, Memory(32), word(32))
        self.fails("ECC_OUT_OF_RANGE_E", *agree)
        self.assertIn("tkem_x25519", self.reached)
        self.fails("ECC_BAD_ARG_E", "wc_curve25519_make_key", self.rng, 31, key)
        self.fail_next("draw")
        self.fails(DRAW_FAILED, "wc_curve25519_make_key", self.rng, 32, key)
        self.fails("ECC_BAD_ARG_E", *agree)


class MlDsa(CryptTest):
    SETS = ((2, 44, ML_DSA_44), (3, 65, ML_DSA_65), (5, 87, ML_DSA_87))
    CONTEXT = b"context"

    def key(self, level=2, device=DEVICE_ID):
        key = self.new("wc_MlDsaKey_Init", 0, device)
        self.ok("wc_MlDsaKey_SetParams", key, level)
        return key

    def generate(self, level=2, n=44, oracle=ML_DSA_44):
        self.by_us(f"tkem_mldsa{n}_keygen", "wc_MlDsaKey_MakeKey", key := self.key(level), self.rng)
        return key, *oracle.key_derive(self.read("last_draw")[:32])

    def signing(self, key, room=5000):
        """The call, and then where its signature and that one's length arrive."""
        self.signature, self.length = Memory(room), word(room)
        out = (self.signature, self.length)
        return (
            "wc_MlDsaKey_SignCtx",
            key,
            self.CONTEXT,
            len(self.CONTEXT),
            *out,
            MESSAGE,
            59,
            self.rng,
        )

    def signed(self):
        return self.signature.data[: value_of(self.length)]

    def verifying(self, key, signature, context=CONTEXT):
        self.valid = word(5)
        inputs = (signature, len(signature), context, len(context), MESSAGE, 59)
        return "wc_MlDsaKey_VerifyCtx", key, *inputs, self.valid

    def test_each_set(self):
        for level, n, oracle in self.SETS:
            with self.subTest(n):
                before = self.number("heap_in_use")
                key, pk, sk = self.generate(level, n, oracle)
                self.ok("wc_MlDsaKey_ExportPrivRaw", key, out := Memory(len(sk)), word(len(sk)))
                self.assertEqual(out.data, sk)
                self.by_us(f"tkem_mldsa{n}_sign_expanded", *self.signing(key))
                self.assertTrue(oracle.verify(pk, MESSAGE[:59], self.signed(), self.CONTEXT))
                self.by_us(f"tkem_mldsa{n}_verify", *self.verifying(key, self.signed()))
                self.assertEqual(value_of(self.valid), 1)
                self.assertTrue(self.holds(sk[32:64]))
                self.call("wc_MlDsaKey_Free", key)
                self.assertFalse(self.holds(sk[32:64]))
                self.assertEqual(self.number("heap_in_use"), before)

    def test_signing_needs_no_heap(self):
        key, pk, _ = self.generate()
        self.fail_next("allocation")
        self.by_us("tkem_mldsa44_sign", *self.signing(key))
        self.assertTrue(ML_DSA_44.verify(pk, MESSAGE[:59], self.signed(), self.CONTEXT))

    def test_failures_are_errors(self):
        key, _, sk = self.generate()
        signature = ML_DSA_44.sign(sk, MESSAGE[:59], self.CONTEXT, deterministic=True)
        for error, *arguments in (
            ("BUFFER_E", key, signature + b"\0"),
            ("PUBLIC_KEY_E", self.key(), signature),
        ):
            self.fails(error, *self.verifying(*arguments))
            self.assertEqual(value_of(self.valid), 0)
        self.fails("BUFFER_E", *self.signing(key, room=len(signature) - 1))
        self.fails("BAD_FUNC_ARG", *self.signing(self.key()))
        self.fail_next("draw")
        self.fails(DRAW_FAILED, *self.signing(key))
        for kind, error in (("draw", DRAW_FAILED), ("allocation", "MEMORY_E")):
            self.fail_next(kind)
            self.fails(error, "wc_MlDsaKey_MakeKey", key, self.rng)
        self.ok("wc_MlDsaKey_ImportPrivRaw", key, bytes(len(sk)), len(sk))
        self.fails("BAD_STATE_E", *self.signing(key))

    def test_a_wrong_signature_gets_wolfssls_own_answer(self):
        ours, pk, sk = self.generate()
        self.ok("wc_MlDsaKey_ImportPubRaw", theirs := self.key(device=NO_DEVICE), pk, len(pk))
        signature = ML_DSA_44.sign(sk, MESSAGE[:59], self.CONTEXT, deterministic=True)

        def with_hints(positions, ends):
            return signature[:-84] + bytes(positions).ljust(80, b"\0") + bytes(ends)

        undecodable = builds.error("SIG_VERIFY_E")
        for expected, *arguments in (
            (0, signature, b"another"),
            (0, bytes([signature[0] ^ 1]) + signature[1:]),
            (0, signature[:32] + bytes(9) + signature[41:]),  # z is out of range
            (0, with_hints([], [0, 0, 0, 0])),
            (0, with_hints([5, 9, 2], [2, 2, 3, 3])),
            (0, with_hints(range(80), [0, 1, 80, 80])),
            (undecodable, with_hints([5, 5], [2, 2, 2, 2])),
            (undecodable, with_hints([5, 9], [2, 1, 2, 2])),
            (undecodable, with_hints([5, 9], [1, 1, 1, 1])),
            (undecodable, with_hints(range(80), [0, 0, 0, 81])),
        ):
            for key in (theirs, ours):
                with self.subTest(hints=arguments[0][-84:].hex(), is_ours=key == ours):
                    self.assertEqual(self.call(*self.verifying(key, *arguments)), expected)
                    self.assertEqual(value_of(self.valid), 0)
            self.assertEqual(self.reached & THEIR_KERNELS, set())

    def test_a_hashed_message_is_left_to_wolfssl(self):
        key, *_ = self.generate()
        signature, digest, valid = Memory(2420), (MESSAGE, 32, WC_SHA256), word()
        self.by_wolfssl(
            "wc_MlDsaKey_SignCtxHash", key, 0, 0, signature, word(2420), *digest, self.rng
        )
        self.by_wolfssl("wc_MlDsaKey_VerifyCtxHash", key, signature, 2420, 0, 0, *digest, valid)
        self.assertEqual(value_of(valid), 1)


class Ed25519(CryptTest):
    ORACLE = Ed25519PrivateKey.from_private_bytes(MESSAGE[:32])
    PUBLIC = ORACLE.public_key().public_bytes_raw()
    IDENTITY = b"\1" + bytes(31)

    def key(self):
        return self.new("wc_ed25519_init_ex", 0, DEVICE_ID)

    def test_a_generated_key_signs(self):
        self.by_us("tkem_ed25519_keygen", "wc_ed25519_make_key", self.rng, 32, key := self.key())
        seed = self.read("last_draw")[:32]
        oracle, out, length = Ed25519PrivateKey.from_private_bytes(seed), Memory(64), word(70)
        self.ok("wc_ed25519_export_private", key, out, word(64))
        self.assertEqual(out.data, seed + oracle.public_key().public_bytes_raw())
        for message in (b"", MESSAGE):
            self.by_us(
                "tkem_ed25519_sign", "wc_ed25519_sign_msg", message, len(message), out, length, key
            )
            self.assertEqual((out.data, value_of(length)), (oracle.sign(message), 64))

    def test_an_imported_secret_gives_its_public_key_and_leaves_no_copy(self):
        self.ok("wc_ed25519_import_private_only", MESSAGE, 32, key := self.key())
        self.by_us(
            "tkem_ed25519_keygen_derand", "wc_ed25519_make_public", key, out := Memory(32), 32
        )
        self.assertEqual(out.data, self.PUBLIC)
        self.assertNotIn(MESSAGE[:16], self.machine.dead_stack(self.latest))
        self.by_us("tkem_ed25519_keygen_derand", "wc_ed25519_check_key", key)

    def test_verification(self):
        signature, key, valid = self.ORACLE.sign(MESSAGE[:59]), self.key(), word()
        self.by_us("tkem_ed25519_check_pk", "wc_ed25519_import_public", self.PUBLIC, 32, key)
        self.by_us(
            "tkem_ed25519_verify", "wc_ed25519_verify_msg", signature, 64, MESSAGE, 59, valid, key
        )
        self.assertEqual(value_of(valid), 1)
        for error, signature_len, message_len in (
            ("SIG_VERIFY_E", 64, 58),
            ("BAD_FUNC_ARG", 63, 59),
        ):
            inputs = (signature, signature_len, MESSAGE, message_len, valid := word(1), key)
            self.fails(error, "wc_ed25519_verify_msg", *inputs)
            self.assertEqual(value_of(valid), 0)

    def test_an_s_at_or_above_the_order_is_a_bad_argument(self):
        self.ok("wc_ed25519_import_public", self.PUBLIC, 32, key := self.key())
        signature, order = self.ORACLE.sign(b""), 2**252 + 0x14DEF9DEA2F79CD65812631A5CF5D3ED
        valid_s = int.from_bytes(signature[32:], "little")
        for s in (order - 1, order - 2**120, order, order + 2**120 - 1, order + valid_s, 2**255):
            inputs = (signature[:32] + s.to_bytes(32, "little"), 64, 0, 0, valid := word(1), key)
            error = "SIG_VERIFY_E" if s < order else "BAD_FUNC_ARG"
            self.fails(error, "wc_ed25519_verify_msg", *inputs)
            self.assertEqual(value_of(valid), 0)

    def test_bad_keys_are_refused(self):
        off_the_curve, unreduced = b"\2" + bytes(31), (2**255 - 19 + 3).to_bytes(32, "little")
        for public in (self.IDENTITY, bytes(32), off_the_curve, unreduced):
            self.fails("PUBLIC_KEY_E", "wc_ed25519_import_public", public, 32, self.key())
        mismatch = (MESSAGE[32:], 32, self.PUBLIC, 32, self.key())
        self.fails("PUBLIC_KEY_E", "wc_ed25519_import_private_key", *mismatch)
        # Unchecked, the identity would take this signature for any message.
        self.ok("wc_ed25519_import_public_ex", self.IDENTITY, 32, key := self.key(), True)
        forged = (self.IDENTITY + bytes(32), 64, MESSAGE, 59, word(), key)
        self.fails("SIG_VERIFY_E", "wc_ed25519_verify_msg", *forged)

    def test_failures_are_errors(self):
        self.ok("wc_ed25519_import_private_key", MESSAGE, 32, self.PUBLIC, 32, key := self.key())
        self.fails("BUFFER_E", "wc_ed25519_sign_msg", MESSAGE, 59, Memory(63), word(63), key)
        self.fail_next("draw")
        self.fails(DRAW_FAILED, "wc_ed25519_make_key", self.rng, 32, key)
        self.fails("BAD_FUNC_ARG", "wc_ed25519_sign_msg", MESSAGE, 59, Memory(64), word(64), key)

    def test_a_context_is_left_to_wolfssl(self):
        self.ok("wc_ed25519_import_private_key", MESSAGE, 32, self.PUBLIC, 32, key := self.key())
        signature, valid = Memory(64), word()
        self.by_wolfssl("wc_ed25519ctx_sign_msg", MESSAGE, 59, signature, word(64), key, b"c", 1)
        self.assertNotEqual(signature.data, self.ORACLE.sign(MESSAGE[:59]))
        self.by_wolfssl("wc_ed25519ctx_verify_msg", signature, 64, MESSAGE, 59, valid, key, b"c", 1)
        self.assertEqual(value_of(valid), 1)
