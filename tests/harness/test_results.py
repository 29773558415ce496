"""The results files, and the gates, tables and plots that are made from them."""

import io
import json
import re
import shutil
import tempfile
import unittest
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from pathlib import Path
from unittest import mock

from gen.core.targets import EVERY_PROFILE, Above, Speed
from harness.bench import __main__ as command
from harness.bench import gates, peers, plots, results, tables
from harness.host.errors import HarnessError

OPERATION = ("schemes", "ML-KEM-768", "operations", "decaps")
KERNEL = ("kernels", "tkem_keccak_f1600", "assembly")


class ResultsTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(results.FOLDER, self.folder, dirs_exist_ok=True)
        self.committed = results.load("fast")

    def changed(self, *keys, to):
        """The committed results of fast, with `to` applied to one value."""
        content = holder = json.loads(results.to_json(self.committed))
        for key in keys[:-1]:
            holder = holder[key]
        holder[keys[-1]] = to(holder[keys[-1]])
        (self.folder / "fast.json").write_text(json.dumps(content))
        return results.load("fast", self.folder)

    def verdicts(self, fresh, targets):
        return gates.against_targets(fresh, peers.load(), [targets])

    def test_committed_markdown_follows_from_the_json(self):
        text = tables.markdown(results.load_present(), peers.load())
        self.assertEqual((results.FOLDER / "README.md").read_text(), text)

    def test_plots_are_repeatable_and_the_committed_ones_current(self):
        def labels(svg):
            return re.findall(rb">([^<]*)</text>", svg)

        drawn = plots.draw(results.FOLDER)
        self.assertTrue(drawn == plots.draw(self.folder))
        decaps = self.committed.operations()["ML-KEM-768/decaps"].cycles.median
        self.assertIn(f"{decaps / 1000:,.0f}".encode(), labels(drawn["cycles.svg"]))
        for name, svg in drawn.items():
            committed = (results.FOLDER / name).read_bytes()
            self.assertEqual(labels(committed), labels(svg), f"{name}: run `make report`")

    def test_tables_of_any_one_profile(self):
        for profile, figures in results.load_present().items():
            text = tables.terminal({profile: figures}, [profile], peers.load())
            decaps = figures.operations()["ML-KEM-768/decaps"].cycles.median
            speed_up = f"{670_802 / decaps:.2f}x"
            self.assertRegex(text, f"ML-KEM-768 decaps +{decaps:,} +{speed_up} +670,802 +pqm4")
            encaps = figures.operations()["X-Wing/encaps"].cycles.median
            self.assertRegex(text, f"X-Wing encaps +{encaps / 168e6 * 1000:.2f}\n")

    def test_unreadable_files(self):
        with self.assertRaisesRegex(HarnessError, "has format 2; this version reads format 1"):
            self.changed("format", to=lambda _: 2)
        with self.assertRaisesRegex(HarnessError, "decaps: stack_bytes is not of type int"):
            self.changed(*OPERATION, "stack_bytes", to=str)
        (self.folder / "fast.json").write_text('{"format": 1, "prof')
        with self.assertRaisesRegex(HarnessError, "fast.json is not JSON"):
            plots.draw(self.folder)
        (self.folder / "fast.json").unlink()
        with self.assertRaisesRegex(HarnessError, "fast.json is missing: run `make bench`"):
            plots.draw(self.folder)

    def test_a_failed_write_changes_nothing(self):
        before = {path: path.read_bytes() for path in self.folder.iterdir()}
        with self.assertRaisesRegex(HarnessError, "cannot write"):
            results.write_files(self.folder, {"fast.json": b"new", "no/such/folder": b"new"})
        self.assertEqual({path: path.read_bytes() for path in self.folder.iterdir()}, before)

    def test_a_regression_is_more_than_half_a_percent(self):
        for keys, name in (
            ((*OPERATION, "cycles", "median"), "ML-KEM-768/decaps/cycles"),
            ((*OPERATION, "stack_bytes"), "ML-KEM-768/decaps/stack"),
            (("schemes", "X25519", "flash_bytes"), "X25519/flash"),
            ((*KERNEL, "cycles", "median"), "tkem_keccak_f1600/cycles"),
        ):
            with self.subTest(name):
                within = self.changed(*keys, to=lambda n: n * 1004 // 1000)
                self.assertEqual(list(gates.regressions(within, self.committed)), [])
                beyond = self.changed(*keys, to=lambda n: n * 1006 // 1000 + 1)
                self.assertIn(name, next(gates.regressions(beyond, self.committed)))

    def test_another_compiler_is_held_only_to_the_kernels(self):
        other = results.Provenance("another cc", self.committed.provenance.flags)
        for keys, complaints in ((OPERATION, 0), (KERNEL, 1)):
            slower = self.changed(*keys, "cycles", "median", to=lambda n: 2 * n)
            found = gates.regressions(replace(slower, provenance=other), self.committed)
            self.assertEqual(len(list(found)), complaints)

    def test_a_figure_cannot_just_vanish(self):
        found = gates.regressions(replace(self.committed, kernels={}), self.committed)
        self.assertIn("no longer measured", next(found))

    def test_each_kind_of_target_fails_just_past_its_limit(self):
        base = self.committed.figures()["ML-KEM-512/stack"]
        struct = self.committed.struct_bytes["tkem_shake"]
        median, stack = ("cycles", "median"), ("stack_bytes",)
        encaps = Speed("pqm4 m4fspeed", 1.0, "ML-KEM-768/encaps/cycles")
        for keys, rule, limit, others in (
            (median, {"ML-KEM-768/decaps/cycles": 700_000}, 700_000, 0),
            (median, {"*-768/d*/cycles": Speed("pqm4 m4fspeed", 2.0)}, 335_401, 0),
            (median, {"ML-KEM-768/decaps/cycles": encaps}, 623_697, 0),
            (stack, {"ML-KEM-768/stack": Above("ML-KEM-512/stack", 9000)}, base + 9000, 0),
            (stack, {"ML-KEM-768/decaps/stack + tkem_shake/bytes": 9000}, 9000, struct),
        ):
            for value in (limit, limit + 1):
                with self.subTest(rule, value=value):
                    fresh = self.changed(*OPERATION, *keys, to=lambda _, n=value - others: n)
                    (verdict,) = self.verdicts(fresh, {"fast": rule})
                    self.assertEqual((verdict.limit, verdict.missed), (limit, value > limit))

    def test_a_mistyped_target_is_an_error(self):
        for rules, cause in (
            ({"fast": {"ML-KEM-769/stack": 1}}, "no figure ML-KEM-769"),
            ({"fast": {"X25519/stack + nothing": 1}}, "no figure X25519/stack . nothing"),
            ({"fats": {"ML-KEM-768/stack": 1}}, "not a profile"),
            ({EVERY_PROFILE: {"X25519/stack": Speed("nobody", 1.0)}}, "cannot apply"),
        ):
            with self.subTest(cause), self.assertRaisesRegex(HarnessError, cause):
                self.verdicts(self.committed, rules)

    def test_the_check_fails_on_a_missed_target_even_if_it_is_committed(self):
        for stack_bytes, status in ((4300, 0), (4301, 1)):
            fresh = self.changed(*OPERATION, "stack_bytes", to=lambda _, n=stack_bytes: n)
            with (
                mock.patch.object(command, "measure", return_value=fresh),
                redirect_stdout(io.StringIO()),
                redirect_stderr(io.StringIO()) as complaints,
            ):
                self.assertEqual(command.check(["fast"], self.folder), status)
        self.assertIn("ML-KEM-768/stack is 4,301, 1 over 4,300", complaints.getvalue())
