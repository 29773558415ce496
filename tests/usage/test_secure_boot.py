"""The secure boot example's bootloader, under QEMU: every refusal, a start, and its figures."""

import io
import itertools
import re
import shutil
import struct
import tempfile
import unittest
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from harness.bench import other_tables
from harness.emulator.machine import Machine, Memory
from harness.host import firmware
from harness.host.errors import HarnessError
from tests.support import make
from tests.usage.secure_boot import device, emulate, image_format, measure, sign, signing_keys

signed_part, whole = image_format.signed_part, image_format.whole
OFFSET, SLOT = image_format.APPLICATION_OFFSET, image_format.SLOT_BYTES
STARTING = "boot: starting version {}".format


def with_word(content, at, value):
    return content[:at] + struct.pack("<I", value) + content[at + 4 :]


def flipped(content, at):
    return content[:at] + bytes([content[at] ^ 1]) + content[at + 1 :]


class Cases:
    """On a part that has run version 2."""

    @classmethod
    def setUpClass(cls):
        cls.keys = cls.new_keys()
        folder = measure.build(cls.setting, cls.keys, "compact", "stm32f4")
        cls.device = device.Device(folder / "bootloader.elf")
        cls.application = (folder / "application.bin").read_bytes()
        cls.signed = signed_part(cls.application, 3)
        cls.signatures = cls.keys.sign(cls.signed)
        cls.good = whole(cls.signed, cls.signatures)

    def image_of(self, application, version):
        signed = signed_part(application, version)
        return whole(signed, self.keys.sign(signed))

    def assert_refused(self, image, reason, versions=(2,)):
        """The two lines also show that the limit stayed, and that nothing started."""
        limit = f"boot: the oldest version allowed is {max(versions)}"
        self.assertEqual(self.device.boot(image, versions), [limit, f"boot: refused: {reason}"])

    def assert_started(self, image, version, versions=(2,)):
        lines = [f"boot: the oldest version allowed is {version}"]
        lines += [STARTING(version), emulate.STARTED]
        self.assertEqual(self.device.boot(image, versions), lines)

    def mismatch(self, which=0):
        return f"the {self.names[which]} signature does not match the image"

    def test_the_make_target(self):
        shown = firmware.make("secure-boot", "BUILD=build/fast", f"SIGNATURES={self.setting}")
        reasons = [
            self.mismatch(),
            "the image is truncated",
            "the image's length goes beyond the slot",
            f"the {self.names[0]} signature is by another key",
            "the image's version is too old",
            *(f"the {name} signature is missing" for name in self.names),
        ]
        self.assertEqual(re.findall("boot: refused: (.*)", shown), reasons)
        self.assertEqual(shown.count("application:"), 1)
        self.assertTrue(shown.endswith(f"{emulate.STARTED}\n"), shown)

    def test_the_same_version_and_a_later_one_start(self):
        self.assert_started(self.good, 3)
        self.assert_started(self.good, 3, versions=[3] * 1024)

    def test_all_of_the_header_and_the_application_is_signed(self):
        self.assert_refused(with_word(self.good, 4, 9), self.mismatch())
        for at in (63, 64, len(self.signed) - 1):
            self.assert_refused(flipped(self.good, at), self.mismatch())
        shorter = with_word(self.signed[:-4], 8, len(self.signed) - OFFSET - 4)
        self.assert_refused(whole(shorter, self.signatures), self.mismatch())

    def test_each_signature_is_checked_under_the_bootloader_s_own_key(self):
        theirs = self.new_keys().sign(self.signed)
        for which, ours in enumerate(self.signatures):
            signatures = list(self.signatures)
            signatures[which] = theirs[which]
            reason = f"the {self.names[which]} signature is by another key"
            self.assert_refused(whole(self.signed, signatures), reason)
            signatures[which] = replace(theirs[which], public_key=ours.public_key)
            self.assert_refused(whole(self.signed, signatures), self.mismatch(which))

    def test_a_bootloader_whose_own_key_is_blank_or_torn_starts_nothing(self):
        content = self.device.bootloader.read_bytes()
        with tempfile.NamedTemporaryFile() as elf:
            for name, signature, tail in zip(self.names, self.signatures, self.tails, strict=True):
                key = signature.public_key
                for kept, byte in itertools.product((0, len(key) - tail), (b"\0", b"\xff")):
                    Path(elf.name).write_bytes(
                        content.replace(key, key[:kept].ljust(len(key), byte))
                    )
                    said = device.Device(Path(elf.name)).boot(self.good)[-1]
                    self.assertEqual(
                        said, f"boot: refused: the bootloader's {name} key is blank or damaged"
                    )

    def test_an_image_and_keys_that_were_stored_before_version_0_2(self):
        """With the header as Windows may have saved it."""
        stored = Path(__file__).with_name("secure_boot_stored") / self.setting
        header = (stored / "keys/public_keys.h").read_text().replace("\n", "\r\n").encode("utf-16")
        folder = measure.build_with(header, self.setting, "compact", "stm32f4", name="stored")
        part = device.Device(folder / "bootloader.elf")
        with tempfile.TemporaryDirectory() as scratch, redirect_stdout(io.StringIO()):
            copy = shutil.copytree(stored, Path(scratch) / "copy")
            image = copy / "image.bin"
            self.assertEqual(part.boot(image.read_bytes())[1:], [STARTING(7), emulate.STARTED])
            files = copy / "keys", folder / "application.bin", image
            self.assertEqual(sign.main(["sign", *map(str, files), "--version=8"]), 0)
            self.assertEqual(part.boot(image.read_bytes())[1:], [STARTING(8), emulate.STARTED])


class Pair(Cases, unittest.TestCase):
    """With the cases that do not depend on the signatures."""

    setting, names = "pair", ("Ed25519", "ML-DSA-44")
    tails = 32, 320  # of each key, the bytes whose loss must be noticed
    new_keys = signing_keys.PairKeys.generate

    def test_one_signature_twice_is_not_both(self):
        twice = whole(self.signed, self.signatures[:1] * 2)
        self.assert_refused(twice, "the ML-DSA-44 signature is missing")

    def test_the_other_refusals(self):
        self.assert_refused(b"", "the slot holds no image")
        self.assert_refused(
            with_word(self.good, 8, 2**32 - 4), "the image's length goes beyond the slot"
        )
        self.assert_refused(self.good[:-1], "the image is truncated")
        self.assert_refused(self.good, "the image's version is too old", versions=(1, 4, 2))
        self.assert_refused(self.good, "the new version could not be recorded", [2] * 1024)
        elsewhere = self.image_of(with_word(self.application, 4, 0x101), 3)
        self.assert_refused(elsewhere, "the application is not linked for this slot")

    def test_an_endless_image_is_refused(self):
        command = ["emulate.py", "boot", str(self.device.bootloader), "/dev/zero"]
        with patch("sys.argv", command), self.assertRaisesRegex(HarnessError, "over 524,288 bytes"):
            emulate.main()

    def test_an_image_that_fills_the_slot_starts(self):
        room = SLOT - OFFSET - (len(self.good) - len(self.signed))
        self.assert_started(self.image_of(self.application.ljust(room), 3), 3)

    def test_no_length_leads_beyond_the_slot(self):
        """On the cycle model's machine, where a read after the slot is a fault."""
        machine = Machine(self.device.with_flash(b"", [3]), traced=False)
        slot = max(self.device.flash(b"", []))

        def verdict(image):
            machine.emulator.mem_write(slot, image.ljust(SLOT, b"\xff")[:SLOT])
            return machine.call("admit", Memory(device.IMAGE_STRUCT_BYTES)).value

        self.assertEqual(verdict(self.good), device.IMAGE_GOOD)
        record = self.signatures[0].record
        for left, size in itertools.product(range(0, 88, 4), (0, 4, 64, 2**32 - 16)):
            start = with_word(self.signed, 8, SLOT - OFFSET - left).ljust(SLOT - left)
            self.assertNotEqual(verdict(start + with_word(record, 4, size)), device.IMAGE_GOOD)
        for length in (SLOT - OFFSET + 4, 2**32 - OFFSET, 0, 9):
            self.assertNotEqual(verdict(with_word(self.good, 8, length)), device.IMAGE_GOOD)


class Lms(Cases, unittest.TestCase):
    setting, names = "lms", ("LMS",)
    tails = (32,)

    @staticmethod
    def new_keys():
        return signing_keys.LmsKey.generate(height=5, width=2)


class Page(unittest.TestCase):
    def test_the_figures_are_the_measured_ones(self):
        found = other_tables.differences(measure.TABLE, list(measure.rows()), 0.02)
        self.assertEqual(found, [], "run `make secure-boot-figures`")

    def test_a_figure_in_the_wrong_column_is_noticed(self):
        table = other_tables.load(measure.TABLE)
        rows = [dict(zip(table.header, row, strict=True)) for row in table.rows]
        self.assertEqual(other_tables.differences(measure.TABLE, rows, 0), [])
        rows[0]["Flash"], rows[0]["Stack"] = rows[0]["Stack"], rows[0]["Flash"]
        self.assertEqual(len(other_tables.differences(measure.TABLE, rows, 0.02)), 2)

    def test_wrong_settings_are_named(self):
        for arguments, cause in (
            (("secure-boot", "SIGNATURES=rsa"), "valid signatures: pair lms"),
            (("secure-boot", "PLATFORM=stm32f4discovery"), "has no port"),
            (("secure-boot", "KEYS=mine"), "KEYS is for make secure-boot-firmware"),
        ):
            self.assertIn(cause, make(*arguments).stdout)
        with self.assertRaisesRegex(Exception, "no public_keys.h for SIGNATURES=lms"):
            measure.build("lms", signing_keys.PairKeys.generate(), "compact", "stm32f4")
