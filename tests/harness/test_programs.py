"""The test, speed and stack firmware, run whole under QEMU."""

import hashlib
import re
import tempfile
import unittest
from pathlib import Path

from kyber_py.ml_kem import ML_KEM_512, ML_KEM_768, ML_KEM_1024

from gen.core.profiles import PROFILES
from harness.bench.workload import Workload
from harness.emulator.image import Image
from harness.host import firmware, qemu
from harness.host.errors import HarnessError
from tests.schemes.test_hybrids import TlsGroup, XWing, x25519

COINS = bytes(range(200))
CALLER_FRAME = 16


def answer(ek, ct, ss, decaps):
    changed = bytes([ct[0] ^ 1]) + ct[1:]
    return hashlib.shake_128(ek + ct + ss + decaps(changed)).hexdigest(8)


def mlkem_answer(kem):
    ek, dk = kem.key_derive(COINS[:64])
    ss, ct = kem._encaps_internal(ek, COINS[:32])
    return answer(ek, ct, ss, lambda changed: kem.decaps(dk, changed))


def hybrid_answer(kem, seed_bytes):
    ek, dk = kem.keygen(COINS[:seed_bytes])
    return answer(ek, *kem.encaps(ek, COINS[:64]), lambda changed: kem.decaps(changed, dk))


def expected_answers():
    digests = hashlib.sha3_256(COINS).digest() + hashlib.sha3_512(COINS).digest()
    digests += hashlib.shake_256(COINS).digest(200)
    sk = COINS[:32]
    pk = x25519(sk, b"\x09".ljust(32, b"\0"))
    expandable = {
        "ML-KEM-512": mlkem_answer(ML_KEM_512),
        "ML-KEM-768": mlkem_answer(ML_KEM_768),
        "ML-KEM-1024": mlkem_answer(ML_KEM_1024),
        "X-Wing": hybrid_answer(XWing, 32),
    }
    return {
        "SHA-3": hashlib.shake_128(digests).hexdigest(8),
        "X25519": answer(pk, pk, x25519(sk, pk), lambda changed: x25519(sk, changed)),
        "X25519MLKEM768": hybrid_answer(TlsGroup, 96),
        **expandable,
        **{f"{name} expanded": value for name, value in expandable.items()},
    }


def run(program, label, profile="fast", platform="mps2-an386"):
    lines = qemu.run(firmware.build(program, profile=profile, platform=platform), platform)
    return lines, dict(re.findall(f"(.*) {label}: (.*)", "\n".join(lines)))


class ProgramsTest(unittest.TestCase):
    def test_known_answers_are_those_of_other_implementations(self):
        expected = expected_answers()
        for profile in PROFILES:
            with self.subTest(profile):
                self.assertEqual(run("test", "answer", profile)[1], expected)

    def test_the_stm32_image_boots_and_reports_what_is_dead(self):
        lines, answers = run("test", "answer", platform="stm32f4discovery")
        self.assertEqual(answers, expected_answers())
        self.assertIn("generator: not running, so only fixed coins are tested", lines)
        self.assertIn(
            "counter: not running", run("speed", "cycles", platform="stm32f4discovery")[0]
        )

    def test_a_damaged_table_fails_the_test_program(self):
        elf = firmware.build("test")
        image = Image(elf)
        table = image.read(image.symbol("tkem_x25519_windows").address, 4096)
        with tempfile.TemporaryDirectory() as folder:
            damaged = Path(folder) / "test.elf"
            damaged.write_bytes(elf.read_bytes().replace(table, bytes(4096)))
            with self.assertRaisesRegex(HarnessError, "failed: .*last output was 'X25519'"):
                qemu.run(damaged)

    def test_painting_finds_the_stack_that_the_model_traces(self):
        painted = run("stack", "stack")[1]
        samples = Workload(firmware.build("speed")).run(seed=0)
        self.assertEqual(len(painted), len(samples))
        for operation, sample in samples.items():
            with self.subTest(operation.runner):
                found = int(painted[f"{operation.scheme} {operation.name}"])
                self.assertAlmostEqual(found, sample.stack_bytes, delta=CALLER_FRAME)
