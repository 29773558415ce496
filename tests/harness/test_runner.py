"""The runner fails loudly, picks the right modules, and serves a pass only for the same inputs."""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from gen.core.catalog import families, schemes
from harness.host import store
from harness.host.paths import ROOT, library_elf
from tests import suites

PASSING = "import unittest\nclass T(unittest.TestCase):\n    def test(self): self.assertTrue(1)\n"
# It leaves a mark outside the checkout each time that it really runs.
MARKING = "open('../marks', 'a').write('.')\n"
COPIED = (
    *("gen/core/*.py", "gen/__init__.py", "harness/__init__.py", "harness/host/*.py"),
    *("tests/*.py", ".gitignore"),
)


class InACheckout(unittest.TestCase):
    """A repository with the runner and nothing else, and a store of its own."""

    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.checkout = self.home / "checkout"
        for path in (path for pattern in COPIED for path in ROOT.glob(pattern)):
            self.write(path.relative_to(ROOT), path.read_text())
        subprocess.run(["git", "init", "-q", self.checkout], check=True)
        (self.home / "marks").touch()
        self.environment = {
            "PATH": f"{self.home / 'bin'}{os.pathsep}{os.environ['PATH']}",
            store.VARIABLE: str(self.home / "store"),
        }

    def write(self, name, text):
        (path := self.checkout / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def python(self, *arguments):
        done = subprocess.run(
            [sys.executable, "-B", "-m", *arguments],
            cwd=self.checkout,
            env={**self.environment, "PYTHONDONTWRITEBYTECODE": "1"},
            capture_output=True,
            text=True,
        )
        return done.returncode, done.stdout + done.stderr

    def run_tests(self, **modules):
        for name, source in modules.items():
            self.write(f"tests/schemes/{name}.py", source)
        return self.python("tests.runner")

    def really_runs(self, *command):
        before = (self.home / "marks").read_text()
        self.status, self.output = self.python(*command or ["tests.runner"])
        return (self.home / "marks").read_text() != before


class Verdicts(InACheckout):
    def test_a_passing_run(self):
        status, output = self.run_tests(test_a=PASSING)
        self.assertEqual((status, output.splitlines()[-1]), (0, "1 passed, 0 failed"))

    def test_a_run_of_no_tests_fails(self):
        status, output = self.run_tests()
        self.assertEqual(status, 1)
        self.assertIn("no test ran", output)

    def test_an_unknown_scheme_is_named(self):
        self.environment["SCHEME"] = "other"
        status, output = self.run_tests(test_a=PASSING)
        self.assertEqual(status, 1)
        self.assertIn("unknown SCHEME 'other'", output)

    def test_each_bad_module_fails_with_its_cause_and_is_never_stored(self):
        for source, cause in (
            (PASSING.replace("True(1)", "True(0)"), "AssertionError"),
            ("import missing_module", "missing_module"),
            ("", "holds no test"),
            ("import os; os._exit(7)", "exited with status 7"),
        ):
            with self.subTest(cause):
                status, output = self.run_tests(test_a=PASSING, test_b=MARKING + source)
                self.assertEqual((status, output.splitlines()[-1]), (1, "1 passed, 1 failed"))
                self.assertIn(cause, output)
                self.assertTrue(self.really_runs())
                self.assertEqual(self.status, 1)


class StoredPasses(InACheckout):
    def setUp(self):
        super().setUp()
        self.write("tests/schemes/test_a.py", MARKING + PASSING)
        self.write("c/kernel.c", "int a;")
        self.write("../vectors/a.jsonl", "{}")
        self.environment["VECTORS"] = str(self.home / "vectors")

    def test_a_copy_of_the_checkout_is_served_and_told_so(self):
        self.assertTrue(self.really_runs())
        self.assertNotIn("were not run", self.output)
        self.checkout = shutil.copytree(self.checkout, self.home / "elsewhere")
        self.environment["NUMBER_OF_" + "THE_JOB"] = "2"
        self.assertFalse(self.really_runs())
        self.assertIn("1 of 1 modules were not run", self.output)
        self.assertEqual((self.status, self.output.splitlines()[-1]), (0, "1 passed, 0 failed"))
        self.environment[store.VARIABLE] = "off"
        self.assertTrue(self.really_runs())

    def test_no_change_is_served(self):
        def compiler(version):
            self.write("../bin/arm-none-eabi-gcc", f"#!/bin/sh\necho {version}\n").chmod(0o755)

        def build(profile):
            shutil.copy(library_elf(profile), self.write("build/fast/library.elf", ""))

        source = self.checkout / "c/kernel.c"
        subprocess.run(["git", "add", "."], cwd=self.checkout, check=True)
        compiler(1)
        build("fast")
        self.assertTrue(self.really_runs())
        for name, change in {
            "source": lambda: source.write_text("int b;"),
            "mode": lambda: source.chmod(0o755),
            "deleted file": source.unlink,
            "new file": lambda: self.write("asm/new.S", ""),
            "test": lambda: self.write("tests/schemes/test_a.py", MARKING + PASSING + "\n"),
            "vector file": lambda: self.write("../vectors/a.jsonl", "[]"),
            "no vectors": lambda: self.environment.pop("VECTORS"),
            "compiler": lambda: compiler(2),
            "machine code": lambda: build("compact"),
            "our variable": lambda: self.environment.update(KERNELS="ntt"),
            "a tool's variable": lambda: self.environment.update(CFLAGS="-O1"),
        }.items():
            with self.subTest(name):
                change()
                self.assertTrue(self.really_runs())
                self.assertEqual(self.status, 0, self.output)
        self.assertFalse(self.really_runs())

    def test_pages_count_outside_the_tests_of_the_library(self):
        self.write("tests/usage/test_b.py", MARKING + PASSING)
        for text, is_first in (("one", True), ("two", False)):
            self.write("docs/page.md", text)
            self.assertEqual(self.really_runs(), is_first)
            self.assertTrue(self.really_runs("tests.runner", "--suite", "usage"))

    def test_a_pass_is_not_kept_if_a_file_changed_meanwhile(self):
        edit = "open('c/kernel.c', 'w').write('int b;')\n"
        self.run_tests(test_a=MARKING + edit + PASSING)
        self.write("c/kernel.c", "int a;")
        self.assertTrue(self.really_runs())

    def test_without_git_nothing_is_served(self):
        shutil.rmtree(self.checkout / ".git")
        self.assertEqual((self.really_runs(), self.really_runs(), self.status), (True, True, 0))

    def test_a_linter_runs_until_it_has_passed_on_these_files(self):
        linter = ("tests.unless_passed", "sh", "-c", "echo >> ../marks; grep -q b c/kernel.c")
        for text, runs, status in (("a", 1, 1), ("a", 1, 1), ("b", 1, 0), ("b", 0, 0), ("c", 1, 1)):
            self.write("c/kernel.c", text)
            self.assertEqual((self.really_runs(*linter), self.status), (runs, status))


class Choice(unittest.TestCase):
    def names(self, *arguments):
        return {module.removeprefix("tests.") for module in suites.chosen_modules(*arguments)}

    def test_ci_runs_every_module_once(self):
        script = (ROOT / ".ci/run").read_text()
        wider = {*map(suites.suite_of, suites.every_module())} - {*suites.OF_THE_LIBRARY}
        for target in ("test", *(f"{suite}-test" for suite in wider)):
            self.assertRegex(script, rf"(?m)^gate {target}\b")
        chosen = [module for suite in (None, *wider) for module in suites.chosen_modules(suite)]
        self.assertEqual(sorted(chosen), suites.every_module())

    def test_the_slowest_exist_and_come_first(self):
        names = {module.rpartition(".")[2] for module in suites.every_module()}
        self.assertLessEqual(set(suites.SLOWEST), names)
        self.assertTrue(suites.chosen_modules(None)[0].endswith(suites.SLOWEST[0]))

    def test_a_name_reaches_every_suite_and_downloads_last(self):
        self.assertEqual(self.names(None, ["cmake"]), {"usage.test_cmake"})
        self.assertEqual(self.names(None, ["zephyr"]), {"integration.test_zephyr"})
        self.assertIn("harness.test_verify_calls", self.names(None, ["calls"]))
        self.assertNotIn("integration.test_wolfssl_calls", self.names(None, ["calls"]))

    def test_every_scheme_has_modules_of_its_own(self):
        chosen = {scheme: self.names(None, (), scheme) for scheme in schemes()}
        shared = set.intersection(*chosen.values())
        self.assertIn("kernels.test_kernels", shared)
        for scheme, names in chosen.items():
            self.assertTrue(any(name.startswith("schemes.") for name in names - shared), scheme)
        self.assertEqual(set.union(*chosen.values()), self.names(None))
        self.assertIn("schemes.test_kemeleon", chosen["pake"])
        self.assertIn("kernels.test_keccak_stack", chosen["lms"])
        self.assertFalse([name for name in chosen["lms"] if "mlkem" in name or "25519" in name])

    def test_a_scheme_gets_the_kernels_that_it_runs_on(self):
        with mock.patch.dict(os.environ, SCHEME="lms", KERNELS=""):
            chosen = {f for f, kernels in families().items() if any(map(suites.is_chosen, kernels))}
        self.assertEqual(chosen, {"bytes/blocks", "bytes/wiping", "keccak", "lms", "sha2"})
