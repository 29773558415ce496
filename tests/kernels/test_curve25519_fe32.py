"""The kernels on 32-bit limbs against Python's integers, where carries and reductions go wrong."""

import random
import unittest
from itertools import product

from unicorn import arm_const

from gen.families.curve25519.radix32.contracts import LADDER_FRAME
from harness.emulator.machine import STACK_TOP, Memory
from tests.oracles.curve25519 import P, encode
from tests.support import machine

FULL = 2**256 - 1
MOST_TIGHT = (2**31 + 2**17 + 1 << 224) - 1
A24 = 121666
ROOT_OF_MINUS_1 = pow(2, (P - 1) // 4, P)
NEAR = (0, 19, 38, 2**32, 2**224, 2**254, P, 2**255, 2**255 + 19, MOST_TIGHT, 2 * P, FULL)
EDGES = sorted({n + step for n in NEAR for step in (-1, 0, 1) if 0 <= n + step <= FULL})


def number(data):
    return int.from_bytes(data, "little")


def call(kernel, *operands):
    result = Memory(32)
    machine("fast").call(f"tkem_fe32_{kernel}", result, *(Memory(encode(n)) for n in operands))
    return number(result.data)


def over(x, z):
    return x * pow(z, -1, P) % P if z % P else 0


def root(square):
    """None if there is none."""
    guess = pow(square, (P + 3) // 8, P)
    roots = (r for r in (guess, guess * ROOT_OF_MINUS_1 % P) if (r * r - square) % P == 0)
    return next(roots, None)


class Case(unittest.TestCase):
    def setUp(self):
        self.rng = random.Random(self.id())

    def awkward(self, most=FULL):
        """An edge value, or words that are mostly all ones, all zeros or next to that."""
        while True:
            choices = (0, 0, 1, 2**31 - 1, 2**31, 2**32 - 1, 2**32 - 1, self.rng.getrandbits(32))
            words = sum(self.rng.choice(choices) << 32 * i for i in range(8))
            if (drawn := self.rng.choice((words, words, self.rng.choice(EDGES)))) <= most:
                return drawn

    def pairs(self, most=FULL):
        edges = [(a, b) for a, b in product(EDGES, EDGES) if b <= most]
        return edges + [(self.awkward(), self.awkward(most)) for _ in range(1000)]

    def borrowing_pair(self):
        """a - b is negative, and has about 38 in its low word and then words of zeros."""
        b = self.rng.getrandbits(253) | 1 << 254
        return b - (1 << 32 * self.rng.randint(1, 7)) + self.rng.choice((0, 37, 38)), b

    def expect(self, got, wanted, most, *operands):
        self.assertTrue((got - wanted) % P == 0 and got <= most, [hex(n) for n in operands])


class Arithmetic(Case):
    def test_add(self):
        for a, b in self.pairs():
            self.expect(call("add", a, b), a + b, MOST_TIGHT, a, b)

    def test_sub(self):
        for a, b in self.pairs(MOST_TIGHT):
            self.expect(call("sub", a, b), a - b, FULL, a, b)

    def test_sub_whose_second_borrow_runs_through_each_word(self):
        for _ in range(200):
            a, b = self.borrowing_pair()
            self.expect(call("sub", a, b), a - b, FULL, a, b)

    def test_mul(self):
        for a, b in self.pairs():
            self.expect(call("mul", a, b), a * b, MOST_TIGHT, a, b)

    def test_mul_whose_result_lies_at_an_edge(self):
        for wanted, _ in product(EDGES, range(8)):
            a = self.rng.getrandbits(256)
            b = over(wanted, a) + self.rng.choice((0, P))
            self.expect(call("mul", a, b), wanted, MOST_TIGHT, a, b)

    def test_sqr(self):
        full_or_empty = [
            sum((n >> i & 1) * (2**32 - 1) << 32 * i for i in range(8)) for n in range(256)
        ]
        for a in EDGES + full_or_empty + [self.awkward() for _ in range(1000)]:
            self.expect(call("sqr", a), a * a, MOST_TIGHT, a)

    def test_reduce(self):
        around = [n + step for n in (0, P, 2 * P) for step in range(-40, 41)]
        for a in [n for n in around if 0 <= n <= FULL] + [self.awkward() for _ in range(500)]:
            self.assertEqual(call("reduce", a), a % P, hex(a))


class Division(Case):
    def check(self, x, z):
        self.assertEqual(call("divide", x, z), over(x, z), f"{x:#x} / {z:#x}")

    def test_edges(self):
        for x, z in self.pairs():
            self.check(x, z)

    def test_zero_gives_zero_in_each_encoding(self):
        for x, z in product(EDGES, (0, P, 2 * P)):
            self.assertEqual(call("divide", x, z), 0)

    def test_long_runs_of_even_steps_which_give_the_largest_matrix_entries(self):
        for bit in range(255):
            for z in (1 << bit, P - (1 << bit), (1 << bit) + 1, pow(2, -bit, P)):
                self.check(self.awkward(), z)

    def test_limbs_at_the_edge_of_their_signed_range(self):
        def limbs():
            choices = (0, 2**29 - 1, 2**29, 2**30 - 1)
            return sum(self.rng.choice(choices) << 30 * i for i in range(9)) & FULL

        for _ in range(300):
            self.check(limbs(), limbs() % 2**255)

    def test_quotients_at_the_edges_of_the_final_reduction(self):
        for wanted, _ in product(EDGES, range(8)):
            z = self.rng.getrandbits(256)
            self.check(wanted * z % P, z)

    def test_random(self):
        for _ in range(1000):
            self.check(self.rng.getrandbits(256), self.rng.getrandbits(256))


class InlinedArithmetic(Case):
    """Each inlined operation has its own schedule, which no choice of keys steers to the edges."""

    tuning = "zero-wait"

    def run_ladder(self, start, end, state, ge=0):
        tuned = machine("fast", tuning=self.tuning)
        emulator, image = tuned.emulator, tuned.image
        sp = STACK_TOP - 1024
        for name, value in state.items():
            emulator.mem_write(sp + LADDER_FRAME[name], encode(value))
        emulator.mem_write(sp + LADDER_FRAME["a24"], (2 * A24).to_bytes(4, "little"))
        emulator.reg_write(arm_const.UC_ARM_REG_SP, sp)
        emulator.reg_write(arm_const.UC_ARM_REG_APSR_G, ge * 0xF << 16)
        first, last = (image.symbol(f"tkem_fe32_ladder_{name}").address for name in (start, end))
        emulator.emu_start(first | 1, last)
        return lambda name: number(emulator.mem_read(sp + LADDER_FRAME[name], 32))

    def state(self, tight, loose):
        return {n: self.awkward(MOST_TIGHT if n in tight else FULL) for n in tight + loose}

    def test_differential_addition(self):
        for _, steered in product(range(250), (False, True)):
            state = self.state("uasw", "b")
            if steered:
                (da, cb), ss = self.borrowing_pair(), state["s"] ** 2
                state |= {"a": over(da, ss - state["w"]), "b": over(cb, ss + state["w"])}
            u, a, s, w, b = state.values()
            after = self.run_ladder("add", "double", state)
            c, d = s * s + w, s * s - w
            self.expect(after("c"), c, MOST_TIGHT, s, w)
            self.expect(after("d"), d, FULL, s, w)
            self.expect(after("s"), d * a + c * b, MOST_TIGHT, *state.values())
            self.expect(after("w"), u * (d * a - c * b) ** 2, MOST_TIGHT, *state.values())

    def point_whose_double_borrows(self):
        """x - z of the double is b^4 - a24 (a^2 - b^2)^2."""
        (x, z), a = self.borrowing_pair(), None
        while a is None:
            b = self.rng.randrange(P)
            difference = root(over(b**4 - x + z, A24))
            a = difference and root(b * b + difference)
        return {"a": a, "c": a, "b": b, "d": b}

    def test_doubling_of_either_point(self):
        states = [self.state("ac", "bd") for _ in range(200)]
        states += [self.point_whose_double_borrows() for _ in range(60)]
        for state, ge in product(states, (0, 1)):
            a, c, b, d = state.values()
            after = self.run_ladder("double", "choose", state, ge)
            aa, bb = (c * c, d * d) if ge else (a * a, b * b)
            x, z = aa * bb, (aa - bb) * (aa + (A24 - 1) * (aa - bb))
            self.expect(after("a"), x + z, MOST_TIGHT, ge, *state.values())
            self.expect(after("b"), x - z, FULL, ge, *state.values())
            self.expect(after("z"), z, MOST_TIGHT, ge, *state.values())

    def test_point_addition(self):
        for _, flip, steered in product(range(125), (0, 1), (False, True)):
            limits = (FULL, FULL, MOST_TIGHT, MOST_TIGHT)
            e, f, g, h = (self.awkward(most) for most in limits)
            if steered:
                h, e = map(over, self.borrowing_pair(), (-g if flip else g, f))
            point, g = (e, f, g, h), -g if flip else g
            entry = [self.awkward() for _ in range(3)]
            if steered:
                products = (*self.borrowing_pair(), f * g + (1 << 32 * self.rng.randint(1, 7)))
                entry = list(map(over, products, (g * h + e * f, g * h - e * f, e * h)))
            plus, minus, dxy = entry
            entry_bytes = b"".join(map(encode, entry))
            constant_terms = b"".join(
                entry_bytes[at : at + 4] + bytes(28) for at in range(0, 96, 4)
            )
            memory = Memory(b"".join(map(encode, point)))
            index = self.rng.randrange(8)
            tuned = machine("fast", tuning=self.tuning)
            tuned.call("tkem_fe32_point_add", memory, Memory(constant_terms), index, flip)
            first, second, twist = (g * h + e * f) * plus, (g * h - e * f) * minus, e * h * dxy
            wanted = (first - second, f * g - twist, f * g + twist, first + second)
            for at, value in enumerate(wanted):
                got = number(memory.data[32 * at : 32 * at + 32])
                self.expect(got, value, MOST_TIGHT if at > 1 else FULL, flip, *point, *entry)


class CalledArithmetic(InlinedArithmetic):
    """The same for the product and the square as subroutines, and the code between their calls."""

    tuning = "nrf52"
