"""The handshake example under QEMU: as a user runs it, and over a line that damages messages."""

import subprocess
import sys
import unittest

from serial import serial_for_url

from examples.handshake.host import ROLES, HandshakeError, Link, handshake
from harness.host.paths import ROOT
from tests.support import make
from tests.usage.serial_line import PATIENCE, FaultyLink, connected, flip, overwrite

SOURCES = ("examples/handshake/device.c", "examples/handshake/line.c")
BUILD = "build/example-test"


def shorten(line):
    return line[:-3] + b"\n"


LOW_ORDER = overwrite(-65, b"00" * 32)
NOT_BELOW_Q = overwrite(len("key "), b"ffffff")
NOT_HEXADECIMAL = overwrite(20, b"\xfe")


def run_host(*arguments):
    command = [sys.executable, ROOT / "examples/handshake/host.py", *arguments]
    return subprocess.run(command, text=True, capture_output=True, timeout=60)


class Commands(unittest.TestCase):
    def test_make_example(self):
        done = make("example", f"BUILD={BUILD}")
        self.assertEqual(done.returncode, 0, done.stdout)
        for words in ("unauthenticated", "for tests only", *(f"{r}: both sides" for r in ROLES)):
            self.assertIn(words, done.stdout)

    def test_the_board_image_reports_a_dead_random_source_to_the_host_program(self):
        with connected(SOURCES, "stm32f4discovery", BUILD=BUILD) as port:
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
        with connected(SOURCES, BUILD=BUILD) as port:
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
        with (
            connected(SOURCES, BUILD=BUILD) as port,
            self.assertRaisesRegex(HandshakeError, "endless line"),
        ):
            handshake(FaultyLink(port, "to device", "key", lambda line: b"U" * 5000), "server")

    def test_no_device(self):
        with (
            serial_for_url("loop://") as port,
            self.assertRaisesRegex(HandshakeError, "no device"),
        ):
            handshake(Link(port, patience=0.3), "client")
