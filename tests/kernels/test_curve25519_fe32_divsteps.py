"""The linked division makes as many divsteps as the published bound asks for.

Nothing here comes from the generator: the bound, the frame's layout and the steps are restated.
"""

import random
import unittest

from unicorn import UC_HOOK_CODE, arm_const

from gen.core.profiles import ASSEMBLY_PROFILES
from harness.emulator.machine import Machine, Memory
from tests.oracles.curve25519 import P, encode
from tests.support import image

PROVED_TO_SUFFICE = 590  # github.com/sipa/safegcd-bounds, hddivsteps590_prime_inverse
DIVIDE = "tkem_fe32_divide"
F, G, D, E = 0, 4, 80, 84  # in the frame, each with nine limbs of 30 bits, times 4, 8 bytes apart

# A random z takes about 515 steps, and each of these 560. The low bits of z decide only the first
# 255 steps, so a beam search chose those, and these were the slowest of some 10^8 endings.
SLOW_DIVISORS = (
    0x7F822901D7DDC9B3F21664C7029B1D73674CC8CB13D6D5C2F0C0E9709D0A76CA,
    0x7FC7EECEDA1E9023F21664C7029B1D73674CC8CB13D6D5C2F0C0E9709D0A76CA,
    0x7FBE35BFCCBE9023F21664C7029B1D73674CC8CB13D6D5C2F0C0E9709D0A76CA,
)
# With f free as well, every step can be chosen. These pairs were built backwards from (1, 0).
SLOW_PAIRS = (
    (
        0x7C678D4E2B14C6AA71EF91531A815BD3FCC9388FE4A68D16092A1A80D4F04DDD,
        0x73B91F55F253B5A065CCFCA8111EFF1E3491135EE3E60D66EC27AD74B3361857,
    ),
    (
        0x7914C5237B96E2815632F134E3474D0BE7B78D5AE40AF99AAE90BE71DD59C1D5,
        0x764DDD6A1E57EEE9DF8A4E1EDB2CB6F3708EA460F2BE10A7D6AB8C2077388EDF,
    ),
)


def steps_needed(f, g):
    twice_delta, steps = 1, 0
    while g:
        if twice_delta > 0 and g & 1:
            twice_delta, f, g = -twice_delta, g, -f
        twice_delta, g, steps = twice_delta + 2, (g + (g & 1) * f) // 2, steps + 1
    return steps


def limb_addresses(emulator, offset):
    start = emulator.reg_read(arm_const.UC_ARM_REG_SP) + offset
    return range(start, start + 72, 8)


def read_number(emulator, offset):
    words = (emulator.mem_read(at, 4) for at in limb_addresses(emulator, offset))
    return sum(int.from_bytes(w, "little", signed=True) // 4 << 30 * i for i, w in enumerate(words))


def write_number(emulator, offset, number):
    for address in limb_addresses(emulator, offset):
        limb = (number + 2**29) % 2**30 - 2**29
        emulator.mem_write(address, (4 * limb).to_bytes(4, "little", signed=True))
        number = number - limb >> 30


def divide(linked, x, z, label="join", action=lambda emulator: None):
    """Calls `action` when the division reaches that label."""
    machine, result = Machine(linked, traced=False), Memory(32)
    at = linked.symbol(f"{DIVIDE}_{label}").address
    machine.emulator.hook_add(UC_HOOK_CODE, lambda emulator, *_: action(emulator), None, at, at)
    machine.call(DIVIDE, result, Memory(encode(x)), Memory(encode(z)))
    return int.from_bytes(result.data, "little")


def steps_made(linked):
    """While g is 0, each step halves e modulo p."""
    e = []
    divide(linked, 1, 0, "join", lambda emulator: e.append(read_number(emulator, E)))
    return next(steps for steps in range(2000) if (e[0] << steps) % P == 1)


def quotient_from(linked, f, g, quotient):
    """Starts the steps from another f than p. They keep d/f = e/g, and end with f at 1 or -1."""

    def replace_state(emulator):
        for offset, number in ((F, f), (G, g), (D, f * quotient % P), (E, g * quotient % P)):
            write_number(emulator, offset, number)

    return divide(linked, 1, 1, "rounds", replace_state)


def with_a_round_fewer(linked):
    """The counter in lr takes four turns a round."""
    code = linked.instructions(linked.symbol(DIVIDE))
    start = linked.symbol(f"{DIVIDE}_rounds").address
    move = next(i for i in code if i.address >= start and i.detail.op_str.startswith("lr, #"))
    return linked.patched(move.address + 2, bytes([linked.read(move.address + 2, 1)[0] - 4]))


class Divsteps(unittest.TestCase):
    def setUp(self):
        self.rng = random.Random(self.id())

    def test_the_linked_code_makes_enough_steps(self):
        for profile in ASSEMBLY_PROFILES:
            self.assertGreaterEqual(steps_made(image(profile)), PROVED_TO_SUFFICE, profile)

    def test_the_slowest_divisors_known(self):
        for z in SLOW_DIVISORS:
            self.assertEqual(steps_needed(P, z), 560)
            for x in (1, P - 1, 2**256 - 1, self.rng.getrandbits(256)):
                self.assertEqual(divide(image("fast"), x, z), x * pow(z, -1, P) % P)

    def test_pairs_that_need_almost_every_step(self):
        for f, g in SLOW_PAIRS:
            self.assertTrue(g < f < P)
            self.assertEqual(steps_needed(f, g), 586)
            for quotient in (1, P - 1, self.rng.randrange(P)):
                self.assertEqual(quotient_from(image("fast"), f, g, quotient), quotient)

    def test_both_checks_notice_a_round_fewer(self):
        shortened = with_a_round_fewer(image("fast"))
        self.assertEqual(steps_made(shortened), 570)
        for f, g in SLOW_PAIRS:
            self.assertNotEqual(quotient_from(shortened, f, g, 12345), 12345)
