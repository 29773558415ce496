"""What an application finds after the bootloader, and where its vector table may lie."""

import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness.emulator.image import Image
from harness.emulator.machine import RETURN_ADDRESS, Machine, Memory
from harness.host import qemu
from harness.host.errors import HarnessError
from harness.host.paths import ROOT
from tests.support import CROSS_GCC, link
from tests.usage.secure_boot import (
    FOLDER,
    device,
    emulate,
    image_format,
    measure,
    signing_keys,
)

PROGRAMS, FIRMWARE = Path(__file__).with_name("hand_over"), ROOT / "harness/firmware"
HARD_FLOAT = "-mfloat-abi=hard", "-mfpu=fpv4-sp-d16"
APPLICATION, VTOR = 0x40200, "e000ed08"


class UnderQemu(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.keys = signing_keys.PairKeys.generate()
        cls.after_reset = state(qemu.run(cls.probe(0)))
        cls.binary = cls.folder / "probe.bin"
        objcopy = "arm-none-eabi-objcopy", "-O", "binary"
        subprocess.run([*objcopy, cls.probe(APPLICATION), cls.binary], check=True)

    @classmethod
    def compile(cls, *arguments):
        elf = cls.folder / "program.elf"
        subprocess.run([*CROSS_GCC, *HARD_FLOAT, "-nostdlib", *arguments, "-o", elf], check=True)
        return elf

    @classmethod
    def probe(cls, address):
        script = cls.folder / "probe.ld"
        script.write_text(f"SECTIONS {{ .text {address} : {{ *(.vectors) *(.text* .rodata*) }} }}")
        return cls.compile("-O1", "-T", script, PROGRAMS / "probe.c")

    def build(self, name, *edits):
        """The example, with these replacements in its memory.ld."""
        text = (FOLDER / "memory.ld").read_text()
        for old, new in edits:
            self.assertIn(old, text)
            text = text.replace(old, new)
        (script := self.folder / f"{name}.ld").write_text(text)
        settings = "pair", "compact", "stm32f4", f"BOOT_MEMORY={script}"
        return measure.build_with(self.keys.header(), *settings, name=name)

    def boot(self, built, application=None):
        signed = image_format.signed_part(
            (application or built / "application.bin").read_bytes(), 1
        )
        image = image_format.whole(signed, self.keys.sign(signed))
        return device.Device(built / "bootloader.elf").boot(image)

    def assert_as_after_reset(self, lines):
        self.assertGreater(len(self.after_reset), 100)
        found = state(lines).items() - self.after_reset.items()
        self.assertEqual(found, {(VTOR, f"{APPLICATION:08x}")})

    def test_the_application_finds_the_part_as_after_reset(self):
        self.assert_as_after_reset(self.boot(self.build("probed"), self.binary)[2:])

    def test_so_it_does_after_a_bootloader_with_interrupts_and_floats(self):
        sources = [*FIRMWARE.glob("*.[cS]"), FIRMWARE / "boards/mps2-an386/board.c"]
        sources += [FOLDER / "hand_over.c", PROGRAMS / "untidy.c"]
        scripts = FOLDER / "memory.ld", FOLDER / "bootloader.ld", ROOT / "ldscripts/sections.ld"
        flags = "-ffreestanding", f"-I{FIRMWARE}", f"-I{FOLDER}", *(f"-T{s}" for s in scripts)
        loader = "-device", f"loader,file={self.binary},addr={APPLICATION},force-raw=on"
        for level in ("-O0", "-O2"):
            elf = self.compile(level, *flags, *sources)
            self.assert_as_after_reset(qemu.run(elf, seconds=20, options=loader))

    def test_a_part_with_over_112_interrupts_gets_a_table_on_1024_bytes(self):
        many = "interrupts = 32", "interrupts = 113"
        built = self.build("many", many)
        with_table = Image(built / "application.elf").sections[0]
        self.assertEqual(with_table.address, 0x40400)
        self.assertEqual(self.boot(built)[-1], emulate.STARTED)
        with self.assertRaisesRegex(HarnessError, "not aligned for a vector table"):
            self.build("unlinked", many, (" + slot_gap", ""))

    def test_the_bootloader_asks_the_core_and_not_memory_ld(self):
        """128 bytes hold 16 interrupts, and this part has 32."""
        moved = ("0x00040000", "0x00040080"), ("0x00040200", "0x00040280"), (": 512) ==", ": 1) ==")
        self.assertEqual(
            self.boot(self.build("misplaced", *moved)),
            [
                "boot: the oldest version allowed is 0",
                "boot: refused: the slot is not aligned for this part's number of interrupts",
            ],
        )


def state(lines):
    return dict(line.split() for line in lines)


class OnAMock(unittest.TestCase):
    """QEMU's part has a fixed number of interrupts, and no cycle counter."""

    @classmethod
    def setUpClass(cls):
        ram = "-Wl,--defsym=stack_bottom=0x20000000,--defsym=bss_end=0x20001000"
        flags = "-O2", f"-I{FIRMWARE}", ram, "-Wl,--undefined=vector_table_fits"
        cls.image = link(FOLDER / "hand_over.c", flags=flags, entry="hand_over")

    def core(self, interrupts, registers):
        def write(_emulator, offset, _size, value, _):
            if not 0xE400 + interrupts <= offset < 0xE500:
                registers[offset] = value

        def read(_emulator, offset, _size, _):
            return (interrupts - 1) // 32 if offset == 0xE004 else registers.get(offset, 0)

        machine = Machine(self.image, traced=False, checks_registers=False)
        machine.emulator.mmio_map(0xE0000000, 0x10000, read, None, write, None)
        machine.emulator.mem_map(0x20000000, 0x1000)
        return machine

    def test_each_number_of_interrupts_needs_its_alignment(self):
        for interrupts, least in (
            (16, 128),
            (48, 256),
            (49, 512),
            (112, 512),
            (113, 1024),
            (240, 1024),
        ):
            machine = self.core(interrupts, registers := {})
            fits = [
                machine.call("vector_table_fits", 0x40000 + n).value for n in (least // 2, least)
            ]
            self.assertEqual(fits, [False, True], interrupts)
            self.assertFalse(any(registers.values()))

    def test_the_cycle_counter_stops_and_a_debugger_keeps_its_settings(self):
        dwt_ctrl, dwt_cyccnt, demcr = 0x1000, 0x1004, 0xEDFC
        registers = {dwt_ctrl: 0x4000_0001, dwt_cyccnt: 9_000_000, demcr: 0x0100_0401}
        table = Memory(struct.pack("<II", 0x20001000, RETURN_ADDRESS | 1))
        self.core(82, registers).call("hand_over", table)
        found = [registers[offset] for offset in (dwt_ctrl, dwt_cyccnt, demcr)]
        self.assertEqual(found, [0x4000_0000, 0, 0x401])
