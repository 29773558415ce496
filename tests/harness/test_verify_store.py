"""A stored verdict is served only for the code, the check and the compiler that earned it."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import Mock, patch

from harness.host import store
from harness.host.paths import ROOT
from harness.verify import keys, ledger
from harness.verify.ledger import Ledger, Task
from harness.verify.scheme_checks import checks_of
from harness.verify.vectors import Vector

TREE = ("asm", "c", "gen", "harness", "ldscripts", "mk", "ref")
FILES = ("Makefile", "thumbkem.mk", "requirements.txt")
TRACK = ("harness.verify", "compact gcc-O2-soft", "--scheme", "sha2")
PROVE = ("harness.prove", "compact", "wipe_stack", "--scheme", "sha2")


class Ledgers(unittest.TestCase):
    def setUp(self):
        home = self.enterContext(tempfile.TemporaryDirectory())
        self.enterContext(patch.dict(os.environ, {store.VARIABLE: home}))
        self.pool = self.enterContext(ThreadPoolExecutor(1))

    def runs_of(self, result):
        run = Mock(return_value=result)
        for _ in range(2):
            batches = [[Task("key", run)], [Task("key", run)]]
            self.assertEqual(list(Ledger("kind").results(self.pool, batches)), [[result]] * 2)
        return run.call_count

    def test_a_pass_runs_once(self):
        self.assertEqual(self.runs_of({"failures": []}), 1)

    def test_a_failure_runs_every_time(self):
        self.assertEqual(self.runs_of({"failures": ["a leak"]}), 2)

    def test_nothing_is_kept_of_sources_that_were_edited_meanwhile(self):
        with patch.object(ledger, "_edit_times", side_effect=range(9)):
            self.assertEqual(self.runs_of({"failures": []}), 2)


class CopyOfTheTree(unittest.TestCase):
    """Each test changes one thing in a copy whose verdicts on SHA-2 are in the store."""

    @classmethod
    def setUpClass(cls):
        cls.scratch = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.tree = cls.scratch / "first"
        for name in TREE:
            shutil.copytree(ROOT / name, cls.tree / name)
        for name in FILES:
            shutil.copy(ROOT / name, cls.tree)
        cls.first = cls.run_module(*TRACK)
        cls.run_module(*PROVE)

    @classmethod
    def run_module(cls, *words, tree=None, path=""):
        settings = {store.VARIABLE: str(cls.scratch / "store"), "PATH": path + os.environ["PATH"]}
        done = subprocess.run(
            [sys.executable, "-m", *words],
            cwd=tree or cls.tree,
            env={**os.environ, **settings, "PYTHONPATH": str(tree or cls.tree)},
            text=True,
            capture_output=True,
        )
        return done.stdout + done.stderr

    def served_and_run(self, output):
        found = re.search(r"(\d+) of (\d+) \w+ came from the store", output)
        self.assertTrue(found, output)
        return int(found[1]), int(found[2]) - int(found[1])

    @contextmanager
    def edited(self, name, pattern, replacement):
        text = (self.tree / name).read_text()
        changed, count = re.subn(pattern, replacement, text, count=1)
        self.assertEqual(count, 1, name)
        (self.tree / name).write_text(changed)
        try:
            yield
        finally:
            (self.tree / name).write_text(text)

    def test_a_fresh_clone_elsewhere_compiles_nothing_and_has_the_same_tally(self):
        clone = self.scratch / "second"
        shutil.copytree(self.tree, clone, ignore=shutil.ignore_patterns("build"))
        output = self.run_module(*TRACK, tree=clone)
        self.assertEqual(self.served_and_run(self.first)[0], 0)
        self.assertEqual(self.served_and_run(output)[1], 0)
        self.assertRegex(output, r"\n\d+ passed, 0 failed\n$")
        self.assertEqual(output.splitlines()[-1], self.first.splitlines()[-1])
        self.assertEqual(self.served_and_run(self.run_module(*PROVE, tree=clone))[1], 0)
        self.assertEqual(list(clone.glob("build/**/*.o")), [])

    def test_a_changed_kernel_fails_every_time(self):
        prove = ("harness.prove", "compact", "sha256_blocks", "--scheme", "sha2")
        self.assertRegex(self.run_module(*prove), r"tkem_sha256_blocks .*proved")
        with self.edited("asm/common/sha2/sha256_blocks.S", "0x428a2f98", "0x428a2f99"):
            for _ in range(2):
                self.assertRegex(self.run_module(*prove), r"tkem_sha256_blocks .*FAILED")
            self.assertRegex(self.run_module(*TRACK), r"passed, [1-9]\d* failed")

    def test_a_changed_caller_fails(self):
        with self.edited("c/common/stack.h", r"tkem_wipe_stack\(tkem_depth\)", "(void)0"):
            output = self.run_module(*TRACK)
        self.assertRegex(output, r"passed, [1-9]\d* failed")
        self.assertGreater(self.served_and_run(output)[0], 0)  # the kernels are as they were

    def test_a_changed_check_runs(self):
        fault = r'\1    raise Violation("a new rule")\n'
        with self.edited("harness/verify/kernels.py", r"(def check_kernel.*\n)", fault):
            self.assertIn("a new rule", self.run_module(*TRACK))

    def test_changed_rows_and_contracts_run_and_spare_the_rest(self):
        with self.edited("harness/schemes/sha2.py", r"\Z", "# changed\n"):
            self.assertEqual(self.served_and_run(self.run_module(*PROVE)), (1, 1))
        with self.edited("gen/families/bytes/wiping/contracts.py", r"\Z", "# changed\n"):
            self.assertEqual(self.served_and_run(self.run_module(*PROVE)), (0, 2))

    def test_another_compiler_is_not_served(self):
        (folder := self.scratch / "bin").mkdir()
        real = shutil.which("arm-none-eabi-gcc")
        (wrapper := folder / "arm-none-eabi-gcc").write_text(
            f'#!/bin/sh\n[ "$1" = --version ] && echo patched\nexec {real} "$@"\n'
        )
        wrapper.chmod(0o755)
        self.assertEqual(self.served_and_run(self.run_module(*PROVE, path=f"{folder}:"))[0], 0)

    def test_another_scheme_s_change_and_a_comment_cost_no_proof(self):
        with (
            self.edited("c/lms/lms_tree.c", r"\Z", "int tkem_unrelated(void);\n"),
            self.edited("harness/schemes/lms.py", r"\Z", "# changed\n"),
            self.edited("gen/families/lms/contracts.py", r"\Z", "# changed\n"),
            self.edited("c/sha2/sha2_stream.c", r"\A", "/* changed */\n"),
        ):
            self.assertEqual(self.served_and_run(self.run_module(*PROVE))[1], 0)


class Keys(unittest.TestCase):
    def test_a_label_counts_for_the_schemes_that_compile_it(self):
        def relabelled(path):
            content = path.read_bytes()
            is_hmac = path.parent.name == "hmac"
            return re.sub(rb'(DECLASSIFY\w*\(\s*")', rb"\1x", content) if is_hmac else content

        labels = keys.labels.__wrapped__
        before = labels("hmac"), labels("lms")
        with patch.object(store, "_content", relabelled):
            self.assertNotEqual(labels("hmac"), before[0])
            self.assertEqual(labels("lms"), before[1])

    def test_a_vector_counts_for_its_scheme_wherever_its_file_lies(self):
        def key(scheme, label, text):
            op = next(iter(checks_of("sha2").readers))
            return keys.vectors(scheme, [Vector(label, {"op": op, "msg": text})])

        self.assertEqual(key("sha2", "here", "00"), key("sha2", "there", "00"))
        self.assertNotEqual(key("sha2", "here", "00"), key("sha2", "here", "01"))
        self.assertEqual(key("lms", "here", "00"), key("lms", "here", "01"))


class Filter(unittest.TestCase):
    def test_an_unknown_scheme_gets_the_valid_ones(self):
        for target in ("check", "verify", "prove", "depths"):
            done = subprocess.run(
                ["make", target, "SCHEME=lmss"], cwd=ROOT, text=True, capture_output=True
            )
            self.assertRegex(done.stderr, "unknown SCHEME 'lmss'; valid schemes: .* lms ")
            self.assertNotEqual(done.returncode, 0)
