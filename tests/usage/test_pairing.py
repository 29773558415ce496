"""The pairing example under QEMU: as a user runs it, and over a line that damages messages."""

import json
import socket
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest.mock import patch

from examples.handshake.host import HandshakeError, Link
from examples.pairing.emulate import PIN
from examples.pairing.reader import pair
from harness.host import qemu
from harness.host.paths import ROOT
from tests.support import make
from tests.usage.serial_line import PATIENCE, FaultyLink, connected, flip, overwrite

SOURCES = ("examples/pairing/card.c", "examples/pairing/attempts.c", "examples/handshake/line.c")
RECORD = "test card 0001"
FIRST_BYTE = len("msg1 ")
BAD_FRAMING = overwrite(FIRST_BYTE, b"0021")
LOW_ORDER = overwrite(FIRST_BYTE + 4, b"00" * 32)


def run_reader(*arguments):
    command = [sys.executable, "-m", "examples.pairing.reader", *arguments]
    return subprocess.run(command, cwd=ROOT, text=True, capture_output=True, timeout=60)


class Commands(unittest.TestCase):
    def test_make_pairing(self):
        done = make("pairing")
        self.assertEqual(done.returncode, 0, done.stdout)
        story = "experimental", "2 attempts", RECORD, "2 attempts", "1 attempt", "now locked"
        self.assertRegex(done.stdout, f"(?s){'.*'.join(story)}.*{PIN}: refused.*is locked")

    def test_the_reader_pairs_and_a_malformed_pin_costs_no_attempt(self):
        with connected(SOURCES) as port:
            malformed, wrong, right = (run_reader(port.name, "--pin", p) for p in ("", "1", PIN))
        self.assertEqual((malformed.returncode, wrong.returncode, right.returncode), (2, 1, 0))
        self.assertIn("one or more digits", malformed.stderr)
        self.assertIn("wrong PIN; 2 attempts left", wrong.stderr)
        self.assertIn(RECORD, right.stdout)

    def test_the_board_image_reports_a_dead_random_source_and_does_not_lock(self):
        with connected(SOURCES, "stm32f4discovery") as port:
            for _ in range(4):
                with self.assertRaisesRegex(HandshakeError, "the random source failed"):
                    pair(Link(port, PATIENCE), PIN)


class Resets(unittest.TestCase):
    def setUp(self):
        """QEMU gets a monitor, through which to press the reset button."""
        path = Path(self.enterContext(tempfile.TemporaryDirectory())) / "monitor"
        listener = self.enterContext(socket.socket(socket.AF_UNIX))
        listener.settimeout(PATIENCE)
        listener.bind(str(path))
        listener.listen()
        plain, more = qemu.command, ["-action", "reboot=reset", "-qmp", f"unix:{path}"]
        with patch.object(qemu, "command", lambda *arguments: plain(*arguments) + more):
            self.port = self.enterContext(connected(SOURCES))
        self.monitor = self.enterContext(self.enterContext(listener.accept()[0]).makefile("rw"))
        self.order("qmp_capabilities", '"return"')

    def order(self, command, answer):
        print(json.dumps({"execute": command}), file=self.monitor, flush=True)
        self.assertTrue(any(answer in line for line in self.monitor))

    def reset(self):
        self.order("system_reset", '"RESET"')

    def refused(self, cause, pin):
        with self.assertRaisesRegex(HandshakeError, cause):
            pair(Link(self.port, PATIENCE), pin)

    def test_no_reset_gives_an_attempt_back(self):
        def reset_on_the_answer(_):
            self.reset()
            raise InterruptedError

        self.refused("2 attempts left", "1")
        self.reset()
        self.assertEqual(pair(Link(self.port, PATIENCE), PIN), RECORD)
        self.reset()
        self.refused("2 attempts left", "2")
        with self.assertRaises(InterruptedError):
            pair(FaultyLink(self.port, "to host", "msg2", reset_on_the_answer), "3")
        self.refused("now locked", "4")
        self.reset()
        self.refused("the card is locked", PIN)


class Damage(unittest.TestCase):
    def refused(self, port, cause, *fault):
        with self.assertRaisesRegex(HandshakeError, cause):
            pair(FaultyLink(port, *fault), PIN)

    def test_no_damaged_message_passes_and_the_card_recovers(self):
        cases = [
            ("wrong PIN", "to device", "start", flip(1)),  # the nonces are part of the context
            ("wrong PIN", "to host", "accept", flip(1)),
            ("framing is invalid", "to device", "msg1", BAD_FRAMING),
            ("point or its framing", "to device", "msg1", LOW_ORDER),
            ("wrong PIN", "to device", "msg1", flip(2)),  # the bit that X25519 ignores
            ("framing of the card's point", "to host", "msg2", BAD_FRAMING),
            ("card's point is invalid", "to host", "msg2", LOW_ORDER),
            ("wrong PIN", "to host", "msg2", flip(500)),
            ("wrong PIN", "to device", "msg3", flip(500)),
            ("wrong PIN", "to device", "msg3", flip(1)),
            ("card's confirmation is wrong", "to host", "confirm", flip(1)),
            ("request is not authentic", "to device", "request", flip(100)),
            ("reply is not authentic", "to host", "reply", flip(100)),
        ]
        with connected(SOURCES) as port:
            for number, case in enumerate(cases):
                with self.subTest(cause=case[0], message=case[2]):
                    self.refused(port, *case)
                if number % 2 or number == len(cases) - 1:
                    self.assertEqual(pair(Link(port, PATIENCE), PIN), RECORD)

    def test_breaking_off_spends_an_attempt_from_msg1_on(self):
        def give_up(_):
            return b"error \n"

        with connected(SOURCES) as port:
            for name in ("msg1",) * 3 + ("msg3",) * 3:
                self.refused(port, "the host gave up", "to device", name, give_up)
            with self.assertRaisesRegex(HandshakeError, "the card is locked"):
                pair(Link(port, PATIENCE), PIN)
