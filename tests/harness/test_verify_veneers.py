"""The check for what a veneer may change finds each way to rely on it, and nothing else."""

import tempfile
import unittest
from pathlib import Path

from harness.verify import veneers


def routine(name, body, exported=False):
    return (
        f'.section .text.{name}, "ax", %progbits\n{f".global {name}" * exported}\n'
        f".type {name}, %function\n{name}:\n{body}\n.size {name}, . - {name}\n"
    )


def faults(caller, callee="bx lr", assembler="gcc"):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "probe.S"
        code = routine("caller", caller, exported=True) + routine("far", callee)
        file.write_text(f".syntax unified\n.thumb\n{code}")
        return "; ".join(veneers.check([file], assembler)[1])


class Rejected(unittest.TestCase):
    def test_r12_across_a_tail_branch(self):
        for assembler in veneers.ASSEMBLERS:
            self.assertEqual(
                faults("mov r12, r0; b.w far", "mov r0, r12; bx lr", assembler),
                "r12 must survive the branch from caller+0x2 to far+0x0",
            )

    def test_r12_across_a_conditional_branch(self):
        caller = "mov r12, r0; cmp r1, #0; beq.w far; bx lr"
        self.assertIn("r12 must", faults(caller, "str r12, [r0]; bx lr"))

    def test_r12_across_a_call_that_leaves_it_alone(self):
        self.assertIn("r12 must", faults("push {lr}; mov r12, r0; bl far; ldr r0, [r12]; pop {pc}"))

    def test_r12_across_the_tail_branch_of_a_local_helper(self):
        caller = "push {lr}; mov r12, r0; bl 1f; mov r0, r12; pop {pc}; 1: b.w far"
        self.assertIn("r12 must survive the branch from caller+0xc", faults(caller))

    def test_r12_that_only_one_path_overwrites(self):
        for first in ("cbz r0, 1f; mov r12, r0; 1:", "cmp r0, #0; it eq; moveq r12, r0;"):
            self.assertIn("r12 must", faults("mov r12, r1; b.w far", f"{first} mov r0, r12; bx lr"))

    def test_r12_after_a_conditional_return(self):
        callee = "cmp r0, #0; it eq; bxeq lr; mov r0, r12; bx lr"
        self.assertIn("r12 must", faults("mov r12, r1; b.w far", callee))

    def test_flags(self):
        self.assertIn("C must", faults("adds r0, r1; b.w far", "adc r0, r0, r0; bx lr"))
        self.assertIn("Z must", faults("cmp r0, r1; b.w far", "it eq; moveq r0, r2; bx lr"))
        self.assertIn("GE must", faults("uadd8 r0, r0, r0; b.w far", "sel r0, r1, r2; bx lr"))

    def test_an_exported_routine_that_takes_r12(self):
        self.assertEqual(faults("mov r0, r12; bx lr"), "r12 must survive a call of caller")


class Accepted(unittest.TestCase):
    def test_r12_that_is_written_first(self):
        self.assertEqual(faults("mov r12, r0; b.w far", "ldr r12, [r0]; mov r0, r12; bx lr"), "")

    def test_a_result_in_r12(self):
        caller = "push {lr}; bl far; mov r0, r12; pop {pc}"
        self.assertEqual(faults(caller, "mov r12, r1; bx lr"), "")

    def test_r12_across_a_call_within_the_section(self):
        self.assertEqual(
            faults("push {lr}; mov r12, r0; bl 1f; mov r0, r12; pop {pc}; 1: bx lr"), ""
        )

    def test_the_flags_that_decide_the_branch_itself(self):
        self.assertEqual(faults("cmp r0, #0; beq.w far; bx lr"), "")
