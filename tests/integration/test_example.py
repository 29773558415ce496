"""The handshake example under QEMU: as a user runs it, and over a line that damages messages."""

import subprocess
import sys
import time
import unittest
from contextlib import contextmanager

from serial import Serial, serial_for_url

from examples.handshake.emulate import emulated_port
from examples.handshake.host import ROLES, HandshakeError, Link, handshake
from harness.host import firmware
from harness.host.paths import ROOT
from tests.support import make

SOURCES = ("examples/handshake/device.c", "examples/handshake/line.c")
PATIENCE = 20  # a busy machine is no failure


def flip(digit):
    """Changes the top bit of one hexadecimal digit, counted from the end of the line."""
    return lambda line: line[:~digit] + b"%x" % (int(chr(line[~digit]), 16) ^ 8) + line[-digit:]


def overwrite(first, digits):
    return lambda line: line[:first] + digits + line[first + len(digits) :]


def shorten(line):
    return line[:-3] + b"\n"


LOW_ORDER = overwrite(-65, b"00" * 32)
NOT_BELOW_Q = overwrite(len("key "), b"ffffff")
NOT_HEXADECIMAL = overwrite(20, b"\xfe")


class FaultyLink(Link):
    """Damages one named message in one direction, and keeps what the device says."""

    def __init__(self, port, direction, name, damage):
        super().__init__(port, PATIENCE)
        self.target, self.damage, self.heard = (direction, name.encode()), damage, []

    def passing(self, direction, line):
        return self.damage(line) if (direction, line.split(b" ")[0]) == self.target else line

    def write(self, line):
        super().write(self.passing("to device", line))

    def read(self, deadline):
        self.heard.append(super().read(deadline))
        return self.passing("to host", self.heard[-1])

    def device_error(self):
        deadline = time.monotonic() + PATIENCE
        while not self.heard[-1].startswith(b"error ") and time.monotonic() < deadline:
            self.read(deadline)
        return self.heard[-1].decode()


@contextmanager
def connected(platform="mps2-an386"):
    elf = firmware.build(*SOURCES, platform=platform, BUILD="build/example-test")
    with emulated_port(elf, platform) as name, Serial(name) as port:
        yield port


def run_host(*arguments):
    command = [sys.executable, ROOT / "examples/handshake/host.py", *arguments]
    return subprocess.run(command, text=True, capture_output=True, timeout=60)


class Commands(unittest.TestCase):
    def test_make_example(self):
        done = make("example", "BUILD=build/example-test")
        self.assertEqual(done.returncode, 0, done.stdout)
        for words in ("unauthenticated", "for tests only", *(f"{r}: both sides" for r in ROLES)):
            self.assertIn(words, done.stdout)

    def test_the_board_image_reports_a_dead_random_source_to_the_host_program(self):
        with connected("stm32f4discovery") as port:
            done = run_host(port.name, "--role", "client")
        self.assertEqual(done.returncode, 1)
        self.assertIn("the random source failed", done.stderr)

    def test_a_missing_port_is_named(self):
        missing = ROOT / "build/no-such-port"
        done = run_host(missing)
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, f"^error: .*{missing.name}")


class Damage(unittest.TestCase):
    def check(self, direction, cases):
        with connected() as port:
            for role, name, damage, cause in cases:
                with self.subTest(role=role, message=name, cause=cause):
                    link = FaultyLink(port, direction, name, damage)
                    with self.assertRaisesRegex(HandshakeError, cause):
                        handshake(link, role)
                    self.assertRegex(link.device_error(), f"^error .*({cause}|the host gave up)")
            for role in ROLES:
                handshake(Link(port, PATIENCE), role)

    def test_on_the_way_to_the_device(self):
        cases = [
            ("server", "start", flip(1), "unknown role"),
            ("server", "key", shorten, "wrong length of key"),
            ("server", "key", lambda line: line[:1000], "fell silent within key"),
            ("server", "key", lambda line: b"", "timed out waiting for key"),
            ("server", "key", NOT_HEXADECIMAL, "bad hexadecimal in key"),
            ("server", "key", overwrite(0, b"K"), "unexpected message in place of key"),
            ("server", "key", NOT_BELOW_Q, "key share is invalid"),
            ("server", "key", LOW_ORDER, "key share is invalid"),
            ("server", "key", flip(2), "confirmation is wrong"),  # the bit that X25519 ignores
            ("client", "ciphertext", flip(500), "confirmation is wrong"),
            ("client", "ciphertext", LOW_ORDER, "key share is invalid"),
            ("client", "confirm", flip(1), "confirmation is wrong"),
            ("server", "key", lambda line: line[:-1] + b"0" * 500 + b"\n", "wrong length of key"),
        ]
        self.check("to device", cases)

    def test_on_the_way_to_the_host(self):
        cases = [
            ("client", "key", shorten, "wrong length of key"),
            ("client", "key", lambda line: line[:1000], "timed out within key"),
            ("client", "key", NOT_HEXADECIMAL, "bad hexadecimal in key"),
            ("client", "key", NOT_BELOW_Q, "key share is invalid"),
            ("server", "ciphertext", overwrite(0, b"C"), "unexpected message"),
            ("server", "ciphertext", LOW_ORDER, "key share is invalid"),
            ("server", "ciphertext", flip(500), "confirmation is wrong"),
            ("server", "confirm", flip(1), "confirmation is wrong"),
        ]
        self.check("to host", cases)

    def test_endless_noise(self):
        with connected() as port, self.assertRaisesRegex(HandshakeError, "endless line"):
            handshake(FaultyLink(port, "to device", "key", lambda line: b"U" * 5000), "server")

    def test_no_device(self):
        with (
            serial_for_url("loop://") as port,
            self.assertRaisesRegex(HandshakeError, "no device"),
        ):
            handshake(Link(port, patience=0.3), "client")
