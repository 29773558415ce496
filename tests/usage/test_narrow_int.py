"""A target whose int has 16 bits is refused by name, since constants would overflow there."""

import subprocess
import unittest

from gen.core.profiles import profile_macro
from gen.derived.sources import sources
from harness.host.paths import ROOT


class NarrowInt(unittest.TestCase):
    def test_every_caller_is_refused(self):
        flags = ("--target=msp430", "-ffreestanding", "-fsyntax-only", f"-D{profile_macro('ref')}")
        for source in sources("ref"):
            if source.startswith("c/") and ") {" in (ROOT / source).read_text():
                command = ["clang", *flags, "-Ic/include", source]
                done = subprocess.run(command, cwd=ROOT, text=True, capture_output=True)
                with self.subTest(source):
                    self.assertNotEqual(done.returncode, 0)
                    self.assertIn("needs an int of at least 32 bits", done.stderr)
