"""Each timing rule, on the shortest code that shows it."""

import unittest

from harness.emulator.cycles import price, price_on
from harness.emulator.flash import MEMORY_SYSTEMS
from harness.emulator.machine import Machine, Memory
from harness.emulator.meter import Meter
from harness.host.errors import Fault
from tests.support import link, routine

WIDE = "add.w r2, r2, #1; " * 3

# Each body starts word-aligned with a buffer in r0 and 0 in r1. The figures are those of the
# instructions that run, before the return.
RULES = {
    "alu": ("adds r2, #1; eor r2, r2, r3, ror #7", [1, 1]),
    "multiplies_and_dsp": (
        "umaal r2, r3, r1, r1; smlad r2, r1, r1, r3; mla r2, r1, r1, r2",
        [1] * 3,
    ),
    "skipped_conditional": ("cmp.w r1, #1; it eq; ldreq r2, [r0]", [1, 1, 1]),
    "run_of_loads": ("ldr r2, [r0]; ldrh r3, [r0, #4]; ldrb r2, [r0, #8]", [2, 1, 1]),
    "broken_run_of_loads": ("ldr r2, [r0]; adds r3, #1; ldr r2, [r0]", [2, 1, 2]),
    "stores": ("str r1, [r0]; str r1, [r0, #4]", [1, 1]),
    "store_after_load": ("ldr r2, [r0]; str r1, [r0, #4]; str r1, [r0, #8]", [2, 0, 1]),
    "register_offset_store": (
        "str r1, [r0, r1]; nop; ldr r2, [r0]; str r1, [r0, r1]",
        [2, 1, 2, 2],
    ),
    "load_after_store": ("str r1, [r0]; ldr r2, [r0]", [1, 3]),
    "load_multiple_after_store": ("str r1, [r0]; ldrd r2, r3, [r0]", [1, 4]),
    "base_just_written": ("adds r0, #4; ldr r2, [r0]", [1, 3]),
    "base_written_earlier": ("adds r0, #4; nop; ldr r2, [r0]", [1, 1, 2]),
    "index_just_written": ("movs r1, #4; ldr r2, [r0, r1]", [1, 3]),
    "data_just_written": ("movs r1, #4; str r1, [r0]", [1, 1]),
    "base_written_back": ("ldr r2, [r0], #4; ldr r3, [r0], #4", [2, 2]),
    "multiples": ("ldm r0, {r1-r3}; stm r0, {r1-r3}; strd r2, r3, [r0]", [4, 4, 3]),
    "push_and_pop": ("push {r1, r2}; nop; pop {r1, r2}", [3, 1, 3]),
    "multiples_do_not_pipeline": ("ldr r2, [r0]; ldrd r2, r3, [r0]; ldr r2, [r0]", [2, 3, 2]),
    "fpu_transfers": ("vldr s0, [r0]; vldr d1, [r0]; vstr s0, [r0]; vmov r2, s0", [2, 3, 2, 1]),
    "pc_relative_load": ("ldr r2, =0x12345678", [3]),
    "unaligned_halfword": ("ldrh r2, [r0, #1]", [3]),
    "word_at_halfword": ("ldr r2, [r0, #2]", [3]),
    "word_at_odd_address": ("ldr r2, [r0, #1]; nop; str r2, [r0, #3]", [4, 1, 3]),
    "three_straddling_after_load": (f"ldr.n r3, [r0]; {WIDE}", [3, 1, 1, 1]),
    "two_straddling_after_load": ("ldr.n r3, [r0]; nop.w; nop.w; nop.n", [2, 1, 1, 1]),
    "aligned_after_load": (f"ldr.w r3, [r0]; {WIDE}", [2, 1, 1, 1]),
    "straddling_after_alu": (f"nop.n; {WIDE}", [1, 1, 1, 1]),
    "branch_not_taken": ("cbnz r1, 1f; nop; 1: nop", [1, 1, 1]),
    "direct_branch": ("b.n 1f; nop; 1: nop.w", [2, 1]),
    "indirect_branch": ("adr.w r2, 1f + 1; bx r2; nop; 1: nop", [1, 3, 1]),
    "branch_to_straddling": ("b.n 1f; nop; nop; 1: nop.w", [3, 1]),
    "branch_to_narrow": ("b.n 1f; nop; nop; 1: nop.n", [2, 1]),
    "folded_it": ("cmp.n r1, #0; it eq; addeq r2, #1", [1, 0, 1]),
    "it_after_load": ("ldr.n r2, [r0]; it eq; addeq r2, #1", [2, 1, 1]),
    "division": ("udiv r2, r0, r0", [12]),
}
FPU = ("-mfloat-abi=softfp", "-mfpu=fpv4-sp-d16")


def cost_of(image, function):
    return price(image, Machine(image).call(function, Memory(bytes(32)), 0).trace)


class CycleModelTest(unittest.TestCase):
    def test_each_rule(self):
        sources = (routine(name, f"{body}; bx lr; .ltorg") for name, (body, _) in RULES.items())
        image = link("".join(sources), flags=FPU)
        for name, (_, expected) in RULES.items():
            with self.subTest(name):
                self.assertEqual(cost_of(image, name).by_step.tolist(), [*expected, 3])

    def test_profile_gives_each_function_its_own_cycles(self):
        image = link(
            routine("outer", "push {r4, lr}; bl inner; bl inner; pop {r4, pc}"),
            routine("inner", "nop; bx lr"),
        )
        cost = cost_of(image, "outer")
        # The first return lands on a wide instruction at 2 mod 4.
        self.assertEqual(cost.by_function, {"outer": 3 + 2 + 2 + 5, "inner": 5 + 4})
        self.assertEqual((cost.cycles, cost.instructions), (21, 8))

    def test_code_far_apart_costs_the_same(self):
        near, far = (
            link(
                routine("outer", "push {r4, lr}; bl inner; pop {r4, pc}"),
                f".space {gap}\n" + routine("inner", "nop; bx lr"),
            )
            for gap in (4, 2 << 20)
        )
        self.assertEqual(cost_of(near, "outer").by_function, cost_of(far, "outer").by_function)


# Every way to address memory, on a table in flash in r2 and a buffer in r0.
ADDRESSING = """
    push {r4-r7}; ldr r2, =9f + 32; movs r1, #3
    ldr r3, [r2, #-7]; ldr r3, [r2, r1, lsl #3]; ldrsh r3, [r2, r1]; ldrsb r3, [r2, #17]
    ldr r3, [r2], #9; ldr r3, [r2, #-9]!; ldrht r3, [r2, #25]; ldrd r4, r5, [r2, #-28]
    ldm r2!, {r3-r7}; ldmdb r2!, {r3-r7}; ldrd r4, r5, [r2], #-24; vldmia r2, {d0-d2}
    ldm r2, {r2, r3}; ldr.w r3, 9f + 2; ldrd r4, r5, 9f; pld [r0, #1]
    strh r3, [r0, r1]; str r3, [r0, #1]!; strb r3, [r0], #1; str r3, [r0]; ldrh r3, [sp, #1]
    ldr r3, [sp, r1]; cmp r1, #3; itete eq; ldreq r3, [r0]; ldrne r3, [r0]
    addeq r0, #2; strne r3, [r0]
    umull r4, r5, r0, r1; mov r6, r0; ldr r3, [r6]; movs r5, #0; umaal r6, r1, r5, r5; ldr r3, [r6]
    tbb [pc, r5]; .byte 1, 1; sub sp, #24; add sp, #24; pop {r4-r7}; bx lr
    .ltorg; .p2align 3; 9: .space 128
"""


class MeterTest(unittest.TestCase):
    def test_it_agrees_with_a_trace(self):
        bodies = {name: f"{body}; bx lr; .ltorg" for name, (body, _) in RULES.items()}
        bodies["addressing"] = ADDRESSING
        callers = (
            routine(f"call_{name}", f"push {{r4, lr}}; bl {name}; pop {{r4, pc}}")
            for name in bodies
        )
        image = link("".join([*map(routine, bodies, bodies.values()), *callers]), flags=FPU)
        meter, systems = Meter(image), list(MEMORY_SYSTEMS.values())
        for name in bodies:
            with self.subTest(name):
                call = f"call_{name}", Memory(bytes(32)), 0
                trace = Machine(image).call(*call).trace
                reading = meter.read(systems, *call)
                self.assertEqual(
                    list(reading.by_function.values()),
                    [{name: cost.by_function[name]} for cost in price_on(image, trace, systems)],
                )
                self.assertEqual(
                    (reading.callee, reading.stack_bytes), (name, trace.stack_bytes - 8)
                )

    def test_a_call_that_does_not_end(self):
        with self.assertRaisesRegex(Fault, "spin took more than 1,000 steps"):
            Meter(link(routine("spin", "b .")), step_limit=1000).read([], "spin")
