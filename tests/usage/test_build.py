"""The build and the set-up fail loudly, and never on to a stale result."""

import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from gen.core.profiles import PROFILES
from harness.emulator.image import Image
from harness.host.paths import ROOT
from tests.support import make


class InAScratchFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))


class Build(InAScratchFolder):
    def test_unknown_settings_list_the_valid_ones(self):
        for setting, valid in (
            ("PROFILE", "ref compact fast"),
            ("TUNE", "zero-wait stm32f4 stm32l4 nrf52"),
            ("FLOAT_ABI", "soft softfp hard"),
        ):
            done = make("library", f"{setting}=other")
            self.assertNotEqual(done.returncode, 0)
            self.assertIn(valid, done.stdout)

    def test_nothing_stale_is_linked_or_tested(self):
        for name in ("asm", "c", "ref", "mk", "ldscripts", "harness"):
            shutil.copytree(ROOT / name, self.folder / name)
        for name in ("Makefile", "thumbkem.mk", "requirements.txt"):
            shutil.copy(ROOT / name, self.folder)
        extra, listing = self.folder / "c/extra.c", self.folder / "c/sources.mk"
        listed = listing.read_text()
        with_extra = listed + "".join(f"thumbkem_{p}_common += c/extra.c\n" for p in PROFILES)
        listing.write_text(with_extra)

        def symbols(*settings):
            done = make("library", "PROFILE=compact", "OPT=-O0", *settings, cwd=self.folder)
            self.assertEqual(done.returncode, 0, done.stdout)
            return Image(self.folder / "build/compact/library.elf").symbols

        extra.write_text("#ifndef NAME\n#define NAME tkem_one\n#endif\nconst int NAME = 1;\n")
        self.assertIn("tkem_one", symbols())
        self.assertIn("tkem_two", symbols("EXTRA_CFLAGS=-DNAME=tkem_two"))
        listing.write_text(listed)
        self.assertNotIn("tkem_two", symbols("EXTRA_CFLAGS=-DNAME=tkem_two"))

        listing.write_text(with_extra)
        extra.write_text("#error provoked\n")
        done = make("test", f"VENV={sys.prefix}", cwd=self.folder)
        self.assertNotEqual(done.returncode, 0)
        self.assertIn("#error provoked", done.stdout)
        self.assertNotIn("passed", done.stdout)


class SetUp(InAScratchFolder):
    """PATH holds only mocks, so no real package manager runs."""

    def require(self, user_id, apt_get=None):
        mocks = {"id": f"echo {user_id}", **({"apt-get": apt_get} if apt_get else {})}
        for name, script in mocks.items():
            (self.folder / name).write_text(f"#!/bin/sh\n{script}\n")
            (self.folder / name).chmod(0o755)
        (self.folder / "sh").symlink_to("/bin/sh")
        command = ["/bin/sh", ROOT / "mk/require.sh", "sh:dash", "some-tool:some-package"]
        return subprocess.run(command, env={"PATH": self.folder}, capture_output=True, text=True)

    def test_root_installs_only_what_is_missing(self):
        log, tool = self.folder / "log", self.folder / "some-tool"
        done = self.require(0, f'echo "$@" >> {log}; /bin/ln -sf /bin/sh {tool}')
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("install -y --no-install-recommends some-package -qq", log.read_text())

    def test_without_the_right_to_install_it_prints_the_command(self):
        done = self.require(1000, "exit 1")
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, "sudo .*apt-get install .* some-package'")
