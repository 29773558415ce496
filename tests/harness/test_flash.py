"""Each rule of the memory systems, on the shortest code that shows it."""

import tempfile
import unittest
from dataclasses import replace
from pathlib import Path

from harness.emulator.cycles import price, price_on
from harness.emulator.flash import MEMORY_SYSTEMS, ZERO_WAIT, memory_system
from harness.emulator.machine import Machine, Memory
from harness.host.errors import HarnessError
from tests.support import link, routine

F407, L476, NRF = (MEMORY_SYSTEMS[name] for name in ("f407-168", "l476-80", "nrf52840"))
NO_PREFETCH = replace(F407, prefetches=False)
SLOW = "udiv r3, r0, r0; "
FLASH_TABLE = ".section .rodata\n.p2align 5\ntable: .space 1024\n"


def wide(count):
    return "nop.w; " * count


def narrow(count):
    return "nop.n; " * count


def program(body):
    """Starts a cache line, with a buffer in r0, a count in r1 and a table in flash in r2."""
    return link(".p2align 5\n" + routine("f", f"{body}; bx lr") + ".space 32\n" + FLASH_TABLE)


def waits(system, body, count=0):
    """The cycles that each step waits."""
    image = program(body)
    trace = Machine(image).call("f", Memory(64), count, image.symbol("table").address).trace
    plain, slowed = price_on(image, trace, [ZERO_WAIT, system])
    return (slowed.by_step - plain.by_step).tolist()


def waits_of_a_late_pass(system, body):
    loop = f"1: {body}; subs r1, #1; bne.w 1b"
    return sum(waits(system, loop, 7)) - sum(waits(system, loop, 6))


def loop_of(size):
    """With the 6 bytes that close it, a loop of `size` bytes."""
    return narrow(1) + wide((size - 8) // 4)


def loads(*offsets):
    return "".join(f"ldr.w r3, [r2, #{offset}]; " for offset in offsets)


class FetchTest(unittest.TestCase):
    def test_caches_are_cold_so_the_first_fetch_waits(self):
        for system in (F407, L476, NRF):
            with self.subTest(system.name):
                self.assertEqual(waits(system, "nop")[0], system.wait_states)

    def test_a_read_takes_its_wait_states_and_a_cycle(self):
        for system, cycles in ((F407, 6), (L476, 5)):
            with self.subTest(system.name):
                words = system.read_bytes // 4
                steady = waits(system, wide(64))[16:48]
                self.assertEqual(sum(steady) + 32, 32 // words * cycles)

    def test_without_prefetch_a_read_starts_only_when_it_is_asked_for(self):
        self.assertEqual(waits(NO_PREFETCH, wide(64))[16:24], [5, 0, 0, 0] * 2)
        self.assertEqual(waits(NRF, wide(64))[16:20], [3, 0] * 2)

    def test_prefetch_keeps_up_with_narrow_code(self):
        self.assertEqual(sum(waits(F407, narrow(128))[1:]), 0)

    def test_the_core_fetches_three_words_ahead(self):
        self.assertEqual(waits(NO_PREFETCH, wide(1) + SLOW + wide(6))[4], 0)
        self.assertEqual(waits(NO_PREFETCH, SLOW + wide(7))[4], 3)

    def test_the_core_fetches_one_word_past_a_taken_branch(self):
        jump = "b.w 1f; .p2align 6; 1: nop"
        within, beyond = (waits(NO_PREFETCH, wide(n) + jump)[n + 1] for n in (2, 3))
        self.assertEqual((within, beyond), (5, 10))

    def test_a_demand_cancels_a_prefetch(self):
        self.assertEqual(waits(F407, "b.w 1f; .p2align 6; 1: nop")[1], 5)

    def test_a_hit_starts_a_prefetch(self):
        # The loop's second read never enters the cache, since the first one hides its fetch.
        loop = f"1: {SLOW} {wide(3)} {SLOW} subs r1, #1; bne.n 1b"
        self.assertEqual(sum(waits(F407, loop, 3)[1:]), 0)

    def test_a_prefetched_read_enters_the_cache_only_after_a_wait(self):
        # Runs over the second read, and later jumps into it from afar.
        def wait_at_the_return_to_it(first_read):
            body = f"{first_read} 2: cbnz r1, 3f; movs r1, #1; b.w 4f; 3: bx lr"
            return waits(F407, f"{body}; .p2align 7; 4: b.w 2b")[-2]

        self.assertEqual(wait_at_the_return_to_it(wide(4)), 0)
        self.assertEqual(wait_at_the_return_to_it(SLOW + wide(3)), 5)


class InstructionCacheTest(unittest.TestCase):
    def test_a_loop_that_fits_never_waits_again(self):
        for system, size in ((F407, 1020), (L476, 1020), (NRF, 2044)):
            with self.subTest(system.name):
                self.assertEqual(waits_of_a_late_pass(system, loop_of(size)), 0)

    def test_a_loop_just_over_an_lru_cache_misses_on_every_read(self):
        # The word past the branch is the one too many.
        plain = replace(L476, prefetches=False)
        self.assertGreaterEqual(waits_of_a_late_pass(plain, loop_of(1024)), 128 * 4)
        self.assertGreaterEqual(waits_of_a_late_pass(L476, loop_of(1088)), 136 * 3)

    def test_a_direct_mapped_cache_misses_only_where_code_collides(self):
        self.assertAlmostEqual(waits_of_a_late_pass(NRF, loop_of(2044 + 64)), 2 * 8 * 3, delta=1)

    def test_a_line_is_filled_a_read_at_a_time(self):
        plain = replace(L476, prefetches=False)
        self.assertEqual(waits(plain, wide(8))[:8], [4, 0] * 4)


class DataTest(unittest.TestCase):
    def test_ram_never_waits(self):
        self.assertEqual(waits_of_a_late_pass(F407, "ldr r3, [r0]; str r3, [r0, #32]"), 0)

    def test_the_data_cache_holds_eight_lines(self):
        for system in (NO_PREFETCH, replace(L476, prefetches=False)):
            with self.subTest(system.name):
                eight, nine = (
                    loads(*range(0, n * system.line_bytes, system.line_bytes)) for n in (8, 9)
                )
                self.assertEqual(waits_of_a_late_pass(system, eight), 0)
                self.assertEqual(waits_of_a_late_pass(system, nine), 9 * system.wait_states)

    def test_a_line_that_is_in_use_stays(self):
        body = "".join(loads(0, 16 * line) for line in range(1, 9))
        self.assertEqual(waits_of_a_late_pass(NO_PREFETCH, body), 8 * 5)

    def test_without_a_data_cache_only_the_latest_read_is_kept(self):
        self.assertEqual(waits_of_a_late_pass(NRF, loads(0, 4)), 0)
        self.assertEqual(waits_of_a_late_pass(NRF, loads(0, 4, 8, 12)), 2 * 3)

    def test_a_load_multiple_waits_for_each_read(self):
        body = "ldm r2, {r3, r12}; ldrd r3, r12, [r2, #12]"
        self.assertEqual(waits_of_a_late_pass(NRF, body), 3 * 3)

    def test_a_load_waits_for_a_prefetch_under_way(self):
        self.assertEqual(waits(NO_PREFETCH, loads(0))[0], 5 + 5)
        self.assertEqual(waits(F407, loads(0))[0], 5 + 6 + 5)


class PlacementTest(unittest.TestCase):
    def test_code_in_ram_never_waits(self):
        for place, in_ram in (
            ("0x08000000 :", False),
            ("0x10000000 :", True),
            ("0x00800000 : AT(0x1000)", True),
        ):
            with self.subTest(place), tempfile.TemporaryDirectory() as folder:
                script = Path(folder) / "place.ld"
                script.write_text(f"SECTIONS {{ .text {place} {{ *(.text) }} }}")
                image = link(routine("f", wide(16) + "bx lr"), entry="f", flags=("-T", script))
                trace = Machine(image).call("f").trace
                self.assertEqual(price(image, trace, L476).cycles == 16 + 3, in_ram)

    def test_an_unknown_system_lists_the_known_ones(self):
        with self.assertRaisesRegex(HarnessError, "'f407'; valid ones: zero-wait, f407-168"):
            memory_system("f407")
