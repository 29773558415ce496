"""The check of composition rejects callers that break a kernel's precondition."""

import tempfile
import unittest
from pathlib import Path

from gen.core.contracts import Buffer, Direction, Element, Kernel, Scalar
from gen.core.ranges import Range
from gen.families.mlkem.ring import Q
from harness.emulator.machine import Memory
from harness.prove.composition import Composer
from harness.prove.symbolic import Unproved
from tests.support import link, routine


def pair(name, direction, **more):
    return Buffer(name, Element.I16, 2, direction, **more)


# Only their contracts matter, so the kernels do nothing, except that `add` stores to p[1].
KERNELS = (
    Kernel("reduce", "", (pair("p", Direction.INOUT, after=Range(0, Q - 1)),), 0, None),
    Kernel("grow", "", (pair("p", Direction.INOUT, after=Range(0, 8 * Q)),), 0, None),
    Kernel("add", "", (pair("p", Direction.INOUT, grows_by=Range(0, Q - 1)),), 0, None),
    Kernel("use", "", (pair("p", Direction.IN, before=Range(0, 2 * Q - 2)),), 0, None),
    Kernel("map", "", (pair("r", Direction.OUT), pair("a", Direction.IN)), 0, None),
    Kernel("pick", "", (Scalar("index", "int", Range(0, 7), 0, secret=True),), 0, None),
)
BODIES = {"add": "ldrh r1, [r0, #2]; strh r1, [r0, #2]; bx lr"}
DECLARATIONS = "#include <stdint.h>\n" + "".join(f"{k.prototype()};\n" for k in KERNELS)


def check(body, content=bytes(8)):
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / "caller.c"
        source.write_text(f"{DECLARATIONS}void caller(int16_t *p) {{ {body} }}")
        stubs = "".join(routine(k.symbol, BODIES.get(k.name, "bx lr")) for k in KERNELS)
        composer = Composer(link(source, stubs, flags=["-O2", "-ffreestanding"]), KERNELS)
    composer.check("caller", [Memory(content)], {})
    return composer.calls_checked


class Composition(unittest.TestCase):
    def test_callers_that_keep_the_contracts(self):
        self.assertEqual(check("tkem_grow(p); tkem_reduce(p); tkem_use(p);"), 3)
        self.assertEqual(check("tkem_reduce(p); p[0] += p[1]; tkem_use(p);"), 2)
        self.assertEqual(check("tkem_reduce(p); tkem_add(p); tkem_use(p);"), 3)
        self.assertEqual(check("p[0] = 5; p[1] &= 4095; tkem_use(p); tkem_pick(p[2] & 7);"), 2)

    def test_faults_that_these_inputs_do_not_show(self):
        for body, message in (
            (
                "tkem_reduce(p); tkem_grow(p); tkem_use(p);",
                r"tkem_use's p\[0\] may reach \[0, 26632",
            ),
            ("tkem_reduce(p); p[1] += p[0] + 1; tkem_use(p);", r"p\[1\] may reach \[1, 6657\]"),
            ("tkem_reduce(p); tkem_use(p + 2);", r"p\[0\] may reach \[-32768"),
            ("tkem_reduce(p); tkem_map(p, p + 2); tkem_use(p);", r"p\[0\] may reach \[-32768"),
            (
                "tkem_reduce(p); tkem_add(p); tkem_add(p); tkem_use(p);",
                r"p\[1\] may reach \[0, 9984\]",
            ),
            ("tkem_pick(p[0] & 15);", r"tkem_pick's index may reach \[0, 15\]"),
        ):
            with self.subTest(body), self.assertRaisesRegex(Unproved, message):
                check(body)

    def test_faults_at_a_kernels_entry(self):
        for body, message in (
            ("tkem_reduce(p); tkem_use(p);", r"tkem_use is given p\[0\] = -1"),
            ("tkem_reduce(p + 1);", "a misaligned p"),
            ("tkem_map(p, p);", "a buffer r that overlaps a"),
            ("tkem_pick(8);", "index = 8"),
        ):
            with self.subTest(body), self.assertRaisesRegex(Unproved, message):
                check(body, b"\xff" * 8)
