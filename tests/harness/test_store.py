"""The store of verdicts and figures, apart from its users."""

import os
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import Mock, patch

from harness.host import store
from harness.host.errors import HarnessError


class Store(unittest.TestCase):
    def setUp(self):
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.home = self.scratch / "store"
        self.enterContext(patch.dict(os.environ, {store.VARIABLE: str(self.home)}))

    def test_a_result_is_computed_once_and_has_one_form(self):
        compute = Mock(return_value=(1, {"a": None}))
        for _ in range(2):
            self.assertEqual(store.remembered("kind", ["key"], compute), [1, {"a": None}])
        compute.assert_called_once()

    def test_kinds_and_the_borders_of_parts_count(self):
        asked = [("a", ["b", "c"]), ("a", ["bc"]), ("ab", ["c"]), ("b", ["b", "c"])]
        for number, (kind, parts) in enumerate(asked):
            self.assertEqual(store.remembered(kind, parts, Mock(return_value=number)), number)

    def test_a_failure_is_not_kept(self):
        with self.assertRaises(HarnessError):
            store.remembered("kind", [], Mock(side_effect=HarnessError))
        store.remembered("kind", [], lambda: False)
        store.remembered("kind", [], lambda: ["a fault"], passed=lambda faults: not faults)
        self.assertFalse(self.home.exists())

    def test_a_path_stands_for_its_content_wherever_it_lies(self):
        one, other = self.scratch / "one", self.scratch / "other"
        for home in (one, other):
            home.mkdir()
            (home / "file").write_text("text")
        self.assertEqual(store.digest([one, one / "file"]), store.digest([other, other / "file"]))
        (other / "file").write_text("test")
        self.assertNotEqual(store.digest([one]), store.digest([other]))

    def test_a_damaged_entry_is_absent(self):
        store.keep("kind", "other", 1)
        (other,) = self.home.glob("*/*")
        store.keep("kind", "key", 1234567)
        (entry,) = set(self.home.glob("*/*")) - {other}
        whole = entry.read_bytes()
        flipped = whole[:-12] + bytes([whole[-12] ^ 1]) + whole[-11:]
        for damaged in (b"", whole[:-1], flipped, bytes(len(whole)), other.read_bytes()):
            entry.write_bytes(damaged)
            self.assertRaises(KeyError, store.recall, "kind", "key")

    def test_writers_side_by_side_leave_a_whole_entry(self):
        def write_and_read(number):
            store.keep("kind", "key", [number] * 5000)
            return len(set(store.recall("kind", "key")))

        with ThreadPoolExecutor(4) as pool:
            self.assertEqual(set(pool.map(write_and_read, range(40))), {1})

    def test_the_size_is_bounded(self):
        with patch.object(store, "MOST_BYTES", 256 * 4096):
            for number in range(600):
                store.keep("kind", str(number), number)
        self.assertLessEqual(len(list(self.home.glob("*/*"))), 256)

    def test_it_can_be_off_or_unwritable(self):
        self.home.write_text("a file in the folder's place")
        for setting in ("off", str(self.home)):
            os.environ[store.VARIABLE], compute = setting, Mock(return_value=1)
            self.assertEqual([store.remembered("kind", [], compute) for _ in range(2)], [1, 1])
            self.assertEqual(compute.call_count, 2)

    def test_the_default_is_the_cache_folder(self):
        os.environ.update({store.VARIABLE: "", "XDG_CACHE_HOME": str(self.scratch)})
        self.assertEqual(store.folder(), self.scratch / "thumbkem")
