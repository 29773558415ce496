"""The HAL of each board, and the runner's verdicts, under QEMU."""

import tempfile
import unittest
from pathlib import Path

from harness.host import boards, firmware, qemu
from harness.host.errors import HarnessError
from tests.support import make

# Does what the first byte on its serial port says.
PROBE = r"""
#include "hal.h"

static int initialized = 7;
static volatile int zeroed, ticks;

static void tick(void) { ticks++; }
static int deep(void) { volatile uint8_t frame[1000]; frame[0] = 1; return frame[0]; }
static int recurse(int n) { volatile int f[64]; f[0] = n; return n ? recurse(n + 1) + f[0] : 0; }
static void show(uint32_t value) { hal_print_number(value); hal_print("\n"); }

int main(void) {
    uint8_t bytes[8];
    int status;
    if (!hal_receive(bytes, 1, 500)) {
        bytes[0] = 0;
    }
    switch (bytes[0]) {
    case 'e': show(hal_receive(bytes, 8, 200)); hal_print_hex(bytes, 3); return 0;
    case 'a': return *(volatile int *)0x90000000;
    case 'u': __asm__ volatile("ldm %0, {r2, r3}" ::"r"(0x20000001) : "r2", "r3"); return 0;
    case 'o': return recurse(1);
    case 'x': return -3;
    case 'h': hal_print("so far\n"); /* fall through */
    case 's': for (;;) {}
    }
    show(initialized++ + zeroed);
    show(hal_stack_used(deep, &status) / 100 + status);
    show(hal_cycles_run());
    show(hal_random(NULL, bytes, 8) != 0);
    show(hal_clock_hz());
    hal_tick_start(5000, tick);
    while (ticks < 3) {}
    hal_tick_stop();
    return 0;
}
"""


class FirmwareTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.source = cls.folder / "probe.c"
        cls.source.write_text(PROBE)
        cls.elf = firmware.build(cls.source)

    def test_hal_of_each_board(self):
        # QEMU runs no cycle counter, and neither the PLL nor the generator of the STM32.
        expected = {"mps2-an386": ["0", "25000000"], "stm32f4discovery": ["1", "16000000"]}
        self.assertEqual(boards.platforms(), list(expected))
        for platform, ending in expected.items():
            with self.subTest(platform):
                lines = qemu.run(firmware.build(self.source, platform=platform), platform)
                self.assertEqual(lines, ["7", "11", "0", *ending])

    def test_a_board_has_its_own_tuning_at_the_path_that_the_manual_gives(self):
        commands = make("-nB", "firmware", "PROGRAM=speed", "PLATFORM=stm32f4discovery").stdout
        self.assertIn("build/fast/stm32f4discovery/speed.elf", commands)
        self.assertIn("-DTKEM_TUNE_STM32F4", commands)

    def test_receiving_stops_at_silence(self):
        self.assertEqual(qemu.run(self.elf, serial_input=b"e\x00\xff\x01"), ["3", "00ff01"])

    def test_each_failure_names_its_cause(self):
        for key, seconds, cause in (
            (b"a", 60, r"HardFault at pc main\+0x.*bad data address"),
            (b"u", 60, "HardFault.*unaligned access"),
            (b"o", 60, "HardFault, stack overflow"),
            (b"x", 60, "exit status -3"),
            (b"h", 3, "hung: no end within 3 s; its last output was 'so far'"),
            (b"s", 0.5, "printed nothing"),
        ):
            with self.subTest(cause), self.assertRaisesRegex(HarnessError, cause):
                qemu.run(self.elf, seconds=seconds, serial_input=key)

    def test_qemu_that_stops_is_quoted(self):
        with self.assertRaisesRegex(HarnessError, "printed nothing; QEMU said: .*absent.elf"):
            qemu.run(self.folder / "absent.elf")

    def test_compile_error_does_not_run_the_old_image(self):
        source = self.folder / "changing.c"
        source.write_text("int main(void) { return 0; }")
        self.assertEqual(qemu.run(firmware.build(source)), [])
        source.write_text("int main(void) { return undeclared; }")
        with self.assertRaisesRegex(HarnessError, "changing.c.*undeclared"):
            firmware.build(source)

    def test_wrong_settings_say_what_is_valid(self):
        for settings, cause in (
            (["PLATFORM=nucleo"], "valid platforms: mps2-an386 stm32f4discovery"),
            (["PROGRAM=sped"], "one of: menu speed stack test"),
            (["PLATFORM=stm32f4discovery", f"OPENCM3_DIR={self.folder}"], "not a built libopencm3"),
        ):
            with self.subTest(cause):
                done = make("firmware", *settings)
                self.assertNotEqual(done.returncode, 0)
                self.assertIn(cause, done.stdout)
