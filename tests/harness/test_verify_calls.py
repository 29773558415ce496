"""The checks of whole calls pass a sound caller, and catch each kind of broken one."""

import subprocess
import tempfile
import unittest
from pathlib import Path

from harness.emulator.image import Image
from harness.host.errors import HarnessError
from harness.host.paths import ROOT
from harness.verify.marks import LABEL
from harness.verify.operations import (
    check_call,
    check_marks_on_inverted_secrets,
    require_same_outputs,
)
from harness.verify.rows import Given, Out, Reveals, Row, public_out
from harness.verify.scheme_checks import checks_of, scheme_names
from harness.verify.tracker import Tracker
from harness.verify.values import Values, as_answer
from tests.support import CROSS_GCC

CALLER = """
#include "common/secrets.h"

static TKEM_NOINLINE int work(uint8_t *out, const uint8_t *key) {{
    volatile uint8_t scratch[200];
    for (int i = 0; i < 200; i++) scratch[i] = key[i % 8];
    for (int i = 0; i < {written}; i++) out[i] = scratch[i] + 1;
    uint32_t verdict = scratch[0];
    {decide};
}}

int tkem_probe(uint8_t *out, const uint8_t *key) {{
    {probe};
    int status = work(out, key);
    {wipe};
    return status;
}}
"""
SOUND = {
    "written": 8,
    "decide": 'TKEM_DECLASSIFY("verdict", &verdict, 4); while (verdict--) scratch[1] = 0; return 0',
    "probe": "tkem_probe_stack(448)",
    "wipe": "tkem_wipe_stack(448)",
}
KEY = Given(bytes(range(3, 11)), arbitrary=True)
VERDICT = Reveals("verdict", lambda call: [bytes([call.before[1][0], 0, 0, 0])])
ROW = Row("probe", Out("out", 8), KEY, returns=0, reveals=[VERDICT])
LIBRARY = ("asm/common/bytes/bytes_wiping.S",)


def check(row=ROW, **changes):
    with tempfile.TemporaryDirectory() as folder:
        source, elf = Path(folder) / "caller.c", Path(folder) / "caller.elf"
        source.write_text(CALLER.format(**SOUND | changes))
        flags = ["-O2", "-g", "-ffreestanding", "-Ic", "-DTKEM_PROFILE_FAST", "-nostdlib"]
        command = [*CROSS_GCC, *flags, "-Tldscripts/library.ld", source, *LIBRARY, "-o", elf]
        subprocess.run(command, cwd=ROOT, check=True)
        tracker = Tracker(Image(elf))
        args = Values(tracker.machine, (1,)).arguments(row)
        check_marks_on_inverted_secrets(tracker, row, args)
        check_call(tracker, row, args)
    return as_answer(row, args)


class Calls(unittest.TestCase):
    def test_a_sound_caller_passes(self):
        self.assertEqual(check().args[0].after, bytes(range(4, 12)))

    def test_broken_callers_are_caught(self):
        keep = '; __asm__ volatile("{}" :: "r"(key) : "r12", "cc")'.format
        for complaint, changes in (
            ("leaves a secret in r", {"wipe": ""}),
            ("secret bytes on the dead stack", {"wipe": "tkem_wipe_stack(128)"}),
            # This covers the frames, but not an interrupt's below them.
            (r"on the dead stack, 26\d to 4", {"wipe": "tkem_wipe_stack(248)"}),
            ("can leap over a stack guard, at work", {"probe": ""}),
            ("can leap over a stack guard, at work", {"probe": "tkem_probe_stack(96)"}),
            ("leaves a secret in r12", {"wipe": SOUND["wipe"] + keep("ldr r12, [%0]")}),
            (
                "branch depends on a secret",
                {"decide": "while (verdict--) scratch[1] = 0; return 0"},
            ),
            (r"out\[7\] is left undefined", {"written": 7}),
            ("returned -1, not 0", {"decide": SOUND["decide"] + " - 1"}),
        ):
            with self.subTest(changes), self.assertRaisesRegex(HarnessError, complaint):
                check(**changes)

    def test_a_mark_must_hold_the_value_that_it_names(self):
        mark = 'TKEM_DECLASSIFY("verdict", &verdict, 4);\n'
        for complaint, code in (
            (r"from byte 1 on \[fb0000\]", f"verdict |= key[1] << 8; {mark}"),
            # This bit is 0 in the key that the row gives.
            (r"from byte 1 on \[010000\]", f"verdict |= (key[1] & 1) << 8; {mark}"),
            ("0 bytes where 4 are due", ""),
            ("8 bytes where 4 are due", mark * 2),
            ('may not declassify "all"', f'{mark} TKEM_DECLASSIFY("all", out, 8);\n'),
            ("has no label", f'{mark} __asm__ volatile("pld [%0, %1]" :: "r"(out), "r"(8));'),
        ):
            with self.subTest(code), self.assertRaisesRegex(HarnessError, complaint):
                check(decide=f"{code} return 0")

    def test_a_call_may_mark_several_values_a_varying_number_of_times(self):
        code = """TKEM_DECLASSIFY("verdict", &verdict, 4);
            for (; verdict; verdict--)
                TKEM_DECLASSIFY("last byte",
                                out + 7, 1);
            return 0"""
        repeated = Reveals("last byte", lambda call: [call.after[0][7:]] * call.before[1][0])
        check(Row("probe", Out("out", 8), KEY, returns=0, reveals=[VERDICT, repeated]), decide=code)

    def test_a_public_output_may_not_hold_a_secret_even_for_a_moment(self):
        borrows = "*(volatile uint8_t *)out = key[1]; out[0] = scratch[0] + 1; " + SOUND["decide"]
        row = Row("probe", public_out("out", 8), KEY, returns=0, reveals=[VERDICT])
        check(row)
        check(decide=borrows)
        with self.assertRaisesRegex(HarnessError, "a public output held a secret"):
            check(row, decide=borrows)

    def test_an_error_must_zero_the_outputs(self):
        with self.assertRaisesRegex(HarnessError, "does not zero its output"):
            check(Row("probe", Out("out", 8), KEY, returns=-1), decide="return -1")

    def test_a_wrong_result_is_caught(self):
        wrong = check(decide="out[7]++; " + SOUND["decide"])
        with self.assertRaisesRegex(HarnessError, "out differs"):
            require_same_outputs(ROW, wrong, check())

    def test_the_source_marks_only_what_the_rows_allow(self):
        rows = [row for scheme in scheme_names() for row in checks_of(scheme).rows]
        allowed = {reveals.label for row in rows for reveals in row.reveals}
        text = "".join(path.read_text() for path in (ROOT / "c").rglob("*.[ch]"))
        self.assertEqual(set(LABEL.findall(text)), allowed)
