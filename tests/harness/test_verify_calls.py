"""The checks of whole calls pass a sound caller, and catch each kind of broken one."""

import contextlib
import io
import re
import tempfile
import unittest
from pathlib import Path

from harness.host import firmware
from harness.host.errors import HarnessError
from harness.host.paths import ROOT
from harness.verify import calls
from harness.verify.answers import Answer, Exchange, from_vectors
from harness.verify.builds import sanitized
from harness.verify.calls import Given, Out, Revealed, Row
from harness.verify.operations import check_call, require_same_outputs
from harness.verify.playback import Player
from harness.verify.tracker import Tracker
from harness.verify.values import Values, as_answer
from tests.support import link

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
    int status = work(out, key);
    {wipe};
    return status;
}}
"""
SOUND = {
    "written": 8,
    "decide": 'TKEM_DECLASSIFY("verdict", &verdict, 4); while (verdict--) scratch[1] = 0; return 0',
    "wipe": "TKEM_WIPE_STACK(256)",
}
KEY = Given(bytes(range(3, 11)))
ROW = Row("probe", Out("out", 8), KEY, returns=0, reveals=Revealed("verdict", 4))


def check(row=ROW, **changes):
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / "caller.c"
        source.write_text(CALLER.format(**SOUND | changes))
        flags = ["-O2", "-ffreestanding", f"-I{ROOT}/c", "-DTKEM_PROFILE_FAST"]
        wiping = (ROOT / "asm/common" / name for name in ("bytes/bytes_wiping.S", "tuning_mark.S"))
        tracker = Tracker(link(source, *wiping, flags=flags))
    args = Values(tracker.machine, (1,)).arguments(row)
    check_call(tracker, row, args)
    return as_answer(row, args)


class Calls(unittest.TestCase):
    def test_a_sound_caller_passes(self):
        self.assertEqual(check().args[0].after, bytes(range(4, 12)))

    def test_broken_callers_are_caught(self):
        keep = '; __asm__ volatile("{}" :: "r"(key) : "r12", "cc")'.format
        for complaint, changes in (
            ("secret bytes on the dead stack", {"wipe": ""}),
            ("secret bytes on the dead stack", {"wipe": "TKEM_WIPE_STACK(128)"}),
            ("leaves a secret in r12", {"wipe": SOUND["wipe"] + keep("ldr r12, [%0]")}),
            (
                "branch depends on a secret",
                {"decide": "while (verdict--) scratch[1] = 0; return 0"},
            ),
            (r"but marks \[8\] bytes", {"decide": 'TKEM_DECLASSIFY("all", out, 8); return 0'}),
            (r"out\[7\] is left undefined", {"written": 7}),
            ("returned -1, not 0", {"decide": "return -1"}),
        ):
            with self.subTest(changes), self.assertRaisesRegex(HarnessError, complaint):
                check(**changes)

    def test_an_error_must_zero_the_outputs(self):
        with self.assertRaisesRegex(HarnessError, "does not zero its output"):
            check(Row("probe", Out("out", 8), KEY, returns=-1), decide="return -1")

    def test_a_wrong_result_is_caught(self):
        wrong = check(decide="out[7]++; " + SOUND["decide"])
        with self.assertRaisesRegex(HarnessError, "out differs"):
            require_same_outputs(ROW, wrong, check())

    def test_the_source_marks_only_what_the_table_allows(self):
        allowed = {row.reveals.what for row in calls.table() if row.reveals}
        text = "".join(path.read_text() for path in (ROOT / "c").rglob("*.[ch]"))
        self.assertEqual(set(re.findall(r'TKEM_DECLASSIFY\("([^"]*)"', text)), allowed)


COPY = Row("probe", Out("out", 4), Given(bytes(4)))
COPIED = Answer("a copy", "tkem_probe", (Exchange(bytes(4), b"abcd"), Exchange(b"abcd", b"abcd")))
PARKS_BELOW_SP = """__asm__ volatile(
    "ldr r2, [%1]; str r2, [sp, #-8]; movw r3, #9999; 1: subs r3, #1; bne 1b;"
    "ldr r2, [sp, #-8]; str r2, [%0]" :: "r"(out), "r"(in) : "r2", "r3", "cc", "memory")"""


class Playback(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.player = Player([COPY])

    def sources(self, platform_file, body):
        sources = self.player.sources(self.folder, platform_file)
        probe = f"static void tkem_probe(char *out, const char *in) {{ {body}; }}\n"
        sources[-1].write_text(probe + sources[-1].read_text())
        return sources

    def test_an_interrupt_destroys_data_below_sp(self):
        sources = self.sources("on_board.c", PARKS_BELOW_SP)
        elf = firmware.build(*sources, profile="compact", BUILD=str(self.folder))
        self.player.on_board(elf, [COPIED], interrupted=False)
        with self.assertRaisesRegex(HarnessError, "wrong result under interrupts"):
            self.player.on_board(elf, [COPIED], interrupted=True)

    def on_host(self, body):
        sources = self.sources("on_host.c", f"for (int i = 0; i < 4; i++) {body}")
        self.player.on_host(sanitized(self.folder / "program", *sources), [COPIED])

    def test_the_sanitizers_catch_what_results_hide(self):
        self.on_host("out[i] = in[i]")
        for complaint, body in (
            ("wrong result on the host", "out[i] = in[0]"),
            ("heap-buffer-overflow", "out[i + 1] = out[i] = in[i]"),
            ("shift", "out[i] = (char)(in[i] + (in[i] << 30 == 1))"),
        ):
            with self.subTest(complaint), self.assertRaisesRegex(HarnessError, complaint):
                self.on_host(body)

    def test_bad_vectors_are_refused(self):
        with self.assertRaisesRegex(HarnessError, "holds no test vector"):
            from_vectors(self.folder)
        for line in ('{"op": "x25519"}', '{"op": 13}', "{", "[]"):
            (self.folder / "bad.jsonl").write_text(f"\n{line}\n")
            with self.subTest(line), self.assertRaisesRegex(HarnessError, "bad.jsonl, line 2"):
                from_vectors(self.folder)

    def test_operations_that_are_not_offered_are_skipped_with_one_notice(self):
        lines = '{"op": "rot13"}\n{"op": "sha3_256", "msg": "", "out": "00"}\n{"op": "rot47"}\n'
        (self.folder / "mixed.jsonl").write_text(lines)
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            answers = from_vectors(self.folder)
        self.assertEqual([answer.function for answer in answers], ["tkem_sha3_256"])
        notice = "mixed.jsonl: skipped 2 cases; the library does not offer rot13, rot47\n"
        self.assertEqual(printed.getvalue(), notice)
