"""The long runs work, at a small size."""

import random
import subprocess
import sys
import unittest

from gen.core.contracts import Buffer, Direction, Element, Kernel
from harness.emulator.decode import decode
from harness.host.paths import ROOT
from harness.verify.mutants import Mutant, catcher, draw
from harness.verify.scheme_checks import checks_of, scheme_names
from tests.support import link, routine

WORD = Buffer("p", Element.U32, 1, Direction.INOUT)
INVERT = Kernel("invert", "", (WORD,), budget=0, definition=lambda p: {"p": [0xFFFF_FFFF - p[0]]})
# r3 borrows for a single input, and is cleared before it can do harm.
BODY = """
    ldr r1, [r0]; mvns r1, r1; movw r2, #1; sub r3, r1, #0x55555555; cmp r3, #1; movs r3, #0
    adds r1, r3; str r1, [r0]; bx lr"""
INVERSION, SPARE, CLEARING = 2, 4, 14  # offsets


def mutant(offset, assembly):
    image = link(routine("tkem_invert", BODY) + routine("tkem_ref_invert", BODY))
    address = image.symbol("tkem_invert").address + offset
    replacement = link(routine("f", assembly)).sections[0].data
    return Mutant(INVERT, image, image.instruction(address), decode(replacement, address))


class Mutants(unittest.TestCase):
    def test_each_check_is_asked_in_turn(self):
        for offset, assembly, expected in (
            (INVERSION, "negs r1, r1", "twin and definition"),
            (CLEARING, "sbcs r3, r3", "prover"),
            (SPARE, "ldr.w r2, [sp, #-4]", "tracker"),
            (SPARE, "movw r2, #2", None),
        ):
            with self.subTest(assembly):
                self.assertEqual(catcher(mutant(offset, assembly), plans=()), expected)

    def test_a_drawn_mutant_is_another_instruction_of_the_same_size(self):
        image = mutant(0, "nop").image
        for seed in range(50):
            drawn = draw(image, INVERT, random.Random(seed))
            self.assertEqual(drawn.changed.size, drawn.original.size)
            self.assertNotEqual(str(drawn.changed), str(drawn.original))


class Hashes(unittest.TestCase):
    def test_100_tests_under_qemu(self):
        command = [sys.executable, "-m", "harness.verify.soak", "--tests", "100", "--mutants", "0"]
        done = subprocess.run(command, cwd=ROOT, text=True, capture_output=True)
        sets = sum(len(checks_of(scheme).accumulations) for scheme in scheme_names())
        self.assertEqual(
            (done.returncode, done.stdout.count("100 tests: ok")), (0, 2 * sets), done.stderr
        )
