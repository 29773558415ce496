"""The schemes' files of checks: their rows and test vectors. No other file names a scheme."""

import contextlib
import hashlib
import io
import re
import tempfile
import unittest
from pathlib import Path

from gen.core.catalog import schemes
from harness.host.errors import HarnessError
from harness.host.paths import ROOT
from harness.verify import vectors
from harness.verify.header import error
from harness.verify.plan import make_plan
from harness.verify.rows import In, InOut, Out, OutStruct, Row, Scope, select
from harness.verify.scheme_checks import require_a_row_for_each_call, require_declared, scheme_names
from harness.verify.vectors import Call, Computed, Vector
from tests.support import machine


class Files(unittest.TestCase):
    def test_every_scheme_has_a_file_and_every_call_a_row(self):
        self.assertEqual(scheme_names(), sorted(schemes()))
        require_a_row_for_each_call(scheme_names())
        with self.assertRaisesRegex(HarnessError, "no row for .*tkem_xwing_decaps"):
            require_a_row_for_each_call(set(scheme_names()) - {"xwing"})

    def test_a_row_must_fit_the_header(self):
        require_declared(Row("wipe", 0, 0))
        for row in (Row("wipe", 0), Row("wipe", 0, 0, returns=0), Row("wiped", 0, 0)):
            with self.assertRaisesRegex(HarnessError, f"disagree on {row.function}"):
                require_declared(row)

    def test_the_released_errors_keep_their_values(self):
        self.assertEqual(
            [error(name) for name in ("RNG", "PUBLIC_KEY", "SECRET_KEY")], [-1, -2, -3]
        )
        with self.assertRaisesRegex(HarnessError, "no error TKEM_ERR_PUBLIC"):
            error("PUBLIC")

    def test_the_tools_name_no_scheme(self):
        name = re.compile(rf"\b(tkem_)?({'|'.join(map('-?'.join, schemes()))})", re.IGNORECASE)
        paths = [ROOT / "mk/verify.mk", ROOT / "mk/prove.mk"]
        for folder in ("verify", "prove"):
            paths += (
                p for glob in ("*.py", "*.[ch]") for p in (ROOT / "harness" / folder).rglob(glob)
            )
        for path in paths:
            # Python's hashes are tools here, and a vector may give the hash of any output.
            text = re.sub(r"hashlib\.\w+|(?<!tkem_)sha3_256|SHA3-256", "", path.read_text())
            self.assertIsNone(name.search(text), path)

    def test_a_row_that_is_run_brings_along_those_that_fill_its_structs(self):
        rows = [
            Row("unused", OutStruct("s", "t")),
            Row("bytes", Out("b", 1)),
            Row("fill", OutStruct("s", "t")),
            Row("update", InOut("s")),
            Row("use", In("s"), In("b"), scope=Scope.CORE),
            Row("later", InOut("s")),
        ]
        self.assertEqual(select(rows, [Scope.CORE]), set(rows[2:5]))


class Vectors(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_bad_vectors_are_refused(self):
        with self.assertRaisesRegex(HarnessError, "holds no test vector"):
            vectors.load(self.folder, ["x25519"])
        for line in ('{"op": "x25519"}', '{"op": "x25519", "out": "g"}', '{"op": 13}', "{", "[]"):
            (self.folder / "bad.jsonl").write_text(f"\n{line}\n")
            with self.subTest(line), self.assertRaisesRegex(HarnessError, "bad.jsonl, line 2"):
                make_plan("x25519", vectors.load(self.folder, ["x25519"]))

    def test_operations_that_are_not_offered_are_skipped_with_one_notice(self):
        lines = '{"op": "rot13"}\n{"op": "x25519"}\n{"op": "rot47"}\n'
        (self.folder / "mixed.jsonl").write_text(lines)
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            cases = vectors.load(self.folder, ["x25519"])
        self.assertEqual([case["op"] for case in cases], ["x25519"])
        notice = "mixed.jsonl: skipped 2 cases; the library does not offer rot13, rot47\n"
        self.assertEqual(printed.getvalue(), notice)

    def test_an_output_may_feed_the_next_call_or_be_known_by_its_hash(self):
        def read(case):
            inner = Computed(64)
            yield Call("sha3_512", inner, case.given("msg"), 1)
            yield Call("shake128", case.hashed("out_sha3", 99), 99, inner, 64)

        def answers(out):
            fields = {"msg": "00", "out_sha3": hashlib.sha3_256(out).hexdigest()}
            return vectors.answers_of(Vector("a case", fields), read, lambda: machine("fast"))

        inner = hashlib.sha3_512(b"\0").digest()
        first, second = answers(out := hashlib.shake_128(inner).digest(99))
        self.assertNotEqual(first.args[0].before, inner)
        self.assertEqual((first.args[0].after, second.args[2].before), (inner, inner))
        self.assertEqual(second.args[0].after, out)
        with self.assertRaisesRegex(HarnessError, r"tkem_shake128 gives a wrong result \(a case"):
            answers(out[::-1])
