"""The public headers beside an application's own. Each test finds every header and struct."""

import re
import subprocess
import unittest

from harness.host.paths import ROOT
from tests.usage.outside import CLANG, GCC, SOFT, STRICT

HEADERS = sorted((ROOT / "c/include").iterdir())
STRUCTS = [name for path in HEADERS for name in re.findall(r"(?m)^} (\w+);", path.read_text())]
INCLUDE = '#include "thumbkem.h"\n'


def compile_text(source, compiler=(GCC,)):
    flags = (*SOFT, *STRICT, "-ffreestanding", f"-I{ROOT}/c/include", "-S", "-o-", "-xc", "-")
    return subprocess.run([*compiler, *flags], input=source, capture_output=True, text=True)


class Headers(unittest.TestCase):
    def test_no_public_header_has_an_everyday_name(self):
        self.assertEqual([p for p in HEADERS if not re.fullmatch(r"thumbkem\w*\.h", p.name)], [])

    def test_the_library_never_searches_the_include_path_for_its_own(self):
        for path in (p for top in ("c", "ref") for p in (ROOT / top).rglob("*.[ch]")):
            for header in re.findall(r'#include "(.*)"', path.read_text()):
                self.assertTrue((path.parent / header).is_file(), f"{path} includes {header}")

    def test_structs_keep_their_layout_under_packing_that_was_left_on(self):
        self.assertIn("tkem_shake", STRUCTS)
        figures = ", ".join(f"sizeof({name}), __alignof__({name})" for name in STRUCTS)
        table = f"const unsigned figures[] = {{{figures}}};\n"
        for compiler in ((GCC,), (*CLANG, "-Wno-pragma-pack")):
            plain = compile_text(INCLUDE + table, compiler)
            packed = compile_text(f"#pragma pack(1)\n{INCLUDE}{table}", compiler)
            self.assertEqual((packed.returncode, packed.stdout), (0, plain.stdout), packed.stderr)

    def test_the_applications_packing_is_still_on_afterwards(self):
        check = "typedef char still_on[sizeof(struct { char c; int i; }) == 5 ? 1 : -1];\n"
        self.assertEqual(compile_text(f"#pragma pack(1)\n{INCLUDE}{check}").stderr, "")

    def test_gcc_names_each_struct_that_an_application_misaligns(self):
        """A struct that fails here lacks TKEM_ALIGNED."""
        members = "".join(f"struct in_{n} {{ char c; {n} member; }};\n" for n in STRUCTS)
        self.assertEqual(compile_text(INCLUDE + members).stderr, "")
        warnings = compile_text(f"{INCLUDE}#pragma pack(1)\n{members}").stderr
        self.assertEqual([n for n in STRUCTS if not re.search(rf"in_{n}\W.*aligned", warnings)], [])
