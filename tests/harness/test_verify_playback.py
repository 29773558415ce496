"""Known answers that are played on a target catch what results in the emulator hide."""

import tempfile
import unittest
from pathlib import Path

from harness.host import firmware
from harness.host.errors import HarnessError
from harness.verify.answers import Answer, Carried, Exchange
from harness.verify.builds import BIG_ENDIAN, portable_program, sanitized
from harness.verify.header import Prototype
from harness.verify.playback import Player

PROBE = {"tkem_probe": Prototype(False, ("char *out", "const char *in"))}
COPIED = Answer("a copy", "tkem_probe", (Exchange(bytes(4), b"abcd"), Exchange(b"abcd", b"abcd")))
PARKS_BELOW_SP = """__asm__ volatile(
    "ldr r2, [%1]; str r2, [sp, #-8]; movw r3, #9999; 1: subs r3, #1; bne 1b;"
    "ldr r2, [sp, #-8]; str r2, [%0]" :: "r"(out), "r"(in) : "r2", "r3", "cc", "memory")"""


class Playback(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.player = Player(PROBE)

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

    def test_a_struct_passes_from_call_to_call(self):
        sources = self.sources("on_host.c", "for (int i = 0; i < 4; i++) out[i] = in[i]")
        program, (out, source) = sanitized(self.folder / "program", *sources), COPIED.args
        store = Answer("store", "tkem_probe", (Carried("one", 4), source))
        loads = [Answer(name, "tkem_probe", (out, Carried(name, 4))) for name in ("one", "other")]
        with self.assertRaisesRegex(HarnessError, r"wrong result on the host \(other\)"):
            self.player.on_host(program, [store, *loads])

    def test_ten_arguments(self):
        parameters = ("char *out", *(f"size_t n{n}" for n in range(9)))
        player = Player({"tkem_probe": Prototype(True, parameters)})
        sources = player.sources(self.folder, "on_host.c")
        body = "*out = (char)n8; return (int)(n0 + n1 + n2 + n3 + n4 + n5 + n6 + n7);"
        probe = (
            f"#include <stddef.h>\nstatic int tkem_probe({', '.join(parameters)}) {{ {body} }}\n"
        )
        sources[-1].write_text(probe + sources[-1].read_text())
        answer = Answer("sum", "tkem_probe", (Exchange(b"\0", b"\x08"), *range(9)), returns=28)
        player.on_host(sanitized(self.folder / "program", *sources), [answer])

    def on_big_endian(self, body):
        sources = self.sources("on_big_endian.c", body)
        self.player.on_big_endian(
            portable_program(BIG_ENDIAN, self.folder / "program", *sources), [COPIED]
        )

    def test_a_big_endian_target_catches_a_word_that_is_read_as_bytes(self):
        word = "unsigned word = in[0] | in[1] << 8 | in[2] << 16 | in[3] << 24;"
        loop = "for (int i = 0; i < 4; i++) out[i] ="
        self.on_big_endian(f"{word} {loop} (char)(word >> 8 * i)")
        with self.assertRaisesRegex(HarnessError, "wrong result on a big-endian target"):
            self.on_big_endian(f"{word} {loop} ((char *)&word)[i]")
