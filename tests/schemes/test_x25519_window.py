"""The window table's shape is a parameter: the callers must be right for any that it accepts."""

import ctypes
import random
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from gen.derived.sources import sources
from gen.families.curve25519.radix25.table import start_layout, window_layout
from gen.families.curve25519.table import source
from gen.families.curve25519.table.window import Shape
from harness.host.paths import ROOT
from tests.oracles.curve25519 import openssl_public_key

FOLDERS = ("bytes", "common", "curve25519", "x25519")


def build_on_host(shape, folder):
    """The ref profile, in a copy of its sources with another table."""
    for name in ("c", "ref"):
        shutil.copytree(ROOT / name, folder / name)
    table = source.outputs("c/x25519/radix25", shape, window_layout, __name__, start_layout)
    for path, text in table.items():
        (folder / path).write_text(text)
    header = folder / "c/kernels/curve25519_radix25.h"
    header.write_text(re.sub(r"(?<=LOOKUP_ENTRIES )\d+", str(shape.entries), header.read_text()))
    files = [path for path in sources("ref") if path.split("/")[1] in FOLDERS]
    flags = ("-shared", "-fPIC", "-DTKEM_PROFILE_REF")
    subprocess.run(["cc", *flags, *files, "-o", "x25519.so"], cwd=folder, check=True)
    return ctypes.CDLL(str(folder / "x25519.so"))


class Shapes(unittest.TestCase):
    def test_other_shapes_give_the_same_keys(self):
        rng = random.Random(0)
        scalars = [
            b"\1" + bytes(31),
            b"\xfe" + b"\xff" * 31,
            *(rng.randbytes(32) for _ in range(20)),
        ]
        for shape in (Shape(2, 1, 128), Shape(4, 2, 31), Shape(3, 84, 1), Shape(6, 3, 14)):
            with self.subTest(shape), tempfile.TemporaryDirectory() as folder:
                library = build_on_host(shape, Path(folder))
                for sk in scalars:
                    pk = ctypes.create_string_buffer(32)
                    library.tkem_x25519_public_key(pk, sk)
                    self.assertEqual(pk.raw, openssl_public_key(sk))

    def test_a_shape_that_misses_the_scalar_is_refused(self):
        with self.assertRaisesRegex(ValueError, "covers 200 bits"):
            Shape(5, 4, 10)
        with self.assertRaisesRegex(ValueError, "covers 275 bits"):
            Shape(5, 5, 11)
        with self.assertRaisesRegex(ValueError, "2 to 8 bits"):
            Shape(1, 251, 1)
