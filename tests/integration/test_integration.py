"""Builds and runs a program outside the checkout, in each way that the manual offers."""

import hashlib
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey
from kyber_py.ml_kem import ML_KEM_512, ML_KEM_768, ML_KEM_1024

from gen.core.profiles import PROFILES
from harness.emulator.image import Image
from harness.host.paths import ROOT
from tests.support import CROSS_GCC, make

SOFT = ("-mcpu=cortex-m4", "-mthumb")
HARD = (*SOFT, "-mfloat-abi=hard", "-mfpu=fpv4-sp-d16")
STRICT = ("-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wundef", "-Werror")
SECTIONS = ("-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections")
BARE_METAL = ("-nostartfiles", "-T", "memory.ld")
CROSS_CMAKE = (
    "-DCMAKE_SYSTEM_NAME=Generic",
    "-DCMAKE_C_COMPILER=arm-none-eabi-gcc",
    "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY",
    "-DCMAKE_BUILD_TYPE=MinSizeRel",
)


def expected_digest():
    seed = hashlib.shake_256(b"consumer").digest(96)
    digest = hashlib.shake_128()
    for scheme in (ML_KEM_512, ML_KEM_768, ML_KEM_1024):
        ek, _ = scheme.key_derive(seed[:64])
        secret, ct = scheme._encaps_internal(ek, seed[64:])
        digest.update(ct + secret)
    ours, theirs = (X25519PrivateKey.from_private_bytes(seed[at : at + 32]) for at in (0, 32))
    digest.update(theirs.exchange(ours.public_key()))
    return digest.hexdigest(32)


class OutsideTheCheckout(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        """A git repository of what a firmware build may need, and a PATH where Python fails."""
        cls.home = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.checkout = cls.home / "thumbkem"
        for folder in ("asm", "c", "ref", "mk", "integration", "ldscripts", "harness"):
            shutil.copytree(ROOT / folder, cls.checkout / folder)
        for name in ("Makefile", "thumbkem.mk", "CMakeLists.txt", "LICENSE-APACHE", "LICENSE-MIT"):
            shutil.copy(ROOT / name, cls.checkout)
        identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
        for command in (("init", "-qb", "main"), ("add", "."), (*identity, "commit", "-qm", "All")):
            subprocess.run(["git", *command], cwd=cls.checkout, check=True)
        (cls.home / "bin").mkdir()
        for python in ("python", "python3"):
            (cls.home / "bin" / python).symlink_to(shutil.which("false"))
        cls.enterClassContext(patched_path(cls.home / "bin"))
        cls.digest = expected_digest()

    def setUp(self):
        self.work = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(ROOT / "tests/integration/consumer", self.work, dirs_exist_ok=True)

    def run_tool(self, *command, succeeds=True):
        done = subprocess.run(
            list(map(str, command)), cwd=self.work, capture_output=True, text=True, timeout=300
        )
        self.assertEqual(done.returncode == 0, succeeds, done.stdout + done.stderr)
        return done.stdout + done.stderr

    def make_in_checkout(self, *arguments):
        done = make(*arguments, cwd=self.checkout)
        self.assertEqual(done.returncode, 0, done.stdout)

    def cmake(self, *options):
        output = self.run_tool("cmake", "-B", "out", *options, ".")
        self.run_tool("cmake", "--build", "out")
        return output

    def assert_firmware_works(self, elf):
        qemu = ("qemu-system-arm", "-M", "mps2-an386", "-display", "none", "-semihosting")
        self.assertEqual(self.run_tool(*qemu, "-kernel", elf).split()[-1], self.digest)
        names = Image(self.work / elf).symbols
        self.assertFalse([name for name in names if name.startswith("tkem_ref_")])

    def assert_host_program_works(self, program):
        self.assertEqual(self.run_tool(self.work / program).strip(), self.digest)

    def unpack_tarball(self):
        self.make_in_checkout("dist")
        self.run_tool("tar", "-xzf", self.checkout / "build/dist/thumbkem.tar.gz")

    def test_fetch_content_from_a_git_url_with_hard_float(self):
        flags = f"-DCMAKE_C_FLAGS={' '.join(HARD)}"
        output = self.cmake(*CROSS_CMAKE, flags, f"-DTHUMBKEM_URL={self.checkout.as_uri()}")
        self.assertIn("profile fast\n", output)
        self.assert_firmware_works("out/consumer")

    def test_add_subdirectory_with_the_cpu_in_directory_options(self):
        options = (f"-DCPU_FLAGS={';'.join(SOFT)}", f"-DTHUMBKEM_CHECKOUT={self.checkout}")
        output = self.cmake(*CROSS_CMAKE, *options, "-DTHUMBKEM_PROFILE=compact")
        self.assertIn("profile compact\n", output)
        self.assert_firmware_works("out/consumer")

    def test_the_same_project_gets_ref_on_the_host(self):
        output = self.cmake(f"-DTHUMBKEM_CHECKOUT={self.checkout}", "-DTHUMBKEM_PROFILE=compact")
        self.assertIn("profile ref", output)
        self.assert_host_program_works("out/consumer")

    def test_find_package_after_cmake_install_uses_the_callers_flags(self):
        self.run_tool("cmake", "-S", self.checkout, "-B", "host")
        self.run_tool("cmake", "--install", "host", "--prefix", self.work / "first")
        (self.work / "first").rename(self.work / "moved")
        flags = f"-DCMAKE_C_FLAGS={' '.join(HARD)}"
        self.cmake(*CROSS_CMAKE, flags, f"-DCMAKE_PREFIX_PATH={self.work / 'moved'}")
        self.assert_firmware_works("out/consumer")

    def test_make_install_serves_the_linker_and_find_package(self):
        prefix = self.work / "a prefix"
        self.make_in_checkout("install", "PROFILE=compact", f"PREFIX={prefix}")
        library = (f"-I{prefix}/include", f"-L{prefix}/lib", "-lthumbkem")
        self.run_tool(*CROSS_GCC, *BARE_METAL, "main.c", "platform.c", *library, "-o", "plain")
        self.assert_firmware_works("plain")
        flags = f"-DCMAKE_C_FLAGS={' '.join(SOFT)}"
        output = self.cmake(*CROSS_CMAKE, flags, f"-DCMAKE_PREFIX_PATH={prefix}")
        self.assertIn("profile compact\n", output)
        self.assert_firmware_works("out/consumer")

    def test_make_fragment(self):
        flags = " ".join((*SOFT, "-O2", *STRICT, *BARE_METAL))
        settings = (f"THUMBKEM_CHECKOUT={self.checkout}", f"CFLAGS={flags}")
        done = make(*settings, "CC=arm-none-eabi-gcc", cwd=self.work)
        self.assertEqual(done.returncode, 0, done.stdout)
        self.assert_firmware_works("consumer")

    def test_tarball_with_gcc_and_with_clang(self):
        self.unpack_tarball()
        clang = ("clang", "--target=arm-none-eabi", "-ffreestanding", "-fshort-enums", *SOFT)
        for profile, compiler in (("fast", clang), ("compact", CROSS_GCC), ("fast", CROSS_GCC)):
            with self.subTest(profile=profile, compiler=compiler[0]):
                folder = self.work / "thumbkem" / profile
                names = sorted(path.name for path in folder.iterdir())
                self.assertEqual(names, ["thumbkem.c", "thumbkem.h", "thumbkem_asm.S"])
                self.run_tool(*compiler, "-Os", *STRICT, "-c", folder / "thumbkem.c")
                self.run_tool(*compiler, "-Werror", "-c", folder / "thumbkem_asm.S")
                inputs = (f"-I{folder}", "main.c", "platform.c", "thumbkem.o", "thumbkem_asm.o")
                self.run_tool(*CROSS_GCC, *BARE_METAL, *inputs, "-o", "consumer")
                self.assert_firmware_works("consumer")

    def test_tarball_ref_on_the_host_under_a_cpp_caller(self):
        self.unpack_tarball()
        self.run_tool("cc", "-O1", *STRICT, "-c", "thumbkem/ref/thumbkem.c", "platform.c")
        main = (self.work / "main.c").read_text()
        (self.work / "main.cpp").write_text(main.replace("void report", 'extern "C" void report'))
        cpp = ("clang", "-std=c++11", "-fno-exceptions", *STRICT[1:], "-Ithumbkem/ref")
        self.run_tool(*cpp, "main.cpp", "thumbkem.o", "platform.o", "-o", "consumer")
        self.assert_host_program_works("consumer")

    def test_what_is_not_called_costs_nothing(self):
        self.unpack_tarball()
        for profile in ("compact", "fast"):
            sources = (self.work / "thumbkem" / profile).glob("thumbkem*.[cS]")
            entry = ("-nostartfiles", "-Wl,-e,tkem_mlkem512_decaps")
            self.run_tool(*CROSS_GCC, "-O2", *SECTIONS, *entry, *sources, "-o", "one")
            names = Image(self.work / "one").symbols
            self.assertIn("tkem_mlkem512_decaps", names)
            self.assertEqual([n for n in names if re.search("768|1024|25519|xwing|_fe", n)], [])

    def test_bad_settings_name_their_cause(self):
        options = (f"-DTHUMBKEM_CHECKOUT={self.checkout}", "-DTHUMBKEM_PROFILE=quick")
        output = self.run_tool("cmake", "-B", "out", *options, ".", succeeds=False)
        self.assertIn("valid profiles: ref compact fast", output)
        self.unpack_tarball()
        wrong_cpu = ("arm-none-eabi-gcc", "-mcpu=cortex-m0", "-c", "thumbkem/fast/thumbkem_asm.S")
        self.assertIn("use the ref profile", self.run_tool(*wrong_cpu, succeeds=False))


class Symbols(unittest.TestCase):
    def test_every_global_symbol_has_our_prefix(self):
        for profile in PROFILES:
            archive = ROOT / "build" / profile / "libthumbkem.a"
            listing = subprocess.check_output(["arm-none-eabi-nm", "-gP", archive], text=True)
            names = {line.split()[0] for line in listing.splitlines() if not line.endswith(":")}
            self.assertIn("tkem_ntt", names)
            self.assertEqual([name for name in names if not name.startswith("tkem_")], [])


def patched_path(first):
    return mock.patch.dict(os.environ, PATH=f"{first}{os.pathsep}{os.environ['PATH']}")
