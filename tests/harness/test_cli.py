"""harness/m4-cycles, run as a user runs it."""

import hashlib
import io
import re
import subprocess
import tempfile
import unittest
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from unittest import mock

from harness.bench import progress
from harness.cli import arguments, target
from harness.cli.__main__ import main
from harness.host.errors import HarnessError
from harness.host.paths import ROOT, library_elf

PROGRAM = """
int counter = 40, ready;
void prepare(void) { ready = 1000; }
int count(void) { return ++counter + ready; }
int scale(int x) { volatile float f = (float)x; return (int)(f * 2.5f / 5.0f); }
int sum6(int a, int b, int c, int d, int e, int f) { return a + b + c + d + e + f; }
int apply(int (*f)(void)) { return f(); }
int peripheral(void) { return *(volatile int *)0x40000000; }
void spin(void) { for (;;) {} }
"""
M4 = ("-mcpu=cortex-m4", "-mthumb", "-mfloat-abi=hard", "-mfpu=fpv4-sp-d16")


class CommandLineTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        (cls.folder / "program.c").write_text(PROGRAM)
        cls.elf = cls.compile("my program.elf", *M4)

    @classmethod
    def compile(cls, name, *flags, source="program.c"):
        command = ["arm-none-eabi-gcc", "-O2", "-nostdlib", "-Wl,-e,0", *flags, source, "-o", name]
        subprocess.run(command, cwd=cls.folder, check=True)
        return cls.folder / name

    def run_tool(self, *words):
        command = [ROOT / "harness/m4-cycles", *words]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True, timeout=300)

    def output(self, *words):
        done = self.run_tool(*words)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def test_hashes_a_buffer_and_profiles_the_call(self):
        text = self.output(library_elf("fast"), "tkem_sha3_256", "out:32", "hex+1:616263", "3")
        self.assertIn(f"argument 1 = {hashlib.sha3_256(b'abc').hexdigest()}", text)
        rows = [line.split() for line in text.split("share\n")[1].splitlines()]
        total = sum(int(cycles.replace(",", "")) for _, cycles, _ in rows)
        self.assertIn(f"tkem_sha3_256: {total:,} modelled cycles", text)

    def test_data_is_initialized_for_every_seed(self):
        text = self.output(
            self.elf.name, "apply", "sym:count", "--seeds", "3", "--before", "prepare"
        )
        self.assertIn("r0 = 1041", text)

    def test_many_seeds_show_their_progress(self):
        with (
            mock.patch("sys.argv", ["m4-cycles", str(self.elf), "count", "--seeds", "3"]),
            mock.patch.object(progress, "_LOG_SECONDS", 0),
            redirect_stdout(io.StringIO()),
            redirect_stderr(io.StringIO()) as shown,
        ):
            self.assertEqual(main(), 0)
        self.assertRegex(shown.getvalue(), "^seeds: 0/3, 1/3, 2/3, done")

    def test_fpu_runs_and_its_price_is_flagged(self):
        text = self.output(self.elf.name, "scale", "-10", "--listing", "scale")
        self.assertIn("r0 = -5", text)
        self.assertIn("note: vdiv", text)
        self.assertRegex(text, r"bx lr +1 +3 +3")

    def test_a_memory_system_adds_waits_to_the_total_and_the_listing(self):
        text = self.output(self.elf, "sum6", "--memory", "nrf52840", "--listing", "sum6")
        rows = [line.split() for line in text.split("waiting\n")[1].splitlines()]
        total, waiting = (sum(int(row[column]) for row in rows) for column in (-3, -1))
        self.assertGreater(waiting, 0)
        self.assertIn(f"sum6: {total} modelled cycles on nrf52840", text)
        self.assertIn("provisional", text)
        self.assertIn(f"sum6: {total - waiting} modelled cycles,", self.output(self.elf, "sum6"))

    def test_static_functions_of_one_name_are_told_apart(self):
        helper = "static __attribute__((noipa)) int helper(void) { return %d; }\n"
        (self.folder / "a.c").write_text(helper % 1 + "int a(void) { return helper(); }")
        both = "int a(void); int both(void) { return a() + helper(); }"
        (self.folder / "b.c").write_text(helper % 2 + both)
        elf = self.compile("twice.elf", *M4, "a.c", source="b.c")
        for words in (["helper"], ["both", "sym:helper"], ["both", "--listing", "helper"]):
            with self.subTest(words):
                done = self.run_tool(elf, *words)
                self.assertEqual(done.returncode, 1)
                choices = re.findall(r"(helper@\w+) +\((.*)\)", done.stderr)
                self.assertEqual([source for _, source in choices], ["a.c", "b.c"])
        profile = self.output(elf, "both")
        for value, (label, _) in enumerate(choices, 1):
            self.assertIn(f"r0 = {value} ", self.output(elf, label))
            self.assertRegex(profile, f"{label} +4 ")

    def test_stack_arguments(self):
        self.assertIn("r0 = 21", self.output(self.elf.name, "sum6", "1", "2", "3", "4", "5", "0x6"))

    def test_failures_of_the_call_name_their_cause(self):
        for words, cause in (
            (
                ("spin", "--limit", "5000"),
                "did not return within 5,000 instructions; it was at spin",
            ),
            (("peripheral",), "no peripheral"),
        ):
            with self.subTest(cause):
                done = self.run_tool(self.elf, *words)
                self.assertEqual(done.returncode, 1)
                self.assertIn(cause, done.stderr)
                self.assertNotIn("Traceback", done.stderr)

    def test_wrong_files_and_symbols(self):
        (self.folder / "cut.elf").write_bytes(self.elf.read_bytes()[:2000])
        (self.folder / "arm.s").write_text(".arm\n.global f\n.type f, %function\nf: bx lr\n")
        (self.folder / "vast.s").write_text(".bss\n.space 0x21000000\n")
        bare = self.compile("bare.elf", "-marm", source="arm.s")
        subprocess.run(["arm-none-eabi-objcopy", "-R", ".ARM.attributes", bare], check=True)
        for path, function, cause in (
            (self.folder / "absent.elf", "count", "No such file"),
            (self.folder / "program.c", "count", "is not an ELF file"),
            (self.folder / "cut.elf", "count", "not a complete ELF file"),
            (self.compile("a.o", *M4, "-c"), "count", "not a linked executable"),
            (self.compile("big.elf", *M4, "-mbig-endian"), "count", "not little-endian 32-bit ARM"),
            (self.compile("stripped.elf", *M4, "-s"), "count", "stripped"),
            (self.compile("a7.elf", *M4[1:], "-mcpu=cortex-a7"), "count", "not for a Cortex-M4"),
            (self.compile("m33.elf", *M4[1:], "-mcpu=cortex-m33"), "count", "not for a Cortex-M4"),
            (self.compile("vast.elf", *M4, source="vast.s"), "f", "the limit is 512 MB"),
            (Path("/dev/zero"), "f", "is not an ELF file"),
            (bare, "f", "is ARM code"),
            (self.elf, "coumt", "did you mean count"),
            (self.elf, "counter", "is data"),
        ):
            with self.subTest(cause), self.assertRaisesRegex(HarnessError, cause):
                target.load(path, [function])

    def test_buffer_arguments(self):
        image = target.load(self.elf, [])
        words = ["random:8", "arg:1", "zero:2", f"file:{self.folder / 'program.c'}"]
        drawn, same, zeros, text = arguments.parse(words, image, seed=0)
        self.assertIs(drawn, same)
        self.assertEqual((zeros.data, text.data), (b"\0\0", PROGRAM.encode()))
        self.assertNotEqual(drawn.data, arguments.parse(words, image, seed=1)[0].data)

    def test_wrong_arguments(self):
        image = target.load(self.elf, [])
        for word, cause in (
            ("1.5", "not an integer"),
            ("0x100000000", "not between"),
            ("buffer:3", "no kind of argument"),
            ("hex:abc", "pairs of hex digits"),
            ("out:-1", "not between"),
            ("arg:2", "not between 1 and 1"),
            ("file:absent", "No such file"),
            ("file:/dev/zero", "over 1 MB"),
            ("sym:nothing", "no symbol nothing"),
        ):
            with self.subTest(word), self.assertRaisesRegex(HarnessError, f"argument 2.*{cause}"):
                arguments.parse(["0", word], image, seed=0)
