"""`make bench` and `make bench-check` as users run them, with a mock of a board too."""

import json
import os
import pty
import re
import shutil
import tempfile
import threading
import tty
import unittest
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

from gen.core.catalog import parameter_sets
from harness.bench import results
from harness.emulator.cycles import price
from harness.emulator.machine import Memory
from harness.host import boards, firmware, hardware, qemu
from harness.host.errors import HarnessError
from tests.harness.speed_log import STEP, speed_log
from tests.support import image, machine, make

DISCOVERY = boards.board("stm32f4discovery").hardware


def snapshot(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


class BenchTest(unittest.TestCase):
    """On ref, which has the fewest seeds."""

    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory())) / "my results"
        shutil.copytree(results.FOLDER, cls.folder)
        (cls.folder / "ref.json").write_text("to be replaced")
        cls.done = cls.make("bench")
        cls.figures = results.load("ref", cls.folder)

    @classmethod
    def make(cls, target, *settings):
        return make(target, "PROFILE=ref", f"RESULTS={cls.folder}", *settings)

    def test_one_profile_leaves_the_others(self):
        self.assertEqual(self.done.returncode, 0, self.done.stdout)
        ours, committed = snapshot(self.folder), snapshot(results.FOLDER)
        self.assertEqual(ours.keys(), committed.keys())
        for name in ("fast.json", "compact.json"):
            self.assertEqual(ours[name], committed[name])
        self.assertIn(b"Operations of compact", ours["README.md"])
        self.assertNotIn("Operations of compact", self.done.stdout)

    def test_figures_are_those_of_a_direct_call(self):
        arguments = Memory(32), Memory(bytes(range(32))), Memory(b"\x09" * 32)
        trace = machine("ref", traced=True).call("tkem_x25519", *arguments).trace
        shared = self.figures.operations()["X25519/shared secret"]
        self.assertAlmostEqual(shared.cycles.median, price(image("ref"), trace).cycles, delta=4)
        self.assertEqual(shared.stack_bytes, trace.stack_bytes)
        self.assertAlmostEqual(
            shared.flash_bytes, image("ref").code_bytes("tkem_x25519"), delta=500
        )
        self.assertEqual(shared.hashing_share, 0)
        self.assertGreater(self.figures.operations()["SHA3-256/1024 B in"].hashing_share, 0.9)
        for operation in self.figures.operations().values():
            self.assertEqual(sum(operation.cycles_by_family.values()), operation.cycles.median)

    def test_check_fails_on_just_the_figure_that_got_worse_and_writes_nothing(self):
        path = self.folder / "ref.json"
        self.addCleanup(path.write_text, text := path.read_text())
        content = json.loads(text)
        cycles = content["schemes"]["ML-KEM-512"]["operations"]["encaps"]["cycles"]
        cycles["median"] = cycles["median"] * 99 // 100
        path.write_text(json.dumps(content))
        before = snapshot(self.folder)
        done = self.make("bench-check")
        self.assertNotEqual(done.returncode, 0)
        worse = re.findall(r"ref: (.*) is .* worse than the committed", done.stdout)
        self.assertEqual(worse, ["ML-KEM-512/encaps/cycles"])
        self.assertEqual(snapshot(self.folder), before)


class MockBoard:
    """A script in OpenOCD's place, and a pseudo-terminal that answers each reset."""

    def __init__(self, test, outputs, script=""):
        self.outputs, self.flashed = outputs, []
        folder = Path(test.enterContext(tempfile.TemporaryDirectory()))
        self.calls, self.openocd = folder / "calls", folder / "openocd"
        self.calls.touch()
        self.openocd.write_text(f'#!/bin/sh\n{script}\necho "$*" >> {self.calls}\n')
        self.openocd.chmod(0o755)
        self.uart, other_end = pty.openpty()
        tty.setraw(other_end)
        self.port = os.ttyname(other_end)
        self.unplugged = threading.Event()
        thread = threading.Thread(target=self.serve, daemon=True)
        thread.start()
        for descriptor in (self.uart, other_end):
            test.addCleanup(os.close, descriptor)
        test.addCleanup(thread.join, 5)
        test.addCleanup(self.unplugged.set)

    def serve(self):
        while not self.unplugged.wait(0.05):
            resets = re.findall(r"(\w+)\.elf.*\n.*reset run", self.calls.read_text())
            for program in resets[len(self.flashed) :]:
                self.flashed.append(program)
                output = self.outputs.get(program, "").encode()
                while output:
                    output = output[os.write(self.uart, output) :]


class HardwareTest(unittest.TestCase):
    def test_a_board_is_flashed_and_read(self):
        board = MockBoard(self, {"speed": speed_log()})
        for program in ("test", "stack"):
            board.outputs[program] = "\n".join([*qemu.run(firmware.build(program)), "#\n"])
        before = snapshot(results.FOLDER)
        settings = "PLATFORM=stm32f4discovery", f"SERIAL={board.port}", f"OPENOCD={board.openocd}"
        done = make("bench", *settings)
        self.assertEqual(done.returncode, 0, done.stdout)
        self.assertEqual(board.flashed, ["test", "speed", "stack"])
        self.assertRegex(
            done.stdout, rf"{next(iter(parameter_sets()))} keygen +[\d,]+ +{STEP:,} .*% +[\d,]+\n"
        )
        self.assertEqual(snapshot(results.FOLDER), before)

    def test_failures_name_their_cause(self):
        silent = MockBoard(self, {})
        refusing = MockBoard(self, {}, "echo 'Error: open failed' >&2; exit 1")
        for port, openocd, cause in (
            (silent.port, silent.openocd, "printed nothing within 0.3 s.*PA2"),
            (refusing.port, refusing.openocd, "OpenOCD failed.*\nError: open failed"),
            (silent.port, f"{silent.openocd}-absent", "cannot start .*install openocd"),
            (f"{silent.calls}-absent", silent.openocd, "cannot read the serial port"),
        ):
            with self.subTest(cause), self.assertRaisesRegex(HarnessError, cause):
                hardware.Connection(DISCOVERY, port, str(openocd)).run(Path("test.elf"), 0.3)

    def test_finding_the_port(self):
        usb = Path(self.enterContext(tempfile.TemporaryDirectory()))
        probe = SimpleNamespace(device="probe", vid=0x0483, pid=0x374B)
        adapters = [SimpleNamespace(device=f"adapter{n}", vid=0x0403, pid=0x6001) for n in (0, 1)]
        ports = self.enterContext(mock.patch.object(hardware.list_ports, "comports"))
        ports.return_value = [probe, adapters[0]]
        self.assertIsNone(hardware.find_port(DISCOVERY, usb))

        (usb / "1-1").mkdir()
        (usb / "1-1/idVendor").write_text("0483\n")
        (usb / "1-1/idProduct").write_text("374b\n")
        self.assertEqual(hardware.find_port(DISCOVERY, usb), "adapter0")
        for ports.return_value, cause in (([probe], "no serial"), (adapters, "adapter0 adapter1")):
            with self.assertRaisesRegex(HarnessError, f"{cause}.*SERIAL=port"):
                hardware.find_port(DISCOVERY, usb)
