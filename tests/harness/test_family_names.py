"""Former names of families open stored results, and do nothing else."""

import io
import unittest
from contextlib import redirect_stderr
from unittest import mock

from gen.__main__ import main
from gen.core.catalog import families
from gen.core.former_families import CURRENT_NAMES


def check_generated(family):
    with mock.patch("sys.argv", ["gen", "--check", family]), redirect_stderr(io.StringIO()):
        return main()


class FormerNames(unittest.TestCase):
    def test_each_leads_to_a_family_and_hides_none(self):
        self.assertLessEqual(set(CURRENT_NAMES.values()), set(families()))
        self.assertEqual(CURRENT_NAMES.keys() & families().keys(), set())

    def test_the_generator_takes_only_current_names(self):
        self.assertEqual(check_generated(CURRENT_NAMES["blocks"]), 0)
        for former, current in CURRENT_NAMES.items():
            with self.assertRaisesRegex(SystemExit, f"unknown family {former}; valid: .*{current}"):
                check_generated(former)
