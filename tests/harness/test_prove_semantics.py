"""The prover's instructions against Unicorn's, and its symbolic integers against Python's."""

import random
import unittest

import z3

from gen.core.ranges import Range
from harness.emulator.machine import RETURN_ADDRESS, Machine, Memory
from harness.prove import arithmetic
from harness.prove.algebra import Algebra
from harness.prove.arithmetic import PLAIN, shift, shift_by_unknown
from harness.prove.circuits import Circuit
from harness.prove.entry import buffer_address, enter, fresh_memory, run_to
from harness.prove.exhaustion import Exhaustion
from harness.prove.intervals import Intervals
from harness.prove.symbolic import Unproved, bounds, choose, field, wrap
from harness.prove.vectors import Vectors
from tests.support import link, routine

SHIFTS = ("lsl #1", "lsl #31", "lsr #7", "lsr #32", "asr #13", "asr #32", "ror #9", "rrx")
CONSTANTS = ("#5", "#0xff000000", "#0x3fc", "#0x80808080", "#0x80008000", "#0x00ff00ff")
CONDITIONS = ("eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le")
EDGES = (0, 1, 31, 32, 33, 0x7F, 0x80, 0xFF, 0x7FFF, 0x8000, 0xFFFF)
IRREGULAR = {
    "movw": ["movw r1, #0xbeef"],
    "addw": ["addw r1, r2, #4001"],
    "subw": ["subw r1, r2, #4001"],
    **{n: [f"{n} r1, r2, #{a}" for a in ("0, #1", "5, #11", "9, #23")] for n in ("ubfx", "sbfx")},
    "pkhbt": ["pkhbt r1, r2, r3", "pkhbt r1, r2, r3, lsl #11"],
    "pkhtb": ["pkhtb r1, r2, r3, asr #5", "pkhtb r1, r2, r3, asr #32"],
    **{n: [f"{n} r1, r2"] for n in ("rev", "rev16", "rbit", "clz")},
    **{n: [f"{n} r1, #12, r2", f"{n} r1, #7, r2, asr #20"] for n in ("usat", "ssat")},
    **{n: [f"{n} r1, #12, r2"] for n in ("usat16", "ssat16")},
}
OTHERS = """
    movt r1, #0xbeef | bfi r1, r2, #5, #11 | bfi r1, r2, #0, #9 | bfi r1, r2, #20, #12
    bfc r1, #3, #17 | sel r1, r2, r3 | mul r1, r2, r3 | muls r1, r2, r1 | negs r1, r2 | rrxs r1, r2
    movs r1, #0 | adds r1, #200 | subs r1, r2, #3 | add r1, r2 | nop | pld [r0]
    ldrb r1, [r0, #5] | ldrsb r1, [r0, #7] | ldrh r1, [r0, #3] | ldrsh r1, [r0, #6]
    ldr r1, [r0, #1]
    strb r1, [r0, #41] | strh r1, [r0, #43] | str r1, [r0, #41] | ldrd r1, r2, [r0, #8]
    add r4, r0, #44; strd r1, r2, [r4, #-4]!; sub r4, r0
    add r4, r0, #40; strd r1, r2, [r4], #8; sub r4, r0
    add r4, r0, #9; ldrsh r1, [r4], #-3; ldr r2, [r4, #-2]!; sub r4, r0
    movs r4, #3; ldr r1, [r0, r4, lsl #2]; ldrb r2, [r0, r4]
    add r4, r0, #48; stmdb r4!, {r1, r2}; ldm r4, {r3, r4}
    add r4, r0, #40; stm r4!, {r1, r3}; ldmdb r4!, {r1, r2}; sub r4, r0
    push {r1, r2}; sub sp, #8; ldr r3, [sp, #12]; add sp, #8; pop {r2, r4}
    ldr r1, =0x12345678; nop; ldr.w r2, =0x87654321 | adr r1, 1f; adr.w r2, 1f; .p2align 2; 1:
    and r1, #1; cbz r1, 1f; mov r2, r3; 1: cbnz r1, 2f; mov r3, r4; 2:
    bl 1f; b 2f; 1: mov r1, r2; bx lr; 2: | adr r1, 1f + 1; blx r1; b 2f; .p2align 2; 1: bx lr; 2:
    and r1, #1; tbb [pc, r1]; .byte 1, 2; mov r2, r3; nop
    and r1, #1; tbh [pc, r1, lsl #1]; .hword 2, 3; mov r2, r3; nop
    ittee hi; addhi r1, r2; lslhi r2, r2, #3; cmpls r1, r3; addsls.w r4, r4, r1
"""


def snippets():
    for name in sorted({*arithmetic.PLAIN, *arithmetic.LONG, *arithmetic.PARALLEL}):
        if name in IRREGULAR:
            yield from IRREGULAR[name]
        elif name[1:3] == "xt":
            operands = "r1, r2, r3" if name[3] == "a" else "r1, r2"
            yield from (
                f"{name} {operands}{rotation}" for rotation in ("", ", ror #8", ", ror #24")
            )
        else:
            adds = "ml" in name or name in ("usada8", *arithmetic.LONG)
            yield f"{name} r1, r2, r3" + ", r4" * adds
    for name in (*arithmetic.LOGICAL, *arithmetic.ADDITIVE, "cmp", "cmn", "tst", "teq"):
        short = name in ("mov", "mvn", "cmp", "cmn", "tst", "teq")
        for s in ("", "s") if name[0] not in "ct" else ("",):
            start = f"{name}{s} r1, " + "r2, " * (not short)
            yield from (start + last for last in ("r3", *CONSTANTS, *(f"r3, {x}" for x in SHIFTS)))
            yield f"{name}{s} r1, r3"
    for name in ("lsl", "lsr", "asr", "ror"):
        yield from (f"{name}s r1, r2", f"{name}s r1, r2, r3", f"{name} r1, r2, r3")
    for condition in CONDITIONS:
        yield from (f"it {condition}; mov{condition} r1, r2", f"b{condition} 1f; mov r1, r2; 1:")
    yield from OTHERS.strip().replace("\n", "|").split("|")


def wrapped(snippet):
    """Words 0-3 are r1-r4, words 4-7 set the flags, and words 0-3, 8 and 9 take the results."""
    flags = "; ".join(
        f"it {c}; orr{c} r5, #{1 << n}" for n, c in enumerate(("eq", "hs", "mi", "vs"))
    )
    return f"""push {{r4-r8, lr}}; ldm r0, {{r1-r8}}; uadd8 r7, r7, r8; cmp r5, r6
        {snippet}
        mov.w r5, #0; {flags}; mov.w r6, #-1; mov.w r7, #0; sel r6, r6, r7
        stm r0, {{r1-r4}}; strd r5, r6, [r0, #32]; pop {{r4-r8, pc}}; .ltorg"""


def edgy_word(rng):
    halves = rng.choice(EDGES) | rng.choice(EDGES) << 16
    return rng.choice((rng.getrandbits(32), rng.getrandbits(32), halves, rng.choice(EDGES)))


class Instructions(unittest.TestCase):
    def test_every_instruction_agrees_with_unicorn(self):
        bodies = list(snippets())
        image = link("".join(routine(f"f{n}", wrapped(body)) for n, body in enumerate(bodies)))
        machine, rng, start = Machine(image, traced=False), random.Random(1), buffer_address(0)
        for number, body in enumerate(bodies):
            for _ in range(16):
                words = [edgy_word(rng) for _ in range(12)]
                data = Memory(b"".join(word.to_bytes(4, "little") for word in words))
                machine.call(f"f{number}", data)
                domain = Algebra(image.describe)
                memory = fresh_memory(image, domain)
                for index, word in enumerate(words):
                    memory.store(start + 4 * index, 4, word)
                processor = enter(image, domain, memory, f"f{number}", [start])
                run_to(processor, domain)
                ours = bytes(memory.element(start + i, 1, False) for i in range(48))
                self.assertEqual(ours.hex(" ", 4), data.data.hex(" ", 4), f"{body} on {words}")
                self.assertEqual(processor.pc, RETURN_ADDRESS)


OPERATIONS = (
    lambda a, b, n: a + b,
    lambda a, b, n: a - b,
    lambda a, b, n: a * b,
    lambda a, b, n: a & b,
    lambda a, b, n: a | b,
    lambda a, b, n: a ^ b,
    lambda a, b, n: a + (b << n % 9),
    lambda a, b, n: a + n,
    lambda a, b, n: a + (1 << n % 6),
    lambda a, b, n: a * n,
    lambda a, b, n: a & n,
    lambda a, b, n: a | n,
    lambda a, b, n: a ^ n,
    lambda a, b, n: ~a,
    lambda a, b, n: abs(a),
    lambda a, b, n: a >> n % 7,
    lambda a, b, n: a >> n % 12,
    lambda a, b, n: wrap(a, 1 + n % 8, n < 0),
    lambda a, b, n: choose(field(a, n % 5, 1), a, b),
)
DIVISIONS = (lambda a, b, n: a // (1 + n % 23), lambda a, b, n: a % (1 + n % 23))
BARRETT = (
    lambda a, b, n: PLAIN["mls"]((a * (256 * n // 23) + 128) >> 8, 23, a * n + b),
    lambda a, b, n: PLAIN["mla"](a, n, b - 23 * (a * (256 * n // 23) >> 8)),
    lambda a, b, n: (a - 7 * (a >> 3)) >> n % 3,
)
RANGES = (Range(0, 7), Range(-5, 3), Range(0, 1), Range(-8, 7), Range(2, 6), Range(-1, 0))


def program(rng, operations):
    """A function from three unknowns to every value along a random computation."""
    steps = [
        (rng.choice(operations), rng.randrange(-3, 0), rng.randrange(3 + n), rng.randint(-70, 70))
        for n in range(9)
    ]

    def run(inputs):
        values = list(inputs)
        for operation, a, b, number in steps:
            values.append(operation(values[a], values[b], number))
        return values

    return run


class SymbolicIntegers(unittest.TestCase):
    """Whatever a domain derives must hold at every point: the value itself, and its bounds."""

    def check(self, make_domain, operations, evaluator, programs):
        rng = random.Random(make_domain.__name__)
        for number in range(programs):
            domain, run = make_domain(), program(rng, operations)
            ranges = [rng.choice(RANGES) for _ in range(3)]
            unknowns = [domain.unknown(f"x{i}", r) for i, r in enumerate(ranges)]
            symbolic = run(unknowns)
            for _ in range(12):
                point = [rng.randint(r.low, r.high) for r in ranges]
                evaluate = evaluator(domain, unknowns, point)
                for value, wanted in zip(symbolic, run(point), strict=True):
                    got = value if isinstance(value, int) else evaluate(value)
                    self.assertEqual(got, wanted, f"program {number} at {point}")
                    self.assertIn(wanted, Range(*bounds(value)), f"program {number} at {point}")
                    if not isinstance(value, int):
                        self.assertEqual(wanted & ~value.possible_ones(), 0, f"program {number}")

    def test_forms(self):
        def algebra():
            return Algebra(hex)

        def evaluator(_, unknowns, point):
            known = {next(iter(x.terms)): value for x, value in zip(unknowns, point, strict=True)}

            def atom(a):
                if a not in known:
                    x, y = map(atom, a.factors) if a.factors else (form(a.form) // a.divisor, 1)
                    known[a] = x * y
                    self.assertIn(known[a], Range(a.low, a.high))
                return known[a]

            def form(value):
                return value.constant + sum(c * atom(a) for a, c in value.terms.items())

            return form

        self.check(algebra, OPERATIONS + DIVISIONS, evaluator, 600)
        self.check(algebra, OPERATIONS[:3] + BARRETT, evaluator, 150)

    def test_tables(self):
        def evaluator(_, unknowns, point):
            index = {}
            for x, value in zip(unknowns, point, strict=True):
                for (axis,), table in x.terms.items():
                    index[axis] = (value - x.constant) // int(table.values[1]) % len(table.values)
            return lambda value: (
                value.constant
                + sum(
                    int(table.values[tuple(index[axis] for axis in reads)])
                    for reads, table in value.terms.items()
                )
            )

        self.check(Exhaustion, OPERATIONS + DIVISIONS, evaluator, 150)

    def test_circuits(self):
        def evaluator(domain, unknowns, point):
            true = 1
            for x, value in zip(unknowns, point, strict=True):
                true |= sum(bit for i, bit in enumerate(x.bits) if value >> i & 1)
            for (a, b), member in domain._gates.items():
                true |= ((a & true).bit_count() & (b & true).bit_count() & 1) << member
            return lambda value: domain.number([(b & true).bit_count() & 1 for b in value.bits])

        self.check(Circuit, OPERATIONS, evaluator, 150)

    def test_a_circuit_drops_only_the_products_that_vanish(self):
        for flips in range(4):
            circuit = Circuit()
            b, c, d = (circuit.unknown(name, Range(0, 1)) for name in "bcd")
            one, other = c ^ flips % 2, d ^ flips // 2
            circuit.require_equal(one & (b ^ (other & ~one)), one & b, None)
            with self.assertRaises(Unproved):
                circuit.require_equal(one & (b ^ (other & one)), one & b, None)

    def test_vectors(self):
        def evaluator(_, unknowns, point):
            leaves = [x.term.arg(0) if x.term.num_args() else x.term for x in unknowns]
            pairs = [(x, z3.BitVecVal(n, x.size())) for x, n in zip(leaves, point, strict=True)]
            return lambda value: z3.simplify(z3.substitute(value.term, *pairs)).as_signed_long()

        self.check(Vectors, OPERATIONS, evaluator, 40)

    def test_intervals(self):
        rng = random.Random(3)
        for number in range(600):
            run, ranges = program(rng, OPERATIONS + DIVISIONS), rng.sample(RANGES, 3)
            symbolic = run([Intervals().unknown("x", r) for r in ranges])
            for _ in range(12):
                point = [rng.randint(r.low, r.high) for r in ranges]
                for value, wanted in zip(symbolic, run(point), strict=True):
                    self.assertIn(wanted, Range(*bounds(value)), f"program {number} at {point}")

    def test_only_what_holds_everywhere_is_accepted_as_equal(self):
        rng, accepted = random.Random(2), 0
        for number in range(120):
            domain = Exhaustion() if number % 4 == 0 else Algebra(hex)
            run, ranges = program(rng, OPERATIONS + DIVISIONS), rng.sample(RANGES, 3)
            symbolic = run([domain.unknown(f"x{i}", r) for i, r in enumerate(ranges)])
            points = [run([rng.randint(r.low, r.high) for r in ranges]) for _ in range(60)]
            for _ in range(6):
                (i, j), modulus = rng.sample(range(12), 2), rng.choice((None, 3, 7))
                try:
                    domain.require_equal(symbolic[i], symbolic[j], modulus)
                except Unproved:
                    continue
                accepted += 1
                differences = {(p[i] - p[j]) % modulus if modulus else p[i] - p[j] for p in points}
                self.assertEqual(differences, {0}, f"program {number}")
        self.assertGreater(accepted, 10)

    def test_a_shift_by_an_unknown_amount(self):
        for kind in ("lsl", "lsr", "asr", "ror"):
            for amount in range(256):
                wanted = shift(kind, 0x9ABCDEF1, amount) % 2**32
                self.assertEqual(shift_by_unknown(kind, 0x9ABCDEF1, amount), wanted)
        x, amount = (Intervals().unknown("x", Range(0, most)) for most in (63, 7))
        self.assertEqual(bounds(shift_by_unknown("lsl", x, amount)), (0, 63 << 7))

    def test_a_symbolic_value_cannot_be_tested(self):
        x = Algebra(hex).unknown("x", Range(0, 9))
        for use in (bool, lambda v: v == 0, lambda v: v < 3, lambda v: [1, 2][v]):
            self.assertRaises(Unproved, use, x)
