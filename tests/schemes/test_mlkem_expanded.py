"""Expanded keys: the same results as plain ones, one size everywhere, and refusal when invalid."""

import subprocess
import unittest

from harness.host.paths import ROOT
from tests.schemes.mlkem import (
    ERR_PUBLIC_KEY,
    ERR_SECRET_KEY,
    OK,
    ORACLES,
    Kem,
    Q,
    Rng,
    exchange,
    flipped,
    kems,
    rejection_key,
    with_coefficient,
)
from tests.support import CROSS_GCC


class ExpandedKeys(unittest.TestCase):
    def test_same_results_as_plain_keys(self):
        """A key is copied to another address between any two calls here."""
        for kem in kems():
            with self.subTest(str(kem)):
                _, ek, dk, m, ct, ss = exchange(kem.size)
                (for_ek, xek), (for_dk, xdk) = kem.expand_ek(ek), kem.expand_dk(dk)
                self.assertEqual((for_ek, for_dk), (OK, OK))
                self.assertEqual(kem.encaps_expanded(xek, m), (OK, ct, ss))
                self.assertEqual(kem.encaps_expanded(xek, Rng(m)), (OK, ct, ss))
                self.assertEqual(kem.decaps_expanded(ct, xdk), (OK, ss))
                altered = flipped(ct, 0)
                self.assertEqual(
                    kem.decaps_expanded(altered, xdk), (OK, rejection_key(dk, altered))
                )

    def test_keygen_gives_the_expansion_of_its_key(self):
        for kem in kems():
            with self.subTest(str(kem)):
                seed, ek, dk, _, _, _ = exchange(kem.size)
                self.assertEqual(kem.keygen_expanded(Rng(seed)), (OK, ek, kem.expand_dk(dk)[1]))

    def test_expansion_writes_every_byte_and_alike_in_every_profile(self):
        for size in ORACLES:
            _, ek, dk, _, _, _ = exchange(size)
            keys = {
                (
                    kem.expand_ek(ek, old=bytes([fill]) * kem.xek_bytes),
                    kem.expand_dk(dk, old=bytes([fill]) * kem.xdk_bytes),
                )
                for fill, kem in enumerate(kems(sizes=[size]))
            }
            self.assertEqual(len(keys), 1, size)

    def test_struct_sizes(self):
        """The other tests pass buffers of these sizes, and a write beyond one is a fault."""
        checks = [
            f'_Static_assert(sizeof(tkem_mlkem{kem.size}_{name}) == {size}, "{name}");'
            for kem in kems(["ref"])
            for name, size in (("xek", kem.xek_bytes), ("xdk", kem.xdk_bytes))
        ]
        header = ("-include", ROOT / "c/include/thumbkem.h")
        command = [*CROSS_GCC, "-ffreestanding", *header, "-fsyntax-only", "-xc", "-"]
        result = subprocess.run(command, input="\n".join(checks), text=True, capture_output=True)
        self.assertEqual(result.returncode, 0, result.stderr)


class InvalidExpandedKeys(unittest.TestCase):
    def assert_refused(self, kem, xek, xdk):
        _, _, _, m, ct, _ = exchange(kem.size)
        no_ct = (ERR_PUBLIC_KEY, bytes(kem.ct_bytes), bytes(32))
        self.assertEqual(kem.encaps_expanded(xek, m), no_ct)
        self.assertEqual(kem.encaps_expanded(xek, Rng(m)), no_ct)
        self.assertEqual(kem.decaps_expanded(ct, xdk), (ERR_SECRET_KEY, bytes(32)))

    def test_failed_expansion_wipes_the_old_key(self):
        for kem in kems():
            with self.subTest(str(kem)):
                _, ek, dk, _, _, _ = exchange(kem.size)
                failed_ek = kem.expand_ek(with_coefficient(ek, 7, Q), old=kem.expand_ek(ek)[1])
                failed_dk = kem.expand_dk(flipped(dk, len(dk) - 33), old=kem.expand_dk(dk)[1])
                self.assertEqual(failed_ek, (ERR_PUBLIC_KEY, bytes(kem.xek_bytes)))
                self.assertEqual(failed_dk, (ERR_SECRET_KEY, bytes(kem.xdk_bytes)))

    def test_wiped_or_erased_keys_are_refused(self):
        for kem in kems():
            for fill in (b"\x00", b"\xff"):
                with self.subTest(str(kem), fill=fill):
                    self.assert_refused(kem, fill * kem.xek_bytes, fill * kem.xdk_bytes)

    def test_keys_of_another_kind_or_set_are_refused(self):
        kem, larger = Kem("fast", 768), Kem("fast", 1024)
        for source, swapped in ((kem, True), (larger, False)):
            _, ek, dk, _, _, _ = exchange(source.size)
            xek, xdk = source.expand_ek(ek)[1], source.expand_dk(dk)[1]
            self.assert_refused(kem, *((xdk, xek) if swapped else (xek, xdk)))
