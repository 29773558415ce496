"""The checks of ref on the small cores pass sound code, and catch what leaks there."""

import itertools
import random
import subprocess
import tempfile
import unittest
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import unicorn

from harness.emulator.image import Image
from harness.emulator.machine import STACK_PAINT, Machine, Memory
from harness.host.errors import HarnessError
from harness.host.paths import ROOT
from harness.verify.compilers import CPUS, command, runtime
from harness.verify.operations import check_call
from harness.verify.quick_trace import QuickMachine
from harness.verify.rows import Out, Reveals, Row, public, secret
from harness.verify.tracker import Tracker
from harness.verify.values import Values

SMALL_CORES = ("m0", "m23", "m3", "rv32im", "rv32i")
CALLER = """
#include "common/products.h"
#include "common/secrets.h"
#include "common/stack.h"

static TKEM_NOINLINE void work(uint64_t *out, const uint32_t *key, const uint32_t *known) {{
    volatile uint32_t scratch[50];
    for (int i = 0; i < 50; i++) scratch[i] = key[i & 1];
    uint32_t a = scratch[0], b = scratch[1];
    {work};
}}

void tkem_probe(uint64_t *out, const uint32_t *key, const uint32_t *known) {{
    {call};
}}
"""
SOUND = {
    "work": "*out = tkem_long_product(a, b) + tkem_signed_long_product(a, b) + tkem_product(a, b)",
    "call": "TKEM_RUN_WIPED(200, 64, work(out, key, known))",
}
PRODUCTS = """
#include "common/products.h"
void multiply(uint64_t *out, const uint32_t *in, unsigned count) {
    for (; count > 0; count--, in += 2) {
        *out++ = tkem_long_product(in[0], in[1]);
        *out++ = (uint64_t)tkem_signed_long_product((int32_t)in[0], (int32_t)in[1]);
        *out++ = (uint32_t)tkem_product((int16_t)in[0], (int16_t)in[1]);
    }
}
"""


@contextmanager
def build(cpu, text, compiler="gcc", flags=()):
    with tempfile.TemporaryDirectory() as folder:
        source, elf = Path(folder) / "caller.c", Path(folder) / "caller.elf"
        source.write_text(text)
        options = f"{command(compiler, cpu)} {CPUS[cpu].flags} -O2 -g -ffreestanding -nostdlib"
        options += " -Ic -DTKEM_PROFILE_REF -Tldscripts/library.ld -Wl,-e,0"
        inputs = [source, "ref/bytes/bytes_wiping_twins.c", *runtime(compiler, cpu).split()]
        subprocess.run([*options.split(), *flags, *inputs, "-o", elf], cwd=ROOT, check=True)
        yield Image(elf, CPUS[cpu].core)


def check(cpu, reveals=(), compiler="gcc", flags=(), offset=0, unordered_bytes=0, **changes):
    row = Row("probe", Out("out", 8), secret(8), public(bytes(range(1, 9))), reveals=reveals)
    with build(cpu, CALLER.format(**SOUND | changes), compiler, flags) as image:
        tracker = Tracker(image, quick=True, unordered_bytes=unordered_bytes)
        check_call(tracker, row, Values(tracker.machine, (offset,)).arguments(row))


class Products(unittest.TestCase):
    def test_they_equal_pythons(self):
        halves = (0, 1, 0x7FFF, 0x8000, 0xFFFF)
        edges = [high << 16 | low for high, low in itertools.product(halves, repeat=2)]
        rng = random.Random(0)
        pairs = [*itertools.product(edges, repeat=2)]
        pairs += [(rng.getrandbits(32), rng.getrandbits(32)) for _ in range(1000)]

        def signed(x, bits):
            return (x + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1)

        wanted = [
            [a * b, signed(a, 32) * signed(b, 32) % 2**64, signed(a, 16) * signed(b, 16) % 2**32]
            for a, b in pairs
        ]
        for cpu in SMALL_CORES:
            with self.subTest(cpu), build(cpu, PRODUCTS) as image:
                out, factors = Memory(24 * len(pairs)), Memory(np.array(pairs, "<u4").tobytes())
                Machine(image, traced=False).call("multiply", out, factors, len(pairs))
                self.assertEqual(np.frombuffer(out.data, "<u8").reshape(-1, 3).tolist(), wanted)


class SmallCores(unittest.TestCase):
    def test_a_sound_caller_passes(self):
        for cpu, compiler in itertools.product(SMALL_CORES, ("gcc", "clang")):
            with self.subTest(cpu=cpu, compiler=compiler):
                check(cpu, compiler=compiler)

    def test_the_compilers_own_arithmetic_is_caught_on_secrets_alone(self):
        for cpu, work, complaint in (
            ("m0", "(uint64_t){0} * {1}", "branch depends on a secret.* at __(aeabi_lmul|muldi3)"),
            ("m0", "{0} / {1}", "branch depends on a secret.* at __(aeabi_uidiv|udivsi3)"),
            ("m23", "(uint64_t){0} * {1}", "branch depends on a secret"),
            ("m3", "(uint64_t){0} * {1}", "time .* depends on a secret: `umull"),
            ("m3", "(int64_t)(int){0} * (int){1} + known[0]", "time .* a secret: `sm(lal|ull)"),
            ("m3", "{0} / {1}", "time .* depends on a secret: `udiv"),
            ("rv32im", "{0} / {1}", "time .* depends on a secret: `divu"),
            ("rv32i", "{0} * {1}", "branch depends on a secret.* at __mulsi3"),
        ):
            with self.subTest(cpu=cpu, work=work):
                check(cpu, work="*out = " + work.format("known[0]", "known[1]"))
                with self.assertRaisesRegex(HarnessError, complaint):
                    check(cpu, work="*out = " + work.format("a", "b"))

    def test_broken_callers_are_caught(self):
        work = "work(out, key, known)"
        for cpu in ("m0", "m3", "rv32im"):
            load, register = ("lw t6, 0(%0)", "t6") if cpu == "rv32im" else ("ldr r2, [%0]", "r2")
            keep = f'{SOUND["call"]}; __asm__ volatile("{load}" :: "r"(key) : "{register}")'
            for complaint, changes in (
                # No two random secrets would show this one.
                ("branch .* on a secret", {"work": "if (a == 7) scratch[2] = 0; *out = 0"}),
                ("address depends on a secret", {"work": "*out = scratch[a & 31]"}),
                # This covers the frames, but not an interrupt's below them.
                (
                    "on the dead stack",
                    {"call": f"tkem_probe_stack(512); {work}; tkem_wipe_stack(272)"},
                ),
                ("leap over a stack guard", {"call": f"{work}; tkem_wipe_stack(512)"}),
                (f"leaves a secret in {register}", {"call": keep}),
            ):
                with self.subTest(cpu=cpu, **changes):
                    self.assertRaisesRegex(HarnessError, complaint, check, cpu, **changes)

    def test_the_applications_slack_adds_to_the_measured_one(self):
        depths = []
        for flags in ([], ["-DTKEM_WIPE_SLACK=64"]):
            with build("m0", CALLER.format(**SOUND), flags=flags) as image:
                call = QuickMachine(image).call("tkem_probe", Memory(8), Memory(8), Memory(8))
                depths.append(call.trace.stack_bytes)
        self.assertEqual(depths[1], depths[0] + 64)

    def test_only_the_first_bytes_of_the_stack_may_be_written_in_any_order(self):
        call = ("volatile char own[{}]; own[0] = 0; " + SOUND["call"]).format
        check("m0", call=call(80), unordered_bytes=128)
        for size, unordered_bytes in ((80, 0), (128, 128)):
            with self.assertRaisesRegex(HarnessError, "leap over a stack guard, at tkem_probe"):
                check("m0", call=call(size), unordered_bytes=unordered_bytes)

    def test_each_cores_mark_is_read(self):
        work = 'TKEM_DECLASSIFY("a", &a, 4); if (a == 7) scratch[2] = 0; *out = b'
        right, wrong = (Reveals("a", lambda call, n=n: [call.before[1][n:][:4]]) for n in (0, 4))
        for cpu in ("m0", "m3", "rv32im"):
            with self.subTest(cpu):
                check(cpu, [right], work=work)
                with self.assertRaisesRegex(HarnessError, "declassifies something other"):
                    check(cpu, [wrong], work=work)

    def test_an_unaligned_word_is_caught_where_it_traps(self):
        check(
            "m3",
            offset=2,
            work="((volatile uint32_t *)out)[0] = a; ((volatile uint32_t *)out)[1] = b",
        )
        for cpu in ("m0", "m23", "rv32im"):
            with self.subTest(cpu), self.assertRaisesRegex(HarnessError, "unaligned|faulted"):
                check(cpu, offset=2)

    def test_only_an_and_with_zero_drops_a_secret(self):
        work = """__asm__(".syntax unified; movs %1, #{}; ands %0, %1" : "+l"(a), "+l"(b));
            if (a == 1) scratch[2] = 0; *out = 0""".format
        check("m0", work=work(0))
        with self.assertRaisesRegex(HarnessError, "branch depends on a secret"):
            check("m0", work=work(1))

    def test_the_addresses_decoded_for_rv32_are_those_that_it_accesses(self):
        work = """volatile int16_t *halves = (volatile int16_t *)out + 2;
            volatile uint8_t bytes[3000];
            bytes[2999] = bytes[1100] = 1; halves[-2] = halves[1] = bytes[2999]; b = halves[1]"""
        with build("rv32im", CALLER.format(**SOUND | {"work": work})) as image:
            machine, seen = QuickMachine(image), []
            machine.emulator.hook_add(
                unicorn.UC_HOOK_MEM_READ | unicorn.UC_HOOK_MEM_WRITE,
                lambda _, kind, at, size, *__: seen.append(
                    (at, size, kind == unicorn.UC_MEM_WRITE)
                ),
            )
            t = machine.call("tkem_probe", Memory(8), Memory(8), Memory(8)).trace
        self.assertEqual(
            [*zip(t.access_address, t.access_size, t.access_is_write, strict=True)], seen
        )


class Wiping(unittest.TestCase):
    def test_the_wipe_and_the_probe_reach_just_their_depth_whatever_the_flags(self):
        for cpu, flags in itertools.product(
            ("m0", "rv32im"), (["-O0", "-fstack-protector-all"], [])
        ):
            guard = "const unsigned __stack_chk_guard = 1; void __stack_chk_fail(void) {}"
            with self.subTest(cpu=cpu, flags=flags), build(cpu, guard, flags=flags) as image:
                machine, unit = QuickMachine(image), image.core.stack_alignment
                for depth in (*range(1, 70), 4096):
                    call = machine.call("tkem_ref_wipe_stack", depth)
                    wiped = machine.dead_stack(call).lstrip(bytes([STACK_PAINT]))
                    self.assertEqual(wiped, bytes(-(-depth // unit) * unit), depth)
                    call = machine.call("tkem_ref_probe_stack", depth)
                    below = call.entry_sp - call.trace.access_address.astype(int)
                    self.assertEqual((below.max(), call.trace.stack_bytes), (len(wiped),) * 2)
                    self.assertLess(np.diff(np.maximum.accumulate(below), prepend=0).max(), 33)
