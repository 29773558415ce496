"""The secure boot example's signing script: a user's keys, bad input, and the state of LMS."""

import contextlib
import errno
import fcntl
import gzip
import io
import os
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest.mock import patch

from cryptography.hazmat.primitives import serialization

from harness.schemes.definitions.lms import Signed, accepts
from tests.usage.secure_boot import FOLDER, device, emulate, measure, sign, signing_keys

APPLICATION = bytes.fromhex("00400020 09020400") + b"odd"


class Signer(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(contextlib.chdir(self.folder))
        Path("app.bin").write_bytes(APPLICATION)

    def run_script(self, command):
        said = io.StringIO()
        with contextlib.redirect_stdout(said), contextlib.redirect_stderr(said):
            return sign.main(command.split()), said.getvalue()

    def succeeds(self, command):
        status, said = self.run_script(command)
        self.assertEqual(status, 0, said)
        return said

    def fails(self, command, cause):
        """And leaves every file as it was."""
        before = self.files()
        status, said = self.run_script(command)
        self.assertEqual(status, 1, command)
        self.assertRegex(said, f"^error: .*{cause}")
        self.assertEqual(self.files(), before, command)

    def files(self):
        """Of one that is too large to read, its size."""
        return {
            path: path.is_file() and (path.read_bytes() if size < 1 << 20 else size)
            for path in self.folder.rglob("*")
            for size in [path.lstat().st_size]
        }


class Pair(Signer):
    def test_keys_that_a_user_brings_lead_to_an_image_that_starts(self):
        keys, mine = signing_keys.PairKeys.generate(), Path("mine")
        mine.mkdir()
        (mine / "mldsa44.pem").write_bytes(keys.files()["mldsa44.pem"])
        form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
        locked = keys.ed25519.private_bytes(*form, serialization.BestAvailableEncryption(b"open"))
        (mine / "ed25519.pem").write_bytes(locked)
        built = measure.build("pair", keys, "fast", "stm32f4")
        Path("app.bin").write_bytes((built / "application.bin").read_bytes() + b"odd")
        with patch("getpass.getpass", return_value="wrong"):
            self.fails("export mine", "cannot read a private key from mine/ed25519.pem")
        with patch("getpass.getpass", return_value="open"):
            self.succeeds("export mine")
            self.succeeds("sign mine app.bin image.bin --version 7")
        self.assertEqual((mine / "public_keys.h").read_bytes(), keys.header())
        lines = device.Device(built / "bootloader.elf").boot(Path("image.bin").read_bytes())
        self.assertEqual(lines[1:], ["boot: starting version 7", emulate.STARTED])

    def test_the_script_runs_from_any_folder_and_keeps_keys_private(self):
        command = [sys.executable, FOLDER / "sign.py", "keygen", "pair", "keys"]
        environment = {k: v for k, v in os.environ.items() if not k.startswith("PYTHON")}
        subprocess.run(command, check=True, capture_output=True, env=environment)
        for path in (Path("keys"), *Path("keys").iterdir()):
            self.assertEqual(path.stat().st_mode & 0o077, 0, path)

    def test_bad_keys(self):
        self.succeeds("keygen pair keys")
        self.succeeds("keygen pair other")
        self.fails("keygen lms keys", "never overwritten")
        self.fails("keygen pair no/keys", "there is no folder no")
        command = "sign keys app.bin image.bin --version 1"
        form = serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo
        public = signing_keys.PairKeys.generate().mldsa44.public_key().public_bytes(*form)
        for content, cause in (
            (Path("other/mldsa44.pem").read_bytes(), "do not match its public_keys.h"),
            (Path("keys/ed25519.pem").read_bytes(), "is Ed25519, and not ML-DSA-44"),
            (public, "holds only a public key"),
            (b"junk", "cannot read a private key"),
        ):
            Path("keys/mldsa44.pem").write_bytes(content)
            self.fails(command, cause)
        Path("keys/mldsa44.pem").unlink()
        self.fails(command, "mldsa44.pem: cannot read it: No such file")


class Files(Signer):
    def setUp(self):
        super().setUp()
        self.succeeds("keygen pair keys")

    def test_only_an_image_is_replaced(self):
        self.succeeds("keygen lms other --height 5 --width 1")
        self.succeeds("sign other app.bin image.bin --version 1")
        image = Path("image.bin").read_bytes()
        Path("notes").write_text("TKB1 is the format. DONE")
        Path("more").write_bytes(image + b"a key after it")
        Path("link").symlink_to("other/lms.key")
        Path("disk").write_bytes(image)
        os.truncate("disk", 3 << 30)
        for name in ("other/lms.key", "other/public_keys.h", "link", "notes", "more", "disk"):
            self.fails(f"sign keys app.bin {name} --version 2", "is no signed image")
        Path("empty").touch()
        for name in ("image.bin", "image.bin", "empty"):
            self.succeeds(f"sign keys app.bin {name} --version 2")
            self.assertEqual(Path(name).read_bytes()[:8], b"TKB1\2\0\0\0")

    def test_export_replaces_only_a_header_of_ours(self):
        header = Path("keys/public_keys.h")
        self.succeeds("export keys")
        header.unlink()
        header.symlink_to("ed25519.pem")
        self.fails("export keys", "not written by sign.py")

    def test_only_a_raw_binary_is_signed(self):
        intel = ":020000040004F6\r\n:08020000004000200902040087\r\n:00000001FF\r\n"
        texts = intel, "S315000402000040002009020400\n", "@0001\n00 40 00 20 09 02 04 00\nq\n"
        encodings = "ascii", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"
        for content, cause in (
            (b"UF2\nWQ]\x9e" + bytes(24) + APPLICATION, "is a UF2 file"),
            (b"DfuSe\x01\x30\x01\0\0\x01Target" + APPLICATION, "is a DfuSe file"),
            (b"\x7fELF\x01" + bytes(1 << 20), "is an ELF file"),
            (gzip.compress(APPLICATION, mtime=1), "no vector table"),
            (b"\xff" * 64, "no vector table"),
            (b"abc \t\t\t\n" * 4, "no vector table"),
            (b"dec1ce01" * 4 + b"\n", "no vector table"),
            *((text.encode(how), "no vector table") for text in texts for how in encodings),
        ):
            Path("app.bin").write_bytes(content)
            self.fails("sign keys app.bin image.bin --version 1", cause)
        for stack_top, reset in ((0x1001_0000, 0x0802_0401), (0x2020_2020, 0x6000_2401)):
            Path("app.bin").write_bytes(struct.pack("<II", stack_top, reset) + bytes(400))
            self.succeeds("sign keys app.bin image.bin --version 1")

    def test_no_file_is_read_past_a_limit(self):
        command = "sign keys app.bin image.bin --version 1"
        for name in ("keys/public_keys.h", "keys/mldsa44.pem", "keys/lms.key"):
            Path(name).unlink(missing_ok=True)
            Path(name).touch()
            os.truncate(name, 3 << 30)
            self.fails(command, f"{name}: it is over 1 MB")
        os.truncate("app.bin", 3 << 30)
        self.fails(command, "larger than the slot's 524,288 bytes")
        self.fails(f"{command} --slot-bytes {4 << 30}", "between 1 and 268,435,456")
        self.fails(command.replace("app.bin", "/dev/zero"), "no vector table")

    def test_a_folder_of_keys_after_a_trip_through_windows(self):
        texts = {path: path.read_text() for path in Path("keys").iterdir()}
        for encoding in ("cp1252", "utf-8-sig", "utf-16"):
            for path, text in texts.items():
                path.write_text(f"// Schlüssel 0x1\n{text}", encoding, newline="\r\n")
            self.succeeds("sign keys app.bin image.bin --version 1")
        self.succeeds("export keys")
        self.assertEqual(Path("keys/public_keys.h").read_text(), texts[Path("keys/public_keys.h")])


class Lms(Signer):
    SIGN = "sign keys app.bin image.bin --version 1"

    def setUp(self):
        super().setUp()
        self.succeeds("keygen lms keys --height 5 --width 2")
        self.key = Path("keys/lms.key")

    def next_leaf(self):
        return int.from_bytes(self.key.read_bytes()[-4:])

    def test_each_signature_takes_the_next_leaf(self):
        pk = signing_keys.LmsKey.load(Path("keys")).tree.publicKey().serialize()
        for leaf in range(2):
            self.assertIn(f"{31 - leaf} signatures are left", self.succeeds(self.SIGN))
            image = Path("image.bin").read_bytes()
            signed = Signed(pk, image[:524], image[540:-4])
            self.assertTrue(accepts("lms", signed))
            self.assertEqual((int.from_bytes(signed.sig[:4]), self.next_leaf()), (leaf, leaf + 1))
        self.assertEqual(self.key.stat().st_mode & 0o077, 0)

    def test_bad_input_spends_no_leaf_and_writes_nothing(self):
        self.succeeds(self.SIGN)
        Path("app.elf").write_bytes(b"\x7fELF\x01" + bytes(50))
        Path("empty.bin").touch()
        for arguments, cause in (
            ("keys app.bin image.bin --version -1", "version must lie between"),
            (f"keys app.bin image.bin --version {2**32}", "version must lie between"),
            ("keys app.bin image.bin --version 1 --slot-bytes 4096", "and the slot 4,096"),
            ("keys app.elf image.bin --version 1", "objcopy -O binary"),
            ("keys empty.bin image.bin --version 1", "no vector table"),
            ("keys image.bin again.bin --version 1", "signed already"),
            ("keys none.bin image.bin --version 1", "none.bin: No such file"),
            ("none app.bin image.bin --version 1", "none: No such file"),
            ("keys app.bin no/image.bin --version 1", "there is no folder no"),
            ("keys app.bin app.bin --version 1", "is the application"),
            ("keys app.bin keys/lms.key --version 1", "among the keys"),
            ("keys app.bin . --version 1", "not an ordinary file"),
        ):
            self.fails(f"sign {arguments}", cause)

    def test_a_key_that_is_spent_damaged_or_linked(self):
        content = self.key.read_bytes()
        for changed, cause in (
            (content[:-1] + bytes([32]), "has made all its 32 signatures"),
            (content[:-1] + bytes([33]), "has made all its 32 signatures"),
            (content[:-1], "is not the private key"),
            (content[:8] + bytes(range(32)) + content[40:], "do not match"),
            (content[:8] + bytes(32) + content[40:], "is blank"),
        ):
            self.key.write_bytes(changed)
            self.fails(self.SIGN, cause)
        self.key.write_bytes(content)
        os.link(self.key, "second name")
        self.fails(self.SIGN, "is a link")

    def test_no_signature_is_on_the_disk_before_the_state(self):
        """The disk fails at each flush in turn: the key's, its folder's, and the image's."""
        for good_flushes, leaves_spent in ((0, 0), (1, 1), (2, 1)):
            before, flushes = self.next_leaf(), iter(range(3))

            def flush(_, good_flushes=good_flushes, flushes=flushes):
                count = next(flushes)
                written = any(path.stat().st_size for path in self.folder.rglob("image.bin"))
                self.assertEqual(written, count == 2)
                if count == good_flushes:
                    raise OSError(errno.ENOSPC, "No space left on device")

            with patch("os.fsync", flush):
                status, said = self.run_script(self.SIGN)
            self.assertEqual((status, self.next_leaf() - before), (1, leaves_spent))
            self.assertIn("No space left", said)
            names = {path.name for path in self.files()}
            self.assertEqual(names, {"app.bin", "keys", "lms.key", "public_keys.h"})

    def test_a_second_signer_must_wait(self):
        descriptor = os.open("keys", os.O_RDONLY)
        self.addCleanup(os.close, descriptor)
        with signing_keys.opened_keys(Path("keys")), self.assertRaises(BlockingIOError):
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
