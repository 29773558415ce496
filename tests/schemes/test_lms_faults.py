"""LMS and HSS trust no length, type code, count of levels or leaf number."""

import itertools
import subprocess
import tempfile
import unittest
from dataclasses import replace
from pathlib import Path

from harness.host.paths import ROOT
from harness.schemes.definitions.lms import HASHES, Signed, Tree, accepts, hss, is_key, lms, word
from tests.schemes.lms import BAD_KEY, INVALID, OK, Verifier

MESSAGE = b"an image"
TREE = Tree("sha256", 24, 5, 2)
CHAINS, KEY_BYTES = 101, 48


def patched(content, at, patch):
    return content[:at] + patch + content[at + len(patch) :]


def flipped(content, at):
    return patched(content, at, bytes([content[at] ^ 1 << at % 8]))


class Fields(unittest.TestCase):
    def setUp(self):
        self.verify, self.signed = Verifier("hss", "sha256"), hss([TREE, TREE], MESSAGE)
        self.assertEqual(self.verify(self.signed), OK)

    def test_each_field_of_a_signature(self):
        """All bytes of each number, and the first and the last byte of each string."""
        level = [4, 4, 24, 24, (CHAINS - 2) * 24, 24, 4, *[24] * TREE.h]
        sizes = [4, *level, 4, 4, 16, 24, *level]
        self.assertEqual(sum(sizes), len(self.signed.sig))
        for end, size in zip(itertools.accumulate(sizes), sizes, strict=True):
            for at in range(end - 4, end) if size == 4 else (end - size, end - 1):
                changed = replace(self.signed, sig=flipped(self.signed.sig, at))
                self.assertEqual(self.verify(changed), INVALID, at)

    def test_each_field_of_a_key_and_the_message(self):
        for at in (*range(12), 12, 27, 28, 51):
            pk = flipped(self.signed.pk, at)
            status = OK if is_key("hss", "sha256", pk) else BAD_KEY
            self.assertEqual(self.verify.check_pk(pk), status, at)
            self.assertEqual(self.verify(replace(self.signed, pk=pk)), INVALID, at)
        for msg in (flipped(MESSAGE, 7), MESSAGE[:-1], MESSAGE + b"\0"):
            self.assertEqual(self.verify(replace(self.signed, msg=msg)), INVALID, msg)

    def test_every_byte_of_the_root_is_compared(self):
        signed = hss([Tree("sha256", 32, 5, 1)], MESSAGE)
        for at in range(28, 60):
            self.assertEqual(self.verify(replace(signed, pk=flipped(signed.pk, at))), INVALID, at)

    def test_counts_of_levels(self):
        for levels in (0, 9, 2**31, 2**32 - 1):
            pk = patched(self.signed.pk, 0, word(levels))
            sig = patched(self.signed.sig, 0, word((levels - 1) % 2**32))
            self.assertEqual(self.verify(Signed(pk, MESSAGE, sig)), INVALID, levels)
            self.assertEqual(self.verify.check_pk(pk), BAD_KEY, levels)
        self.assertEqual(self.verify(hss([TREE] * 9, MESSAGE)), INVALID)

    def test_the_top_level_alone_is_no_signature_of_the_key_below(self):
        end = (len(self.signed.sig) + 4 - KEY_BYTES) // 2
        alone = Signed(
            patched(self.signed.pk, 0, word(1)),
            self.signed.sig[end : end + KEY_BYTES],
            word(0) + self.signed.sig[4:end],
        )
        self.assertEqual(self.verify(alone), OK)
        self.assertEqual(self.verify(replace(alone, pk=self.signed.pk)), INVALID)

    def test_a_leaf_beyond_the_tree(self):
        """Its path would be longer than the signature."""
        for leaf in (2**TREE.h, 2**TREE.h + 1, 2**32 - 1 - 2**TREE.h):
            signed = hss([replace(TREE, leaf=leaf)], MESSAGE)
            self.assertEqual(self.verify.init(signed), INVALID, leaf)
            self.assertEqual(self.verify(signed), INVALID, leaf)

    def test_a_level_with_the_other_hash(self):
        signed = hss([TREE, replace(TREE, hash="shake")], MESSAGE)
        self.assertTrue(accepts("hss", signed))
        self.assertEqual(self.verify(signed), INVALID)

    def test_every_pair_of_type_codes(self):
        trees, one_time = (*range(27), 2**8 + 5, 2**32 - 1), (*range(19), 2**8 + 1, 2**32 - 1)
        for hash_name in HASHES:
            verify, known = Verifier("lms", hash_name), 0
            for tree, ots, n in itertools.product(trees, one_time, (16, 24, 32)):
                pk = word(tree) + word(ots) + bytes(16 + n)
                known += (is_known := is_key("lms", hash_name, pk))
                self.assertEqual(verify.check_pk(pk), OK if is_known else BAD_KEY, pk[:8])
            self.assertEqual(known, 2 * 5 * 4)


class Lengths(unittest.TestCase):
    def test_every_length_under_the_address_sanitizer(self):
        """The callers are the same in all profiles, and on the host each call is quick."""
        folders = ("c/lms", "c/sha2", "c/sha3", "ref/bytes", "ref/keccak", "ref/lms", "ref/sha2")
        sources = [path for folder in folders for path in ROOT.glob(f"{folder}/*.c")]
        with tempfile.TemporaryDirectory() as folder:
            program = Path(folder) / "lengths"
            flags = ("-DTKEM_PROFILE_REF", "-fsanitize=address", f"-I{ROOT}/c/include")
            flags += ("-ffunction-sections", "-Wl,--gc-sections")
            sources += [Path(__file__).with_name("lms_lengths.c")]
            subprocess.run(["gcc", *flags, *sources, "-o", program], check=True)
            for hash_name in HASHES:
                long, short = Tree(hash_name, 32, 5, 4), Tree(hash_name, 24, 10, 4)
                for form, signed in (
                    ("lms", lms(long, b"")),
                    ("hss", hss([short, long, short], b"")),
                ):
                    command = [program, f"{form}_{hash_name}", str(len(signed.pk))]
                    done = subprocess.run(
                        command, input=signed.pk + signed.sig, capture_output=True
                    )
                    self.assertEqual(done.returncode, 0, done.stderr.decode())
                    self.assertEqual(int(done.stdout), len(signed.pk + signed.sig) + 2 * 64)
